//! The expert's network, as a guess at the worth of positions that are not solved.
//!
//! It gives the chance of lasting, from 0 to 1. Each layer turns that into one of the target.

use tfe::Bitboard;

use super::position::Position;
use crate::models::expert::built_in_network;
use crate::search::Evaluator;

/// A guess counts for this much of itself. More hopeful ones lure play out of what is known.
const DOUBT: f32 = 0.9;

/// A guess hardly ever beats a kept move that is worth this share of a layer's best, so it is not
/// asked for.
const GOOD_ENOUGH: f32 = 0.8;

/// What a layer with no win in sight is worth. It is above 0, so that lasting longer still counts.
const LEAST_WORTH: f32 = 1e-3;

const CACHE_BITS: u32 = 14;

/// How guesses turn into estimates in one layer.
#[derive(Clone, Copy)]
pub(super) struct Exchange {
    rate: f32,
    /// No guess counts for more. Otherwise a high one raises the layer before it, and so on back.
    pub best: f32,
}

impl Exchange {
    pub const NO_WIN_IN_SIGHT: Self = Self { rate: LEAST_WORTH, best: LEAST_WORTH };

    /// The one that fits some nodes' `guesses` to their `estimates`.
    pub fn between(guesses: &[f32], estimates: &[f32]) -> Self {
        let [guessed, solved] = [guesses, estimates].map(|values| values.iter().sum::<f32>());
        let rate = (solved / guessed.max(f32::MIN_POSITIVE)).max(LEAST_WORTH);
        Self { rate, best: estimates.iter().copied().fold(LEAST_WORTH, f32::max) }
    }

    #[inline(always)]
    pub fn estimate(self, guess: f32) -> f32 {
        DOUBT * (self.rate * guess).min(self.best)
    }

    #[inline(always)]
    pub fn is_good_enough(self, estimate: f32) -> bool {
        estimate > GOOD_ENOUGH * self.best
    }
}

/// One thread's recent guesses and scratch space. They change nothing but speed.
pub(super) struct Guide {
    /// No move leads to the empty board, so the initial zeros never match.
    cache: Vec<(Bitboard, f32)>,
    unknown: Vec<Bitboard>,
    /// Where each unknown board's guess belongs.
    places: Vec<usize>,
    values: Vec<f32>,
}

#[inline(always)]
fn cache_slot(afterstate: Bitboard) -> usize {
    (afterstate.scrambled() >> (64 - CACHE_BITS)) as usize
}

impl Guide {
    pub fn new() -> Self {
        let cache = vec![(Bitboard(0), 0.0); 1 << CACHE_BITS];
        Self { cache, unknown: Vec::new(), places: Vec::new(), values: Vec::new() }
    }

    /// The cached guess for `afterstate`. If there is none, [`settle`](Self::settle) brings it.
    #[inline(always)]
    pub fn ask(&mut self, afterstate: impl Position, place: usize) -> Option<f32> {
        let afterstate = afterstate.for_network();
        let (cached, guess) = self.cache[cache_slot(afterstate)];
        if cached != afterstate {
            self.unknown.push(afterstate);
            self.places.push(place);
        }
        (cached == afterstate).then_some(guess)
    }

    /// Hands each guess that is owed to `deliver`, with its place.
    #[inline(always)]
    pub fn settle(&mut self, mut deliver: impl FnMut(usize, f32)) {
        let network = built_in_network();
        self.values.resize(self.unknown.len(), 0.0);
        network.values(&self.unknown, &mut self.values);
        let owed = self.unknown.drain(..).zip(self.places.drain(..));
        for ((afterstate, place), &value) in owed.zip(&self.values) {
            let guess = value - network.game_over();
            self.cache[cache_slot(afterstate)] = (afterstate, guess);
            deliver(place, guess);
        }
    }

    /// The guesses for `afterstates`, in their order.
    pub fn guesses(&mut self, afterstates: impl Iterator<Item = impl Position>) -> Vec<f32> {
        let ask = |(place, afterstate)| self.ask(afterstate, place).unwrap_or_default();
        let mut guesses = Vec::from_iter(afterstates.enumerate().map(ask));
        self.settle(|place, guess| guesses[place] = guess);
        guesses
    }
}
