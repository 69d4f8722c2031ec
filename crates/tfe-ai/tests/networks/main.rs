//! N-tuple networks: learning against a plain learner, and their files.

mod files;
mod given;
mod learning;
mod support;
mod tdl;
