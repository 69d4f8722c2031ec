//! What `SeededGame` and `GridGame` have in common.

use super::{Grid, GridGame, Rules};
use crate::{Board, Direction, FourChance, IllegalMove, SeededGame};

/// How far a game has come.
#[derive(Clone, Copy)]
pub struct State<B> {
    pub board: B,
    pub score: u32,
    pub moves: u32,
}

/// No other crate can name this, so it may change.
pub trait AnyGame<B>: Clone {
    fn state(&self) -> State<B>;

    /// A game under the same rules that has come so far.
    fn at(&self, state: State<B>) -> Self;

    fn make(&mut self, direction: Direction) -> Result<u32, IllegalMove<B>>;

    /// Game `index` of `seed` before its first move. Where the rules are standard, `chance` gives them.
    fn begun(
        seed: u64,
        index: u64,
        start: Option<B>,
        chance: FourChance,
        other: Option<&Rules>,
    ) -> Self;
}

impl AnyGame<Board> for SeededGame {
    #[inline]
    fn state(&self) -> State<Board> {
        State { board: self.board, score: self.score, moves: self.moves }
    }

    fn at(&self, State { board, score, moves }: State<Board>) -> Self {
        Self { board, score, moves, ..self.clone() }
    }

    #[inline(always)]
    fn make(&mut self, direction: Direction) -> Result<u32, IllegalMove<Board>> {
        self.step_when_chosen(direction)
    }

    #[inline(always)]
    fn begun(
        seed: u64,
        index: u64,
        start: Option<Board>,
        chance: FourChance,
        _: Option<&Rules>,
    ) -> Self {
        match start {
            Some(board) => Self::from_board(board, seed, index, chance),
            None => Self::with_chance(seed, index, chance),
        }
    }
}

impl AnyGame<Grid> for GridGame {
    #[inline]
    fn state(&self) -> State<Grid> {
        State { board: self.board, score: self.score, moves: self.moves }
    }

    fn at(&self, State { board, score, moves }: State<Grid>) -> Self {
        Self { board, score, moves, ..self.clone() }
    }

    #[inline]
    fn make(&mut self, direction: Direction) -> Result<u32, IllegalMove<Grid>> {
        self.step(direction)
    }

    #[inline]
    fn begun(
        seed: u64,
        index: u64,
        start: Option<Grid>,
        chance: FourChance,
        other: Option<&Rules>,
    ) -> Self {
        let rules = other.map_or_else(|| chance.into(), |rules| *rules);
        match start {
            Some(board) => Self::from_board(board, seed, index, rules.spawns),
            None => Self::new(rules, seed, index),
        }
    }
}
