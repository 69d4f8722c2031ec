//! One finished game.

use std::time::Duration;

use serde::Serialize;

use super::plan::Plan;
use crate::game::implied::implied_score;
use crate::random::stream::splitmix;
use crate::{Board, Direction, SeededGame};

/// No game scores this much. The most is 3,932,164: every cell full, from 131072 down, built
/// from 2s. A given start can only spare a game some of those merges.
const SCORE_CEILING: u32 = 4_000_000;

/// How one game ended. Two outcomes are equal whatever their [`time`](Self::time).
#[derive(Clone, Debug, Eq, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The game's number under its run's seed.
    pub index: u64,
    /// The real score.
    pub score: u32,
    /// How many moves it took.
    pub moves: u32,
    /// The final board.
    pub board: Board,
    /// Every move, if the run was asked to keep them.
    #[serde(skip)]
    pub move_list: Option<Vec<Direction>>,
    /// The board that it was given to start on; `None` for a new game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<Board>,
    /// Whether it ended by reaching the tile [`Plan::until`](super::Plan::until), and was not lost.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub reached_until: bool,
    /// Its first board whose tiles add up to [`Plan::save_at`](super::Plan::save_at) or more.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub saved: Option<Board>,
    /// How long it took on its thread, if that was measured. Games that are played together share
    /// their time by their moves.
    #[serde(skip)]
    pub time: Option<Duration>,
}

impl PartialEq for Outcome {
    fn eq(&self, other: &Self) -> bool {
        let Self { index, score, moves, board, move_list, start, reached_until, saved, time: _ } =
            self;
        (*index, *score, *moves, *board) == (other.index, other.score, other.moves, other.board)
            && (*start, *reached_until, *saved) == (other.start, other.reached_until, other.saved)
            && *move_list == other.move_list
    }
}

impl Outcome {
    /// A game that was played outside a run, or `None` if no game can have this score.
    pub fn new(index: u64, score: u32, moves: u32, board: Board) -> Option<Self> {
        Some(Self::unchecked(index, score, moves, board)).filter(Self::has_possible_score)
    }

    fn has_possible_score(&self) -> bool {
        self.score.is_multiple_of(4) && self.score < SCORE_CEILING
    }

    /// Checks, without playing it, that a game of `plan` can end like this.
    pub(crate) fn check(&self, plan: &Plan) -> Result<(), String> {
        let &Self { index, score, moves, board, .. } = self;
        let implied = match self.start {
            Some(start) => implied_score(board, moves).wrapping_sub(implied_score(start, 0)),
            // The two starting tiles count like the spawns of two more moves.
            None => implied_score(board, moves.wrapping_add(2)),
        };
        let is_finished = plan.is_reached_on(board) || board.legal_moves().is_empty();
        Err(if !plan.games().contains(&index) {
            format!("game {index} is not in shard {} of {} games", plan.shard, plan.count)
        } else if !self.has_possible_score() || moves >= SCORE_CEILING || score != implied {
            format!("no game ends on this board with {score} points after {moves} moves")
        } else if board == Board::EMPTY || !is_finished {
            "the board is not that of a finished game".to_owned()
        } else if self.move_list.as_ref().is_some_and(|list| list.len() != moves as usize) {
            format!("the list does not hold {moves} moves")
        } else {
            return Ok(());
        })
    }

    #[inline]
    pub(crate) fn of(index: u64, game: &SeededGame) -> Self {
        Self::unchecked(index, game.score, game.moves, game.board)
    }

    #[inline]
    pub(crate) fn unchecked(index: u64, score: u32, moves: u32, board: Board) -> Self {
        Self {
            index,
            score,
            moves,
            board,
            move_list: None,
            start: None,
            reached_until: false,
            saved: None,
            time: None,
        }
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
