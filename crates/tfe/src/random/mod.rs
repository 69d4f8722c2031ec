//! Random numbers: the reproducible streams of a game, and fresh seeds.

pub(crate) mod stream;
pub(crate) mod unseeded;
