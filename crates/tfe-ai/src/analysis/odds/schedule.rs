//! The rounds of solving, and each one's part of the budget.

use super::budget::Meter;
use super::likely::{Likely, Position};

/// One round to come.
#[derive(Clone, Copy)]
pub(super) struct Planned {
    /// Its part of the work, against the other rounds.
    weight: f64,
    pub softness: f32,
}

const fn round(weight: f64, softness: f32) -> Planned {
    Planned { weight, softness }
}

/// Two ways to begin, of which the better is taken further. A firm one follows the built-in
/// evaluator, which knows the shapes of its own games; a soft one finds the way in other shapes.
pub(super) const OPENINGS: [[Planned; 4]; 2] =
    [[round(1.5, 0.03), round(1.5, 0.1), round(1.5, 0.1), round(1.5, 0.1)], [round(2.0, 0.3); 4]];

/// These settle the way to play, and then widen it into a proof.
pub(super) const LATER_ROUNDS: [Planned; 7] = [
    round(2.0, 0.2),
    round(2.0, 0.15),
    round(3.0, 0.1),
    round(3.0, 0.1),
    round(7.0, 0.07),
    round(16.0, 0.05),
    round(50.0, 0.03),
];

/// Narrower rounds than this often miss every line that wins.
const NARROWEST: usize = 300;

/// For each unit of an opening round's weight. Wider ones find no more, and would keep a large budget
/// from giving a good answer early.
const MOST_OPENING_POSITIONS: f64 = 60_000.0;

/// The share of the budget that is used when the rounds end. The rest measures the result.
const ROUNDS_SHARE: f64 = 0.9;

/// The same if plain search still does better than the solution. Its games cost far more.
const ROUNDS_SHARE_IF_BEHIND: f64 = 0.65;

/// A round may take this part of the memory that is left, unless it is the last. The rest is for
/// the wider one that it steers.
const MEMORY_PARTS: usize = 3;

pub(super) struct Schedule {
    memory: u64,
    weights_left: f64,
    last_width: usize,
}

impl Schedule {
    pub fn new(memory: u64) -> Self {
        let weights_left =
            OPENINGS.as_flattened().iter().chain(&LATER_ROUNDS).map(|round| round.weight).sum();
        Self { memory, weights_left, last_width: 0 }
    }

    /// Whether rounds of the least width have used up a small budget.
    pub fn is_spent(&self, meter: &Meter) -> bool {
        self.last_width > 0 && meter.share_used() >= ROUNDS_SHARE
    }

    /// The width of `round`, which is the next. `None` if it is the last and would be no wider than
    /// the one before.
    pub fn width<P: Position>(
        &mut self,
        round: Planned,
        likely: &Likely<P>,
        meter: &Meter,
        is_behind: bool,
    ) -> Option<usize> {
        let is_last = self.weights_left <= round.weight;
        let share = if is_last && is_behind { ROUNDS_SHARE_IF_BEHIND } else { ROUNDS_SHARE };
        let positions = meter.left_up_to(share) * round.weight / self.weights_left;
        let is_opening = self.weights_left > LATER_ROUNDS.iter().map(|later| later.weight).sum();
        let most = if is_opening { round.weight * MOST_OPENING_POSITIONS } else { f64::INFINITY };
        let positions = positions.min(most);
        self.weights_left -= round.weight;
        // Layers thin out once wins are possible, but better play may live longer than the last did.
        let full_layers = match likely.positions() {
            0 => likely.depth() as f64,
            last => (last as f64 / self.last_width as f64).max(0.5 * likely.depth() as f64),
        };
        let widest = likely.widest_within(self.memory) / if is_last { 1 } else { MEMORY_PARTS };
        let width = ((positions / full_layers) as usize).min(widest).max(NARROWEST);
        let last_width = std::mem::replace(&mut self.last_width, width);
        (!is_last || width > last_width).then_some(width)
    }
}
