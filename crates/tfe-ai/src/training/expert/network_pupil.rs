//! The network in floats, and gradient descent on it: AdaGrad for each row, and Adam for the head.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};
use tfe::GameRng;

use super::{Pupil, Sample, error};
use crate::models::expert::outline::Outline;
use crate::models::expert::patterns::{FIRST_PAIR_ROW, QUAD_READS, READS, ROWS, Reads, find_reads};
use crate::models::expert::{
    HEAD_LIMIT, HEAD_STEPS, Network, ROW_STEPS, Row, UNIT_FLOORS, UNITS, WIDTH, ZERO, add_lanes,
};
use crate::pages::Pages;
use crate::prefetch::prefetch;

const ROW_RATE: f32 = 0.02;
/// Added to a row's squared slopes, so that its first few samples do not throw it far.
const ROW_CAUTION: f32 = 5e-4;
/// What a row keeps of its squared slopes at each step, so that a common row never stops learning.
const ROW_MEMORY: f32 = 1.0 - 1e-5;
const ROW_LIMIT: f32 = i8::MAX as f32 / ROW_STEPS;

const HEAD_RATE: f32 = 0.001;
const HEAD_BATCH: usize = 512;
/// How fast Adam's means of the slopes and of their squares follow.
const SLOPE_TRACKING: f32 = 0.1;
const SQUARE_TRACKING: f32 = 0.004;
/// Keeps the means of a silent unit from becoming subnormal, which is slow.
const TINY: f32 = 1e-20;

/// How many samples ahead rows are fetched.
const FETCH_AHEAD: usize = 2;

type FloatRow = [f32; WIDTH];

/// The head's numbers as rows: each unit's weights, then the biases followed by the outputs.
#[derive(Clone)]
#[repr(align(64))]
struct FloatHead([FloatRow; UNITS + 1]);

impl FloatHead {
    const ZERO: Self = Self([[0.0; WIDTH]; UNITS + 1]);

    #[inline(always)]
    fn biases_and_outputs(&self) -> (&[f32], &[f32]) {
        self.0[UNITS][..2 * UNITS].split_at(UNITS)
    }
}

pub(crate) struct NetworkPupil {
    rows: Pages<FloatRow>,
    row_squares: Pages<f32>,
    head: FloatHead,
    /// The head's weights again, for each place of a row.
    weights_by_place: [[f32; UNITS]; WIDTH],
    /// The batch's slopes so far, and Adam's two means.
    slopes: FloatHead,
    mean_slopes: FloatHead,
    mean_squares: FloatHead,
    head_steps: u32,
    is_changed: Vec<bool>,
    /// The rows that the judge does not have yet.
    changes: Vec<(usize, Row)>,
    reads: Vec<Reads>,
}

impl NetworkPupil {
    /// Quads start at zero, so that one that is never met says nothing. The rest starts at random.
    pub fn new(rng: &mut GameRng) -> Self {
        let mut between =
            |low: f32, high: f32| low + (high - low) * rng.below(1 << 20) as f32 / (1 << 20) as f32;
        let (mut rows, mut head) = (Pages::<FloatRow>::zeroed(ROWS), FloatHead::ZERO);
        rows[FIRST_PAIR_ROW..].as_flattened_mut().fill_with(|| between(-0.03, 0.07));
        head.0[..UNITS].as_flattened_mut().fill_with(|| between(-0.2, 0.2));
        let (biases, outputs) = head.0[UNITS][..2 * UNITS].split_at_mut(UNITS);
        biases.fill(0.1);
        outputs.fill_with(|| between(-0.5, 0.5));
        // The linear unit sets the first guess: a risk of about a tenth.
        (biases[0], outputs[0]) = (-2.0, 1.0);
        let mut pupil = Self {
            rows,
            row_squares: Pages::zeroed(ROWS),
            head,
            weights_by_place: [[0.0; UNITS]; WIDTH],
            slopes: FloatHead::ZERO,
            mean_slopes: FloatHead::ZERO,
            mean_squares: FloatHead::ZERO,
            head_steps: 0,
            is_changed: (0..ROWS).map(|row| row >= FIRST_PAIR_ROW).collect(),
            changes: Vec::new(),
            reads: Vec::new(),
        };
        pupil.copy_weights_by_place();
        pupil
    }

