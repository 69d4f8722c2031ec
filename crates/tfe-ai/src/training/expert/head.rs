//! A head in floats, and Adam's descent on it.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use tfe::GameRng;

use crate::models::expert::head::{HEAD_LIMIT, HEAD_STEPS, Head, UNITS, leaks};
use crate::models::expert::rows::WIDTH;
use crate::models::expert::shape::Shape;
use crate::models::expert::vectors::load;

const LEAKS: [f32; UNITS] = leaks(Shape::LEAK);

const RATE: f32 = 0.0015;
const BATCH: u32 = 512;
/// How fast Adam's means of the slopes and of their squares follow.
const SLOPE_TRACKING: f32 = 0.1;
const SQUARE_TRACKING: f32 = 0.004;
/// Keeps the means of a silent unit from becoming subnormal, which is slow.
const TINY: f32 = 1e-20;

/// The vectors in a row.
pub(super) const PARTS: usize = WIDTH / 16;
/// The first numbers of a row's pairs, and then the second ones.
pub(super) type FloatRow = [[f32; 16]; PARTS];
pub(super) const PAIRS: usize = WIDTH / 2;

/// One number for each of a head's.
#[derive(Clone)]
#[repr(align(64))]
struct Numbers {
    weights: [FloatRow; UNITS],
    biases: [f32; UNITS],
    outputs: [f32; UNITS],
}

impl Numbers {
    const ZERO: Self =
        Self { weights: [[[0.0; 16]; PARTS]; UNITS], biases: [0.0; UNITS], outputs: [0.0; UNITS] };

    #[inline(always)]
    fn slices(&mut self) -> [&mut [f32]; 3] {
        [self.weights.as_flattened_mut().as_flattened_mut(), &mut self.biases, &mut self.outputs]
    }
}

#[derive(Clone)]
pub(super) struct HeadLearner {
    head: Numbers,
    /// The weights again, for each place of a row.
    weights_by_place: [[f32; UNITS]; WIDTH],
    /// The batch's slopes so far, and Adam's two means.
    slopes: Numbers,
    mean_slopes: Numbers,
    mean_squares: Numbers,
    samples_in_batch: f32,
    /// Stops growing once it no longer matters.
    batches: f32,
}

/// Evenly from `low` to `high`.
pub(super) fn between(rng: &mut GameRng, low: f32, high: f32) -> f32 {
    const STEPS: u32 = 1 << 20;
    low + (high - low) * rng.below(STEPS) as f32 / STEPS as f32
}

impl HeadLearner {
    fn with(head: Numbers) -> Self {
        let mut learner = Self {
            head,
            weights_by_place: [[0.0; UNITS]; WIDTH],
            slopes: Numbers::ZERO,
            mean_slopes: Numbers::ZERO,
            mean_squares: Numbers::ZERO,
            samples_in_batch: 0.0,
            batches: 0.0,
        };
        learner.copy_weights_by_place();
        learner
    }

    pub fn random(rng: &mut GameRng) -> Self {
        let mut head = Numbers::ZERO;
        let [weights, biases, outputs] = head.slices();
        weights.fill_with(|| between(rng, -0.2, 0.2));
        biases.fill(0.1);
        outputs.fill_with(|| between(rng, -0.5, 0.5));
        // The linear unit sets the first guess: a risk of about a tenth.
        (biases[0], outputs[0]) = (-2.0, 1.0);
        Self::with(head)
    }

    /// One that gives 0 for every board.
    pub fn silent(rng: &mut GameRng) -> Self {
        let mut head = Self::random(rng).head;
        (head.weights[0], head.biases[0]) = ([[0.0; 16]; PARTS], 0.0);
        head.outputs[1..].fill(0.0);
        Self::with(head)
    }

    #[cfg(feature = "networks")]
    pub fn from_head(Head { weights, biases, outputs }: &Head) -> Self {
        let mut head = Numbers { biases: *biases, outputs: *outputs, ..Numbers::ZERO };
        for (unit, row) in head.weights.iter_mut().enumerate() {
            for (place, weight) in row.as_flattened_mut().iter_mut().enumerate() {
                *weight = f32::from(weights[place % PAIRS][unit][place / PAIRS]) / HEAD_STEPS;
            }
        }
        Self::with(head)
    }

