//! One finished game.

use serde::{Serialize, Serializer};

use crate::random::stream::splitmix;
use crate::{Board, Direction, SeededGame};

/// How one game ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The game's number under its run's seed.
    pub index: u64,
    /// The real score.
    pub score: u32,
    /// How many moves it took.
    pub moves: u32,
    /// The final board.
    #[serde(serialize_with = "as_hex")]
    pub board: Board,
    /// Every move, if the run was asked to keep them.
    #[serde(skip)]
    pub move_list: Option<Vec<Direction>>,
}

fn as_hex<S: Serializer>(board: &Board, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&board.to_hex())
}

impl Outcome {
    /// A game that was played outside a run, or `None` if no game can have this score.
    pub fn new(index: u64, score: u32, moves: u32, board: Board) -> Option<Self> {
        let is_possible = score.is_multiple_of(4) && score < 4_000_000;
        is_possible.then_some(Self { index, score, moves, board, move_list: None })
    }

    #[inline]
    pub(crate) fn of(index: u64, game: &SeededGame) -> Self {
        Self { index, score: game.score, moves: game.moves, board: game.board, move_list: None }
    }

    /// This game's term in the digest. `docs/rules.md` specifies it, and it can never change.
    #[inline]
    pub(super) fn hash(&self) -> u64 {
        let length = u64::from(self.score) << 32 | u64::from(self.moves);
        [self.index, self.board.low, self.board.high, length]
            .into_iter()
            .fold(0, |hash, word| splitmix(hash ^ word, 0))
    }
}
