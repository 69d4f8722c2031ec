//! What all files have in common.

pub(crate) mod text;
