//! The fast twin of [`PlainMover`](super::moves::PlainMover), for walls that have only one shape.
//!
//! A head's or a tail's code is a sum over cells, so it is also a sum over rows, or over columns.
//! Each line's table gives what that line adds to the codes *after* it has slid. A move is then four
//! look-ups added up, and no board is ever built.

use std::array;

use tfe::Bitboard;

use super::moves::{Mover, Successor};
use crate::problem::cells::{Cells, WALL, exponent_at, tile_at};
use crate::slots::half::{Filling, Half};
use crate::slots::{Layout, Slots};

// A *key* holds, from its low end: the tail's code, the head's, and three counts of lines.
const CODE_BITS: u32 = 24;
const CODE_MASK: u64 = (1 << CODE_BITS) - 1;
const COUNTS_SHIFT: u32 = 2 * CODE_BITS;
const LINE_MOVED: u64 = 1 << COUNTS_SHIFT;
const LINE_WON: u64 = LINE_MOVED << 3;
const LINE_FORBIDDEN: u64 = LINE_WON << 3;

/// The four rows, then the four columns.
const LINES: usize = 8;

/// For each line, its tiles as the digits of one number.
type LineNumbers = [u16; LINES];

/// For a line's tiles, the keys after sliding toward its start and toward its end.
type Keys<const IMAGES: usize> = [[u64; IMAGES]; 2];

/// An entry for every `u16` spares the checks of bounds.
const LINE_ENTRIES: usize = 1 << 16;

/// `IMAGES` is the number of the formation's symmetries. Each has its own key, and the least counts.
pub(crate) struct LineTables<const IMAGES: usize> {
    /// Line after line.
    keys: Vec<Keys<IMAGES>>,
    /// By position in the list of fillings. A head's and a tail's add up to a position's.
    of_heads: Vec<LineNumbers>,
    of_tails: Vec<LineNumbers>,
}

impl<const IMAGES: usize> LineTables<IMAGES> {
    /// `None` unless the formation has one shape and `IMAGES` symmetries, and the goal is a tile.
    pub fn new(slots: &Slots) -> Option<Self> {
        let problem = &slots.problem;
        let [walls] = problem.formation().shapes[..] else { return None };
        let readings: &[Vec<usize>; IMAGES] =
            slots.arrangement(walls)?.readings[..].try_into().ok()?;
        problem.target_tile()?;

        let base = u16::from(problem.largest_exponent()) + 1;
        let free = problem.formation().cells().without(walls);
        let mut keys = vec![[[0; IMAGES]; 2]; LINES * LINE_ENTRIES];
        // What 1 more in a cell's exponent adds to the number of each line.
        let mut steps = [[0; LINES]; 16];
        for line in 0..LINES {
            let is_in_line = |&cell: &usize| cell / 4 == line || cell % 4 + 4 == line;
            let cells = Vec::from_iter(free.iter().filter(is_in_line));
            for (place, &cell) in (0..).zip(&cells) {
                steps[cell][line] = base.pow(place);
            }
            let line_walls = walls.iter().filter(is_in_line).collect::<Cells>().filled_with(WALL);
            for (number, keys) in
                (0..base.pow(cells.len() as u32)).zip(&mut keys[line * LINE_ENTRIES..])
            {
                let tile = |&cell: &usize| tile_at(cell, (number / steps[cell][line] % base) as u8);
                let before = Bitboard(line_walls.0 | cells.iter().map(tile).sum::<u64>());
                let [left, right, up, down] = slots.slider.slides(before).map(|after| after.board);
                let slid = if line < 4 { [left, right] } else { [up, down] };
                *keys = slid.map(|after| {
                    readings.each_ref().map(|reading| key(slots, before, after, reading))
                });
            }
        }

        let numbers = |half: &Half, cells: &[usize]| {
            let add_cell = |numbers: LineNumbers, (exponent, &cell): (u8, &usize)| {
                array::from_fn(|line| numbers[line] + u16::from(exponent) * steps[cell][line])
            };
            let of_filling = |filling: &Filling| {
                filling.exponents.into_iter().zip(cells).fold([0; LINES], add_cell)
            };
            half.fillings.iter().map(of_filling).collect()
        };
        let (head_cells, tail_cells) = slots.cells_of(0);
        Some(Self {
            keys,
            of_heads: numbers(&slots.head, head_cells),
            of_tails: numbers(&slots.tail, tail_cells),
        })
    }

