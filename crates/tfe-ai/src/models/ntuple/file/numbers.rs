//! Streams a table between a file's order and memory's.

use std::io::{self, Read, Write};

use crc32fast::Hasher;

use super::faults::{explain_end, invalid};
use crate::models::ntuple::layout::placer;
use crate::models::ntuple::memory::Shared;
use crate::models::ntuple::shape::TableId;

/// Entries that go through the buffer at once.
const CHUNK: usize = 1 << 16;

/// The place of each chunk's first entry, and how far from there each of its entries lies.
fn chunks(table: &TableId) -> (Vec<usize>, Vec<usize>) {
    let (place, entries) = (placer(table.shape, table.stage, table.position), table.entries());
    let start = place(0);
    let offsets = (0..CHUNK.min(entries)).map(|index| place(index) - start).collect();
    ((0..entries).step_by(CHUNK).map(place).collect(), offsets)
}

/// Hands `take` each entry's place in memory and its `N` bytes.
pub(super) fn read<const N: usize>(
    mut file: impl Read,
    table: &TableId,
    hasher: &mut Hasher,
    mut take: impl FnMut(usize, [u8; N]),
) -> io::Result<()> {
    let (firsts, offsets) = chunks(table);
    let mut buffer = vec![[0; N]; offsets.len()];
    for first in firsts {
        file.read_exact(buffer.as_flattened_mut()).map_err(explain_end)?;
        hasher.update(buffer.as_flattened());
        for (offset, &bytes) in offsets.iter().zip(&buffer) {
            take(first + offset, bytes);
        }
    }
    Ok(())
}

/// Puts a whole table, `given` in the file's order, in its places among `weights`.
pub(super) fn place(given: &[f32], table: &TableId, hasher: &mut Hasher, weights: &[Shared]) {
    let (firsts, offsets) = chunks(table);
    for (first, chunk) in firsts.into_iter().zip(given.chunks(CHUNK)) {
        let bytes: Vec<_> = chunk.iter().map(|weight| weight.to_le_bytes()).collect();
        hasher.update(bytes.as_flattened());
        for (offset, &weight) in offsets.iter().zip(chunk) {
            weights[first + offset].set(weight);
        }
    }
}

/// Writes the `N` numbers that `give` has for each place in memory.
pub(super) fn write<const N: usize>(
    mut file: impl Write,
    table: &TableId,
    hasher: &mut Hasher,
    give: impl Fn(usize) -> [f32; N],
) -> io::Result<()> {
    let (firsts, offsets) = chunks(table);
    let mut buffer = vec![[[0; 4]; N]; offsets.len()];
    let mut finite = true;
    for first in firsts {
        for (offset, bytes) in offsets.iter().zip(&mut buffer) {
            let numbers = give(first + offset);
            finite &= numbers.iter().all(|number| number.is_finite());
            *bytes = numbers.map(f32::to_le_bytes);
        }
        let bytes = buffer.as_flattened().as_flattened();
        hasher.update(bytes);
        file.write_all(bytes)?;
    }
    ensure_finite(finite)
}

pub(super) fn ensure_finite(finite: bool) -> io::Result<()> {
    if finite { Ok(()) } else { Err(invalid("some weights are infinite or not numbers")) }
}
