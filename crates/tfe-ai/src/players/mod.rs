//! The built-in players. Each has a file with its [`Entry`], and a line in the catalogue.

#[cfg(feature = "bots")]
mod bot;
mod expectimax;
pub(crate) mod expert;
mod montecarlo;
#[cfg(feature = "networks")]
mod ntuple;
mod search_keys;
mod simple;
#[cfg(feature = "tables")]
mod table;

use crate::spec::entry::Entry;

/// In the order of the help.
pub(crate) const CATALOGUE: &[Entry] = &[
    simple::RANDOM,
    simple::GREEDY,
    simple::PRIORITY,
    expectimax::ENTRY,
    expert::ENTRY,
    montecarlo::ENTRY,
    #[cfg(feature = "networks")]
    ntuple::ENTRY,
    #[cfg(feature = "tables")]
    table::ENTRY,
    #[cfg(feature = "bots")]
    bot::ENTRY,
];
