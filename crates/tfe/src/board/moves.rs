//! Sets of directions, and what a move leaves behind.

use std::fmt;
use std::ops::Not;

use crate::board::direction::Direction;
use crate::random::stream::GameRng;

/// A board after the tiles have slid and before the new one appears.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Afterstate<B> {
    /// The slid tiles.
    pub board: B,
    /// The sum of the tiles that merges made.
    pub points: u32,
}

/// A set of directions, such as a board's legal moves.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Moves(u8);

/// The members of each set, in order, padded with `Left`.
pub(crate) const MEMBERS: [[Direction; 4]; 16] = {
    let mut members = [[Direction::Left; 4]; 16];
    let mut set = 0;
    while set < 16 {
        let (mut rest, mut rank) = (set as u8, 0);
        while rest != 0 {
            members[set][rank] = Direction::from_index(rest.trailing_zeros() as u8);
            rest &= rest - 1;
            rank += 1;
        }
        set += 1;
    }
    members
};

/// The size of each set. A plain release build has no population count instruction.
pub(crate) const SIZES: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

/// The size of every set divides this, so all draws in one such part of their range pick alike.
const PARTS: usize = 12;

/// For each part, the member that it picks from each set, in two bits. A game can look this up
/// before it knows its legal moves.
const PICKS: [u32; PARTS] = {
    let mut picks = [0; PARTS];
    let mut entry = 0;
    while entry < 16 * PARTS {
        let (part, set) = (entry / 16, entry % 16);
        let rank = part * SIZES[set] as usize / PARTS;
        picks[part] |= (MEMBERS[set][rank] as u32) << (2 * set);
        entry += 1;
    }
    picks
};

impl Moves {
    /// No direction.
    pub const NONE: Self = Self(0);
    /// All four directions.
    pub const ALL: Self = Self(15);

    #[inline]
    pub(crate) const fn from_bits(bits: u8) -> Self {
        Self(bits & 15)
    }

    /// The set as a number below 16: left is 1, right 2, up 4 and down 8.
    #[inline]
    pub const fn bits(self) -> u8 {
        self.0 & 15
    }

    /// Whether `direction` is in the set.
    #[inline]
    pub const fn contains(self, direction: Direction) -> bool {
        self.0 >> direction as u8 & 1 != 0
    }

    /// The set with `direction` added.
    #[inline]
    pub const fn with(self, direction: Direction) -> Self {
        Self(self.0 | 1 << direction as u8)
    }

    /// How many directions the set holds.
    #[inline]
    pub const fn len(self) -> usize {
        SIZES[self.bits() as usize] as usize
    }

    /// Whether the set holds nothing. For legal moves, that is the end of the game.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The members, in the order of [`Direction::ALL`].
    #[inline]
    pub fn iter(self) -> <Self as IntoIterator>::IntoIter {
        self.into_iter()
    }

    /// One member, each as likely as the others, or `None` from an empty set. Takes one draw.
    #[inline]
    pub fn choose(self, rng: &mut GameRng) -> Option<Direction> {
        self.pick((rng.next_u32() >> 16) as u16)
    }

    #[inline]
    fn pick(self, draw: u16) -> Option<Direction> {
        let picks = PICKS[(usize::from(draw) * PARTS) >> 16];
        (!self.is_empty()).then(|| Direction::from_index((picks >> (2 * self.bits())) as u8))
    }
}

impl Not for Moves {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self::from_bits(!self.0)
    }
}

impl IntoIterator for Moves {
    type Item = Direction;
    type IntoIter = std::iter::Copied<std::slice::Iter<'static, Direction>>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        MEMBERS[usize::from(self.bits())][..self.len()].iter().copied()
    }
}

impl FromIterator<Direction> for Moves {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Direction>>(directions: I) -> Self {
        directions.into_iter().fold(Self::NONE, Self::with)
    }
}

impl fmt::Debug for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_draw_picks_the_member_of_its_rank() {
        for set in (0..16).map(Moves::from_bits) {
            for draw in 0..=u16::MAX {
                let rank = usize::from(draw) * set.len() / 65536;
                assert_eq!(set.pick(draw), set.iter().nth(rank));
            }
        }
    }
}