    #[inline(always)]
    fn learn_with<S: Simd>(&mut self, simd: S, samples: &[Sample], pace: f32) {
        let mut reads = std::mem::take(&mut self.reads);
        reads.resize(samples.len(), [0; READS]);
        for (reads, sample) in reads.iter_mut().zip(samples) {
            find_reads(simd, &Outline::of(simd, sample.afterstate), reads);
        }
        for (number, sample) in samples.iter().enumerate() {
            if let Some(later) = reads.get(number + FETCH_AHEAD) {
                self.fetch(later);
            }
            self.descend(simd, &reads[number], sample.risk, pace);
            if (number + 1) % HEAD_BATCH == 0 {
                self.step_head(pace);
            }
        }
        self.reads = reads;
        self.list_changes();
    }

    #[inline(always)]
    fn fetch(&self, reads: &Reads) {
        let (rows, squares) = (&*self.rows, &*self.row_squares);
        for &row in &reads[..QUAD_READS] {
            prefetch(&squares[row as usize]);
            for cache_line in rows[row as usize].as_chunks::<16>().0 {
                prefetch(cache_line);
            }
        }
    }

    /// Moves the rows at once, and adds to the head's slopes.
    #[inline(always)]
    fn descend<S: Simd>(&mut self, simd: S, reads: &Reads, target: f32, pace: f32) {
        let (rows, squares) = (&mut *self.rows, &mut *self.row_squares);
        let (biases, outputs) = self.head.biases_and_outputs();
        let mut sums = [0.0; WIDTH];
        for &row in reads {
            add_scaled(simd, &mut sums, 1.0, &rows[row as usize]);
        }
        for sum in &mut sums {
            *sum = at_least(0.0, *sum);
        }
        let mut levels: [f32; UNITS] = biases.try_into().expect("each unit has a bias");
        // Four running totals, so that one addition need not wait for the last.
        let mut parts = [[0.0; UNITS]; 4];
        for (sums, weights) in sums.chunks_exact(4).zip(self.weights_by_place.chunks_exact(4)) {
            for part in 0..4 {
                add_scaled(simd, &mut parts[part], sums[part], &weights[part]);
            }
        }
        for part in &parts {
            add_scaled(simd, &mut levels, 1.0, part);
        }
        let mut active_units = 0u32;
        for (unit, (level, floor)) in levels.iter_mut().zip(UNIT_FLOORS).enumerate() {
            active_units |= u32::from(*level > floor) << unit;
            *level = at_least(floor, *level);
        }
        let error = error(dot(simd, &levels, outputs), target);

        let mut row_slopes = [0.0; WIDTH];
        while active_units != 0 {
            let unit = active_units.trailing_zeros() as usize % UNITS;
            active_units &= active_units - 1;
            let slope = error * outputs[unit];
            add_scaled(simd, &mut row_slopes, slope, &self.head.0[unit]);
            add_scaled(simd, &mut self.slopes.0[unit], slope, &sums);
            self.slopes.0[UNITS][unit] += slope;
            self.slopes.0[UNITS][UNITS + unit] += error * levels[unit];
        }
        for (slope, sum) in row_slopes.iter_mut().zip(sums) {
            *slope = if sum > 0.0 { *slope } else { 0.0 };
        }
        let square = dot(simd, &row_slopes, &row_slopes) / WIDTH as f32;
        let mut rates = [0.0; READS.next_multiple_of(8)];
        for (rate, &row) in rates.iter_mut().zip(reads) {
            *rate = squares[row as usize] * ROW_MEMORY + square;
            squares[row as usize] = *rate;
            self.is_changed[row as usize] = true;
        }
        for rate in &mut rates {
            *rate = pace * ROW_RATE / (*rate + ROW_CAUTION).sqrt();
        }
        for (rate, &row) in rates.into_iter().zip(reads) {
            add_scaled(simd, &mut rows[row as usize], rate, &row_slopes);
        }
    }

    #[inline(always)]
    fn step_head(&mut self, pace: f32) {
        self.head_steps += 1;
        let square_tracking = SQUARE_TRACKING.max(1.0 / self.head_steps as f32);
        let limit = HEAD_LIMIT / HEAD_STEPS;
        let (numbers, slopes) = (self.head.0.as_flattened_mut(), self.slopes.0.as_flattened_mut());
        let means = self.mean_slopes.0.as_flattened_mut();
        let squares = self.mean_squares.0.as_flattened_mut();
        for at in 0..numbers.len() {
            let slope = std::mem::take(&mut slopes[at]);
            means[at] += SLOPE_TRACKING * (slope - means[at]) + TINY;
            squares[at] += square_tracking * (slope * slope - squares[at]) + TINY;
            let change = pace * HEAD_RATE * means[at] / squares[at].sqrt();
            numbers[at] = (numbers[at] + change).clamp(-limit, limit);
        }
        self.copy_weights_by_place();
    }

