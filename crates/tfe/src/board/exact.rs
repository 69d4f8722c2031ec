//! The exact board, with tiles up to 131072.

use std::array;
use std::fmt;
use std::hint::select_unpredictable;

use crate::board::bitboard::Bitboard;
use crate::board::direction::Direction;
use crate::board::moves::{Afterstate, Moves};
use crate::board::nibbles::{self, ONES};
use crate::board::rule::{MAX_EXPONENT, slide_line};
use crate::board::spawn::{FourChance, Spawn};
use crate::board::symmetry::Symmetry;
use crate::random::stream::GameRng;

/// A board that follows the original game exactly, up to its largest possible tile, 131072.
///
/// `Display` draws the tiles; `Debug` draws the exponents as [`from_hex`](Self::from_hex) reads them.
///
/// ```
/// use tfe::{Board, Direction};
///
/// let board = Board::from_hex("ff00_0000_0000_0000")?;
/// let after = board.slide(Direction::Left);
/// assert_eq!(after.board.grid()[0], [65536, 0, 0, 0]);
/// assert_eq!(after.points, 65536);
/// # Ok::<(), tfe::BoardError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board {
    /// The fifth bit of each exponent, at the foot of its nibble. Zero in nearly every game, which
    /// lets the row tables do the work.
    pub(crate) high: u64,
    /// The low four bits of each exponent, laid out as in a [`Bitboard`].
    pub(crate) low: u64,
}

/// Fewer points than this prove that no 32768s merged, so the tables' result is exact.
const TABLE_POINTS_LIMIT: u32 = 1 << 16;

impl Board {
    /// The board with no tiles.
    pub const EMPTY: Self = Self { high: 0, low: 0 };

    /// A board from sixteen exponents in reading order: 0 is empty, 1 is the tile 2, 17 is 131072.
    pub fn from_exponents(exponents: [u8; 16]) -> Result<Self, BoardError> {
        match exponents.into_iter().find(|&exponent| exponent > MAX_EXPONENT) {
            Some(exponent) => Err(BoardError::Exponent(exponent)),
            None => Ok(Self::pack(exponents)),
        }
    }

    /// A board from four rows of tile values, with 0 for an empty cell.
    pub fn from_grid(grid: [[u32; 4]; 4]) -> Result<Self, BoardError> {
        let mut exponents = [0; 16];
        for (exponent, &tile) in exponents.iter_mut().zip(grid.as_flattened()) {
            *exponent = (0..=MAX_EXPONENT)
                .find(|&exponent| tile_value(exponent) == tile)
                .ok_or(BoardError::Tile(tile))?;
        }
        Ok(Self::pack(exponents))
    }

    /// A board from sixteen exponent digits in reading order, where `g` is 65536 and `h` 131072.
    /// Either case will do; a leading `0x`, underscores and white space are skipped.
    pub fn from_hex(text: &str) -> Result<Self, BoardError> {
        let text = text.trim();
        let digits = text.strip_prefix("0x").or(text.strip_prefix("0X")).unwrap_or(text);
        let mut exponents = [0; 16];
        let mut count = 0;
        for digit in digits.chars().filter(|&digit| digit != '_' && !digit.is_whitespace()) {
            let exponent = digit.to_digit(18).ok_or(BoardError::Digit(digit))?;
            exponents[count % 16] = exponent as u8;
            count += 1;
        }
        if count == 16 { Ok(Self::pack(exponents)) } else { Err(BoardError::DigitCount(count)) }
    }

    #[inline]
    pub(crate) fn pack(exponents: [u8; 16]) -> Self {
        // Gathers the low nibbles of eight bytes.
        let squeeze = |bytes: u64| {
            let cells = bytes & 0x0F0F_0F0F_0F0F_0F0F;
            let cells = (cells | cells >> 4) & 0x00FF_00FF_00FF_00FF;
            let cells = (cells | cells >> 8) & 0x0000_FFFF_0000_FFFF;
            (cells | cells >> 16) & 0xFFFF_FFFF
        };
        let plane = |bytes: u128| squeeze((bytes >> 64) as u64) << 32 | squeeze(bytes as u64);
        let bytes = u128::from_be_bytes(exponents);
        let fifth_bits = bytes & u128::from_be_bytes([16; 16]);
        Self { high: if fifth_bits == 0 { 0 } else { plane(fifth_bits >> 4) }, low: plane(bytes) }
    }

