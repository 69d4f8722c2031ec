//! The eight ways to turn or mirror a board.

use crate::board::direction::Direction;
use crate::board::nibbles;

/// A rotation or reflection of the square. The rules treat all eight alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symmetry {
    /// No change.
    Identity,
    /// Left and right change places.
    MirrorLeftRight,
    /// Top and bottom change places.
    MirrorTopBottom,
    /// Half a turn.
    HalfTurn,
    /// Rows become columns; the top-left corner stays.
    Transpose,
    /// A quarter turn clockwise.
    Clockwise,
    /// A quarter turn anticlockwise.
    Anticlockwise,
    /// Rows become columns; the top-right corner stays.
    AntiTranspose,
}

impl Symmetry {
    /// Every symmetry, the identity first.
    pub const ALL: [Symmetry; 8] = [
        Self::Identity,
        Self::MirrorLeftRight,
        Self::MirrorTopBottom,
        Self::HalfTurn,
        Self::Transpose,
        Self::Clockwise,
        Self::Anticlockwise,
        Self::AntiTranspose,
    ];

    /// The symmetry that undoes this one.
    pub const fn inverse(self) -> Self {
        match self {
            Self::Clockwise => Self::Anticlockwise,
            Self::Anticlockwise => Self::Clockwise,
            own_inverse => own_inverse,
        }
    }

    /// The move on the transformed board that matches `direction` on the original.
    pub const fn direction(self, direction: Direction) -> Direction {
        let (transpose, left_right, top_bottom) = self.steps();
        let vertical = direction.is_vertical() ^ transpose;
        let reverse = direction.is_reverse() ^ if vertical { top_bottom } else { left_right };
        Direction::from_index((vertical as u8) << 1 | reverse as u8)
    }

    /// Whether to transpose, then mirror left to right, then mirror top to bottom.
    #[inline]
    const fn steps(self) -> (bool, bool, bool) {
        (self as u8 & 4 != 0, self as u8 & 1 != 0, self as u8 & 2 != 0)
    }

    #[inline]
    pub(crate) const fn apply(self, cells: u64) -> u64 {
        let (transpose, left_right, top_bottom) = self.steps();
        let cells = if transpose { nibbles::transpose(cells) } else { cells };
        let cells = if left_right { nibbles::mirror_left_right(cells) } else { cells };
        if top_bottom { nibbles::mirror_top_bottom(cells) } else { cells }
    }
}
