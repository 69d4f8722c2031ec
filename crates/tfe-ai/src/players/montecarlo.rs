//! `montecarlo`: judges each move by random games from where it leads.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use tfe::batch::{Backend, Playout, play_random};
use tfe::strategy::{StrategyError, Turn};
use tfe::{Board, FourChance, GameRng, SeededGame};

use crate::spec::entry::{Entry, Loader, Syntax};
use crate::spec::options::{Key, KeyHelp, count};
use crate::{Adviser, Meaning, Rater, Rating, Unit, threads};

pub(super) const ENTRY: Entry = Entry {
    name: "montecarlo",
    about: "The move from which random games score most",
    syntax: Syntax::Keys(&[ROLLOUTS.help], |options| {
        let rollouts = options.get(&ROLLOUTS)?.unwrap_or(200);
        Ok(Loader::built_in(move |setup| Adviser::new(MonteCarlo::new(rollouts, setup.threads))))
    }),
};

const ROLLOUTS: Key<u64> = Key {
    help: KeyHelp::new("rollouts", "200", "random games for each move (the default)"),
    expected: "a whole number from 1 to 1e9",
    read: |text| count(text, 1_000_000_000),
};

/// The most rollouts between looks for a cancellation.
const LARGEST_PORTION: u64 = 1 << 13;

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
}

impl Rater for MonteCarlo {
    fn meaning(&self) -> Meaning {
        let text = "the mean points from this move to the end of the game, under random play";
        Meaning::new("random games", Unit::Points, text)
    }

    fn rate(&mut self, turn: &mut Turn) -> Result<Rating, StrategyError> {
        let seed = turn.rng.next_u64();
        let afterstates = turn.board.afterstates();
        let boards: Vec<Board> = afterstates.iter().flatten().map(|after| after.board).collect();
        let (chance, cancelled, rollouts) = (turn.four_chance, turn.cancelled, self.rollouts);
        let portion = rollouts.div_ceil(self.threads as u64).min(LARGEST_PORTION);
        let next = AtomicU64::new(0);
        let mut shares = vec![[0; 4]; self.threads];
        threads::share(&mut shares, |totals| {
            loop {
                let start = next.fetch_add(portion, Relaxed);
                if start >= rollouts || cancelled.load(Relaxed) {
                    break;
                }
                roll_out(&boards, seed, start..rollouts.min(start + portion), chance, totals);
            }
        });
        let mut totals = (0..4).map(|board| shares.iter().map(|totals| totals[board]).sum::<u64>());
        let values = afterstates.map(|after| {
            Some((f64::from(after?.points) + totals.next()? as f64 / rollouts as f64) as f32)
        });
        Ok(Rating::new(values, self.meaning()))
    }
}

/// Every board gets the same draws, so that luck favours none.
fn roll_out(
    boards: &[Board],
    seed: u64,
    indices: Range<u64>,
    chance: FourChance,
    totals: &mut [u64; 4],
) {
    let count = (indices.end - indices.start) as usize;
    let playouts = (0..count * boards.len()).map(|position| {
        let index = indices.start + (position / boards.len()) as u64;
        let mut player = GameRng::new(seed, index);
        let board = boards[position % boards.len()].spawn(chance, &mut player);
        Playout { game: SeededGame::from_board(board, seed, index, chance), player }
    });
    // Threads' totals share a cache line, so each game is added up here first.
    let mut sums = *totals;
    play_random(Backend::default(), playouts, |position, game| {
        sums[position % boards.len()] += u64::from(game.score())
    });
    *totals = sums;
}
