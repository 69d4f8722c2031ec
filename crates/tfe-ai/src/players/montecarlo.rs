//! `montecarlo`: judges each move by random games from where it leads.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use tfe::batch::{Backend, GridPlayout, Playout, play_random, play_random_grids};
use tfe::grid::{Grid, GridGame, GridTurn};
use tfe::strategy::{StrategyError, Turn};
use tfe::{Afterstate, Board, GameRng, SeededGame};

use crate::rating::GridRater;
use crate::spec::entry::{Entry, Loader, Syntax};
use crate::spec::options::{Key, KeyHelp, count};
use crate::{Adviser, GridAdviser, Meaning, Rater, Rating, Unit, threads};

pub(super) const ENTRY: Entry = Entry {
    name: "montecarlo",
    about: "The move from which random games score most",
    plays_any_rules: true,
    syntax: Syntax::Keys(&[ROLLOUTS.help], |options| {
        let rollouts = options.get(&ROLLOUTS)?.unwrap_or(200);
        Ok(Loader::built_in(
            move |setup| Adviser::new(MonteCarlo::new(rollouts, setup.threads)),
            move |setup| GridAdviser::new(MonteCarlo::new(rollouts, setup.threads)),
        ))
    }),
};

const ROLLOUTS: Key<u64> = Key {
    help: KeyHelp::new("rollouts", "200", "random games for each move (the default)"),
    expected: "a whole number from 1 to 1e9",
    read: |text| count(text, 1_000_000_000),
};

/// The most rollouts between looks for a cancellation.
const LARGEST_PORTION: u64 = 1 << 13;

/// The same on a grid, where a random game can last a hundred times as long.
const LARGEST_PORTION_ON_GRIDS: u64 = 1 << 8;

/// Fewer than these are played sooner than a thread starts.
const ROLLOUTS_WORTH_A_THREAD: u64 = 500;

struct MonteCarlo {
    rollouts: u64,
    threads: usize,
}

impl MonteCarlo {
    fn new(rollouts: u64, threads: usize) -> Self {
        let busy = rollouts.div_ceil(ROLLOUTS_WORTH_A_THREAD) as usize;
        Self { rollouts, threads: threads::useful(threads.min(busy)) }
    }

    /// `roll_out` adds the scores of some rollouts from each legal move's board to its total.
    fn rating<B: Copy + Sync>(
        &self,
        afterstates: [Option<Afterstate<B>>; 4],
        largest_portion: u64,
        cancelled: &AtomicBool,
        roll_out: impl Fn(&[B], Range<u64>, &mut [u64; 4]) + Sync,
    ) -> Rating {
        let boards: Vec<B> = afterstates.iter().flatten().map(|after| after.board).collect();
        let rollouts = self.rollouts;
        let portion = rollouts.div_ceil(self.threads as u64).min(largest_portion);
        let next = AtomicU64::new(0);
        let mut shares = vec![[0; 4]; self.threads];
        threads::share(&mut shares, |totals| {
            loop {
                let start = next.fetch_add(portion, Relaxed);
                if start >= rollouts || cancelled.load(Relaxed) {
                    break;
                }
                // Threads' totals share a cache line, so each game is added up here first.
                let mut sums = *totals;
                roll_out(&boards, start..rollouts.min(start + portion), &mut sums);
                *totals = sums;
            }
        });
        let mut totals = (0..4).map(|board| shares.iter().map(|totals| totals[board]).sum::<u64>());
        let values = afterstates.map(|after| {
            Some((f64::from(after?.points) + totals.next()? as f64 / rollouts as f64) as f32)
        });
        Rating::new(values, MEANING)
    }
}

const MEANING: Meaning = Meaning::new(
    "random games",
    Unit::Points,
    "the mean points from this move to the end of the game, under random play",
);

impl Rater for MonteCarlo {
    fn meaning(&self) -> Meaning {
        MEANING
    }

    fn rate(&mut self, turn: &mut Turn) -> Result<Rating, StrategyError> {
        let (seed, chance) = (turn.rng.next_u64(), turn.four_chance);
        let playout = |(afterstate, index): (Board, u64)| {
            let mut player = GameRng::new(seed, index);
            let board = afterstate.spawn(chance, &mut player);
            Playout { game: SeededGame::from_board(board, seed, index, chance), player }
        };
        let afterstates = turn.board.afterstates();
        Ok(self.rating(afterstates, LARGEST_PORTION, turn.cancelled, |boards, indices, totals| {
            let playouts = rollouts(boards, indices).map(playout);
            play_random(Backend::default(), playouts, |position, game| {
                totals[position % boards.len()] += u64::from(game.score());
            });
        }))
    }
}

impl GridRater for MonteCarlo {
    fn meaning(&self) -> Meaning {
        MEANING
    }

    fn rate(&mut self, turn: &mut GridTurn) -> Result<Rating, StrategyError> {
        let (seed, spawns) = (turn.rng.next_u64(), turn.spawns);
        let playout = |(afterstate, index): (Grid, u64)| {
            let mut player = GameRng::new(seed, index);
            let board = afterstate.spawn(spawns, &mut player);
            GridPlayout { game: GridGame::from_board(board, seed, index, *spawns), player }
        };
        let (afterstates, portion) = (turn.board.afterstates(), LARGEST_PORTION_ON_GRIDS);
        Ok(self.rating(afterstates, portion, turn.cancelled, |boards, indices, totals| {
            let playouts = rollouts(boards, indices).map(playout);
            play_random_grids(Backend::default(), u32::MAX, playouts, |position, game| {
                totals[position % boards.len()] += u64::from(game.score());
            });
        }))
    }
}

/// Each board with each index. So every board gets the same draws, and luck favours none.
fn rollouts<B: Copy>(boards: &[B], indices: Range<u64>) -> impl Iterator<Item = (B, u64)> {
    let count = (indices.end - indices.start) as usize;
    (0..count * boards.len()).map(move |position| {
        (boards[position % boards.len()], indices.start + (position / boards.len()) as u64)
    })
}
