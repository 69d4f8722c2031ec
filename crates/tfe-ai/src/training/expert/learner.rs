//! The network in floats, and gradient descent on it: AdaGrad for each row, and Adam for the heads.

use std::io;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};
use tfe::GameRng;

use super::head::{FloatRow, HeadLearner, PAIRS, PARTS, between};
use super::{Learner, Sample, error};
use crate::models::expert::head::UNITS;
use crate::models::expert::network::Network;
use crate::models::expert::outline::GROUP;
use crate::models::expert::patterns::{FIRST_PAIR_ROW, PADDED_ROWS, QUADS, READS, ROWS, Reads};
use crate::models::expert::rows::{ROW_STEPS, Row, SUM_LIMIT, WIDTH, ZERO};
use crate::models::expert::shape::Shape;
use crate::models::expert::vectors::{load, logistics, totals};
use crate::pages::Pages;
use crate::prefetch::prefetch;

const ROW_RATE: f32 = 0.05;
/// Added to a row's squared slopes, so that its first few samples do not throw it far.
const ROW_CAUTION: f32 = 0.04;
/// What a row keeps of its squared slopes at each step, so that a common row never stops learning.
const ROW_MEMORY: f32 = 1.0 - 1e-5;
/// Those of a row that has been met some thousand times.
#[cfg(feature = "networks")]
const KNOWN_ROW_SQUARES: f32 = 0.01;
const ROW_LIMIT: f32 = i8::MAX as f32 / ROW_STEPS;

pub(crate) struct NetworkLearner {
    shape: Shape,
    rows: Pages<FloatRow>,
    /// The sum of each row's squared slopes.
    row_squares: Pages<f32>,
    heads: Vec<HeadLearner>,
    is_changed: Vec<bool>,
    /// The rows that the network does not have yet.
    changes: Vec<(usize, Row)>,
    changed: Vec<u32>,
}

impl NetworkLearner {
    /// Quads start at zero, so that one that is never met says nothing. The rest starts at random.
    pub fn new(shape: &Shape, rng: &mut GameRng) -> io::Result<Self> {
        let mut rows = Pages::<FloatRow>::zeroed(PADDED_ROWS)?;
        let common_rows = rows[FIRST_PAIR_ROW..ROWS].as_flattened_mut().as_flattened_mut();
        common_rows.fill_with(|| between(rng, -0.05, 0.05));
        Ok(Self {
            shape: shape.clone(),
            rows,
            row_squares: Pages::zeroed(PADDED_ROWS)?,
            heads: vec![HeadLearner::random(rng); shape.heads],
            is_changed: vec![false; PADDED_ROWS],
            changes: Vec::new(),
            changed: Vec::new(),
        })
    }

    /// Goes on from a finished network, which does not tell how well each row was known.
    #[cfg(feature = "networks")]
    pub fn from_network(network: &Network) -> io::Result<Self> {
        let mut learner = Self::new(&network.shape, &mut GameRng::new(0, 0))?;
        for (floats, bytes) in learner.rows[..ROWS].iter_mut().zip(&*network.rows) {
            *floats = in_floats(bytes.map(|byte| i16::from(byte) - i16::from(ZERO)));
        }
        learner.row_squares.fill(KNOWN_ROW_SQUARES);
        learner.heads = network.heads.iter().map(HeadLearner::from_head).collect();
        Ok(learner)
    }

    /// All that learning depends on, for a checkpoint to save or fill.
    #[cfg(feature = "networks")]
    pub fn state(&mut self) -> Vec<&mut [f32]> {
        let rows = [
            self.rows[..ROWS].as_flattened_mut().as_flattened_mut(),
            &mut self.row_squares[..ROWS],
        ];
        rows.into_iter().chain(self.heads.iter_mut().flat_map(HeadLearner::state)).collect()
    }

    /// Gives `network` all rows, and not only those that changed.
    pub fn hand_over_all(&mut self, network: &mut Network) {
        self.is_changed.fill(true);
        self.list_changes();
        self.hand_over(network);
    }

