//! Random numbers: the reproducible streams of a game, fresh seeds, and the interval of a rate.

pub(crate) mod interval;
pub(crate) mod stream;
pub(crate) mod unseeded;
