//! A size and a spawn rule together.

use std::fmt;

use super::{Grid, GridError, Size, Spawns};
use crate::board::rule::MAX_EXPONENT;
use crate::{Board, FourChance};

/// What can be changed about the game. The default is the original.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Rules {
    /// The board's size.
    pub size: Size,
    /// The new tiles.
    pub spawns: Spawns,
}

impl Rules {
    /// Rules from their parts.
    pub const fn new(size: Size, spawns: Spawns) -> Self {
        Self { size, spawns }
    }

    /// The chance of a 4, if these are *standard* rules: 4x4, with no new tile above 4.
    /// Only those can be played on a [`Board`].
    pub fn as_standard(&self) -> Option<FourChance> {
        self.spawns.four_chance().filter(|_| self.size == Size::STANDARD)
    }

    /// The exponent of the largest tile that a board may hold: 17 under standard rules, or else 26.
    pub fn largest_exponent(&self) -> u8 {
        if self.as_standard().is_some() { MAX_EXPONENT } else { Grid::MAX_EXPONENT }
    }

    /// Checks that a game under these rules can be on `board`.
    pub fn check(&self, board: Grid) -> Result<(), GridError> {
        if board.size() != self.size {
            let (hex, found, size) = (board.to_hex(), board.size(), self.size);
            return Err(GridError(format!("board {hex} is {found}, but the game is on {size}")));
        }
        self.as_standard().map_or(Ok(()), |_| Board::try_from(board).map(drop))
    }
}

impl From<FourChance> for Rules {
    fn from(chance: FourChance) -> Self {
        Self::new(Size::STANDARD, chance.into())
    }
}

impl From<Size> for Rules {
    fn from(size: Size) -> Self {
        Self::new(size, Spawns::default())
    }
}

/// Such as "3x3", or "4x4 with new tiles 2:0.5,8:0.5".
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.size)?;
        if self.spawns != Spawns::default() {
            write!(f, " with new tiles {}", self.spawns)?;
        }
        Ok(())
    }
}
