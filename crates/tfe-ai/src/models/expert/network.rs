//! The network that judges a board's risk.
//!
//! Each pattern of a few cells picks a row of numbers. The rows are added up, and a small head
//! turns the sum into the log-odds of the risk. All but its last step is in whole numbers.

use std::io;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};
use tfe::Bitboard;

use super::head::{Head, leaks};
use super::outline::GROUP;
use super::patterns::{PADDED_ROWS, QUADS, ROWS, Reads};
use super::risk::evaluate_by_risk;
use super::rows::{Inputs, Row, WIDTH, ZERO, add_rows};
use super::shape::Shape;
use super::vectors::{load, logistics, totals};
use crate::pages::Pages;
use crate::prefetch::prefetch;

/// So many boards go through their heads at once.
const SIDE_BY_SIDE: usize = 4;

pub(crate) struct Network {
    pub shape: Shape,
    pub rows: Pages<Row>,
    pub heads: Vec<Head>,
}

#[derive(Clone, Copy, PartialEq)]
enum Output {
    #[cfg(feature = "tables")]
    LogOdds,
    Risk,
}

impl Network {
    pub fn zeroed(shape: Shape) -> io::Result<Self> {
        let mut rows = Pages::zeroed(PADDED_ROWS)?;
        rows[..ROWS].fill([ZERO; WIDTH]);
        Ok(Self { heads: vec![Head::ZERO; shape.heads], shape, rows })
    }

    /// The log-odds of each afterstate's risk.
    #[cfg(feature = "tables")]
    pub fn log_odds(&self, afterstates: &[Bitboard], log_odds: &mut [f32]) {
        self.judge(Level::new(), afterstates, log_odds, Output::LogOdds);
    }

    pub fn risks(&self, afterstates: &[Bitboard], risks: &mut [f32]) {
        self.judge(Level::new(), afterstates, risks, Output::Risk);
    }

    pub fn head_of(&self, afterstate: Bitboard) -> usize {
        dispatch!(Level::new(), simd => self.inputs(simd, afterstate).0)
    }

    /// The number of the head for `afterstate`, and what that head reads.
    #[inline(always)]
    pub fn inputs<S: Simd>(&self, simd: S, afterstate: Bitboard) -> (usize, Inputs) {
        let mut reads = Reads::default();
        reads.find(simd, &self.shape, &[afterstate]);
        (reads.head(0), add_rows(simd, &self.rows, &reads, 0, self.shape.gated))
    }

    fn judge(&self, level: Level, afterstates: &[Bitboard], results: &mut [f32], output: Output) {
        dispatch!(level, simd => self.judge_with(simd, afterstates, results, output));
    }

    #[inline(always)]
    fn judge_with<S: Simd>(
        &self,
        simd: S,
        afterstates: &[Bitboard],
        results: &mut [f32],
        output: Output,
    ) {
        let rows = &self.rows[..PADDED_ROWS];
        let (gated, leaks) = (self.shape.gated, load(simd, leaks(self.shape.leak)));
        let mut inputs = [[0; WIDTH / 2]; GROUP];
        let mut terms = [f32x16::splat(simd, 0.0); GROUP];
        let [mut reads, mut later] = [&mut Reads::default(), &mut Reads::default()];
        // Each turn judges one group, while the rows of the next come from memory.
        let groups = afterstates.chunks(GROUP).chain([&[][..]]);
        let one_turn_behind = [&mut [][..]].into_iter().chain(results.chunks_mut(GROUP));
        for (next, results) in groups.zip(one_turn_behind) {
            std::mem::swap(&mut reads, &mut later);
            if !next.is_empty() {
                later.find(simd, &self.shape, next);
            }
            for board in 0..next.len().max(results.len()) {
                if board < next.len() {
                    (0..QUADS).for_each(|quad| prefetch(&rows[later.row(quad, board)]));
                }
                if board < results.len() {
                    inputs[board] = add_rows(simd, rows, reads, board, gated);
                }
            }
            let inputs =
                &inputs.as_chunks::<SIDE_BY_SIDE>().0[..results.len().div_ceil(SIDE_BY_SIDE)];
            for (number, (inputs, terms)) in inputs.iter().zip(terms.as_chunks_mut().0).enumerate()
            {
                let head = |board| &self.heads[reads.head(SIDE_BY_SIDE * number + board)];
                *terms = Head::terms(simd, std::array::from_fn(head), inputs, leaks);
            }
            let log_odds = totals(terms);
            let found = if output == Output::Risk { logistics(simd, log_odds) } else { log_odds };
            results.copy_from_slice(&found.to_array()[..results.len()]);
        }
    }
}

evaluate_by_risk!(Network);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::models::expert::built_in_network;
    use crate::models::expert::head::{HEAD_STEPS, UNITS};
    use crate::models::expert::outline::tests::random_boards;
    use crate::models::expert::patterns::plain_reads;
    use crate::models::expert::rows::ROW_STEPS;

    fn plain_log_odds(network: &Network, board: Bitboard) -> f64 {
        let (rows, head) = plain_reads(board, &network.shape);
        let sum = |place: usize| {
            let steps =
                rows.iter().map(|&row| f64::from(network.rows[row][place]) - f64::from(ZERO));
            steps.sum::<f64>()
        };
        let input = |place: usize| {
            let steps = match place % 2 == 1 && network.shape.gated {
                true => (sum(place - 1) * sum(place) / 256.0).floor().clamp(-3328.0, 3328.0),
                false => sum(place).max(0.0),
            };
            steps / f64::from(ROW_STEPS)
        };
        let Head { weights, biases, outputs } = &network.heads[head];
        let output = |unit: usize| {
            let weight = |place: usize| {
                f64::from(weights[place / 2][unit][place % 2]) / f64::from(HEAD_STEPS)
            };
            let level = f64::from(biases[unit])
                + (0..WIDTH).map(|place| input(place) * weight(place)).sum::<f64>();
            let slope = if unit == 0 || level > 0.0 { 1.0 } else { network.shape.leak.into() };
            f64::from(outputs[unit]) * slope * level
        };
        (0..UNITS).map(output).sum()
    }

    #[test]
    fn every_instruction_set_gives_the_same_bits_and_the_plain_values() {
        let (network, boards) = (built_in_network(), random_boards(301));
        let [fast, baseline] = [Level::new(), Level::baseline()].map(|level| {
            let mut risks = vec![0.0; boards.len()];
            network.judge(level, &boards, &mut risks, Output::Risk);
            risks
        });
        assert_eq!(fast, baseline);
        for (board, found) in boards.into_iter().zip(fast) {
            let expected = 1.0 / (1.0 + (-plain_log_odds(network, board)).exp());
            assert!((f64::from(found) / expected - 1.0).abs() < 1e-4, "{board:?}");
        }
    }
}
