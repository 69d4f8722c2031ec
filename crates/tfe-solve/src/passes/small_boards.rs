//! The fast twin of [`PlainMover`](super::moves::PlainMover) for a whole small board.
//!
//! As with [fixed walls](super::fixed_moves), a move is the sum of its lines' entries. Here a head's
//! and a tail's code fit 32 bits together, so all eight mirror images are added as one vector.

use std::array;
use std::hint::select_unpredictable;

use tfe::Bitboard;

use super::moves::Mover;
use crate::problem::Problem;
use crate::problem::cells::{exponent_at, tile_at};
use crate::slots::half::{Filling, Half};
use crate::slots::{Codes, Slots, SlotsByCode};

/// A board that is not square has four, and repeats them.
const IMAGES: usize = 8;

/// An entry for every `u16` spares the checks of bounds.
const ENTRIES: usize = 1 << 16;

/// What sliding does to some lines: three counts in one number, so that one addition adds them all.
#[derive(Clone, Copy, Default)]
pub(super) struct Effect(u32);

impl Effect {
    // From the low end: the lines that moved, their progress toward the target, and the points.
    const MOVED_MASK: u32 = 0x0f;
    const PROGRESS_SHIFT: u32 = 4;
    const PROGRESS_MASK: u32 = 0xff;
    const POINTS_SHIFT: u32 = 12;

    /// With more, the progress of four lines could overflow.
    const MOST_PROGRESS: u32 = Self::PROGRESS_MASK / 4;

    fn of_line(has_moved: bool, progress: u32, points: u32) -> Self {
        let (moved, progress) = (u32::from(has_moved), progress.min(Self::MOST_PROGRESS));
        Self(moved | progress << Self::PROGRESS_SHIFT | points << Self::POINTS_SHIFT)
    }

    #[inline(always)]
    fn has_moved(self) -> bool {
        self.0 & Self::MOVED_MASK != 0
    }

    #[inline(always)]
    fn progress(self) -> u32 {
        self.0 >> Self::PROGRESS_SHIFT & Self::PROGRESS_MASK
    }

    #[inline(always)]
    fn points(self) -> u32 {
        self.0 >> Self::POINTS_SHIFT
    }
}

/// The entries of four lines, as the four `u16`s of one number, for sliding toward their start.
/// The next entry of each is for the other way. A line that the board lacks has no effect.
type Entries = u64;
const OTHER_WAY: Entries = 0x0001_0001_0001_0001;

/// What a line adds to the codes of each image, with the head's code above the tail's.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Images([u32; IMAGES]);

pub(crate) struct SmallBoardTables {
    codes: Vec<Images>,
    effects: Vec<Effect>,
    /// For the rows and for the columns. A head's and a tail's add up to a position's.
    of_heads: Vec<[Entries; 2]>,
    of_tails: Vec<[Entries; 2]>,
    tail_bits: u32,
}

impl SmallBoardTables {
    /// `None` for a formation, or for a target so large that the codes or the entries do not fit.
    pub fn new(slots: &Slots) -> Option<Self> {
        let (formation, base) =
            (slots.problem.formation(), usize::from(slots.problem.largest_exponent()) + 1);
        let bits = |half: &Half| half.ranks.len().next_power_of_two().ilog2();
        let tail_bits = bits(&slots.tail);
        if formation.walls() > 0
            || slots.problem.progress_to_win() > Effect::MOST_PROGRESS
            || bits(&slots.head) + tail_bits > u32::BITS
        {
            return None;
        }
        let (mut codes, mut effects) = (Vec::new(), Vec::new());
        // Where the lines' entries begin, and what 1 more in a cell's exponent adds to that.
        let (mut firsts, mut steps) = ([0; 2], [[0; 2]; 16]);
        for (axis, line) in [0, 1].into_iter().flat_map(|axis| (0..4).map(move |line| (axis, line)))
        {
            let is_in_line = |cell: &usize| [cell / 4, cell % 4][axis] == line;
            let cells = Vec::from_iter(formation.cells().iter().filter(is_in_line));
            firsts[axis] += (codes.len() as Entries) << (16 * line);
            for (place, &cell) in (0..).zip(&cells) {
                steps[cell][axis] = (2 * base.pow(place) as Entries) << (16 * line);
            }
            for number in 0..base.pow(cells.len() as u32) {
                let tile = |(place, &cell)| tile_at(cell, (number / base.pow(place) % base) as u8);
                let before = Bitboard((0..).zip(&cells).map(tile).sum());
                for after in &slots.slider.slides(before)[2 * axis..][..2] {
                    codes.push(codes_of(slots, after.board, tail_bits));
                    let progress = slots.problem.progress(after.board);
                    effects.push(Effect::of_line(after.board != before, progress, after.points));
                }
            }
        }
        if codes.len() > ENTRIES {
            return None;
        }
        codes.resize(ENTRIES, codes[0]);
        effects.resize(ENTRIES, Effect::default());

        let entries = |half: &Half, cells: &[usize], start: [Entries; 2]| {
            let add_cell = |sums: [Entries; 2], (exponent, &cell): (u8, &usize)| {
                array::from_fn(|axis| sums[axis] + Entries::from(exponent) * steps[cell][axis])
            };
            let of_filling =
                |filling: &Filling| filling.exponents.into_iter().zip(cells).fold(start, add_cell);
            half.fillings.iter().map(of_filling).collect()
        };
        let (head_cells, tail_cells) = slots.cells_of(0);
        let (of_heads, of_tails) =
            (entries(&slots.head, head_cells, firsts), entries(&slots.tail, tail_cells, [0; 2]));
        Some(Self { codes, effects, of_heads, of_tails, tail_bits })
    }

