//! One finished game.

use std::time::Duration;

use serde::Serialize;

use super::digest;
use super::plan::Plan;
use crate::game::implied::{implied_on_grid, implied_score};
use crate::grid::any_board::recast;
use crate::grid::any_game::State;
use crate::grid::{AnyBoard, Grid};
use crate::{Board, Direction};

/// No standard game scores this much. The most is 3,932,164: every cell full, from 131072 down, built
/// from 2s. A given start can only spare a game some of those merges.
pub(super) const SCORE_CEILING: u32 = 4_000_000;

/// How one game ended. Two outcomes are equal whatever their [`time`](Self::time).
#[derive(Clone, Debug, Eq, Serialize)]
#[non_exhaustive]
pub struct Outcome<B = Board> {
    /// The game's number under its run's seed.
    pub index: u64,
    /// The real score.
    pub score: u32,
    /// How many moves it took.
    pub moves: u32,
    /// The final board.
    pub board: B,
    /// Every move, if the run was asked to keep them.
    #[serde(skip)]
    pub move_list: Option<Vec<Direction>>,
    /// The board that it was given to start on; `None` for a new game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<B>,
    /// Whether it ended by reaching the tile [`Plan::until`](super::Plan::until), and was not lost.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub reached_until: bool,
    /// Whether it was stopped with a move left, after [`Plan::max_moves`](super::Plan::max_moves)
    /// or at the [limit of tiles](crate::grid::GridGame::TILE_SUM_LIMIT).
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub cut_off: bool,
    /// Its first board whose tiles add up to [`Plan::save_at`](super::Plan::save_at) or more.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub saved: Option<B>,
    /// How long it took on its thread, if that was measured. Games that are played together share
    /// their time by their moves.
    #[serde(skip)]
    pub time: Option<Duration>,
}

impl<B: PartialEq> PartialEq for Outcome<B> {
    fn eq(&self, other: &Self) -> bool {
        let Self {
            index,
            score,
            moves,
            board,
            move_list,
            start,
            reached_until,
            cut_off,
            saved,
            time: _,
        } = self;
        (index, score, moves, board) == (&other.index, &other.score, &other.moves, &other.board)
            && (reached_until, cut_off) == (&other.reached_until, &other.cut_off)
            && (start, saved, move_list) == (&other.start, &other.saved, &other.move_list)
    }
}

impl Outcome {
    /// A game that was played outside a run, or `None` if no game can have this score.
    pub fn new(index: u64, score: u32, moves: u32, board: Board) -> Option<Self> {
        (score.is_multiple_of(4) && score < SCORE_CEILING)
            .then(|| Self::unchecked(index, State { board, score, moves }))
    }
}

impl Outcome<Grid> {
    /// Like [`new`](Outcome::new), under any rules.
    pub fn on_grid(index: u64, score: u32, moves: u32, board: Grid) -> Option<Self> {
        score.is_multiple_of(4).then(|| Self::unchecked(index, State { board, score, moves }))
    }
}

impl<B: AnyBoard> Outcome<B> {
    /// Checks, without playing it, that a game of `plan` can end like this.
    pub(crate) fn check(&self, plan: &Plan) -> Result<(), String> {
        let &Self { index, score, moves, board, .. } = self;
        // Every `Board` fits the standard rules, and it serves under no others.
        for board in
            [Some(board), self.start, self.saved].into_iter().flatten().filter(|_| !B::IS_STANDARD)
        {
            plan.rules().check(board.into()).map_err(|error| error.to_string())?;
        }
        let is_finished = board.moves().is_empty() || plan.stops_on(board, moves);
        Err(if !plan.games().contains(&index) {
            format!("game {index} is not in shard {} of {} games", plan.shard, plan.count)
        } else if !self.has_possible_score(plan) {
            format!("no game ends on this board with {score} points after {moves} moves")
        } else if board.top_exponent() == 0 || !is_finished {
            "the board is not that of a finished game".to_owned()
        } else if self.move_list.as_ref().is_some_and(|list| list.len() != moves as usize) {
            format!("the list does not hold {moves} moves")
        } else {
            return Ok(());
        })
    }

    /// With 2s and 4s alone, the board and the moves give the score. Larger new tiles only bound it.
    fn has_possible_score(&self, plan: &Plan) -> bool {
        let &Self { score, moves, board, .. } = self;
        let implied = |board: B, moves| match board.packed() {
            Some(packed) => implied_score(packed, moves),
            None => implied_on_grid(board.into(), moves),
        };
        let has_larger_tiles =
            plan.other_rules.as_ref().is_some_and(|rules| rules.spawns.four_chance().is_none());
        let fits_the_board = match self.start {
            _ if has_larger_tiles => u64::from(score) <= most_points(board.into()),
            Some(start) => score == implied(board, moves).wrapping_sub(implied(start, 0)),
            // The two starting tiles count like the spawns of two more moves.
            None => score == implied(board, moves.wrapping_add(2)),
        };
        let is_in_range = plan.other_rules.is_some() || score.max(moves) < SCORE_CEILING;
        fits_the_board
            && is_in_range
            && score.is_multiple_of(4)
            && moves <= plan.max_moves.unwrap_or(moves)
    }

    #[inline]
    pub(crate) fn unchecked(index: u64, State { board, score, moves }: State<B>) -> Self {
        Self {
            index,
            score,
            moves,
            board,
            move_list: None,
            start: None,
            reached_until: false,
            cut_off: false,
            saved: None,
            time: None,
        }
    }

    /// This game from `start`, with what `plan` says of its end filled in.
    #[inline]
    pub(crate) fn completed(self, plan: &Plan, start: Option<B>) -> Self {
        let reached_until = plan.is_reached_on(self.board);
        let cut_off = plan.is_at_cut_off(self.board, self.moves)
            && !reached_until
            && !self.board.moves().is_empty();
        Self { start, reached_until, cut_off, ..self }
    }

    /// Games that were played together, each with its moves' share of their `time`.
    pub(crate) fn sharing_time(mut games: Vec<Self>, time: Duration) -> Vec<Self> {
        let moves: u64 = games.iter().map(|game| u64::from(game.moves)).sum();
        let nanos_per_move = time.as_nanos() as f64 / moves.max(1) as f64;
        for game in &mut games {
            game.time = Some(Duration::from_nanos((nanos_per_move * f64::from(game.moves)) as u64));
        }
        games
    }

    /// The same game on a kind of board that can hold it.
    #[inline]
    pub(crate) fn recast<C: AnyBoard>(self) -> Outcome<C> {
        let Self { index, score, moves, move_list, reached_until, cut_off, time, .. } = self;
        let (board, start, saved) =
            (recast(self.board), self.start.map(recast), self.saved.map(recast));
        Outcome {
            index,
            score,
            moves,
            board,
            move_list,
            start,
            reached_until,
            cut_off,
            saved,
            time,
        }
    }

    /// This game's term in the digest.
    #[inline]
    pub(super) fn hash(&self) -> u64 {
        let length = u64::from(self.score) << 32 | u64::from(self.moves);
        digest::with_word(digest::with_board(digest::with_word(0, self.index), self.board), length)
    }
}

/// What making these tiles from 2s alone would score.
fn most_points(board: Grid) -> u64 {
    board
        .exponents()
        .iter()
        .map(|&exponent| u64::from(exponent.saturating_sub(1)) << exponent)
        .sum()
}
