//! A finished table on disk.

mod lookup;
mod walls;

use std::fmt;
use std::fs::File;
use std::path::{Path, PathBuf};

use tfe::grid::{Grid, Size};
use tfe::{Board, Direction};

use crate::error::SolveError;
use crate::file::Store;
use crate::file::format::Index;
use crate::problem::Problem;
use crate::slots::Slots;
use lookup::Lookup;

/// A file up to this size is checked whole on opening, which takes a few hundredths of a second.
const CHECKED_ON_OPENING: u64 = 64 << 20;

/// A table from [`Solver`](crate::Solver). It is read on demand, each part is checked as it is
/// read, and threads can share it.
pub struct SolvedTable {
    path: PathBuf,
    slots: Slots,
    store: Store,
    positions: u64,
    bytes: u64,
    checksum: u32,
}

impl SolvedTable {
    /// Opens the table at `path`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, SolveError> {
        let path = path.as_ref();
        let file = File::open(path).map_err(SolveError::at(path))?;
        let bytes = file.metadata().map_err(SolveError::at(path))?.len();
        let (index, checksum) = Index::read(&file).map_err(SolveError::at(path))?;
        let slots = Slots::new(index.problem.clone())?;
        let store = Store::new(file, &index, &slots);
        let table = Self {
            path: path.to_owned(),
            slots,
            store,
            positions: index.positions,
            bytes,
            checksum,
        };
        if bytes <= CHECKED_ON_OPENING {
            table.check()?;
        }
        Ok(table)
    }

    /// Reads the whole file, and fails if any of it is damaged.
    pub fn check(&self) -> Result<(), SolveError> {
        self.store.check().map_err(SolveError::at(&self.path))
    }

    /// What it answers.
    pub fn problem(&self) -> &Problem {
        &self.slots.problem
    }

    /// How many afterstates were solved for it.
    pub fn positions(&self) -> u64 {
        self.positions
    }

    /// The size of its file.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Eight hex digits that depend on all that it holds.
    pub fn checksum(&self) -> String {
        format!("{:08x}", self.checksum)
    }

    /// The value of a new game, or of the formation's first start.
    pub fn start(&self) -> Result<f64, SolveError> {
        let mut lookup = Lookup::new(&self.slots, &self.store);
        let weighted = |(start, weight): (_, f64)| {
            let value = lookup.afterstate(start).map_err(SolveError::at(&self.path))?;
            Ok(weight * value.unwrap_or(f64::NAN))
        };
        self.problem().starts().into_iter().map(weighted).sum()
    }

    /// Each move's value on a real board, in the order of [`Direction::ALL`]: the chance of the
    /// target, or the points to come. It is `None` for a move that is illegal, that breaks the
    /// formation, or that the table does not hold.
    ///
    /// The walls are the board's largest tiles, and the formation may stand in any corner. A board
    /// without it gives [`SolveError::OtherBoard`].
    pub fn values(&self, board: Board) -> Result<[Option<f64>; 4], SolveError> {
        let not_its_own =
            |cause: String| self.not_its_own(&format!("board {}", board.to_hex()), &cause);
        if self.problem().formation().size() != (4, 4) {
            return Err(not_its_own("it is for a board of another size".into()));
        }
        let mut lookup = Lookup::new(&self.slots, &self.store);
        let mut best = [None::<f64>; 4];
        for view in walls::views(&self.slots, board).map_err(not_its_own)? {
            let values = lookup.moves(view.board).map_err(SolveError::at(&self.path))?;
            for (best, direction) in best.iter_mut().zip(Direction::ALL) {
                let value = values[view.symmetry.direction(direction) as usize];
                *best = if value > *best { value } else { *best };
            }
        }
        Ok(best)
    }

    /// [`values`](Self::values) for a board of any size.
    pub fn values_on_grid(&self, grid: Grid) -> Result<[Option<f64>; 4], SolveError> {
        // The size comes first, as a failed conversion would write a message at every move.
        if grid.size() == Size::STANDARD
            && let Ok(board) = Board::try_from(grid)
        {
            return self.values(board);
        }
        let formation = self.problem().formation();
        let not_its_own =
            |cause: String| self.not_its_own(&format!("board {}", grid.to_hex()), &cause);
        if formation.walls() > 0 || formation.size() != (grid.size().rows(), grid.size().columns())
        {
            return Err(not_its_own("it is for a board of another size".into()));
        }
        let tiles = formation.cells().iter().zip(grid.exponents().iter().copied());
        let board = walls::free_tiles(&self.slots, tiles).map_err(not_its_own)?;
        Lookup::new(&self.slots, &self.store).moves(board).map_err(SolveError::at(&self.path))
    }

    fn not_its_own(&self, board: &str, cause: &str) -> SolveError {
        SolveError::OtherBoard(format!(
            "the table of {} does not cover {board}: {cause}",
            self.problem()
        ))
    }
}

impl fmt::Debug for SolvedTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("SolvedTable").field(&self.path).finish()
    }
}
