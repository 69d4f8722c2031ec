//! N-tuple networks: learning against a plain learner, and their files.

mod files;
mod given;
mod learning;
mod playing;
mod support;
mod tdl;
