//! A game with its rules.

use std::collections::BTreeMap;

use crate::grid::{Grid, Rules};
use crate::{Moves, Transcript};

/// A game that keeps its rules, finished or not.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlayedGame {
    /// The size and the new tiles.
    pub rules: Rules,
    /// The moves.
    pub transcript: Transcript<Grid>,
    /// Whose game it is, where a file holds several players' games.
    pub player: Option<String>,
    /// By position in the transcript, where the source left open which move was made.
    pub(super) open_moves: BTreeMap<usize, Moves>,
}

impl PlayedGame {
    /// A game from its parts.
    pub fn new(rules: Rules, transcript: Transcript<Grid>) -> Self {
        Self { rules, transcript, player: None, open_moves: BTreeMap::new() }
    }

    /// All that the move at `position` of the transcript may have been, if the game came from a
    /// list of boards and several moves lead to the next one.
    pub fn possible_moves(&self, position: usize) -> Option<Moves> {
        self.open_moves.get(&position).copied()
    }
}
