//! What a network's file says of its own form.

use serde::{Deserialize, Serialize};

use super::head::UNITS;
use super::outline::SYMBOLS;
use super::patterns::QUADS;
use super::rows::WIDTH;
use crate::arena::Arena;

/// With a heavier tile, the moments of a board could overflow.
const HEAVIEST: u8 = 64;

/// One for each number of tiles from 256 up.
const MOST_HEADS: usize = 17;

/// Four cells in a line, a square, each L and a T, as numbered on 4x4. A smaller board reads them
/// wherever they fit, in this order.
#[rustfmt::skip]
const FORMS: [[u8; 4]; 11] = [
    [0, 1, 2, 3], [0, 1, 4, 5],
    [0, 1, 4, 8], [1, 5, 8, 9], [0, 1, 2, 4], [2, 4, 5, 6],
    [0, 1, 2, 6], [0, 4, 5, 6], [0, 4, 8, 9], [0, 1, 5, 9], [0, 1, 2, 5],
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Shape {
    /// The cells that each pattern reads, numbered by rows from the corner with the mass.
    pub patterns: [[u8; 4]; QUADS],
    /// How many kinds of tile a pattern tells apart.
    pub symbols: usize,
    /// How hard each exponent pulls the board's centre of mass.
    pub masses: [u8; 16],
    /// The numbers in a row.
    pub width: usize,
    /// Whether a head reads the product of each pair of sums, in place of the second.
    pub gated: bool,
    /// The units in a head.
    pub units: usize,
    /// Their slope below zero.
    pub leak: f32,
    /// A board with `n` tiles from 256 up is judged by head `n`, or else by the last.
    pub heads: usize,
    /// What it was trained for. A file that does not say has the original game's.
    #[serde(rename = "rules", default, skip_serializing_if = "Arena::is_default")]
    pub arena: Arena,
}

impl Shape {
    /// That of every network that training makes.
    pub const LEAK: f32 = 0.1;

    /// The shape that training begins with.
    pub fn new(arena: Arena) -> Self {
        let standard = Self {
            // From 512 up the masses are nearly alike, so that the outline of the large tiles turns the
            // board, and their order does not. The smallest tiles move too often to count.
            masses: [0, 0, 0, 0, 0, 1, 2, 5, 12, 28, 31, 32, 33, 34, 35, 36],
            gated: true,
            leak: Self::LEAK,
            heads: 9,
            arena,
            ..Self::first()
        };
        let frame = standard.arena.frame;
        if frame.is_full() {
            return standard;
        }
        Self {
            patterns: patterns_within(frame.sides()),
            // With few large tiles, the largest must decide.
            masses: [0, 0, 0, 0, 1, 2, 4, 8, 16, 28, 40, 52, 64, 64, 64, 64],
            // No game goes on with fewer than seven cells for the small tiles.
            heads: 1 + frame.size.cells().saturating_sub(7),
            ..standard
        }
    }

    /// The shape of the network in tables of version 1, which do not state it.
    pub fn first() -> Self {
        // The four lines each way, and every square but the one under the largest tiles.
        #[rustfmt::skip]
        let patterns = [
            [0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11], [12, 13, 14, 15],
            [0, 4, 8, 12], [1, 5, 9, 13], [2, 6, 10, 14], [3, 7, 11, 15],
            [1, 2, 5, 6], [2, 3, 6, 7], [4, 5, 8, 9], [5, 6, 9, 10],
            [6, 7, 10, 11], [8, 9, 12, 13], [9, 10, 13, 14], [10, 11, 14, 15],
        ];
        Self {
            patterns,
            symbols: SYMBOLS,
            masses: [0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 24, 32, 40, 48, 56, 64],
            width: WIDTH,
            gated: false,
            units: UNITS,
            leak: 0.0,
            heads: 1,
            arena: Arena::default(),
        }
    }

    /// Says why this release cannot play the shape, if so.
    pub fn check(&self) -> Result<(), String> {
        let sizes = [
            ("symbols", self.symbols, SYMBOLS),
            ("numbers in a row", self.width, WIDTH),
            ("units", self.units, UNITS),
        ];
        if let Some((what, found, known)) = sizes.iter().find(|(_, found, known)| found != known) {
            return Err(format!("it has {found} {what}, and this tfe plays networks with {known}"));
        }
        let is_possible = self.patterns.as_flattened().iter().all(|&cell| cell < 16)
            && self.masses[0] == 0
            && self.masses.iter().all(|&mass| mass <= HEAVIEST)
            && (0.0..=1.0).contains(&self.leak)
            && (1..=MOST_HEADS).contains(&self.heads);
        if is_possible { Ok(()) } else { Err("its shape is impossible".into()) }
    }
}

/// The smallest boards have too few, and read some twice.
fn patterns_within([rows, columns]: [usize; 2]) -> [[u8; 4]; QUADS] {
    let placed = |form: [u8; 4], corner: u8| {
        let fits = |&cell: &u8| {
            usize::from(cell / 4 + corner / 4) < rows
                && usize::from(cell % 4 + corner % 4) < columns
        };
        form.iter().all(fits).then(|| form.map(|cell| cell + corner))
    };
    let everywhere = |form| (0..16).filter_map(move |corner| placed(form, corner));
    let patterns = Vec::from_iter(FORMS.into_iter().flat_map(everywhere));
    std::array::from_fn(|number| patterns[number % patterns.len()])
}
