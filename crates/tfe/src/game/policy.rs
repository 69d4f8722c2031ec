//! The players that the vector kernel can be.

use crate::{Direction, GameRng, Moves, SeededGame};

/// A way to choose moves that needs no player. No other crate can name this, so it may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Policy {
    /// As `Moves::choose`.
    Random,
    /// As `greediest`.
    Greedy,
    /// The number of a direction for each set of legal moves.
    ByLegalMoves([u8; 16]),
}

impl Policy {
    /// `None` if the game is over.
    #[inline]
    pub(crate) fn choose(&self, game: &SeededGame, player: &mut GameRng) -> Option<Direction> {
        let legal = game.legal_moves();
        match self {
            Self::Random => legal.choose(player),
            Self::Greedy => greediest(legal, |way| game.board.slide(way).points),
            Self::ByLegalMoves(choices) => look_up_choice(choices, legal),
        }
    }
}

/// The move with the most `points`, and the first among equals.
#[inline]
pub(crate) fn greediest(legal: Moves, points: impl Fn(Direction) -> u32) -> Option<Direction> {
    // Opposite moves score the same, so two slides rank all four.
    let [across, along] = [Direction::Left, Direction::Up].map(points);
    if along > across { Some(Direction::Up) } else { legal.iter().next() }
}

#[inline]
pub(crate) fn look_up_choice(choices: &[u8; 16], legal: Moves) -> Option<Direction> {
    (!legal.is_empty()).then(|| Direction::from_index(choices[usize::from(legal.bits())]))
}
