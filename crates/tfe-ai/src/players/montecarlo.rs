//! Judges each move by random games from where it leads.

use std::ops::Range;
use std::thread;

use tfe::batch::{Backend, Playout, play_random};
use tfe::strategy::{Strategy, StrategyError, Turn};
use tfe::{Board, Direction, FourChance, GameRng, SeededGame};

use crate::rating::values::choose_by;

/// Rollouts between looks for a cancellation.
const PORTION: u64 = 1 << 13;

pub(crate) struct MonteCarlo {
    pub rollouts: u64,
    pub threads: usize,
}

impl MonteCarlo {
    /// The mean points from each move to the end of a random game, that move's included.
    pub fn values(&self, turn: &mut Turn) -> [Option<f32>; 4] {
        let seed = turn.rng.next_u64();
        let afterstates = turn.board.afterstates();
        let boards: Vec<Board> = afterstates.iter().flatten().map(|after| after.board).collect();
        let (chance, cancelled) = (turn.four_chance, turn.cancelled);
        let threads = (self.threads as u64).min(self.rollouts.div_ceil(500));
        let share = |thread: u64| {
            let (first, end) =
                (self.rollouts * thread / threads, self.rollouts * (thread + 1) / threads);
            let mut totals = [0; 4];
            for start in (first..end).step_by(PORTION as usize) {
                if !cancelled.load(std::sync::atomic::Ordering::Relaxed) {
                    roll_out(&boards, seed, start..end.min(start + PORTION), chance, &mut totals);
                }
            }
            totals
        };
        let shares: Vec<[u64; 4]> = thread::scope(|scope| {
            let others: Vec<_> =
                (1..threads).map(|thread| scope.spawn(move || share(thread))).collect();
            let joined =
                others.into_iter().map(|other| other.join().expect("rollouts do not panic"));
            std::iter::once(share(0)).chain(joined).collect()
        });
        let mut totals = (0..4).map(|board| shares.iter().map(|totals| totals[board]).sum::<u64>());
        afterstates.map(|after| {
            Some((f64::from(after?.points) + totals.next()? as f64 / self.rollouts as f64) as f32)
        })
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
    play_random(Backend::default(), playouts, |position, game| {
        totals[position % boards.len()] += u64::from(game.score())
    });
}

impl Strategy for MonteCarlo {
    fn choose(&mut self, turn: &mut Turn) -> Result<Direction, StrategyError> {
        choose_by(turn, |turn| self.values(turn))
    }
}
