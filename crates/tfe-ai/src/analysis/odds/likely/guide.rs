//! A guess at the worth of a position that was left out, as a share of its layer's scale.
//!
//! The first round asks the built-in evaluator. That misjudges shapes which its own games never
//! reach, so later rounds ask tuples fitted to the values just solved. Keeping the evaluator beside
//! them halves the speed, and gains less than that time does.

use tfe::{Bitboard, GameRng};

use super::layer::Layer;
use super::position::{Position, SCRAMBLER};
use crate::Survival;
use crate::models::logistic;
use crate::models::survival::HORIZON;
use crate::search::Evaluator;

/// A guess counts for this much of itself. More hopeful ones lure play out of what is known.
pub(super) const DOUBT: f32 = 0.9;

/// A guess hardly ever beats a kept move that is worth this share of the layer's scale, so it is
/// not asked for.
pub(super) const GOOD_ENOUGH: f32 = 0.8;

/// Every block of two by three cells, then the rows and the columns.
#[rustfmt::skip]
const TUPLES: [u64; 20] = [
    0xFFF0_FFF0_0000_0000, 0x0FFF_0FFF_0000_0000, 0x0000_FFF0_FFF0_0000, 0x0000_0FFF_0FFF_0000,
    0x0000_0000_FFF0_FFF0, 0x0000_0000_0FFF_0FFF, 0xFF00_FF00_FF00_0000, 0x0FF0_0FF0_0FF0_0000,
    0x00FF_00FF_00FF_0000, 0x0000_FF00_FF00_FF00, 0x0000_0FF0_0FF0_0FF0, 0x0000_00FF_00FF_00FF,
    0xFFFF_0000_0000_0000, 0x0000_FFFF_0000_0000, 0x0000_0000_FFFF_0000, 0x0000_0000_0000_FFFF,
    0xF000_F000_F000_F000, 0x0F00_0F00_0F00_0F00, 0x00F0_00F0_00F0_00F0, 0x000F_000F_000F_000F,
];

/// A tuple's tiles are hashed to this many bits. One endgame meets few enough of them, and the
/// weights then fit the cache.
const ENTRY_BITS: u32 = 14;

/// The step of each weight. It falls to a fifth over one fit, which settles the noise.
const FIRST_RATE: f32 = 0.15;
const LAST_RATE: f32 = 0.03;

/// A fit draws as many nodes as the round had, but gains nothing from more than this.
const MOST_SAMPLES: usize = 2_000_000;

/// Nodes are drawn in batches, so that their cache misses overlap.
const SAMPLES_PER_BATCH: usize = 64;

const CACHE_BITS: u32 = 14;

pub(super) struct Guide {
    is_fitted: bool,
    /// In log-odds, like those below.
    weights: Vec<[f32; 1 << ENTRY_BITS]>,
    by_layer: Vec<f32>,
    rng: GameRng,
}

#[inline(always)]
fn entry(afterstate: Bitboard, tuple: u64) -> usize {
    let tiles = afterstate.0 & tuple;
    (tiles.wrapping_mul(SCRAMBLER) >> (64 - ENTRY_BITS)) as usize
}

impl Guide {
    pub fn new(layers: usize) -> Self {
        Self {
            is_fitted: false,
            weights: vec![[0.0; 1 << ENTRY_BITS]; TUPLES.len()],
            by_layer: vec![0.0; layers],
            rng: GameRng::new(0, 0),
        }
    }

    /// The guesses for some afterstates of one layer.
    pub fn guess(&self, afterstates: &[Bitboard], layer: usize, guesses: &mut [f32]) {
        if !self.is_fitted {
            Survival::default().values(afterstates, guesses);
            return guesses.iter_mut().for_each(|moves| *moves /= HORIZON);
        }
        // In separate passes, the loads of several boards are under way at once.
        for (guess, &afterstate) in guesses.iter_mut().zip(afterstates) {
            *guess = self.log_odds(afterstate, layer);
        }
        guesses.iter_mut().for_each(|guess| *guess = logistic(*guess));
    }

