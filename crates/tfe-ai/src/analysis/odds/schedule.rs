//! The rounds of solving, and each one's part of the budget.

use super::budget::Meter;
use super::likely::{Likely, Position};

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    /// A narrow round, which gives an early answer and finds where the network is wrong.
    Scouting,
    /// A wider one, which settles the way to play.
    Steering,
    /// The last, which widens that way into a proof.
    Proving,
}

/// Each round's phase, its part of the work against the others, and its softness.
const ROUNDS: [(Phase, f64, f32); 8] = [
    (Phase::Scouting, 1.5, 0.03),
    (Phase::Scouting, 2.0, 0.1),
    (Phase::Scouting, 3.0, 0.1),
    (Phase::Steering, 5.0, 0.1),
    (Phase::Steering, 8.0, 0.07),
    (Phase::Steering, 12.0, 0.05),
    (Phase::Steering, 20.0, 0.03),
    (Phase::Proving, 50.0, 0.01),
];

/// Narrower rounds than this often miss every line that wins.
const NARROWEST: usize = 300;

/// For each unit of a scouting round's weight. More would keep a large budget from giving a good
/// answer early.
const MOST_SCOUTING_POSITIONS: f64 = 60_000.0;

/// The share of the budget that is used when the rounds end. The rest measures the result.
const ROUNDS_SHARE: f64 = 0.8;

/// A round may take this part of the memory that is left, unless it is the last. The rest is for
/// the wider one that it steers.
const MEMORY_PARTS: usize = 3;

/// One round to come.
pub(super) struct Planned {
    pub width: usize,
    pub softness: f32,
}

pub(super) struct Schedule {
    memory: u64,
    rounds_left: &'static [(Phase, f64, f32)],
    last_width: usize,
}

impl Schedule {
    pub fn new(memory: u64) -> Self {
        Self { memory, rounds_left: &ROUNDS, last_width: 0 }
    }

    /// `None` once the rounds or their budget are spent, or if the last would be no wider than the
    /// one before. There is always a first.
    pub fn next<P: Position>(&mut self, likely: &Likely<P>, meter: &Meter) -> Option<Planned> {
        let weights_left: f64 = self.rounds_left.iter().map(|&(_, weight, _)| weight).sum();
        let &(phase, weight, softness) = self.rounds_left.split_off_first()?;
        let positions_left = meter.left_up_to(ROUNDS_SHARE);
        if positions_left == 0.0 && self.last_width > 0 {
            return None;
        }
        let mut positions = positions_left * weight / weights_left;
        if phase == Phase::Scouting {
            positions = positions.min(weight * MOST_SCOUTING_POSITIONS);
        }
        // Layers thin out once wins are possible, but better play may live longer than the last did.
        let full_layers = match likely.positions() {
            0 => likely.depth() as f64,
            last => (last as f64 / self.last_width as f64).max(0.5 * likely.depth() as f64),
        };
        let parts = if phase == Phase::Proving { 1 } else { MEMORY_PARTS };
        let widest = likely.widest_within(self.memory) / parts;
        let width = ((positions / full_layers) as usize).min(widest).max(NARROWEST);
        let last_width = std::mem::replace(&mut self.last_width, width);
        (phase != Phase::Proving || width > last_width).then_some(Planned { width, softness })
    }
}
