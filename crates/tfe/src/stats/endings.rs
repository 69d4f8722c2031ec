//! Running totals of where games began and ended. Like the whole tally, they are whole numbers.

use std::collections::BTreeMap;

use serde::Serialize;

use super::outcome::Outcome;
use crate::Board;
use crate::board::nibbles::{ONES, empties};
use crate::grid::{AnyBoard, Grid, Size};

/// The smallest large tile, and so also how much the sum of the tiles grows in one stretch.
pub(super) const LARGE_TILE: u32 = 512;
const LARGE_EXPONENT: u8 = LARGE_TILE.ilog2() as u8;

/// Where on the board a tile stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Place {
    /// In a corner.
    Corner,
    /// On an edge, between two corners.
    Edge,
    /// Away from the edges.
    Middle,
}

impl Place {
    const ALL: [Self; 3] = [Self::Corner, Self::Edge, Self::Middle];

    /// The position in `ALL` of the outermost tile with this exponent.
    #[inline]
    fn outermost(board: impl AnyBoard, exponent: u8) -> usize {
        match board.packed() {
            Some(packed) => Self::outermost_of_sixteen(packed, exponent),
            None => Self::outermost_on_grid(board.into(), exponent),
        }
    }

    fn outermost_on_grid(grid: Grid, exponent: u8) -> usize {
        let (rows, columns) = (grid.size().rows(), grid.size().columns());
        let last_row = (rows - 1) * columns;
        let corners = 1 | 1 << (columns - 1) | 1 << last_row | 1 << (last_row + columns - 1);
        let inner_row: u64 = (1 << (columns - 1)) - 2;
        let middle = (1..rows - 1).fold(0, |cells, row| cells | inner_row << (row * columns));
        let cells = grid.exponents().iter().rev();
        let marked = cells.fold(0, |marked, &cell| marked << 1 | u64::from(cell == exponent));
        usize::from(marked & corners == 0) + usize::from(marked & !middle == 0)
    }

    #[inline]
    fn outermost_of_sixteen(board: Board, exponent: u8) -> usize {
        const CORNERS: u64 = 0x1001_0000_0000_1001;
        const BORDER: u64 = 0x1111_1001_1001_1111;
        let spread = |nibble: u8| u64::from(nibble) * ONES;
        let marked =
            empties((board.low ^ spread(exponent % 16)) | (board.high ^ spread(exponent / 16)));
        usize::from(marked & CORNERS == 0) + usize::from(marked & BORDER == 0)
    }
}

/// How far a game has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Progress {
    /// The exponent of the largest tile.
    pub largest: u8,
    /// The sum of the tiles, in whole stretches.
    pub stretch: u32,
}

impl Progress {
    fn of(board: Grid) -> Self {
        Self { largest: board.largest_exponent(), stretch: board.tile_sum() / LARGE_TILE }
    }
}

/// What lost games of one kind have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Kind {
    /// The exponents of the large tiles, or of the largest if none is large, descending; then zeros.
    pub exponents: [u8; Size::MOST_CELLS],
    /// That of the largest tile.
    pub place: Place,
}

/// Some lost games, and the first of them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Group {
    pub games: u64,
    pub index: u64,
    pub board: Grid,
}

impl Default for Group {
    fn default() -> Self {
        Self { games: 0, index: u64::MAX, board: Grid::empty(Size::STANDARD) }
    }
}

impl Group {
    pub fn absorb(&mut self, other: &Self) {
        self.add(other.games, other.index, other.board);
    }

    #[inline]
    fn add(&mut self, games: u64, index: u64, board: impl AnyBoard) {
        self.games += games;
        if index <= self.index {
            (self.index, self.board) = (index, board.into());
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Endings {
    /// Games lost in the first stretch, by their largest tile's exponent and place. That is nearly
    /// all of random play, which ends a game too often to look in a map for each.
    early: [[Group; Place::ALL.len()]; LARGE_EXPONENT as usize],
    /// The other lost games, by their stretch and kind.
    late: BTreeMap<(u32, Kind), Group>,
    /// Games that began on a given board. The others began at the very beginning.
    pub given: BTreeMap<Progress, u64>,
    /// Games that ended by reaching their tile, or were cut off.
    pub stopped: BTreeMap<Progress, u64>,
    /// Games whose start already held their tile. They entered no stage, and count nowhere else.
    pub unplayed: u64,
}

impl Endings {
    /// `largest` is the exponent of the game's largest tile.
    #[inline(always)]
    pub fn add(&mut self, game: &Outcome<impl AnyBoard>, largest: u8) {
        let Outcome { index, board, start, reached_until, cut_off, moves, .. } = *game;
        if reached_until && moves == 0 {
            self.unplayed += 1;
            return;
        }
        if let Some(start) = start {
            count(&mut self.given, start.into());
        }
        if reached_until || cut_off {
            count(&mut self.stopped, board.into());
        } else if largest < LARGE_EXPONENT && board.sum() < LARGE_TILE {
            self.early[usize::from(largest)][Place::outermost(board, largest)].add(1, index, board);
        } else {
            self.add_late(Group { games: 1, index, board: board.into() });
        }
    }

    #[cold]
    fn add_late(&mut self, group: Group) {
        let key = (Progress::of(group.board).stretch, Kind::of(group.board));
        self.late.entry(key).or_default().absorb(&group);
    }

    pub fn absorb(&mut self, other: &Self) {
        let early = self.early.as_flattened_mut().iter_mut().zip(other.early.as_flattened());
        early.for_each(|(mine, theirs)| mine.absorb(theirs));
        for (&key, group) in &other.late {
            self.late.entry(key).or_default().absorb(group);
        }
        for (mine, theirs) in [(&mut self.given, &other.given), (&mut self.stopped, &other.stopped)]
        {
            theirs
                .iter()
                .for_each(|(&progress, games)| *mine.entry(progress).or_default() += games);
        }
        self.unplayed += other.unplayed;
    }

    /// All lost games, in groups that are alike in their progress and their kind.
    pub fn lost(&self) -> impl Iterator<Item = (Progress, Kind, &Group)> {
        let groups = self.early.as_flattened().iter().chain(self.late.values());
        groups
            .filter(|group| group.games > 0)
            .map(|group| (Progress::of(group.board), Kind::of(group.board), group))
    }
}

impl Kind {
    fn of(board: Grid) -> Self {
        let mut exponents = board.cells;
        exponents.sort_unstable_by(|one, other| other.cmp(one));
        let large = exponents.partition_point(|&exponent| exponent >= LARGE_EXPONENT);
        exponents[large.max(1)..].fill(0);
        Self { exponents, place: Place::ALL[Place::outermost(board, exponents[0])] }
    }
}

fn count(games: &mut BTreeMap<Progress, u64>, board: Grid) {
    *games.entry(Progress::of(board)).or_default() += 1;
}
