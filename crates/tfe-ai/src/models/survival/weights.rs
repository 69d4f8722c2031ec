//! The evaluator's weights, and their packed form inside the program.

use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib;

use super::features::{CLOCK_ENTRIES, ENTRIES};

/// Weights are rounded to the finest multiple of this many log-odds that keeps the file small.
const GRAIN: f32 = 1.0 / 1024.0;
const SIZE_LIMIT: usize = 2_000_000;

pub(crate) const COUNT: usize = ENTRIES + CLOCK_ENTRIES;

pub(crate) struct Weights {
    /// The log-odds that one step of a weight stands for.
    pub unit: f32,
    pub tuples: &'static [i16; ENTRIES],
    pub clock: [i16; CLOCK_ENTRIES],
}

/// The unit in grains, then the tuples' weights and the clock's. Most are small, so with the sign
/// moved to the lowest bit, and all low bytes before all high ones, they compress well.
pub(crate) fn pack(weights: &[f32]) -> Vec<u8> {
    let with_unit = |grains: u8| {
        let steps =
            weights.iter().map(|weight| (weight / (f32::from(grains) * GRAIN)).round() as i16);
        let folded = steps.map(|steps| (steps << 1 ^ steps >> 15).to_le_bytes());
        let (low, high): (Vec<u8>, Vec<u8>) = folded.map(|[low, high]| (low, high)).unzip();
        compress_to_vec_zlib(&[vec![grains], low, high].concat(), 6)
    };
    (1..=u8::MAX)
        .map(with_unit)
        .find(|packed| packed.len() <= SIZE_LIMIT)
        .expect("coarse weights are small")
}

pub(crate) fn unpack(packed: &[u8]) -> Box<Weights> {
    const BROKEN: &str = "the embedded weights do not fit the features";
    let bytes = decompress_to_vec_zlib(packed).expect(BROKEN);
    let (low, high) = bytes[1..].split_at(COUNT);
    let unfold = |(&low, &high)| {
        let folded = u16::from_le_bytes([low, high]);
        (folded >> 1) as i16 ^ -((folded & 1) as i16)
    };
    // A pair of tuples shares a cache line only if the table starts on one.
    let room = vec![0i16; COUNT + 32].leak();
    let start = room.as_ptr().align_offset(64).min(32);
    let steps = &mut room[start..][..COUNT];
    steps
        .iter_mut()
        .zip(low.iter().zip(high).map(unfold))
        .for_each(|(step, weight)| *step = weight);
    let (tuples, clock) = steps.split_at(ENTRIES);
    Box::new(Weights {
        unit: f32::from(bytes[0]) * GRAIN,
        tuples: tuples.try_into().expect(BROKEN),
        clock: clock.try_into().expect(BROKEN),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packing_keeps_each_weight_in_its_place() {
        let steps = |place: usize| ((place % 4001) as i16 - 2000) * 16;
        let weights =
            unpack(&pack(&Vec::from_iter((0..COUNT).map(|place| f32::from(steps(place)) * GRAIN))));
        let all = weights.tuples.iter().chain(&weights.clock);
        assert!(all.copied().eq((0..COUNT).map(steps)));
    }

    #[test]
    fn the_embedded_weights_stay_within_two_megabytes() {
        assert!(tfe_weights::SURVIVAL.len() <= SIZE_LIMIT);
    }
}
