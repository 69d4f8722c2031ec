//! Gives every position of a layer a number, its *slot*, so that nothing is sorted or searched for.
//!
//! The free cells are cut into a *head* and a *tail*. Within a layer, the head's tiles fix the sum
//! of the tail's. So each head gets a *run* of slots, one for each tail with that sum, and a slot is
//! the start of a run plus the rank of a tail: two look-ups. A set of positions is then a bitmap.
//! Tables on disk depend on this order, so it can never change.

mod by_code;
pub(crate) mod half;
mod layout;
mod word;

use std::array;

use tfe::Bitboard;

use crate::error::SolveError;
use crate::problem::cells::{Cells, WALL, exponent_at};
use crate::problem::slide::Slider;
use crate::problem::{Formation, Problem};
pub(crate) use by_code::{Codes, RunStarts, SlotsByCode};
use half::Half;
pub(crate) use layout::{Layout, Piece};
pub(crate) use word::Word;

/// The look-up tables of a half have an entry for each code. A table that needed more would take
/// hundreds of terabytes.
const MOST_CODES: u64 = 1 << 24;

/// A position, in the one of its symmetric forms that the table keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    pub shape: usize,
    pub head: u32,
    pub tail: u32,
}

/// One way for the walls to stand.
#[derive(Clone)]
pub(crate) struct Arrangement {
    /// Which of the kept shapes it is an image of.
    shape: usize,
    /// For each symmetry that turns it into that shape, the cells to read as the head and the tail.
    pub readings: Vec<Vec<usize>>,
}

pub(crate) struct Slots {
    pub problem: Problem,
    pub slider: Slider,
    pub head: Half,
    pub tail: Half,
    /// The shapes that are kept: one from each set of mirror images.
    pub shapes: Vec<Cells>,
    /// By the cells of the walls.
    arrangements: Vec<Option<Box<Arrangement>>>,
    /// On a whole board, each cell with what an exponent there adds to the codes in every reading.
    digits: Vec<(usize, [Readings; 16])>,
}

/// For each reading, the head's code above the tail's. Where there are four, each stands twice.
type Readings = [u64; 8];

impl Slots {
    pub fn new(problem: Problem) -> Result<Self, SolveError> {
        let formation = problem.formation();
        let (free, largest) = (formation.free_cell_count(), problem.largest_exponent());
        let (head_cells, tail_cells) = (free / 2, free - free / 2);
        if u64::from(largest + 1).pow(tail_cells as u32) > MOST_CODES {
            return Err(SolveError::Invalid(format!(
                "{problem} has too many positions for any disk; choose a smaller target or more walls"
            )));
        }
        let (shapes, arrangements) = arrange(formation);
        let mut slots = Self {
            slider: Slider::new(formation.size()),
            head: Half::new(head_cells, largest, problem.last_layer()),
            tail: Half::new(tail_cells, largest, problem.last_layer()),
            shapes,
            arrangements,
            problem,
            digits: Vec::new(),
        };
        slots.digits = slots.digits_of_a_whole_board();
        Ok(slots)
    }

    fn digits_of_a_whole_board(&self) -> Vec<(usize, [Readings; 16])> {
        let Some(Arrangement { readings, .. }) = self.arrangement(Cells(0)) else {
            return Vec::new();
        };
        let in_head = self.head.place_values.iter().map(|&value| u64::from(value) << u32::BITS);
        let values =
            Vec::from_iter(in_head.chain(self.tail.place_values.iter().map(|&value| value.into())));
        let digit = |cell: usize, exponent: usize, reading: usize| {
            let place = readings[reading % readings.len()]
                .iter()
                .take_while(|&&other| other != cell)
                .count();
            exponent as u64 * values[place]
        };
        let of_cell = |cell| {
            (
                cell,
                array::from_fn(|exponent| array::from_fn(|reading| digit(cell, exponent, reading))),
            )
        };
        readings[0].iter().copied().map(of_cell).collect()
    }

    /// [`place_of`](Self::place_of), which is quicker on a whole board.
    #[inline]
    pub fn quick_place_of(&self, board: Bitboard) -> Option<Place> {
        if self.digits.is_empty() {
            return self.place_of(board);
        }
        let mut codes = Readings::default();
        for (cell, digits) in &self.digits {
            let digits = &digits[usize::from(exponent_at(board, *cell))];
            codes = array::from_fn(|reading| codes[reading] + digits[reading]);
        }
        let least = codes.into_iter().min()?;
        Some(Place { shape: 0, head: (least >> u32::BITS) as u32, tail: least as u32 })
    }

