//! Slides every grid in its own direction: first the rows of those that move sideways, and then
//! the columns of the others.

use fearless_simd::prelude::*;

use super::block::Cells;
use crate::batch::block::LANES;
use crate::batch::lanes::{load, store};
use crate::board::exact::tile_value;
use crate::grid::size::Lines;
use crate::grid::{Grid, Size};

const MOST_MERGES_IN_A_LINE: usize = Size::LONGEST_LINE / 2;

/// The exponents of the tiles that each line's merges made, or zeros. A lane slides either its rows
/// or its columns, so the two share their places.
#[repr(align(64))]
pub(super) struct Merges([[[u8; LANES]; MOST_MERGES_IN_A_LINE]; Size::LONGEST_LINE]);

impl Merges {
    pub const NONE: Self = Self([[[0; LANES]; MOST_MERGES_IN_A_LINE]; Size::LONGEST_LINE]);

    #[inline(always)]
    pub fn points(&self, size: Size) -> [u32; LANES] {
        let longest = size.rows().max(size.columns());
        let mut points = [0; LANES];
        for line in &self.0[..longest] {
            for made in &line[..longest / 2] {
                for (points, &exponent) in points.iter_mut().zip(made) {
                    *points += tile_value(exponent % 32);
                }
            }
        }
        points
    }
}

/// One way to slide, for the lanes from `start` on.
struct Pass<S: Simd> {
    start: usize,
    lines: Lines,
    /// The lanes that slide along these lines.
    active: S::mask8s,
    /// The lanes that slide toward their ends.
    reversed: S::mask8s,
}

#[inline(always)]
pub(super) fn slide<S: Simd>(
    simd: S,
    cells: &mut Cells,
    start: usize,
    size: Size,
    direction: S::u8s,
    merges: &mut Merges,
) {
    let (sideways, reversed) = ((direction & 2).simd_eq(0), (direction & 1).simd_eq(1));
    for is_vertical in [false, true] {
        let active = if is_vertical { !sideways } else { sideways };
        let pass = Pass::<S> { start, lines: size.lines(is_vertical), active, reversed };
        match pass.lines.length {
            2 => pass.slide::<2>(simd, cells, merges),
            3 => pass.slide::<3>(simd, cells, merges),
            4 => pass.slide::<4>(simd, cells, merges),
            5 => pass.slide::<5>(simd, cells, merges),
            _ => pass.slide::<6>(simd, cells, merges),
        }
    }
}

impl<S: Simd> Pass<S> {
    #[inline(always)]
    fn slide<const N: usize>(&self, simd: S, cells: &mut Cells, merges: &mut Merges) {
        for number in 0..self.lines.count {
            let mut before = [S::u8s::splat(simd, 0); N];
            for (place, cell) in before.iter_mut().enumerate() {
                *cell = load(simd, &cells[self.lines.cell(number, place)], self.start);
            }
            let mut line = self.turned(before);
            let made = slide_line(simd, &mut line);
            for (place, after) in self.turned(line).into_iter().enumerate() {
                let cell = &mut cells[self.lines.cell(number, place)];
                store(self.active.select(after, before[place]), cell, self.start);
            }
            for (all, made) in merges.0[number][..N / 2].iter_mut().zip(made) {
                let others: S::u8s = load(simd, all, self.start);
                store(self.active.select(made, others), all, self.start);
            }
        }
    }

    #[inline(always)]
    fn turned<const N: usize>(&self, line: [S::u8s; N]) -> [S::u8s; N] {
        let mut turned = line;
        for (place, cell) in turned.iter_mut().enumerate() {
            *cell = self.reversed.select(line[N - 1 - place], *cell);
        }
        turned
    }
}

/// Slides toward the first cell, and gives the exponents that merges made.
#[inline(always)]
fn slide_line<S: Simd, const N: usize>(
    simd: S,
    line: &mut [S::u8s; N],
) -> [S::u8s; MOST_MERGES_IN_A_LINE] {
    for place in (0..N - 1).rev() {
        remove(simd, line, place, line[place].simd_eq(0));
    }
    let mut made = [S::u8s::splat(simd, 0); MOST_MERGES_IN_A_LINE];
    for place in 0..N - 1 {
        let merges = line[place].simd_eq(line[place + 1]) & can_merge::<S>(line[place]);
        line[place] = merges.select(line[place] + 1, line[place]);
        remove(simd, line, place + 1, merges);
        let [first, second, third] = made;
        made = [
            merges.select(line[place], first),
            merges.select(first, second),
            merges.select(second, third),
        ];
    }
    made
}

/// Neither empty nor the largest tile.
#[inline(always)]
pub(super) fn can_merge<S: Simd>(cell: S::u8s) -> S::mask8s {
    !(cell.simd_eq(0) | cell.simd_eq(Grid::MAX_EXPONENT))
}

/// In the given lanes, drops the cell at `place` and moves those after it up.
#[inline(always)]
pub(super) fn remove<S: Simd, const N: usize>(
    simd: S,
    line: &mut [S::u8s; N],
    place: usize,
    lanes: S::mask8s,
) {
    for cell in place..N - 1 {
        line[cell] = lanes.select(line[cell + 1], line[cell]);
    }
    line[N - 1] = lanes.select(S::u8s::splat(simd, 0), line[N - 1]);
}
