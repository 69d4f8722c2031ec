//! Values of moves, and the hints that follow from them.

pub(crate) mod hint;
pub(crate) mod values;
