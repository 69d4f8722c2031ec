//! The chance of reaching a tile from any board, with a proven lower bound and with no table.
//!
//! They stand on the expert, so a later release may find other odds for the same budget.
//!
//! ```
//! use std::sync::atomic::AtomicBool;
//!
//! use tfe::Board;
//! use tfe_ai::odds::{Budget, OddsSearch};
//!
//! let board = Board::from_hex("fedc_89ab_7654_0012")?;
//! let search = OddsSearch::new(65536)?.budget(Budget::Positions(1_000_000));
//! let solution = search.run(board, &AtomicBool::new(false), |_share, _so_far| {}).unwrap();
//! let odds = solution.odds();
//! let best = odds.moves[odds.best().unwrap() as usize].unwrap();
//! assert!(0.05 < best.at_least && best.at_least <= best.chance);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod basis;
mod budget;
mod inquiry;
mod likely;
mod mean;
mod player;
mod schedule;
mod target;
mod trial;

use std::sync::atomic::AtomicBool;

use tfe::strategy::Strategy;
use tfe::{Bitboard, Board, FourChance};

use crate::threads;
pub use answer::{MoveOdds, Odds};
pub use basis::Basis;
pub use budget::Budget;
use budget::Meter;
use inquiry::Inquiry;
use player::{Player, Proof};
use target::Target;

/// A smaller one could appear as a new tile.
const SMALLEST_TARGET: u32 = 8;
const LARGEST_TARGET: u32 = 131_072;

/// The program and the expert's network take about this much of the memory.
const BASE_MEMORY: u64 = 55_000_000;

/// A number that is no tile to aim for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a target is a tile from {SMALLEST_TARGET} to {LARGEST_TARGET}, not {0}")]
pub struct TargetError(u32);

/// How to find odds. Set it up, then [`run`](Self::run) it on any number of boards.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct OddsSearch {
    /// `None` for twice the board's largest tile.
    target: Option<u32>,
    four_chance: FourChance,
    budget: Budget,
    memory: u64,
    threads: usize,
}

impl OddsSearch {
    /// The limit on memory, in bytes, unless another is set.
    pub const DEFAULT_MEMORY: u64 = 1_000_000_000;

    /// A lower limit than this cannot be kept.
    pub const LEAST_MEMORY: u64 = 64_000_000;

    /// The odds of a board that holds `target`, or a larger tile. It runs on one thread.
    pub fn new(target: u32) -> Result<Self, TargetError> {
        if !target.is_power_of_two() || !(SMALLEST_TARGET..=LARGEST_TARGET).contains(&target) {
            return Err(TargetError(target));
        }
        Ok(Self { target: Some(target), ..Self::next_tile() })
    }

    /// The odds of doubling the board's largest tile, as far as a target can be that.
    pub fn next_tile() -> Self {
        let (four_chance, budget) = Default::default();
        Self { target: None, four_chance, budget, memory: Self::DEFAULT_MEMORY, threads: 1 }
    }

    /// The chance that a new tile is a 4.
    pub fn four_chance(self, four_chance: FourChance) -> Self {
        Self { four_chance, ..self }
    }

    /// How much work one board gets.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// The most memory to take, in bytes. A search that would need more ends before its budget does.
    pub fn memory(self, memory: u64) -> Self {
        Self { memory, ..self }
    }

    /// Lowers the limit on memory to half of what is free now, if that is less (feature `tables`).
    #[cfg(feature = "tables")]
    pub fn within_free_memory(self) -> Self {
        // Threads and the allocator reserve much that they never use.
        self.memory(tfe::files::free_memory().map_or(self.memory, |free| self.memory.min(free / 2)))
    }

    /// Spreads the work over several threads; zero means one. The answer stays the same, unless time
    /// limits it.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Finds the odds of `board`. `report` hears many times a second, on the calling thread, of the
    /// share of the budget that is used and of the answer so far.
    ///
    /// Once `cancelled` is set it returns what it has, which is `None` only in its first moments.
    pub fn run(
        &self,
        board: Board,
        cancelled: &AtomicBool,
        mut report: impl FnMut(f64, &Odds),
    ) -> Option<Solution> {
        self.run_reporting(board, cancelled, &mut report)
    }

    /// Not generic, so that the solver is compiled once, in this crate, and not for every caller.
    fn run_reporting(
        &self,
        board: Board,
        cancelled: &AtomicBool,
        report: &mut dyn FnMut(f64, &Odds),
    ) -> Option<Solution> {
        let next = (2 * board.largest_tile()).clamp(SMALLEST_TARGET, LARGEST_TARGET);
        let target = Target { tile: self.target.unwrap_or(next), four_chance: self.four_chance };
        if board.largest_tile() >= target.tile || board.legal_moves().is_empty() {
            let moves =
                board.afterstates().map(|after| after.map(|_| MoveOdds::solved(1.0, 1.0, 1.0)));
            let odds = Odds::new(target.tile, moves, 0);
            return Some(Solution { odds, start: board, target, proof: None });
        }
        let threads = threads::useful(self.threads);
        let mut inquiry = Inquiry {
            start: board,
            target,
            threads,
            memory: self.memory.saturating_sub(BASE_MEMORY),
            meter: Meter::start(self.budget, threads, cancelled),
            report,
        };
        let mut solution = match target.tile {
            LARGEST_TARGET => inquiry.answer::<Board>(),
            _ => inquiry.answer::<Bitboard>(),
        }?;
        solution.odds.partial = inquiry.meter.is_cancelled() && !solution.odds.is_exact();
        Some(solution)
    }
}

/// The odds of one board, and the way to play that has them.
pub struct Solution {
    odds: Odds,
    start: Board,
    target: Target,
    proof: Option<Box<dyn Proof>>,
}

impl Solution {
    /// Each move's chance.
    pub fn odds(&self) -> &Odds {
        &self.odds
    }

    /// The player whose chances these are. It knows the way from this board only.
    pub fn player(&self) -> Box<dyn Strategy + '_> {
        let proof = self.proof.as_deref().filter(|_| self.odds.basis != Basis::Played);
        Box::new(Player::new(self.target, proof, self.odds.best().map(|best| (self.start, best))))
    }
}