    /// The sixteen exponents in reading order.
    #[inline]
    pub fn exponents(self) -> [u8; 16] {
        let plane = |cells| u128::from_be_bytes(Bitboard(cells).exponents());
        let fifth_bits = if self.high == 0 { 0 } else { plane(self.high) << 4 };
        (plane(self.low) | fifth_bits).to_be_bytes()
    }

    /// The four rows of tile values, with 0 for an empty cell.
    pub fn grid(self) -> [[u32; 4]; 4] {
        let exponents = self.exponents();
        array::from_fn(|row| array::from_fn(|column| tile_value(exponents[4 * row + column])))
    }

    /// The sixteen exponent digits in reading order.
    pub fn to_hex(self) -> String {
        let digit = |&exponent: &u8| char::from(b"0123456789abcdefgh"[usize::from(exponent)]);
        self.exponents().iter().map(digit).collect()
    }

    /// The same board in one `u64`, unless a tile is above 32768.
    #[inline]
    pub const fn to_bitboard(self) -> Option<Bitboard> {
        if self.high == 0 { Some(Bitboard(self.low)) } else { None }
    }

    /// Slides the tiles. An illegal move gives the same board and no points.
    #[inline]
    pub fn slide(self, direction: Direction) -> Afterstate<Self> {
        self.checked(Bitboard(self.low).slide(direction), direction)
    }

    /// The same, picked from [`Bitboard::slides`].
    #[inline(always)]
    pub(crate) fn slide_by_all(self, direction: Direction) -> Afterstate<Self> {
        self.checked(Bitboard(self.low).slides()[direction as usize], direction)
    }

    /// What the row tables gave, unless the tiles are too large for them.
    #[inline]
    fn checked(self, by_tables: Afterstate<Bitboard>, direction: Direction) -> Afterstate<Self> {
        let Afterstate { board, points } = by_tables;
        if self.high == 0 && points < TABLE_POINTS_LIMIT {
            Afterstate { board: board.into(), points }
        } else {
            self.slide_by_rule(direction)
        }
    }

    #[cold]
    fn slide_by_rule(self, direction: Direction) -> Afterstate<Self> {
        let mut cells = self.exponents();
        let mut points = 0;
        for line in 0..4 {
            let places: [usize; 4] = array::from_fn(|step| {
                let step = if direction.is_reverse() { 3 - step } else { step };
                if direction.is_vertical() { 4 * step + line } else { 4 * line + step }
            });
            let (slid, line_points) = slide_line(places.map(|place| cells[place]), MAX_EXPONENT);
            for (place, exponent) in places.into_iter().zip(slid) {
                cells[place] = exponent;
            }
            points += line_points;
        }
        Afterstate { board: Self::pack(cells), points }
    }

    /// The result of each move in the order of [`Direction::ALL`], or `None` where it is illegal.
    #[inline]
    pub fn afterstates(self) -> [Option<Afterstate<Self>>; 4] {
        let after = |direction| Some(self.slide(direction)).filter(|after| after.board != self);
        let [left, right, up, down] = Direction::ALL;
        [after(left), after(right), after(up), after(down)]
    }

    /// The moves that change the board. The game is over when there are none.
    #[inline]
    pub fn legal_moves(self) -> Moves {
        match self.to_bitboard() {
            Some(packed) => packed.legal_moves(),
            None => self.legal_moves_by_rule(),
        }
    }

    #[cold]
    fn legal_moves_by_rule(self) -> Moves {
        Moves::ALL.iter().filter(|&direction| self.slide_by_rule(direction).board != self).collect()
    }

