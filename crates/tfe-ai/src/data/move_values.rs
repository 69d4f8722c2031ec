//! One strategy's values for many boards, on many threads.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use tfe::grid::{Grid, Rules};
use tfe::strategy::StrategyError;
use tfe::{Board, FourChance, GameRng};

use super::rated::Rated;
use super::{CANCELLED, values_of};
use crate::{GridSpec, Spec, threads};

/// Each thread comes back for boards at least this often, so that slow ones even out.
const PORTIONS_PER_THREAD: usize = 64;

/// This many boards hide the cost of taking them, even from the quickest strategy.
const LARGEST_PORTION: usize = 1024;

impl Spec {
    /// Writes to `values` what a hint gives for each of `boards`: each move's value in the order of
    /// [`Direction::ALL`](tfe::Direction::ALL), with NaN where it is illegal or has none.
    ///
    /// Each board is rated as the start of a game of its own, so neither the other boards nor the
    /// number of `threads` changes its values. It fails if the strategy has no values, if the two
    /// slices differ in length, or once `cancelled` is set.
    pub fn move_values(
        &self,
        boards: &[Board],
        four_chance: FourChance,
        threads: usize,
        cancelled: &AtomicBool,
        values: &mut [[f32; 4]],
    ) -> Result<(), StrategyError> {
        let spec = GridSpec { spec: self.clone(), rules: four_chance.into() };
        spec.rate_all(boards, threads, cancelled, values)
    }
}

impl GridSpec {
    /// As [`Spec::move_values`].
    pub fn move_values(
        &self,
        boards: &[Grid],
        threads: usize,
        cancelled: &AtomicBool,
        values: &mut [[f32; 4]],
    ) -> Result<(), StrategyError> {
        boards.iter().try_for_each(|&board| self.rules.check(board))?;
        self.rate_all(boards, threads, cancelled, values)
    }

    fn rate_all<B: Rated>(
        &self,
        boards: &[B],
        threads: usize,
        cancelled: &AtomicBool,
        values: &mut [[f32; 4]],
    ) -> Result<(), StrategyError> {
        if boards.len() != values.len() {
            return Err(format!("{} boards, but room for {}", boards.len(), values.len()).into());
        }
        let threads = threads::useful(threads.min(boards.len()));
        let (mut advisers, have_values): (Vec<_>, Vec<_>) =
            (0..threads).map(|_| B::adviser(self)).unzip();
        if !have_values[0] {
            return Err(format!("{} chooses moves, but has no values for them", self.spec).into());
        }
        let portion = (boards.len() / threads / PORTIONS_PER_THREAD).clamp(1, LARGEST_PORTION);
        let portions = Mutex::new(boards.chunks(portion).zip(values.chunks_mut(portion)));
        let failed = AtomicBool::new(false);
        let take = || portions.lock().ok().filter(|_| !failed.load(Relaxed))?.next();
        let results = threads::share(&mut advisers, |adviser| {
            for (boards, values) in std::iter::from_fn(take) {
                for (&board, values) in boards.iter().zip(values) {
                    *values = rate(adviser, board, &self.rules, cancelled)
                        .inspect_err(|_| failed.store(true, Relaxed))?;
                }
            }
            Ok(())
        });
        results.into_iter().collect()
    }
}

fn rate<B: Rated>(
    adviser: &mut B::Adviser,
    board: B,
    rules: &Rules,
    cancelled: &AtomicBool,
) -> Result<[f32; 4], StrategyError> {
    B::begin(adviser, 0);
    let hint = B::hint(adviser, &board.game_on(rules), &mut GameRng::new(0, 0), cancelled);
    if cancelled.load(Relaxed) {
        return Err(CANCELLED.into());
    }
    Ok(values_of(&hint.map_err(|error| format!("board {}: {error}", board.into().to_hex()))?))
}
