//! Which layers a table's file keeps, and their bytes.

use rayon::prelude::*;

use super::layer::Valued;
use crate::file::block::{BlockId, put_block};
use crate::file::words::WORDS_PER_BLOCK;
use crate::problem::Problem;

/// How many blocks make one task for a thread.
const BLOCKS_PER_TASK: usize = 32;

/// How much of what was solved goes into the file.
#[derive(Clone, Copy)]
pub(super) struct Storage {
    /// Two neighbouring layers are kept out of so many; a look-up works out the rest.
    pub period: usize,
    pub value_bits: u32,
}

impl Storage {
    pub fn of(problem: &Problem) -> Self {
        if problem.is_whole_board() {
            // These are small, and are played for millions of games.
            Self { period: 2, value_bits: 24 }
        } else {
            // These fill disks. Twenty bits keep a chance within 5e-7.
            Self { period: 6, value_bits: 20 }
        }
    }

    pub fn keeps(self, layer: usize) -> bool {
        layer % self.period < 2
    }

    /// A layer's section of the file, in parts to be written one after another.
    pub fn encode(self, layer: &Valued) -> Vec<Vec<u8>> {
        let words = &layer.words[..layer.layout.words];
        let encode_task = |(task, words): (usize, &[_])| {
            let (mut bytes, mut lengths) = (Vec::new(), Vec::new());
            for (number, words) in (task * BLOCKS_PER_TASK..).zip(words.chunks(WORDS_PER_BLOCK)) {
                let (id, start) = (BlockId { layer: layer.layout.layer, number }, bytes.len());
                put_block(id, words, &layer.values, self.value_bits, &mut bytes);
                lengths.push((bytes.len() - start) as u64);
            }
            (bytes, lengths)
        };
        let tasks = words.par_chunks(BLOCKS_PER_TASK * WORDS_PER_BLOCK).enumerate();
        let (mut parts, lengths): (Vec<_>, Vec<_>) = tasks.map(encode_task).unzip();

        let mut end = 8 * (words.len().div_ceil(WORDS_PER_BLOCK) as u64 + 1);
        let mut bounds = Vec::from(end.to_le_bytes());
        for length in lengths.into_iter().flatten() {
            end += length;
            bounds.extend(end.to_le_bytes());
        }
        parts.insert(0, bounds);
        parts
    }
}