    /// Every way in which the next tile can appear, in reading order, 2 before 4.
    #[inline]
    pub fn spawns(self, chance: FourChance) -> impl Iterator<Item = Spawn<Self>> {
        chance
            .tiles_among(self.empties())
            .map(move |(tile, probability)| Spawn::new(self.with_tile(tile), tile, probability))
    }

    /// The board with a new tile, from one draw of `rng`. A full board stays as it is.
    #[inline]
    pub fn spawn(self, chance: FourChance, rng: &mut GameRng) -> Self {
        self.with_tile(chance.tile_among(self.empties(), rng.next_u32()))
    }

    #[inline]
    const fn with_tile(self, tile: u64) -> Self {
        Self { high: self.high, low: self.low | tile }
    }

    #[inline]
    const fn empties(self) -> u64 {
        nibbles::empties(self.low) & (self.high ^ ONES)
    }

    /// How many cells are empty.
    #[inline]
    pub const fn count_empty(self) -> u32 {
        self.empties().count_ones()
    }

    /// The value of the largest tile, or 0 on an empty board.
    #[inline]
    pub fn largest_tile(self) -> u32 {
        tile_value(self.largest_exponent())
    }

    #[inline]
    pub(crate) fn largest_exponent(self) -> u8 {
        // From the highest bit down, the cells that have it put the others out of the running.
        let (mut running, mut largest) = (ONES, 0);
        for bits in [self.high, self.low >> 3, self.low >> 2, self.low >> 1, self.low] {
            let is_set = running & bits != 0;
            running = select_unpredictable(is_set, running & bits, running);
            largest = 2 * largest + u8::from(is_set);
        }
        largest
    }

    /// What the tiles add up to.
    #[inline(always)]
    pub fn tile_sum(self) -> u32 {
        /// For each byte, the sum of its two cells.
        const PAIRS: [u32; 256] = {
            let mut sums = [0; 256];
            let mut pair = 0;
            while pair < 256 {
                sums[pair] = tile_value(pair as u8 / 16) + tile_value(pair as u8 % 16);
                pair += 1;
            }
            sums
        };
        match self.high {
            0 => self.low.to_le_bytes().into_iter().map(|pair| PAIRS[usize::from(pair)]).sum(),
            _ => self.exponents().into_iter().map(tile_value).sum(),
        }
    }

    /// The board turned or mirrored.
    #[inline]
    pub const fn transform(self, symmetry: Symmetry) -> Self {
        Self { high: symmetry.apply(self.high), low: symmetry.apply(self.low) }
    }

    /// The least of the board's eight symmetric forms, which all of them share.
    pub fn canonical(self) -> Self {
        Symmetry::ALL.into_iter().fold(self, |least, symmetry| least.min(self.transform(symmetry)))
    }
}

#[inline]
pub(crate) const fn tile_value(exponent: u8) -> u32 {
    1 << exponent & !1
}

impl From<Bitboard> for Board {
    #[inline]
    fn from(packed: Bitboard) -> Self {
        Self { high: 0, low: packed.0 }
    }
}

/// Why some numbers or digits are not a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BoardError {
    /// An exponent above 17.
    Exponent(u8),
    /// A value that is neither 0 nor a tile.
    Tile(u32),
    /// A character that is no exponent digit.
    Digit(char),
    /// Another number of digits than sixteen.
    DigitCount(usize),
}

impl fmt::Display for BoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exponent(found) => write!(f, "exponent {found} is above 17, the tile 131072"),
            Self::Tile(found) => {
                write!(f, "{found} is not a tile: tiles are powers of two from 2 to 131072")
            }
            Self::Digit(found) => write!(f, "{found:?} is not an exponent digit (0-9, a-h)"),
            Self::DigitCount(found) => write!(f, "a board has 16 exponent digits, not {found}"),
        }
    }
}

impl std::error::Error for BoardError {}
