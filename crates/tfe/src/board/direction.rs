//! The four ways to move.

use std::fmt;
use std::str::FromStr;

/// A way to slide the tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Toward the first column.
    Left,
    /// Toward the last column.
    Right,
    /// Toward the first row.
    Up,
    /// Toward the last row.
    Down,
}

impl Direction {
    /// Every direction. Arrays of four in this crate have this order; index them with
    /// `direction as usize`.
    pub const ALL: [Direction; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    /// `left`, `right`, `up` or `down`.
    pub const fn name(self) -> &'static str {
        ["left", "right", "up", "down"][self as usize]
    }

    /// `l`, `r`, `u` or `d`.
    pub const fn letter(self) -> char {
        self.name().as_bytes()[0] as char
    }

    /// The direction with this [`letter`](Self::letter), in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.letter() == letter.to_ascii_lowercase())
    }

    #[inline]
    pub(crate) const fn from_index(index: u8) -> Self {
        match index & 3 {
            0 => Self::Left,
            1 => Self::Right,
            2 => Self::Up,
            _ => Self::Down,
        }
    }

    #[inline]
    pub(crate) const fn is_vertical(self) -> bool {
        self as u8 & 2 != 0
    }

    /// Whether tiles move away from the top-left corner.
    #[inline]
    pub(crate) const fn is_reverse(self) -> bool {
        self as u8 & 1 != 0
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a direction's name or first letter, in either case.
impl FromStr for Direction {
    type Err = ParseDirectionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let spells = |direction: &Self| {
            let name = direction.name();
            text.eq_ignore_ascii_case(name) || text.eq_ignore_ascii_case(&name[..1])
        };
        Self::ALL.into_iter().find(spells).ok_or(ParseDirectionError)
    }
}

/// Text that names no direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseDirectionError;

impl fmt::Display for ParseDirectionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("expected left, right, up or down, or the first letter of one")
    }
}

impl std::error::Error for ParseDirectionError {}
