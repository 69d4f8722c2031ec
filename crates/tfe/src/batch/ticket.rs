//! Moves and points of a playout, worked out afterwards so that the kernel counts neither.

use super::block::Lane;
use crate::board::spawn::FourChance;
use crate::game::implied::implied_score;
use crate::game::seeded::SeededGame;

/// What to remember of a game while it is in a lane. All sums wrap.
#[derive(Clone, Copy, Default)]
pub(super) struct Ticket {
    pub position: usize,
    /// The game's moves, less the kernel's step count once it is in a lane.
    pub moves: u32,
    /// The game's score less its [`implied_score`], which no move changes.
    score_offset: u32,
}

impl Ticket {
    #[inline]
    pub fn new(position: usize, game: &SeededGame) -> Self {
        let score_offset = game.score.wrapping_sub(implied_score(game.board, game.moves));
        Self { position, moves: game.moves, score_offset }
    }

    /// Each of the two starting tiles takes 4 off the implied score.
    #[cfg(feature = "run")]
    #[inline]
    pub fn of_new_game(position: usize) -> Self {
        Self { position, moves: 0, score_offset: 2 * 4 }
    }

    #[inline]
    pub fn settle(self, lane: &Lane, chance: FourChance) -> SeededGame {
        let board = lane.board();
        let score = self.score_offset.wrapping_add(implied_score(board, self.moves));
        SeededGame { board, score, moves: self.moves, chance, spawns: lane.spawns.clone() }
    }
}
