//! Where each weight lies in memory. Speed depends on how few cache lines and pages a move touches.
//!
//! - Two patterns that differ in one cell share a *block*, and their weights lie side by side. A
//!   board then usually finds both in one cache line, which makes 4x6 a quarter faster.
//! - The low two bits of the other cells come next, so boards that differ only in their small tiles,
//!   as those of one game do, read from the same pages.
//!
//! From the lowest bit up, a place in a block is: three bits of the pattern's own cell, which
//! pattern it is (if there are two), the common cells, and the own cell's top bit.

use super::cells::MOST_CELLS;
use super::shape::{Pattern, Shape};

pub(crate) struct Block {
    /// The cells that its patterns have in common, lowest digit first.
    pub common: Vec<u8>,
    pub members: Vec<Member>,
}

#[derive(Clone, Copy)]
pub(crate) struct Member {
    /// The pattern's position in the shape.
    pub position: usize,
    /// Its one cell that is not common.
    pub own: u8,
    /// The place of its first weight within a stage.
    pub start: usize,
}

impl Block {
    pub fn all(shape: &Shape) -> Vec<Self> {
        let mut waiting: Vec<(usize, &Pattern)> = shape.patterns.iter().enumerate().rev().collect();
        let (mut blocks, mut start) = (Vec::new(), 0);
        while let Some((position, Pattern(cells))) = waiting.pop() {
            let is_partner = |(_, Pattern(other)): &(usize, &Pattern)| {
                other.len() == cells.len()
                    && other.iter().filter(|cell| !cells.contains(cell)).count() == 1
            };
            let partner = waiting.iter().rposition(is_partner).map(|at| waiting.remove(at));
            let partner = partner.map(|(position, Pattern(cells))| (position, &cells[..]));
            let sharing = partner.map_or(&cells[..cells.len() - 1], |(_, cells)| cells);
            let common: Vec<u8> =
                cells.iter().rev().copied().filter(|cell| sharing.contains(cell)).collect();
            let member = |(side, (position, cells)): (usize, (usize, &[u8]))| {
                let own = cells
                    .iter()
                    .find(|cell| !common.contains(cell))
                    .expect("one cell is not common");
                Member { position, own: *own, start: start + 8 * side }
            };
            let members: Vec<_> = std::iter::once((position, &cells[..]))
                .chain(partner)
                .enumerate()
                .map(member)
                .collect();
            start += members.len() << (4 * cells.len());
            blocks.push(Self { common, members });
        }
        blocks
    }

    /// The mask and the distance of the swap that gathers the common cells' low bits: the high bits
    /// of their first half change places with the low bits of their last half.
    pub fn swap(&self) -> (u32, u32) {
        let cells = self.common.len() as u32;
        (0xCCCC >> (16 - 4 * (cells / 2)), (4 * cells.div_ceil(2)).saturating_sub(2))
    }

    /// How far up the common cells start.
    pub fn shift(&self) -> u32 {
        2 + self.members.len() as u32
    }

    /// What the own cell's top bit adds to a place.
    pub fn top(&self) -> u32 {
        1 << (4 * self.common.len() as u32 + self.shift())
    }
}

/// Turns an index of a file's table into a place. Apart from the table's start, that only moves bits.
pub(crate) fn placer(shape: &Shape, stage: usize, position: usize) -> impl Fn(usize) -> usize {
    let find = |block: Block| {
        Some((*block.members.iter().find(|member| member.position == position)?, block))
    };
    let (member, block) =
        Block::all(shape).into_iter().find_map(find).expect("each pattern has a block");
    let start = stage * shape.weights_per_stage() as usize + member.start;
    move |index| {
        let mut cells = [0; MOST_CELLS];
        for (digit, &cell) in shape.patterns[position].0.iter().enumerate() {
            cells[usize::from(cell)] = (index >> (4 * digit)) as u32 & 15;
        }
        let common = block
            .common
            .iter()
            .rev()
            .fold(0, |common, &cell| common << 4 | cells[usize::from(cell)]);
        let (own, (mask, distance)) = (cells[usize::from(member.own)], block.swap());
        let difference = (common ^ common >> distance) & mask;
        let common = common ^ difference ^ difference << distance;
        start + ((own & 7) + (common << block.shift()) + (own >> 3) * block.top()) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_weight_has_a_place_of_its_own() {
        let shape = "5,6,7,01,10,12,0123,456,8920,3210,1234,0145"
            .parse::<Shape>()
            .unwrap()
            .with_stages(&[64])
            .unwrap();
        let places = shape.tables().flat_map(|table| {
            (0..table.entries()).map(placer(&shape, table.stage, table.position))
        });
        let mut places: Vec<_> = places.collect();
        places.sort_unstable();
        assert!(places.into_iter().eq(0..shape.weights() as usize));
    }

    #[test]
    fn the_four_patterns_of_4x6_make_two_pairs() {
        let blocks = Block::all(&"4x6".parse().unwrap());
        let owns = blocks
            .iter()
            .map(|block| Vec::from_iter(block.members.iter().map(|member| member.own)));
        assert_eq!(Vec::from_iter(owns), [[3, 6], [7, 10]]);
    }
}
