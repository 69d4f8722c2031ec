//! A grid as its rows or as its columns, with the slides of recent lines remembered.

use tfe::Direction;
use tfe::grid::{Grid, Size};

use super::order::{Line, WeighedLine};
use crate::search::transpositions::slot_of;

/// The longest side of a grid.
pub(super) const MOST_LINES: usize = 6;

/// Few enough slots for the second-level cache.
const CACHE_BITS: u32 = 13;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Lines {
    pub lines: [Line; MOST_LINES],
    pub count: usize,
    pub length: usize,
}

impl Lines {
    pub fn rows_of(grid: Grid) -> Self {
        let (count, length) = (grid.size().rows(), grid.size().columns());
        let mut lines = [Line::default(); MOST_LINES];
        for (line, row) in lines.iter_mut().zip(grid.exponents().chunks(length)) {
            line[..length].copy_from_slice(row);
        }
        Self { lines, count, length }
    }

    pub fn transposed(&self) -> Self {
        let mut lines = [Line::default(); MOST_LINES];
        for (at, crossing) in lines.iter_mut().enumerate() {
            for (cell, line) in crossing.iter_mut().zip(&self.lines) {
                *cell = line[at];
            }
        }
        Self { lines, count: self.length, length: self.count }
    }
}

/// A line after it has slid.
#[derive(Clone, Copy, Default)]
pub(super) struct Slid {
    pub line: Line,
    pub weighed: WeighedLine,
    pub has_moved: bool,
}

/// Toward a line's start, and toward its end.
pub(super) type Slides = [Slid; 2];

/// What is remembered changes nothing but speed.
pub(super) struct Slider(Box<[(u64, Slides)]>);

impl Slider {
    pub fn new() -> Self {
        Self(vec![Default::default(); 1 << CACHE_BITS].into())
    }

    #[inline]
    pub fn slides(&mut self, line: Line, length: usize) -> Slides {
        // The last byte of a line is free. With the length in it, no key is an unused slot's zero.
        let key = u64::from_le_bytes(line) | (length as u64) << 56;
        let slot = &mut self.0[slot_of(key, 64 - CACHE_BITS)];
        if slot.0 != key {
            *slot = (key, slides_by_rule(line, length));
        }
        slot.1
    }
}

#[cold]
fn slides_by_rule(line: Line, length: usize) -> Slides {
    let mut cells = [0; 2 * MOST_LINES];
    cells[..length].copy_from_slice(&line[..length]);
    let size = Size::new(2, length).expect("a line is a side of a grid");
    let grid = Grid::from_exponents(size, &cells[..size.cells()]).expect("its tiles are a grid's");
    [Direction::Left, Direction::Right].map(|direction| {
        let slid = Lines::rows_of(grid.slide(direction).board).lines[0];
        Slid { line: slid, weighed: WeighedLine::new(slid, length), has_moved: slid != line }
    })
}