    pub fn to_head(&self) -> Head {
        let mut head = Head { biases: self.head.biases, outputs: self.head.outputs, ..Head::ZERO };
        for (place, weights) in self.weights_by_place.iter().enumerate() {
            for (unit, weight) in weights.iter().enumerate() {
                head.weights[place % PAIRS][unit][place / PAIRS] =
                    (weight * HEAD_STEPS).round() as i16;
            }
        }
        head
    }

    /// All that learning depends on, for a checkpoint to save or fill.
    #[cfg(feature = "networks")]
    pub fn state(&mut self) -> Vec<&mut [f32]> {
        let numbers =
            [&mut self.head, &mut self.slopes, &mut self.mean_slopes, &mut self.mean_squares];
        let counts = [&mut self.samples_in_batch, &mut self.batches].map(std::slice::from_mut);
        let slices = numbers.into_iter().flat_map(Numbers::slices).chain(counts);
        slices.chain([self.weights_by_place.as_flattened_mut()]).collect()
    }

    /// The units' levels for these inputs, and what each adds to the log-odds.
    #[inline(always)]
    pub fn forward<S: Simd>(&self, simd: S, inputs: &FloatRow) -> ([f32; UNITS], f32x16<S>) {
        // Several running totals, so that one addition need not wait for the last.
        let mut totals = [f32x16::splat(simd, 0.0); PARTS];
        let places = self.weights_by_place.as_chunks::<PARTS>().0.iter();
        for (weights, inputs) in places.zip(inputs.as_flattened().as_chunks::<PARTS>().0) {
            for part in 0..PARTS {
                totals[part] += load(simd, weights[part]) * inputs[part];
            }
        }
        let [a, b, c, d] = totals;
        let levels = (a + b) + (c + d) + load(simd, self.head.biases);
        let levels = levels.max(levels * load(simd, LEAKS));
        (levels.to_array(), levels * load(simd, self.head.outputs))
    }

    /// Adds a sample's slopes to the batch, and gives those of its inputs.
    #[inline(always)]
    pub fn backward<S: Simd>(
        &mut self,
        simd: S,
        inputs: &FloatRow,
        levels: [f32; UNITS],
        error: f32,
    ) -> [f32x16<S>; PARTS] {
        let (zero, levels) = (f32x16::splat(simd, 0.0), load(simd, levels));
        let outputs = load(simd, self.head.outputs);
        let unit_slopes = levels.simd_gt(zero).select(outputs, outputs * load(simd, LEAKS)) * error;
        self.slopes.biases = (unit_slopes + load(simd, self.slopes.biases)).to_array();
        self.slopes.outputs = (levels * error + load(simd, self.slopes.outputs)).to_array();
        let (unit_slopes, mut input_slopes) = (unit_slopes.to_array(), [zero; PARTS]);
        for (unit, slope) in unit_slopes.into_iter().enumerate() {
            let slope = f32x16::splat(simd, slope);
            for part in 0..PARTS {
                input_slopes[part] += slope * load(simd, self.head.weights[unit][part]);
                let total = &mut self.slopes.weights[unit][part];
                *total = (slope * load(simd, inputs[part]) + load(simd, *total)).to_array();
            }
        }
        self.samples_in_batch += 1.0;
        input_slopes
    }

    /// Takes a step if the batch is full.
    #[inline(always)]
    pub fn step(&mut self, learning_rate: f32) {
        if self.samples_in_batch < BATCH as f32 {
            return;
        }
        self.samples_in_batch = 0.0;
        self.batches += 1.0;
        let square_tracking = SQUARE_TRACKING.max(1.0 / self.batches);
        let limit = HEAD_LIMIT / HEAD_STEPS;
        let rate = learning_rate * RATE;
        let means = self.mean_slopes.slices().into_iter().zip(self.mean_squares.slices());
        for ((numbers, slopes), (means, squares)) in
            self.head.slices().into_iter().zip(self.slopes.slices()).zip(means)
        {
            for (((number, slope), mean), square) in
                numbers.iter_mut().zip(slopes).zip(means).zip(squares)
            {
                let slope = std::mem::take(slope);
                *mean += SLOPE_TRACKING * (slope - *mean) + TINY;
                *square += square_tracking * (slope * slope - *square) + TINY;
                *number = (*number + rate * *mean / square.sqrt()).clamp(-limit, limit);
            }
        }
        self.copy_weights_by_place();
    }

    fn copy_weights_by_place(&mut self) {
        for (place, weights) in self.weights_by_place.iter_mut().enumerate() {
            *weights = std::array::from_fn(|unit| self.head.weights[unit].as_flattened()[place]);
        }
    }
}
