//! The boards that one run hands to the next.

use std::collections::BTreeMap;
use std::fmt;

use crate::Board;
use crate::grid::AnyBoard;
use crate::grid::any_board::hex;
use crate::stats::Outcome;

/// Gathers the boards that [`Run::save_at`](super::Run::save_at) asks for, in the order of their
/// games. `Display` writes one a line, which `tfe run --boards` reads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedBoards<B = Board>(BTreeMap<u64, B>);

impl Default for SavedBoards {
    fn default() -> Self {
        Self::new()
    }
}

impl<B: AnyBoard> SavedBoards<B> {
    /// None so far.
    pub fn new() -> Self {
        Self(BTreeMap::new())
    }

    /// Takes the saved board of `game`, if it came so far.
    pub fn add(&mut self, game: &Outcome<B>) {
        self.0.extend(game.saved.map(|board| (game.index, board)));
    }

    /// The boards, ready for [`Run::starts`](super::Run::starts).
    pub fn boards(&self) -> impl ExactSizeIterator<Item = B> {
        self.0.values().copied()
    }
}

impl<B: AnyBoard> fmt::Display for SavedBoards<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.boards().try_for_each(|board| writeln!(f, "0x{}", hex(board)))
    }
}
