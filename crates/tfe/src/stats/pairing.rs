//! Running totals of several strategies on the same games.

use std::time::Duration;

use super::intervals::Moments;
use super::outcome::Outcome;
use super::tally::Tally;
use crate::grid::{AnyBoard, Grid};

/// Every pair of positions below `strategies`, in the order of a comparison's differences.
pub(super) fn pairs(strategies: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..strategies)
        .flat_map(move |first| (first + 1..strategies).map(move |second| (first, second)))
}

/// All that a comparison needs of one game.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub index: u64,
    score: u32,
    largest_exponent: u8,
}

impl Mark {
    fn of(game: &Outcome<impl AnyBoard>) -> Self {
        Self { index: game.index, score: game.score, largest_exponent: game.board.top_exponent() }
    }
}

const EXPONENTS: usize = Grid::MAX_EXPONENT as usize + 1;

/// Games by the exponent of the first strategy's largest tile, then by that of the second's.
#[derive(Clone, Debug, Default)]
pub(super) struct LargestTiles([[u64; EXPONENTS]; EXPONENTS]);

impl LargestTiles {
    /// The games in which the two strategies did or did not reach `tile`, as given.
    pub fn games(&self, tile: u32, first_reached: bool, second_reached: bool) -> u64 {
        let exponents =
            |reached| (0..EXPONENTS).filter(move |power| (1 << power >= tile) == reached);
        let in_row = |row: usize| exponents(second_reached).map(move |column| self.0[row][column]);
        exponents(first_reached).flat_map(in_row).sum()
    }
}

/// How two strategies did against each other, game by game.
#[derive(Clone, Default)]
pub(super) struct Pairing {
    /// The first's score less the second's.
    pub gaps: Moments,
    pub largest: LargestTiles,
}

impl Pairing {
    pub fn add(&mut self, first: Mark, second: Mark) {
        self.gaps.add(i64::from(first.score) - i64::from(second.score), 1);
        self.largest.0[usize::from(first.largest_exponent)]
            [usize::from(second.largest_exponent)] += 1;
    }

    fn absorb(&mut self, other: &Self) {
        self.gaps.absorb(&other.gaps);
        let counts = self.largest.0.as_flattened_mut().iter_mut();
        counts.zip(other.largest.0.as_flattened()).for_each(|(mine, theirs)| *mine += theirs);
    }
}

/// The time and moves of the games that were timed.
#[derive(Clone, Copy, Default)]
pub(super) struct Clock {
    time: Duration,
    moves: u64,
}

impl Clock {
    fn add(&mut self, game: &Outcome<impl AnyBoard>) {
        if let Some(time) = game.time {
            self.absorb(Self { time, moves: game.moves.into() });
        }
    }

    fn absorb(&mut self, other: Self) {
        self.time = self.time.saturating_add(other.time);
        self.moves += other.moves;
    }

    pub fn seconds_per_move(&self) -> Option<f64> {
        (self.moves > 0).then(|| self.time.as_secs_f64() / self.moves as f64)
    }
}

/// For games that arrive together, one from each strategy. Its size does not grow with them.
#[derive(Default)]
pub(crate) struct Scoreboard {
    pub tallies: Vec<Tally>,
    pub(super) clocks: Vec<Clock>,
    pub(super) pairings: Vec<Pairing>,
}

impl Scoreboard {
    pub fn new(strategies: usize) -> Self {
        Self {
            tallies: vec![Tally::default(); strategies],
            clocks: vec![Clock::default(); strategies],
            pairings: vec![Pairing::default(); pairs(strategies).count()],
        }
    }

    /// Takes each strategy's game of one index.
    pub fn add(&mut self, games: &[Outcome<impl AnyBoard>]) {
        self.tallies.iter_mut().zip(games).for_each(|(tally, game)| tally.add(game));
        self.clocks.iter_mut().zip(games).for_each(|(clock, game)| clock.add(game));
        for (pairing, (first, second)) in self.pairings.iter_mut().zip(pairs(games.len())) {
            pairing.add(Mark::of(&games[first]), Mark::of(&games[second]));
        }
    }

    pub fn absorb(&mut self, other: &Self) {
        self.tallies.iter_mut().zip(&other.tallies).for_each(|(all, part)| all.absorb(part));
        self.clocks.iter_mut().zip(&other.clocks).for_each(|(all, &part)| all.absorb(part));
        self.pairings.iter_mut().zip(&other.pairings).for_each(|(all, part)| all.absorb(part));
    }
}

/// For games that arrive one strategy at a time, in any order, and are paired afterwards.
#[derive(Default)]
pub(crate) struct Side {
    pub(super) marks: Vec<Mark>,
    pub(super) clock: Clock,
}

impl Side {
    pub fn add(&mut self, game: &Outcome<impl AnyBoard>) {
        self.marks.push(Mark::of(game));
        self.clock.add(game);
    }
}
