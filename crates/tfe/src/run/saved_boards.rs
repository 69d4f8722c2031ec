//! The boards that one run hands to the next.

use std::collections::BTreeMap;
use std::fmt;

use crate::Board;
use crate::stats::Outcome;

/// Gathers the boards that [`Run::save_at`](super::Run::save_at) asks for, in the order of their
/// games. `Display` writes one a line, which `tfe run --boards` reads.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SavedBoards(BTreeMap<u64, Board>);

impl SavedBoards {
    /// Takes the saved board of `game`, if it came so far.
    pub fn add(&mut self, game: &Outcome) {
        self.0.extend(game.saved.map(|board| (game.index, board)));
    }

    /// The boards, ready for [`Run::starts`](super::Run::starts).
    pub fn boards(&self) -> impl ExactSizeIterator<Item = Board> {
        self.0.values().copied()
    }
}

impl fmt::Display for SavedBoards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.boards().try_for_each(|board| writeln!(f, "0x{}", board.to_hex()))
    }
}