    #[inline(always)]
    fn learn_with<S: Simd>(&mut self, simd: S, samples: &[Sample], learning_rate: f32) {
        let mut groups = samples.as_chunks::<GROUP>().0.iter();
        let Some(mut samples) = groups.next() else { return };
        let (mut reads, mut later) = (Reads::default(), Reads::default());
        reads.find(simd, &self.shape, &samples.map(|sample| sample.afterstate));
        for later_samples in groups {
            later.find(simd, &self.shape, &later_samples.map(|sample| sample.afterstate));
            self.descend(simd, samples, &reads, &later, learning_rate);
            (samples, reads) = (later_samples, later);
        }
        self.list_changes();
    }

    /// Learns from `samples` together, while the rows for `later` ones come from memory.
    #[inline(always)]
    fn descend<S: Simd>(
        &mut self,
        simd: S,
        samples: &[Sample; GROUP],
        reads: &Reads,
        later: &Reads,
        learning_rate: f32,
    ) {
        let (rows, squares) = (&mut self.rows[..PADDED_ROWS], &mut self.row_squares[..PADDED_ROWS]);
        let is_changed = &mut self.is_changed[..PADDED_ROWS];
        let zero = f32x16::splat(simd, 0.0);
        let (mut sums, mut inputs) = ([[zero; PARTS]; GROUP], [[[0.0; 16]; PARTS]; GROUP]);
        let (mut levels, mut terms) = ([[0.0; UNITS]; GROUP], [zero; GROUP]);
        for sample in 0..GROUP {
            let mut totals = [zero; PARTS];
            for read in 0..READS {
                for (total, part) in totals.iter_mut().zip(&rows[reads.row(read, sample)]) {
                    *total += load(simd, *part);
                }
            }
            (sums[sample], inputs[sample]) = (totals, activate(totals));
            fetch(rows, squares, later, sample, 0..5);
            let head = &self.heads[reads.head(sample)];
            (levels[sample], terms[sample]) = head.forward(simd, &inputs[sample]);
        }
        let risks = logistics(simd, totals(terms)).to_array();
        let mut errors = [0.0; GROUP];
        for sample in 0..GROUP {
            errors[sample] = error(risks[sample], samples[sample].risk);
        }
        let (mut slopes, mut slope_squares) = ([[zero; PARTS]; GROUP], [zero; GROUP]);
        for sample in 0..GROUP {
            let head = &mut self.heads[reads.head(sample)];
            let of_inputs = head.backward(simd, &inputs[sample], levels[sample], errors[sample]);
            slopes[sample] = slopes_of_sums(sums[sample], of_inputs, zero);
            for slope in slopes[sample] {
                slope_squares[sample] += slope * slope;
            }
            fetch(rows, squares, later, sample, 5..11);
        }
        let slope_squares = (totals(slope_squares) / WIDTH as f32).to_array();
        let mut rates = [[0.0; GROUP]; READS];
        let full_rate = f32x16::splat(simd, learning_rate * ROW_RATE);
        for (read, rates) in rates.iter_mut().enumerate() {
            for sample in 0..GROUP {
                let row = reads.row(read, sample);
                squares[row] = squares[row] * ROW_MEMORY + slope_squares[sample];
                (rates[sample], is_changed[row]) = (squares[row], true);
            }
        }
        for rates in &mut rates {
            *rates = (full_rate / (load(simd, *rates) + ROW_CAUTION).sqrt()).to_array();
        }
        for sample in 0..GROUP {
            for (read, rates) in rates.iter().enumerate() {
                for (part, slope) in rows[reads.row(read, sample)].iter_mut().zip(slopes[sample]) {
                    *part = (slope * rates[sample] + load(simd, *part)).to_array();
                }
            }
            fetch(rows, squares, later, sample, 11..QUADS);
        }
        for head in &mut self.heads {
            head.step(learning_rate);
        }
    }

