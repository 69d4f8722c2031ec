//! Runs the Rust blocks of the README and the manual as tests.

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/library.md")]
#[doc = include_str!("../docs/records.md")]
#[doc = include_str!("../docs/search.md")]
#[doc = include_str!("../docs/sizes.md")]
#[doc = include_str!("../docs/strategies.md")]
#[doc = include_str!("../docs/tables.md")]
#[doc = include_str!("../docs/upgrading.md")]
struct Manual;