    #[inline(always)]
    fn log_odds(&self, afterstate: Bitboard, layer: usize) -> f32 {
        let weights = &self.weights[..TUPLES.len()];
        // Four sums do not wait for each other.
        let mut sums = [self.by_layer.get(layer).copied().unwrap_or(0.0), 0.0, 0.0, 0.0];
        for tuple in 0..TUPLES.len() {
            sums[tuple % 4] += weights[tuple][entry(afterstate, TUPLES[tuple])];
        }
        (sums[0] + sums[1]) + (sums[2] + sums[3])
    }

    /// Learns from nodes drawn at random, each layer as often as the others.
    pub fn fit<P: Position>(&mut self, layers: &[Layer<P>]) {
        let filled =
            Vec::from_iter((0..layers.len()).filter(|&layer| !layers[layer].nodes.is_empty()));
        let nodes: usize = layers.iter().map(|layer| layer.nodes.len()).sum();
        let batches = nodes.min(MOST_SAMPLES) / SAMPLES_PER_BATCH;
        for batch in 0..batches {
            let rate = FIRST_RATE + (LAST_RATE - FIRST_RATE) * batch as f32 / batches as f32;
            let drawn: [_; SAMPLES_PER_BATCH] = std::array::from_fn(|_| {
                let number = filled[self.rng.below(filled.len() as u32) as usize];
                let layer = &layers[number];
                let node = &layer.nodes[self.rng.below(layer.nodes.len() as u32) as usize];
                (number, node.afterstate.sketch(), node.worth.estimate / layer.scale)
            });
            for (layer, afterstate, solved) in drawn {
                let step = rate * (solved.min(1.0) - logistic(self.log_odds(afterstate, layer)));
                self.by_layer[layer] += step;
                for (&tuple, weights) in TUPLES.iter().zip(&mut self.weights) {
                    weights[entry(afterstate, tuple)] += step;
                }
            }
            self.is_fitted = true;
        }
    }
}

/// One thread's recent guesses and scratch space, for one round. It changes nothing but speed.
pub(super) struct Guesser {
    /// No move leads to the empty board, so the initial zeros never match.
    cache: Vec<(Bitboard, f32)>,
    unknown: Vec<Bitboard>,
    /// Where each unknown board's guess belongs.
    places: Vec<usize>,
    guesses: Vec<f32>,
}

#[inline(always)]
fn cache_slot(afterstate: Bitboard) -> usize {
    (afterstate.scrambled() >> (64 - CACHE_BITS)) as usize
}

impl Guesser {
    pub fn new() -> Self {
        let cache = vec![(Bitboard(0), 0.0); 1 << CACHE_BITS];
        Self { cache, unknown: Vec::new(), places: Vec::new(), guesses: Vec::new() }
    }

    /// The cached guess for `afterstate`. If there is none, [`settle`](Self::settle) brings it.
    #[inline(always)]
    pub fn ask(&mut self, afterstate: Bitboard, place: usize) -> Option<f32> {
        let (cached, guess) = self.cache[cache_slot(afterstate)];
        if cached != afterstate {
            self.unknown.push(afterstate);
            self.places.push(place);
        }
        (cached == afterstate).then_some(guess)
    }

    /// Hands each guess that is owed to `deliver`, with its place.
    #[inline(always)]
    pub fn settle(&mut self, guide: &Guide, layer: usize, mut deliver: impl FnMut(usize, f32)) {
        self.guesses.resize(self.unknown.len(), 0.0);
        guide.guess(&self.unknown, layer, &mut self.guesses);
        let owed = self.unknown.drain(..).zip(self.places.drain(..));
        for ((afterstate, place), &guess) in owed.zip(&self.guesses) {
            self.cache[cache_slot(afterstate)] = (afterstate, guess);
            deliver(place, guess);
        }
    }
}
