//! The rows in few bytes.
//!
//! Each row is rounded to multiples of a step of its own, which is coarser the less the row matters.
//! A row that rounds to nothing has the step 0, and is left out. The others are stored in the order
//! of their steps, as rows with the same step compress best together.

use std::io;

use miniz_oxide::deflate::core::{
    CompressionStrategy, CompressorOxide, TDEFLFlush, compress_to_output,
    create_comp_flags_from_zip_params,
};
use miniz_oxide::inflate::{decompress_slice_iter_to_slice, decompress_to_vec_zlib_with_limit};

use super::file::unusable;
use super::patterns::ROWS;
use super::rows::{Row, WIDTH, ZERO};
use crate::pages::Pages;

/// Both parts are compressed.
pub(crate) struct PackedRows {
    /// A byte for each row.
    pub steps: Vec<u8>,
    /// A signed byte for each number in the rows that are kept.
    pub multiples: Vec<u8>,
}

impl PackedRows {
    pub fn exactly(rows: &[Row]) -> Self {
        Self::with_steps(rows, |_| 1)
    }

    /// In at most `limit` bytes, if any rounding fits them. An error in a row costs its square, times
    /// that row's `importance`.
    pub fn within(limit: usize, rows: &[Row], importance: &[f32]) -> Self {
        /// Each try halves the logarithm of the range, and these leave it under 1% of the size.
        const TRIES: u32 = 11;
        let (mut too_fine, mut fitting) = (1e-2_f32, 1e3_f32);
        // Steps in this proportion spread the bits so that the total cost is least.
        let rounded = |coarseness: f32| {
            Self::with_steps(rows, |row| {
                (coarseness / importance[row].sqrt()).round().max(1.0) as u8
            })
        };
        let mut packed = Self::exactly(rows);
        if packed.len() <= limit {
            return packed;
        }
        for _ in 0..TRIES {
            let coarseness = (too_fine * fitting).sqrt();
            match rounded(coarseness) {
                tried if tried.len() <= limit => (fitting, packed) = (coarseness, tried),
                _ => too_fine = coarseness,
            }
        }
        packed
    }

    fn with_steps(rows: &[Row], step_of: impl Fn(usize) -> u8) -> Self {
        let multiples =
            |number: usize, step| rows[number].map(|byte| nearest_multiple(byte, step) as u8);
        let is_kept = |number: usize, step| {
            rows[number] != [ZERO; WIDTH] && multiples(number, step) != [0; WIDTH]
        };
        let steps = (0..ROWS).map(|number| (number, step_of(number)));
        let steps = Vec::from_iter(
            steps.map(|(number, step)| if is_kept(number, step) { step } else { 0 }),
        );
        let kept =
            in_stored_order(&steps).into_iter().map(|number| multiples(number, steps[number]));
        Self {
            multiples: compressed(Vec::from_iter(kept).as_flattened()),
            steps: compressed(&steps),
        }
    }

    fn len(&self) -> usize {
        self.steps.len() + self.multiples.len()
    }
}

/// Rounds a half toward zero, which is the cheaper to store.
fn nearest_multiple(byte: u8, step: u8) -> i8 {
    let (number, step) = (i16::from(byte) - i16::from(ZERO), i16::from(step));
    (number.signum() * ((number.abs() + (step - 1) / 2) / step)) as i8
}

/// The numbers of the rows that are kept.
fn in_stored_order(steps: &[u8]) -> Vec<usize> {
    let mut by_step = vec![Vec::new(); 256];
    for (number, &step) in steps.iter().enumerate() {
        by_step[usize::from(step)].push(number);
    }
    by_step[1..].concat()
}

/// By Huffman codes alone. Repeats in rows are accidents, and coding them costs more than it saves.
fn compressed(bytes: &[u8]) -> Vec<u8> {
    const LEVEL: i32 = 6;
    const WITH_ZLIB_HEADER: i32 = 1;
    let strategy = CompressionStrategy::HuffmanOnly as i32;
    let flags = create_comp_flags_from_zip_params(LEVEL, WITH_ZLIB_HEADER, strategy);
    let mut output = Vec::new();
    compress_to_output(&mut CompressorOxide::new(flags), bytes, TDEFLFlush::Finish, |part| {
        output.extend_from_slice(part);
        true
    });
    output
}

/// Fills the `rows` that were kept from the two parts of [`PackedRows`].
pub(crate) fn unpack(steps: &[u8], multiples: &[u8], rows: &mut [Row]) -> io::Result<()> {
    let steps = decompress_to_vec_zlib_with_limit(steps, ROWS).ok().filter(|all| all.len() == ROWS);
    let steps = steps.ok_or_else(|| unusable("rows.steps"))?;
    let order = in_stored_order(&steps);
    let mut kept = Pages::<Row>::zeroed(order.len())?;
    let filled = decompress_slice_iter_to_slice(
        kept.as_flattened_mut(),
        [multiples].into_iter(),
        true,
        false,
    );
    if filled != Ok(order.len() * WIDTH) {
        return Err(unusable("rows.multiples"));
    }
    for (number, multiples) in order.into_iter().zip(&*kept) {
        let step = i16::from(steps[number]);
        let byte =
            |multiple: u8| (i16::from(multiple as i8) * step + i16::from(ZERO)).clamp(0, 255) as u8;
        rows[number] = multiples.map(byte);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use tfe::GameRng;

    use super::*;

    #[test]
    fn rows_come_back_whole_where_there_is_room_and_else_by_their_importance() {
        let (mut rows, mut rng) = (vec![[ZERO; WIDTH]; ROWS], GameRng::new(1, 0));
        for row in (1..=1000).map(|number| 7 * number) {
            rows[row].fill_with(|| rng.next_u32() as u8);
        }
        let importance = Vec::from_iter((0..ROWS).map(|row| if row < 700 { 1e6 } else { 1.0 }));
        let through = |limit| {
            let packed = PackedRows::within(limit, &rows, &importance);
            assert!(packed.len() <= limit);
            let mut unpacked = vec![[ZERO; WIDTH]; ROWS];
            assert!(unpack(&packed.steps, &packed.multiples[1..], &mut unpacked).is_err());
            unpack(&packed.steps, &packed.multiples, &mut unpacked).unwrap();
            unpacked
        };
        assert!(through(150_000) == rows);
        let rounded = through(110_000);
        assert!(rounded[..700] == rows[..700] && rounded != rows);
        let errors = rounded.as_flattened().iter().zip(rows.as_flattened());
        assert!(errors.map(|(a, b)| a.abs_diff(*b)).max().unwrap() <= 12);
    }
}
