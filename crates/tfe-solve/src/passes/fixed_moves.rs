//! The fast twin of [`PlainMover`](super::moves::PlainMover), for walls that have only one shape.
//!
//! A head's or a tail's code is a sum over cells, so it is also a sum over rows, or over columns.
//! Each line's table gives what that line adds to the codes *after* it has slid. A move is then a
//! few look-ups added up, and no board is ever built.

use std::ops::Range;

use tfe::Bitboard;

use super::moves::Mover;
use crate::problem::cells::{Cells, WALL, exponent_at, tile_at};
use crate::slots::half::{Filling, Half};
use crate::slots::{Codes, Slots, SlotsByCode};

// A *key* holds, from its low end: the tail's code, the head's, and three counts of lines.
const CODE_BITS: u32 = 24;
const CODE_MASK: u64 = (1 << CODE_BITS) - 1;
const COUNTS_SHIFT: u32 = 2 * CODE_BITS;
const LINE_MOVED: u64 = 1 << COUNTS_SHIFT;
const LINE_WON: u64 = LINE_MOVED << 3;
const LINE_FORBIDDEN: u64 = LINE_WON << 3;

/// The four rows, then the four columns.
const LINES: usize = 8;

/// The lines that can have cells of both halves: the row in which the tail begins, and the columns.
const SHARED_LINES: usize = 5;

/// For a line's tiles, the keys after sliding toward its start and toward its end.
type Keys<const IMAGES: usize> = [[u64; IMAGES]; 2];

/// An entry for every `u16` spares the checks of bounds.
const LINE_ENTRIES: usize = 1 << 16;

/// What one filling of a half gives to the lines.
#[derive(Clone, Copy)]
struct Part<const IMAGES: usize> {
    /// The sum of the rows that it has to itself.
    own_rows: Keys<IMAGES>,
    /// Its tiles in each shared line, as digits. A head's and a tail's add up to the line's number.
    numbers: [u16; SHARED_LINES],
}

/// `IMAGES` is the number of the formation's symmetries. Each has its own key, and the least counts.
pub(crate) struct LineTables<const IMAGES: usize> {
    /// Line after line, by the line's number, and as many spare entries again as one line has.
    keys: Vec<Keys<IMAGES>>,
    shared_lines: [usize; SHARED_LINES],
    /// By position in the list of fillings.
    of_heads: Vec<Part<IMAGES>>,
    of_tails: Vec<Part<IMAGES>>,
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
        let mut keys = vec![[[0; IMAGES]; 2]; (LINES + 1) * LINE_ENTRIES];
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

        let (head_cells, tail_cells) = slots.cells_of(0);
        let shared_row = tail_cells.first()? / 4;
        let shared_lines = [shared_row, 4, 5, 6, 7];
        let parts = |half: &Half, cells: &[usize], own_rows: Range<usize>| {
            let part = |filling: &Filling| {
                let number = |line: usize| -> u16 {
                    let tiles = filling.exponents.into_iter().zip(cells);
                    tiles.map(|(exponent, &cell)| u16::from(exponent) * steps[cell][line]).sum()
                };
                let keys_of = |row| &keys[row * LINE_ENTRIES + usize::from(number(row))];
                Part {
                    own_rows: own_rows.clone().map(keys_of).fold([[0; IMAGES]; 2], add),
                    numbers: shared_lines.map(number),
                }
            };
            half.fillings.iter().map(part).collect()
        };
        let of_heads = parts(&slots.head, head_cells, 0..shared_row);
        let of_tails = parts(&slots.tail, tail_cells, shared_row + 1..4);
        Some(Self { keys, shared_lines, of_heads, of_tails })
    }

    pub(super) fn mover<'a>(&'a self, slots: SlotsByCode<'a>) -> FixedMover<'a, IMAGES> {
        FixedMover { tables: self, of_tails: &self.of_tails, slots }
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

#[inline(always)]
fn add<const IMAGES: usize>(mut sums: Keys<IMAGES>, line: &Keys<IMAGES>) -> Keys<IMAGES> {
    for (sum, key) in sums.as_flattened_mut().iter_mut().zip(line.as_flattened()) {
        *sum += key;
    }
    sums
}

#[inline(always)]
fn least<const IMAGES: usize>(images: [u64; IMAGES]) -> u64 {
    images.into_iter().fold(u64::MAX, u64::min)
}

#[derive(Clone, Copy)]
pub(super) struct FixedMover<'a, const IMAGES: usize> {
    tables: &'a LineTables<IMAGES>,
    of_tails: &'a [Part<IMAGES>],
    slots: SlotsByCode<'a>,
}

impl<'a, const IMAGES: usize> Mover for FixedMover<'a, IMAGES> {
    /// Its own rows, and each shared line's table from the head's number on.
    type Head = (Keys<IMAGES>, [&'a [Keys<IMAGES>; LINE_ENTRIES]; SHARED_LINES]);
    type Move = Codes;

    #[inline(always)]
    fn head(self, _shape: usize, head: usize) -> Self::Head {
        let LineTables { keys, shared_lines, of_heads, .. } = self.tables;
        let Part { own_rows, numbers } = of_heads[head];
        let table = |shared: usize| {
            let first = shared_lines[shared] * LINE_ENTRIES + usize::from(numbers[shared]);
            keys[first..].first_chunk().expect("spare entries follow the last line")
        };
        (own_rows, [table(0), table(1), table(2), table(3), table(4)])
    }

    #[inline(always)]
    fn moves(self, (own_rows, tables): &Self::Head, tail: usize) -> [Codes; 4] {
        let tail = &self.of_tails[tail];
        let line = |shared: usize| &tables[shared][usize::from(tail.numbers[shared])];
        let [left, right] = add(add(*own_rows, line(0)), &tail.own_rows);
        let [up, down] = add(add(add(*line(1), line(2)), line(3)), line(4));
        let keys = [least(left), least(right), least(up), least(down)];
        let mut moves = [Codes::default(); 4];
        for (made, key) in moves.iter_mut().zip(keys) {
            let codes = Codes::new((key >> CODE_BITS & CODE_MASK) as u32, (key & CODE_MASK) as u32);
            let codes = if key >= LINE_WON { self.slots.won() } else { codes };
            // In this range some line has moved, and none is forbidden.
            let is_allowed = (LINE_MOVED..LINE_FORBIDDEN).contains(&key);
            *made = if is_allowed { codes } else { self.slots.nowhere() };
        }
        moves
    }

    #[inline(always)]
    fn slot(self, codes: Codes) -> usize {
        self.slots.slot(codes)
    }

    #[inline(always)]
    fn reward(self, _codes: Codes) -> u32 {
        0
    }
}
