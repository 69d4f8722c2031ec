//! The network's packed form inside the program.

use std::cmp::Reverse;

use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_slice_iter_to_slice;

use super::patterns::ROWS;
use super::{Head, Network, UNITS, WIDTH, ZERO};

const HEAD_BYTES: usize = 2 * WIDTH * UNITS + 2 * 4 * UNITS;

/// Far above any learned bias or output, and low enough that no sum of them can overflow.
const LARGEST_FLOAT: f32 = 1e6;

/// Higher levels gain nothing, since rows hardly ever repeat.
const COMPRESSION: u8 = 6;

impl Network {
    /// The head as it is, then the rows, compressed. To fit in `limit` bytes, the rows that matter
    /// least become zero: those that say little, or have few `uses`.
    pub fn pack(&self, uses: &[u64], limit: usize) -> Vec<u8> {
        let Head { weights, biases, outputs } = &*self.head;
        let weights = weights.as_flattened().as_flattened().iter().flat_map(|n| n.to_le_bytes());
        let floats = biases.iter().chain(outputs).flat_map(|number| number.to_le_bytes());
        let head = Vec::from_iter(weights.chain(floats));
        let mut by_worth = Vec::from_iter(0..ROWS);
        by_worth.sort_by_cached_key(|&row| {
            let squares = self.rows[row].iter().map(|&byte| u64::from(byte.abs_diff(ZERO)).pow(2));
            Reverse(squares.sum::<u64>() * (uses[row] + 1))
        });
        let mut kept = ROWS;
        loop {
            let mut rows = vec![[ZERO; WIDTH]; ROWS];
            by_worth[..kept].iter().for_each(|&row| rows[row] = self.rows[row]);
            let rows = compress_to_vec_zlib(rows.as_flattened(), COMPRESSION);
            if head.len() + rows.len() <= limit || kept == 0 {
                return [head, rows].concat();
            }
            // A little below proportion, since the rows that go are the cheaper ones.
            let share = 0.99 * limit as f64 / (head.len() + rows.len()) as f64;
            kept = (kept as f64 * share) as usize;
        }
    }

    /// `None` if these bytes are no packed network.
    pub fn unpack(packed: &[u8]) -> Option<Self> {
        let mut network = Self::zeroed();
        let (head, rows) = packed.split_at_checked(HEAD_BYTES)?;
        let (weights, floats) = head.split_at(2 * WIDTH * UNITS);
        let Head { weights: pairs, biases, outputs } = &mut *network.head;
        let places = pairs.as_flattened_mut().as_flattened_mut();
        for (weight, &bytes) in places.iter_mut().zip(weights.as_chunks().0) {
            *weight = i16::from_le_bytes(bytes);
        }
        for (number, &bytes) in biases.iter_mut().chain(outputs).zip(floats.as_chunks().0) {
            *number =
                Some(f32::from_le_bytes(bytes)).filter(|number| number.abs() <= LARGEST_FLOAT)?;
        }
        let room = bytemuck::cast_slice_mut(&mut network.rows);
        let filled = decompress_slice_iter_to_slice(room, [rows].into_iter(), true, false);
        (filled == Ok(ROWS * WIDTH)).then_some(network)
    }
}

#[cfg(test)]
mod tests {
    use tfe::GameRng;

    use super::*;

    #[test]
    fn packing_keeps_the_head_and_the_rows_that_are_used_most() {
        let (mut network, mut rng) = (Network::zeroed(), GameRng::new(1, 0));
        network.rows[..1000].as_flattened_mut().fill_with(|| rng.next_u32() as u8);
        (network.head.weights[3][5], network.head.outputs[7]) = ([-300, 2], 0.25);
        let uses = Vec::from_iter((0..ROWS).map(|row| if row < 100 { 1000 } else { 0 }));
        let packed = network.pack(&uses, 80_000);
        let unpacked = Network::unpack(&packed).unwrap();
        assert!(packed.len() <= 80_000);
        assert_eq!((&unpacked.head, &unpacked.rows[..100]), (&network.head, &network.rows[..100]));
        assert!(unpacked.rows[..1000].contains(&[ZERO; WIDTH]));
        assert!(Network::unpack(&packed[..packed.len() - 1]).is_none());
    }
}
