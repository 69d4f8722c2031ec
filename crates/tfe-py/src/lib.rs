//! `tfe2048._native`. The package's Python half brings arguments into the exact types asked for here.

#![forbid(unsafe_code)]

mod advice;
mod arrays;
mod convert;
mod episodes;
mod play;
mod single;
mod statistics;
mod vector;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::advice::{Adviser, Network};
    #[pymodule_export]
    use crate::arrays::{afterstates, draw, pack, parse_board, spawns, unpack};
    #[pymodule_export]
    use crate::play::{play_policy, play_spec, random_seed};
    #[pymodule_export]
    use crate::single::Single;
    #[pymodule_export]
    use crate::statistics::{compare, summarise};
    #[pymodule_export]
    use crate::vector::Vector;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