    #[inline(always)]
    pub fn arrangement(&self, walls: Cells) -> Option<&Arrangement> {
        self.arrangements[usize::from(walls.0)].as_deref()
    }

    /// Whether a slide from `board` to `afterstate` changes it and keeps the formation.
    #[inline(always)]
    pub fn is_allowed(&self, board: Bitboard, afterstate: Bitboard) -> bool {
        (afterstate != board) & self.arrangement(Cells::holding(afterstate, WALL)).is_some()
    }

    /// The place of an undecided position, or `None` if its walls break the formation.
    #[inline(always)]
    pub fn place_of(&self, board: Bitboard) -> Option<Place> {
        let arrangement = self.arrangement(Cells::holding(board, WALL))?;
        let code = |half: &Half, cells: &[usize]| -> u32 {
            let digit =
                |(&cell, value): (&usize, &u32)| u32::from(exponent_at(board, cell)) * value;
            cells.iter().zip(&half.place_values).map(digit).sum()
        };
        let read = |cells: &Vec<usize>| {
            let (head, tail) = cells.split_at(self.head.place_values.len());
            (code(&self.head, head), code(&self.tail, tail))
        };
        let (head, tail) = arrangement.readings.iter().map(read).min()?;
        Some(Place { shape: arrangement.shape, head, tail })
    }

    /// The free cells of a kept shape: those of the head, and those of the tail.
    pub fn cells_of(&self, shape: usize) -> (&[usize], &[usize]) {
        let arrangement = self.arrangement(self.shapes[shape]).expect("a kept shape is allowed");
        arrangement.readings[0].split_at(self.head.place_values.len())
    }

    /// How many of its slots each position would have if all its mirror images were kept.
    pub fn images_per_shape(&self) -> f64 {
        let readings = |&shape| self.arrangement(shape).map_or(1, |found| found.readings.len());
        self.shapes.iter().map(readings).sum::<usize>() as f64 / self.shapes.len() as f64
    }
}

/// Where each cell goes.
type Permutation = [usize; 16];

fn arrange(formation: &Formation) -> (Vec<Cells>, Vec<Option<Box<Arrangement>>>) {
    let symmetries = symmetries_of(formation);
    let mut kept = Vec::new();
    let mut arrangements = vec![None; 1 << 16];
    // The shapes ascend, so the least image of each has come before it.
    for &walls in &formation.shapes {
        let least = symmetries.iter().map(|turn| image(walls, turn)).fold(walls, Cells::min);
        if least == walls {
            kept.push(walls);
        }
        let reading = |turn: &Permutation| {
            let mut free = Vec::from_iter(formation.cells().without(walls).iter());
            free.sort_by_key(|&cell| turn[cell]);
            free
        };
        arrangements[usize::from(walls.0)] = Some(Box::new(Arrangement {
            shape: kept.partition_point(|&shape| shape < least),
            readings: symmetries
                .iter()
                .filter(|turn| image(walls, turn) == least)
                .map(reading)
                .collect(),
        }));
    }
    (kept, arrangements)
}

fn image(cells: Cells, turn: &Permutation) -> Cells {
    cells.iter().map(|cell| turn[cell]).collect()
}

/// The turns and mirrors that change neither the shapes nor the target cells; the identity first.
fn symmetries_of(formation: &Formation) -> Vec<Permutation> {
    let (rows, columns) = formation.size();
    let permutation = |transposes: bool, flips_rows: bool, flips_columns: bool| {
        let mut turn = [0; 16];
        for cell in formation.cells().iter() {
            let row = if flips_rows { rows - 1 - cell / 4 } else { cell / 4 };
            let column = if flips_columns { columns - 1 - cell % 4 } else { cell % 4 };
            turn[cell] = if transposes { 4 * column + row } else { 4 * row + column };
        }
        turn
    };
    let keeps_formation = |turn: &Permutation| {
        let is_allowed = |&shape| formation.shapes.binary_search(&image(shape, turn)).is_ok();
        image(formation.target_cells, turn) == formation.target_cells
            && formation.shapes.iter().all(is_allowed)
    };
    let count = if rows == columns { 8 } else { 4 };
    let numbered = |number: u8| permutation(number & 4 != 0, number & 2 != 0, number & 1 != 0);
    (0..count).map(numbered).filter(keeps_formation).collect()
}
