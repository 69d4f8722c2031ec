//! The built-in evaluator: how long a position lets a player survive. `docs/search.md` has the design.

pub mod features;
pub mod weights;

use std::sync::LazyLock;

use fearless_simd::{Level, Simd, dispatch};
use tfe::Bitboard;

use super::logistic;
use crate::search::Evaluator;
use crate::{Meaning, Unit};
use features::{Features, TUPLES, Vectorised};
use weights::Weights;

/// Each further move counts `1 / HORIZON` less than the one before, so values end below this.
pub(crate) const HORIZON: f32 = 2500.0;

static WEIGHTS: LazyLock<Box<Weights>> = LazyLock::new(|| weights::unpack(tfe_weights::SURVIVAL));

/// The default evaluator, a small learned network that is part of the program.
///
/// Its value is the number of moves that the game is expected to last, with later moves counting
/// for less: from 0 for a lost position to about 1,960 for a new game.
#[derive(Clone, Copy)]
pub struct Survival {
    weights: &'static Weights,
    level: Level,
}

impl Default for Survival {
    fn default() -> Self {
        Self { weights: &WEIGHTS, level: Level::new() }
    }
}

impl Survival {
    #[inline(always)]
    fn log_odds(&self, features: &Features) -> f32 {
        let mut sum = i32::from(self.weights.clock[features.clock()]);
        for tuple in 0..TUPLES {
            for symmetry in 0..8 {
                sum += i32::from(self.weights.tuples[features.entry(tuple, symmetry)]);
            }
        }
        sum as f32 * self.weights.unit
    }

    #[inline(always)]
    fn judge<S: Simd>(&self, simd: S, afterstates: &[Bitboard], values: &mut [f32]) {
        // In separate passes, the loads of several boards are under way at once.
        const GROUP: usize = 8;
        let extractor = Vectorised::new(simd);
        let mut features = [Features::NONE; GROUP];
        for (afterstates, values) in afterstates.chunks(GROUP).zip(values.chunks_mut(GROUP)) {
            for (features, &afterstate) in features.iter_mut().zip(afterstates) {
                extractor.extract(afterstate, features);
            }
            for (value, features) in values.iter_mut().zip(&features) {
                *value = self.log_odds(features);
            }
        }
        for value in values {
            *value = HORIZON * logistic(*value);
        }
    }
}

impl Evaluator for Survival {
    fn value(&self, afterstate: Bitboard) -> f32 {
        let mut value = [0.0];
        self.values(&[afterstate], &mut value);
        value[0]
    }

    fn values(&self, afterstates: &[Bitboard], values: &mut [f32]) {
        dispatch!(self.level, simd => self.judge(simd, afterstates, values));
    }

    fn reward(&self, _points: u32) -> f32 {
        1.0
    }

    fn largest_known_tile(&self) -> u32 {
        16384
    }

    fn value_meaning(&self) -> Meaning {
        let text = "how many more moves the game should last, counting distant ones less \
                    (0 is lost, a new game has about 1,960)";
        Meaning::new("search", Unit::Moves, text)
    }
}