    /// `run_starts` is from [`Layout::run_starts`].
    pub(super) fn mover<'a>(
        &'a self,
        slots: &'a Slots,
        run_starts: &'a [u32],
    ) -> FixedMover<'a, IMAGES> {
        FixedMover {
            keys: self.keys.as_chunks().0.try_into().expect("there are entries for each line"),
            of_heads: &self.of_heads,
            of_tails: &self.of_tails,
            run_starts,
            tail_ranks: &slots.tail.ranks,
        }
    }
}

/// What one line adds to a key. The boards hold that line alone.
fn key(slots: &Slots, before: Bitboard, after: Bitboard, reading: &[usize]) -> u64 {
    let problem = &slots.problem;
    let moved = if after == before { 0 } else { LINE_MOVED };
    let exponents = || reading.iter().map(|&cell| exponent_at(after, cell));
    if Cells::holding(after, WALL) != Cells::holding(before, WALL) {
        LINE_FORBIDDEN
    } else if problem.is_won(after) {
        LINE_WON + moved
    } else if exponents().any(|exponent| exponent > problem.largest_exponent()) {
        // Its tiles add up to more than any layer's, so it is never looked up.
        LINE_FORBIDDEN
    } else {
        let in_head = slots.head.place_values.iter().map(|&value| u64::from(value) << CODE_BITS);
        let in_tail = slots.tail.place_values.iter().map(|&value| u64::from(value));
        let digits = exponents().zip(in_head.chain(in_tail));
        moved + digits.map(|(exponent, value)| u64::from(exponent) * value).sum::<u64>()
    }
}

#[derive(Clone, Copy)]
pub(super) struct FixedMover<'a, const IMAGES: usize> {
    keys: &'a [[Keys<IMAGES>; LINE_ENTRIES]; LINES],
    of_heads: &'a [LineNumbers],
    of_tails: &'a [LineNumbers],
    run_starts: &'a [u32],
    tail_ranks: &'a [u32],
}

/// The key of sliding four lines one `way`, and whether that is allowed.
#[inline(always)]
fn slide<const IMAGES: usize>([a, b, c, d]: [&Keys<IMAGES>; 4], way: usize) -> (u64, bool) {
    let mut key = u64::MAX;
    for image in 0..IMAGES {
        key = key.min(a[way][image] + b[way][image] + c[way][image] + d[way][image]);
    }
    // In this range some line has moved, and none is forbidden.
    (key, (LINE_MOVED..LINE_FORBIDDEN).contains(&key))
}

impl<const IMAGES: usize> Mover for FixedMover<'_, IMAGES> {
    type Head = LineNumbers;
    type Move = u64;

    #[inline(always)]
    fn head(self, _shape: usize, head: usize) -> LineNumbers {
        self.of_heads[head]
    }

    #[inline(always)]
    fn moves(self, head: LineNumbers, tail: usize) -> [(u64, bool); 4] {
        let tail = &self.of_tails[tail];
        let line = |line: usize| &self.keys[line][usize::from(head[line].wrapping_add(tail[line]))];
        let rows = [line(0), line(1), line(2), line(3)];
        let columns = [line(4), line(5), line(6), line(7)];
        [slide(rows, 0), slide(rows, 1), slide(columns, 0), slide(columns, 1)]
    }

    #[inline(always)]
    fn successor(self, key: u64) -> Successor {
        let (head, tail) = ((key >> CODE_BITS & CODE_MASK) as usize, (key & CODE_MASK) as usize);
        let slot = 64 * self.run_starts[head] as usize + self.tail_ranks[tail] as usize;
        let has_won = key >= LINE_WON;
        Successor { slot: if has_won { Layout::WON } else { slot }, reward: 0 }
    }
}
