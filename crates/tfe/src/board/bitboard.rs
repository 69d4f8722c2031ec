//! The packed board: one `u64`, moved by table look-up.

use std::hint::select_unpredictable;

use crate::board::direction::Direction;
use crate::board::moves::{Afterstate, Moves};
use crate::board::nibbles;
use crate::board::rows::{Columns, Rows};
use crate::board::spawn::{FourChance, Spawn};
use crate::board::symmetry::Symmetry;
use crate::random::stream::GameRng;

/// A board in one `u64`, for inner loops. Each nibble is an exponent, the top-left cell highest.
///
/// It stops at 32768: two of those merge into one 32768, though they score 65,536.
/// [`Board`](crate::Board) has no such limit, and has the conversions to grids and text.
///
/// ```
/// use tfe::{Bitboard, Direction};
///
/// let after = Bitboard(0x1122_0000_0000_0000).slide(Direction::Right);
/// assert_eq!((after.board, after.points), (Bitboard(0x0023_0000_0000_0000), 12));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bitboard(pub u64);

impl Bitboard {
    /// Slides the tiles. An illegal move gives the same board and no points.
    #[inline]
    pub fn slide(self, direction: Direction) -> Afterstate<Self> {
        // A branch on the direction would be mispredicted for most players.
        let orient =
            |cells| select_unpredictable(direction.is_vertical(), nibbles::transpose(cells), cells);
        let lines = Rows::of(orient(self.0));
        let change = orient(lines.change(direction.is_reverse()));
        Afterstate { board: Self(self.0 ^ change), points: lines.points() }
    }

    /// [`slide`](Self::slide) in each of [`Direction::ALL`], for loops that must not branch on legality.
    #[inline(always)]
    pub fn slides(self) -> [Afterstate<Self>; 4] {
        let (rows, columns) = (Rows::of(self.0), Columns::of(self.0));
        let after = |change: u64, points| Afterstate { board: Self(self.0 ^ change), points };
        [
            after(rows.change(false), rows.points()),
            after(rows.change(true), rows.points()),
            after(columns.change(false), columns.points()),
            after(columns.change(true), columns.points()),
        ]
    }

    /// The result of each move in the order of [`Direction::ALL`], or `None` where it is illegal.
    #[inline]
    pub fn afterstates(self) -> [Option<Afterstate<Self>>; 4] {
        let legal = |after: Afterstate<Self>| (after.board != self).then_some(after);
        let [left, right, up, down] = self.slides();
        [legal(left), legal(right), legal(up), legal(down)]
    }

    /// The moves that change the board.
    #[inline]
    pub fn legal_moves(self) -> Moves {
        Moves::from_bits(Rows::of(self.0).movable() | Columns::of(self.0).movable())
    }

    /// Every way in which the next tile can appear, in reading order, 2 before 4.
    #[inline]
    pub fn spawns(self, chance: FourChance) -> impl Iterator<Item = Spawn<Self>> {
        chance
            .tiles_among(nibbles::empties(self.0))
            .map(move |(tile, probability)| Spawn::new(Self(self.0 | tile), tile, probability))
    }

    /// The board with a new tile, from one draw of `rng`. A full board stays as it is.
    #[inline]
    pub fn spawn(self, chance: FourChance, rng: &mut GameRng) -> Self {
        Self(self.0 | chance.tile_among(nibbles::empties(self.0), rng.next_u32()))
    }

    /// How many cells are empty.
    #[inline]
    pub const fn count_empty(self) -> u32 {
        nibbles::empties(self.0).count_ones()
    }

    /// The empty cells, last first, each as the lowest bit of its nibble. `self.0 | cell * exponent`
    /// puts a tile there.
    #[inline]
    pub fn empty_cells(self) -> impl Iterator<Item = u64> {
        let mut left = nibbles::empties(self.0);
        std::iter::from_fn(move || {
            let lowest = left & left.wrapping_neg();
            left ^= lowest;
            (lowest != 0).then_some(lowest)
        })
    }

    /// The sixteen exponents in reading order.
    #[inline]
    pub fn exponents(self) -> [u8; 16] {
        // Spreads eight nibbles over eight bytes.
        let spread = |half: u32| {
            let cells = u64::from(half);
            let cells = (cells | cells << 16) & 0x0000_FFFF_0000_FFFF;
            let cells = (cells | cells << 8) & 0x00FF_00FF_00FF_00FF;
            u128::from((cells | cells << 4) & 0x0F0F_0F0F_0F0F_0F0F)
        };
        (spread((self.0 >> 32) as u32) << 64 | spread(self.0 as u32)).to_be_bytes()
    }

    /// The board turned or mirrored.
    #[inline]
    pub const fn transform(self, symmetry: Symmetry) -> Self {
        Self(symmetry.apply(self.0))
    }

    /// The least of the board's eight symmetric forms, which all of them share.
    #[inline]
    pub fn canonical(self) -> Self {
        Symmetry::ALL.into_iter().fold(self, |least, symmetry| least.min(self.transform(symmetry)))
    }
}
