//! Arithmetic in vectors that rounds alike on every CPU, so that all play the same games.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16};

use super::outline::GROUP;

#[inline(always)]
pub(crate) fn load<S: Simd>(simd: S, numbers: [f32; 16]) -> f32x16<S> {
    f32x16::load_array(simd, numbers)
}

/// The total of each vector.
#[inline(always)]
pub(crate) fn totals<S: Simd>(mut vectors: [f32x16<S>; GROUP]) -> f32x16<S> {
    for left in [8, 4, 2, 1] {
        for at in 0..left {
            let (one, other) = (vectors[at], vectors[at + left]);
            vectors[at] = one.zip_low(other) + one.zip_high(other);
        }
    }
    vectors[0]
}

/// The logistic function, to a few parts in ten million.
#[inline(always)]
pub(crate) fn logistics<S: Simd>(simd: S, log_odds: f32x16<S>) -> f32x16<S> {
    /// Keeps the result a normal float.
    const LARGEST_POWER: f32 = 100.0;
    /// Of the series for 2 to a power from -1/2 to 1/2, the highest first.
    const COEFFICIENTS: [f32; 7] =
        [1.540_353e-4, 1.333_356e-3, 9.618_129e-3, 5.550_411e-2, 0.240_226_5, LN_2, 1.0];
    use std::f32::consts::{LN_2, LOG2_E};

    let power = (log_odds * -LOG2_E).max(-LARGEST_POWER).min(LARGEST_POWER);
    let whole = power.round_ties_even();
    let mut odds_against = f32x16::splat(simd, 0.0);
    for coefficient in COEFFICIENTS {
        odds_against = odds_against * (power - whole) + coefficient;
    }
    // Adding to a float's exponent multiplies it by a power of two.
    let exponent = whole.to_int::<i32x16<S>>() << (f32::MANTISSA_DIGITS - 1);
    let odds_against: f32x16<S> = (odds_against.bitcast::<i32x16<S>>() + exponent).bitcast();
    f32x16::splat(simd, 1.0) / (odds_against + 1.0)
}
