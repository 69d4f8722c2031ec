//! Works out where a board's weights lie, for all eight symmetries at once.

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, u8x16, u8x32, u32x8, u64x2};
use tfe::{Bitboard, Symmetry};

use super::layout::{Block, Member};
use super::shape::Shape;
use super::slots::SlotWriter;

/// One block's constants, as whole vectors that instructions can take straight from memory.
#[repr(C, align(32))]
struct Reader {
    /// The cells to gather into the low and the high nibbles of each symmetry's four bytes.
    gathers: [[u8; 32]; 2],
    /// The bits that the common cells fill.
    used: [u32; 8],
    mask: [u32; 8],
    /// What an own cell from 8 up adds, beyond its value.
    leap: [u32; 8],
    /// A block with one pattern has it twice, which is cheaper than a branch.
    ends: [End; 2],
    distance: u32,
    shift: u32,
}

#[repr(C, align(32))]
struct End {
    gather: [u8; 32],
    start: [u32; 8],
    position: usize,
}

/// For each symmetry, where these cells are on the board itself.
fn gather(cells: impl Iterator<Item = u8> + Clone) -> [u8; 32] {
    let mut gather = [0; 32];
    for (lane, symmetry) in gather.chunks_mut(4).zip(Symmetry::ALL) {
        let sources = Bitboard(0x0123_4567_89AB_CDEF).transform(symmetry).exponents();
        for (byte, cell) in lane.iter_mut().zip(cells.clone()) {
            *byte = sources[usize::from(cell)];
        }
    }
    gather
}

impl Reader {
    fn new(block: &Block) -> Self {
        let end = |Member { position, own, start }| End {
            gather: gather([own].into_iter()),
            start: [start as u32; 8],
            position,
        };
        let (mask, distance) = block.swap();
        Self {
            gathers: [0, 1]
                .map(|first| gather(block.common.iter().copied().skip(first).step_by(2))),
            used: [(1 << (4 * block.common.len())) - 1; 8],
            mask: [mask; 8],
            leap: [block.top() - 8; 8],
            ends: [0, block.members.len() - 1].map(|side| end(block.members[side])),
            distance,
            shift: block.shift(),
        }
    }
}

pub(crate) struct Indexer {
    readers: Vec<Reader>,
    stages: Vec<u32>,
    weights_per_stage: u64,
}

impl Indexer {
    pub fn new(shape: &Shape) -> Self {
        Self {
            readers: Block::all(shape).iter().map(Reader::new).collect(),
            stages: shape.stages.clone(),
            weights_per_stage: shape.weights_per_stage(),
        }
    }

    /// Writes each pattern's places to `slot`, and returns the board's stage.
    #[inline(always)]
    pub fn locate<S: Simd>(&self, simd: S, board: Bitboard, mut slot: SlotWriter) -> usize {
        let stage = if self.stages.is_empty() { 0 } else { self.stage_of(board) };
        let stage_start = (stage as u64 * self.weights_per_stage) as u32;
        let pairs: u8x16<S> = u64x2::splat(simd, board.0.swap_bytes()).bitcast();
        let cells = u8x32::block_splat((pairs >> 4).zip_low(pairs & 15));
        let raised: u8x32<S> = (cells.bitcast::<u32x8<S>>() << 4).bitcast();
        for reader in &self.readers {
            let [low, high] = &reader.gathers;
            let bytes =
                cells.swizzle_dyn_within_blocks(*low) | raised.swizzle_dyn_within_blocks(*high);
            let common = bytes.bitcast::<u32x8<S>>() & u32x8::load_array(simd, reader.used);
            let difference =
                (common ^ common >> reader.distance) & u32x8::load_array(simd, reader.mask);
            let common = ((common ^ difference ^ difference << reader.distance) << reader.shift)
                + stage_start;
            for end in &reader.ends {
                let own = cells.swizzle_dyn_within_blocks(end.gather).bitcast::<u32x8<S>>() & 15;
                let is_large: u32x8<S> = ((own << 28).bitcast::<i32x8<S>>() >> 31).bitcast();
                let own = own + (is_large & u32x8::load_array(simd, reader.leap));
                slot.set(end.position, common + (own + u32x8::load_array(simd, end.start)));
            }
        }
        stage
    }

    #[inline]
    fn stage_of(&self, board: Bitboard) -> usize {
        let tiles = (0..16).fold(0, |tiles, cell| tiles | 1 << (board.0 >> (4 * cell) & 15)) & !1;
        self.stages.iter().filter(|&&threshold| tiles >= threshold).count()
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};
    use tfe::GameRng;

    use super::*;
    use crate::models::ntuple::layout::placer;
    use crate::models::ntuple::slots::Slots;

    #[test]
    fn vectors_find_the_places_of_the_documented_index() {
        let staged = "5,6,f0,9a3,0123,01245,4x6,0123456".parse::<Shape>().unwrap();
        let shapes = [
            staged.with_stages(&[2048, 24576]).unwrap(),
            "fedc0123".parse().unwrap(),
            "0123456,0123457".parse().unwrap(),
        ];
        let mut rng = GameRng::new(1, 0);
        for shape in shapes.iter().cycle().take(2000) {
            let board = Bitboard(
                rng.next_u64()
                    & (rng.next_u64() | 0x7777_7777_7777_7777)
                    & (rng.next_u64() | 0x3333_3333_3333_3333),
            );
            let has = |exponent: &u8| board.exponents().contains(exponent);
            let distinct: u32 = (1..16).filter(has).map(|exponent| 1 << exponent).sum();
            let stage = shape.stages.iter().filter(|&&start| distinct >= start).count();
            let plain = shape.tables().filter(|table| table.stage == stage).map(|table| {
                Symmetry::ALL.map(|symmetry| {
                    let cells = board.transform(symmetry).exponents();
                    let digits = table.pattern.0.iter().rev().map(|&cell| cells[cell as usize]);
                    let index = digits.fold(0, |index, digit| 16 * index + usize::from(digit));
                    placer(shape, stage, table.position)(index) as u32
                })
            });
            let plain: Vec<_> = plain.collect();
            let last = (shape.weights() - 1) as u32;
            for level in [Level::new(), Level::baseline()] {
                let mut slots = Slots::on_stack(shape.patterns.len(), last);
                dispatch!(level, simd => Indexer::new(shape).locate(simd, board, slots.writer(0)));
                assert_eq!(Vec::from_iter(slots.places(0).copied()), plain, "{board:?}");
            }
        }
    }
}
