//! Works out where a board's weights lie, for all eight symmetries at once.

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, u32x8};
use tfe::grid::Size;

use super::cells::{Cells, place, source};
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

/// For each symmetry, where these cells are on the board itself. A board that is not square has
/// four symmetries, and each is read twice.
fn gather(size: Size, cells: impl Iterator<Item = u8> + Clone) -> [u8; 32] {
    let mut gather = [0; 32];
    for (lane, &symmetry) in gather.chunks_mut(4).zip(size.symmetries().iter().cycle()) {
        for (byte, cell) in lane.iter_mut().zip(cells.clone()) {
            *byte = place(size, source(size, symmetry, cell)) as u8;
        }
    }
    gather
}

impl Reader {
    fn new(size: Size, block: &Block) -> Self {
        let end = |Member { position, own, start }| End {
            gather: gather(size, [own].into_iter()),
            start: [start as u32; 8],
            position,
        };
        let (mask, distance) = block.swap();
        Self {
            gathers: [0, 1]
                .map(|first| gather(size, block.common.iter().copied().skip(first).step_by(2))),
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
            readers: Block::all(shape).iter().map(|block| Reader::new(shape.size, block)).collect(),
            stages: shape.stages.clone(),
            weights_per_stage: shape.weights_per_stage(),
        }
    }

    /// Writes each pattern's places to `slot`, and returns the board's stage.
    #[inline(always)]
    pub fn locate<S: Simd>(&self, simd: S, board: impl Cells, mut slot: SlotWriter) -> usize {
        let stage = if self.stages.is_empty() { 0 } else { self.stage_of(board) };
        let stage_start = (stage as u64 * self.weights_per_stage) as u32;
        for reader in &self.readers {
            let low: u32x8<S> = board.pick(simd, &reader.gathers[0]).bitcast();
            let high: u32x8<S> = board.pick(simd, &reader.gathers[1]).bitcast();
            let common = (low | high << 4) & u32x8::load_array(simd, reader.used);
            let difference =
                (common ^ common >> reader.distance) & u32x8::load_array(simd, reader.mask);
            let common = ((common ^ difference ^ difference << reader.distance) << reader.shift)
                + stage_start;
            for end in &reader.ends {
                let own = board.pick(simd, &end.gather).bitcast::<u32x8<S>>() & 15;
                let is_large: u32x8<S> = ((own << 28).bitcast::<i32x8<S>>() >> 31).bitcast();
                let own = own + (is_large & u32x8::load_array(simd, reader.leap));
                slot.set(end.position, common + (own + u32x8::load_array(simd, end.start)));
            }
        }
        stage
    }

    #[inline]
    fn stage_of(&self, board: impl Cells) -> usize {
        let tiles = board.distinct_sum();
        self.stages.iter().filter(|&&threshold| tiles >= threshold).count()
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};
    use tfe::grid::Grid;
    use tfe::{Bitboard, GameRng, Symmetry};

    use super::*;
    use crate::arena::Frame;
    use crate::models::ntuple::cells::Spread;
    use crate::models::ntuple::layout::placer;
    use crate::models::ntuple::slots::Slots;

    #[test]
    fn every_size_is_read_in_its_own_symmetries() {
        let mut rng = GameRng::new(1, 0);
        for size in Size::all() {
            let shape = Shape::usual(size);
            let exponents = Vec::from_iter((0..size.cells()).map(|_| rng.below(16) as u8));
            let grid = Grid::from_exponents(size, &exponents).unwrap();
            let plain = Vec::from_iter(shape.tables().map(|table| {
                std::array::from_fn::<u32, 8, _>(|lane| {
                    let turned = grid.transform(size.symmetries()[lane % size.symmetries().len()]);
                    let digits =
                        table.pattern.0.iter().rev().map(|&cell| turned.exponents()[cell as usize]);
                    let index = digits.fold(0, |index, digit| 16 * index + usize::from(digit));
                    placer(&shape, 0, table.position)(index) as u32
                })
            }));
            let (indexer, last) = (Indexer::new(&shape), (shape.weights() - 1) as u32);
            let mut slots = Slots::on_stack(shape.patterns.len(), last);
            dispatch!(Level::new(), simd => indexer.locate(simd, Spread::from(grid), slots.writer(0)));
            assert_eq!(Vec::from_iter(slots.places(0).copied()), plain, "{size}");
            if let Some(frame) = Frame::of(size) {
                dispatch!(Level::new(), simd => indexer.locate(simd, frame.pack(grid), slots.writer(1)));
                assert_eq!(Vec::from_iter(slots.places(1).copied()), plain, "{size}");
            }
        }
    }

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