    fn copy_weights_by_place(&mut self) {
        for (place, weights) in self.weights_by_place.iter_mut().enumerate() {
            *weights = std::array::from_fn(|unit| self.head.0[unit][place]);
        }
    }

    /// Also keeps the rows within what a byte holds.
    #[inline(always)]
    fn list_changes(&mut self) {
        let rows = &mut *self.rows;
        for (row, is_changed) in self.is_changed.iter_mut().enumerate() {
            if std::mem::take(is_changed) {
                let mut bytes = [0; WIDTH];
                for (byte, number) in bytes.iter_mut().zip(&mut rows[row]) {
                    *number = number.clamp(-ROW_LIMIT, ROW_LIMIT);
                    *byte = nearest_byte(*number * ROW_STEPS).wrapping_add(ZERO);
                }
                self.changes.push((row, bytes));
            }
        }
    }
}

impl Pupil for NetworkPupil {
    type Judge = Network;

    fn learn(&mut self, samples: &[Sample], pace: f32) {
        dispatch!(Level::new(), simd => self.learn_with(simd, samples, pace));
    }

    fn hand_over(&mut self, network: &mut Network) {
        let rows = &mut *network.rows;
        for (row, bytes) in self.changes.drain(..) {
            rows[row] = bytes;
        }
        for (place, weights) in self.weights_by_place.iter().enumerate() {
            for (unit, weight) in weights.iter().enumerate() {
                network.head.weights[place / 2][unit][place % 2] =
                    (weight * HEAD_STEPS).round() as i16;
            }
        }
        let (biases, outputs) = self.head.biases_and_outputs();
        network.head.biases.copy_from_slice(biases);
        network.head.outputs.copy_from_slice(outputs);
    }
}

#[inline(always)]
fn add_scaled<S: Simd, const N: usize>(
    simd: S,
    totals: &mut [f32; N],
    factor: f32,
    numbers: &[f32; N],
) {
    for (totals, numbers) in totals.chunks_exact_mut(8).zip(numbers.chunks_exact(8)) {
        let sum = f32x8::from_slice(simd, totals) + f32x8::from_slice(simd, numbers) * factor;
        sum.store_slice(totals);
    }
}

#[inline(always)]
fn dot<S: Simd>(simd: S, left: &[f32], right: &[f32]) -> f32 {
    let mut lanes = f32x8::splat(simd, 0.0);
    for (left, right) in left.chunks_exact(8).zip(right.chunks_exact(8)) {
        lanes += f32x8::from_slice(simd, left) * f32x8::from_slice(simd, right);
    }
    add_lanes(lanes.to_array())
}

/// Unlike `f32::max`, this is one instruction.
#[inline(always)]
fn at_least(floor: f32, number: f32) -> f32 {
    if number > floor { number } else { floor }
}

/// Rounds a number that fits a byte. A cast would check its range, and so not use vectors.
#[inline(always)]
fn nearest_byte(number: f32) -> u8 {
    // Floats of this size are whole numbers, with the units in their lowest bits.
    const WHOLE: f32 = (3 << 22) as f32;
    (number + WHOLE).to_bits() as u8
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::models::expert::outline::tests::random_boards;
    use crate::models::logistic;

    #[test]
    fn the_network_takes_on_the_risks_that_it_is_shown_alike_on_every_instruction_set() {
        let boards = random_boards(HEAD_BATCH);
        let risk = |number: usize| [0.02, 0.2, 0.6][number % 3];
        let sample = |(number, &afterstate)| Sample { afterstate, risk: risk(number) };
        let samples = Vec::from_iter(boards.iter().enumerate().map(sample));
        let [fast, baseline] = [Level::new(), Level::baseline()].map(|level| {
            let (mut pupil, mut network) =
                (NetworkPupil::new(&mut GameRng::new(1, 0)), Network::zeroed());
            for _ in 0..60 {
                dispatch!(level, simd => pupil.learn_with(simd, &samples, 1.0));
            }
            pupil.hand_over(&mut network);
            let mut log_odds = vec![0.0; boards.len()];
            network.log_odds(&boards, &mut log_odds);
            log_odds
        });
        assert_eq!(fast, baseline);
        let errors =
            fast.iter().zip(&samples).map(|(&found, sample)| (logistic(found) - sample.risk).abs());
        assert!(errors.sum::<f32>() < 0.01 * samples.len() as f32);
    }
}
