//! The small layer that turns a sum of rows into log-odds.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i16x32, i32x16};

use super::rows::{Inputs, ROW_STEPS, SUM_LIMIT, WIDTH};
use super::vectors::load;

/// A head's units. The first is linear, and of the others only a *leak* counts below zero.
pub(crate) const UNITS: usize = 16;

/// Each unit's slope below zero.
#[inline(always)]
pub(crate) const fn leaks(leak: f32) -> [f32; UNITS] {
    let mut leaks = [leak; UNITS];
    leaks[0] = 1.0;
    leaks
}

/// How many steps of a weight make 1.
pub(crate) const HEAD_STEPS: f32 = 2048.0;

/// The largest weight, in steps. With it no unit's total can overflow 32 bits.
pub(crate) const HEAD_LIMIT: f32 = (i32::MAX / (WIDTH as i32 * SUM_LIMIT)) as f32;

/// Far above any learned bias or output, and low enough that no sum of them can overflow.
const LARGEST_FLOAT: f32 = 1e6;

#[derive(Clone, Debug, PartialEq)]
#[repr(align(64))]
pub(crate) struct Head {
    /// For each pair of inputs, and each unit, the weights of both.
    pub weights: [[[i16; 2]; UNITS]; WIDTH / 2],
    pub biases: [f32; UNITS],
    pub outputs: [f32; UNITS],
}

impl Head {
    pub const ZERO: Self =
        Self { weights: [[[0; 2]; UNITS]; WIDTH / 2], biases: [0.0; UNITS], outputs: [0.0; UNITS] };

    /// What each unit adds to the log-odds, for several boards, each with its head. Side by side,
    /// one board's additions fill the time that another's wait.
    #[inline(always)]
    pub fn terms<S: Simd, const N: usize>(
        simd: S,
        heads: [&Self; N],
        inputs: &[Inputs; N],
        leaks: f32x16<S>,
    ) -> [f32x16<S>; N] {
        let mut totals = [i32x16::splat(simd, 0); N];
        for pair in 0..WIDTH / 2 {
            for board in 0..N {
                let weights = i16x32::from_slice(simd, heads[board].weights[pair].as_flattened());
                let inputs: i16x32<S> = i32x16::splat(simd, inputs[board][pair]).bitcast();
                totals[board] += inputs.pairwise_dot_product(weights);
            }
        }
        let mut terms = [leaks; N];
        for board in 0..N {
            let Self { biases, outputs, .. } = heads[board];
            let total: f32x16<S> = totals[board].to_float();
            let levels = total * (1.0 / (ROW_STEPS * HEAD_STEPS)) + load(simd, *biases);
            terms[board] = levels.max(levels * leaks) * load(simd, *outputs);
        }
        terms
    }

    /// The weights of all `heads`, and each one's biases followed by its outputs.
    pub fn all_to_bytes(heads: &[Self]) -> (Vec<u8>, Vec<u8>) {
        let weights = heads.iter().flat_map(|head| head.weights.as_flattened().as_flattened());
        let floats = heads.iter().flat_map(|head| head.biases.iter().chain(&head.outputs));
        let weights = weights.flat_map(|weight| weight.to_le_bytes()).collect();
        (weights, floats.flat_map(|number| number.to_le_bytes()).collect())
    }

    /// `None` if a number is out of range.
    pub fn all_from_bytes(weights: &[u8], floats: &[u8]) -> Option<Vec<Self>> {
        let all_weights = weights.chunks_exact(size_of::<[[i16; UNITS]; WIDTH]>());
        let all_floats = floats.chunks_exact(size_of::<[[f32; UNITS]; 2]>());
        let head = |(weights, floats)| {
            let [biases, outputs]: [[f32; UNITS]; 2] = bytemuck::pod_read_unaligned(floats);
            let is_sound =
                biases.iter().chain(&outputs).all(|number| number.abs() <= LARGEST_FLOAT);
            is_sound.then(|| Self {
                weights: bytemuck::pod_read_unaligned(weights),
                biases,
                outputs,
            })
        };
        all_weights.zip(all_floats).map(head).collect()
    }
}