    /// Also keeps the rows within what a byte holds.
    #[inline(always)]
    fn list_changes(&mut self) {
        /// How many rows ahead memory is asked for.
        const AHEAD: usize = 6;
        let changed = &mut self.changed;
        changed.resize(ROWS + AHEAD, 0);
        let mut count = 0;
        for (row, is_changed) in self.is_changed[..ROWS].iter_mut().enumerate() {
            changed[count] = row as u32;
            count += usize::from(std::mem::take(is_changed));
        }
        let rows = &mut self.rows[..ROWS];
        for (&row, &later) in changed[..count].iter().zip(&changed[AHEAD..]) {
            rows[later as usize].iter().for_each(|part| prefetch(part));
            let mut bytes = [0; WIDTH];
            for (byte, number) in bytes.iter_mut().zip(rows[row as usize].as_flattened_mut()) {
                *number = number.clamp(-ROW_LIMIT, ROW_LIMIT);
                *byte = nearest_byte(*number * ROW_STEPS).wrapping_add(ZERO);
            }
            let pairs: [u16; PAIRS] =
                std::array::from_fn(|pair| u16::from_le_bytes([bytes[pair], bytes[PAIRS + pair]]));
            self.changes.push((row as usize, bytemuck::cast(pairs)));
        }
    }
}

impl Learner for NetworkLearner {
    type Model = Network;

    fn learn(&mut self, samples: &[Sample], learning_rate: f32) {
        dispatch!(Level::new(), simd => self.learn_with(simd, samples, learning_rate));
    }

    fn hand_over(&mut self, network: &mut Network) {
        let rows = &mut *network.rows;
        for (row, bytes) in self.changes.drain(..) {
            rows[row] = bytes;
        }
        network.heads = self.heads.iter().map(HeadLearner::to_head).collect();
    }
}

/// A row or a head's inputs, from their steps.
#[inline(always)]
pub(super) fn in_floats(steps: [i16; WIDTH]) -> FloatRow {
    let number = |place: usize| f32::from(steps[2 * (place % PAIRS) + place / PAIRS]) / ROW_STEPS;
    bytemuck::cast(std::array::from_fn::<f32, WIDTH, _>(number))
}

/// What a gated head reads of these sums.
#[inline(always)]
fn activate<S: Simd>([a, b, gate_a, gate_b]: [f32x16<S>; PARTS]) -> FloatRow {
    const LIMIT: f32 = SUM_LIMIT as f32 / ROW_STEPS;
    [
        a.max(0.0).to_array(),
        b.max(0.0).to_array(),
        (a * gate_a).min(LIMIT).max(-LIMIT).to_array(),
        (b * gate_b).min(LIMIT).max(-LIMIT).to_array(),
    ]
}

#[inline(always)]
fn slopes_of_sums<S: Simd>(
    [a, b, gate_a, gate_b]: [f32x16<S>; PARTS],
    [of_a, of_b, of_gated_a, of_gated_b]: [f32x16<S>; PARTS],
    zero: f32x16<S>,
) -> [f32x16<S>; PARTS] {
    [
        a.simd_gt(zero).select(of_a, zero) + of_gated_a * gate_a,
        b.simd_gt(zero).select(of_b, zero) + of_gated_b * gate_b,
        of_gated_a * a,
        of_gated_b * b,
    ]
}

#[inline(always)]
fn fetch(
    rows: &[FloatRow],
    squares: &[f32],
    reads: &Reads,
    sample: usize,
    quads: std::ops::Range<usize>,
) {
    for quad in quads {
        let row = reads.row(quad, sample);
        prefetch(&squares[row]);
        rows[row].iter().for_each(|part| prefetch(part));
    }
}

/// Rounds a number that fits a byte. A cast would check its range, and so not use vectors.
#[inline(always)]
fn nearest_byte(number: f32) -> u8 {
    // Floats of this size are whole numbers, with the units in their lowest bits.
    const WHOLE: f32 = (3 << 22) as f32;
    (number + WHOLE).to_bits() as u8
}