    pub(super) fn mover<'a>(
        &'a self,
        problem: &Problem,
        slots: SlotsByCode<'a>,
    ) -> SmallBoardMover<'a> {
        SmallBoardMover {
            codes: self.codes[..].try_into().expect("every entry has codes"),
            effects: self.effects[..].try_into().expect("every entry has an effect"),
            tables: self,
            slots,
            units_per_point: problem.units_per_point(),
            progress_to_win: problem.progress_to_win(),
        }
    }
}

/// `line` holds one line alone. One with too large a tile has won, or is never looked up.
fn codes_of(slots: &Slots, line: Bitboard, tail_bits: u32) -> Images {
    let readings = &slots.arrangement(slots.shapes[0]).expect("the shape is allowed").readings;
    let code = |reading: &[usize]| {
        let in_head = slots.head.place_values.iter().map(|value| value << tail_bits);
        let place_values = in_head.chain(slots.tail.place_values.iter().copied());
        let digit = |&cell| exponent_at(line, cell).min(slots.problem.largest_exponent());
        reading
            .iter()
            .map(digit)
            .zip(place_values)
            .map(|(digit, value)| u32::from(digit) * value)
            .sum()
    };
    Images(array::from_fn(|image| code(&readings[image % readings.len()])))
}

#[derive(Clone, Copy)]
pub(super) struct SmallBoardMover<'a> {
    codes: &'a [Images; ENTRIES],
    effects: &'a [Effect; ENTRIES],
    tables: &'a SmallBoardTables,
    slots: SlotsByCode<'a>,
    units_per_point: u32,
    progress_to_win: u32,
}

#[inline(always)]
fn entry(entries: Entries, line: usize) -> usize {
    usize::from((entries >> (16 * line)) as u16)
}

impl SmallBoardMover<'_> {
    #[inline(always)]
    fn slide(self, entries: Entries) -> (Entries, Effect) {
        let mut effect = Effect::default();
        for line in 0..4 {
            effect.0 += self.effects[entry(entries, line)].0;
        }
        (entries, effect)
    }
}

impl Mover for SmallBoardMover<'_> {
    type Head = [Entries; 2];
    type Move = (Entries, Effect);

    #[inline(always)]
    fn head(self, _shape: usize, head: usize) -> Self::Head {
        self.tables.of_heads[head]
    }

    #[inline(always)]
    fn moves(self, head: &Self::Head, tail: usize) -> [Self::Move; 4] {
        let tail = self.tables.of_tails[tail];
        let (rows, columns) = (head[0] + tail[0], head[1] + tail[1]);
        [
            self.slide(rows),
            self.slide(rows + OTHER_WAY),
            self.slide(columns),
            self.slide(columns + OTHER_WAY),
        ]
    }

    #[inline(always)]
    fn slot(self, (entries, effect): Self::Move) -> usize {
        let mut sums = [0; IMAGES];
        for line in 0..4 {
            for (sum, code) in sums.iter_mut().zip(self.codes[entry(entries, line)].0) {
                *sum += code;
            }
        }
        let (least, tail_bits) = (sums.into_iter().fold(u32::MAX, u32::min), self.tables.tail_bits);
        let codes = Codes::new(least >> tail_bits, least & ((1 << tail_bits) - 1));
        let codes =
            if effect.progress() >= self.progress_to_win { self.slots.won() } else { codes };
        self.slots.slot(select_unpredictable(effect.has_moved(), codes, self.slots.nowhere()))
    }

    #[inline(always)]
    fn reward(self, (_, effect): Self::Move) -> u32 {
        effect.points() * self.units_per_point
    }
}
