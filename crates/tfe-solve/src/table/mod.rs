//! A finished table on disk.

mod facing;
mod lookup;
mod memo;
mod mending;
mod sample;
mod walls;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use tfe::grid::{Grid, Size};
use tfe::{Bitboard, Board, Direction, Symmetry};

use crate::error::SolveError;
use crate::file::Store;
use crate::problem::Problem;
use facing::facing_one_way;
use lookup::{Lookup, Missing, WorkedOut};
use memo::Memo;

/// A file up to this size is checked whole on opening, which takes a few hundredths of a second.
const CHECKED_ON_OPENING: u64 = 64 << 20;

/// Up to this, all that could ever be worked out fits in memory, so every board gets an answer.
const MOST_CELLS_REMEMBERED: usize = 6;

/// Fewer take less time than making one does.
const LOOK_UPS_BEFORE_A_MEMO: u32 = 10_000;

/// A table from [`Solver`](crate::Solver). It is read on demand, each part is checked as it is
/// read, and threads can share it.
pub struct SolvedTable {
    path: PathBuf,
    file: Store,
    /// Answers in place of a file whose values a cut-off has spoiled.
    mended: Option<Arc<Store>>,
    /// On the smallest boards, what look-ups have worked out.
    remembered: Option<Mutex<WorkedOut>>,
    memo: OnceLock<Memo>,
    /// Counted only until the memo is made.
    look_ups: AtomicU32,
}

impl SolvedTable {
    /// Opens the table at `path`.
    ///
    /// An older table of a whole board may have a cut-off, which spoils its values. It is then solved
    /// again, once in a process, on all cores and in up to a minute. Its file is not changed.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, SolveError> {
        let path = path.as_ref();
        let file = Store::open(path)?;
        if file.bytes <= CHECKED_ON_OPENING {
            file.check().map_err(SolveError::at(path))?;
        }
        let mended = mending::if_cut_short(&file.slots.problem, path)?;
        let cells = file.slots.problem.rules().size.cells();
        let remembered = (cells <= MOST_CELLS_REMEMBERED).then(Mutex::default);
        Ok(Self {
            path: path.to_owned(),
            file,
            mended,
            remembered,
            memo: OnceLock::new(),
            look_ups: 0.into(),
        })
    }

    fn store(&self) -> &Store {
        self.mended.as_deref().unwrap_or(&self.file)
    }

    fn lookup(&self) -> Lookup<'_> {
        let is_due = || {
            self.problem().is_whole_board()
                && self.look_ups.fetch_add(1, Ordering::Relaxed) >= LOOK_UPS_BEFORE_A_MEMO
        };
        let memo = self.memo.get().or_else(|| is_due().then(|| self.memo.get_or_init(Memo::new)));
        Lookup::new(self.store(), self.remembered.as_ref(), memo)
    }

    /// Reads the whole file, and fails if any of it is damaged.
    pub fn check(&self) -> Result<(), SolveError> {
        self.file.check().map_err(SolveError::at(&self.path))
    }

    /// What it answers.
    pub fn problem(&self) -> &Problem {
        &self.store().slots.problem
    }

    /// How many afterstates were solved for it.
    pub fn positions(&self) -> u64 {
        self.file.positions
    }

    /// The size of its file.
    pub fn bytes(&self) -> u64 {
        self.file.bytes
    }

    /// Eight hex digits that depend on all that it holds.
    pub fn checksum(&self) -> String {
        format!("{:08x}", self.file.checksum)
    }

    /// The value of a new game, or of the formation's first start.
    pub fn start(&self) -> Result<f64, SolveError> {
        let mut lookup = self.lookup();
        let weighted = |(start, weight): (_, f64)| {
            Ok(weight * lookup.afterstate(start).map_err(|why| self.no_value("its start", why))?)
        };
        self.problem().starts().into_iter().map(weighted).sum()
    }

    /// Each move's value on a real board, in the order of [`Direction::ALL`]: the chance of the
    /// target, or the points to come. It is `None` for a move that is illegal or that breaks the
    /// formation.
    ///
    /// The walls are the board's largest tiles, and the formation may stand in any corner. A board
    /// without it, or with any move that the table does not hold, gives [`SolveError::OtherBoard`].
    pub fn values(&self, board: Board) -> Result<[Option<f64>; 4], SolveError> {
        let name = || format!("board {}", board.to_hex());
        let not_its_own = |cause: String| self.not_its_own(&name(), &cause);
        if self.problem().formation().size() != (4, 4) {
            return Err(not_its_own("it is for a board of another size".into()));
        }
        let mut lookup = self.lookup();
        let mut best = [None::<f64>; 4];
        for view in walls::views(&self.store().slots, board).map_err(not_its_own)? {
            let values = lookup.moves(view.board).map_err(|why| self.no_value(&name(), why))?;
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
        self.values_facing(grid, self.facing(grid)?)
    }

    /// [`values_on_grid`](Self::values_on_grid) for each of some small boards, whose waits for
    /// memory then overlap. Only tfe's own crates use this, so it may change.
    #[doc(hidden)]
    pub fn values_on_grids(
        &self,
        grids: impl Iterator<Item = Grid>,
    ) -> impl Iterator<Item = Result<[Option<f64>; 4], SolveError>> {
        let turned = Vec::from_iter(grids.map(|grid| (grid, self.facing(grid))));
        let boards = turned.iter().filter_map(|(_, facing)| Some(facing.as_ref().ok()?.0));
        self.lookup().send_for(boards);
        turned.into_iter().map(|(grid, facing)| self.values_facing(grid, facing?))
    }

    /// A whole small board as it is looked up, and the symmetry that turns it so.
    fn facing(&self, grid: Grid) -> Result<(Bitboard, Symmetry), SolveError> {
        let formation = self.problem().formation();
        let not_its_own = |cause: String| self.not_its_own(&name_of(grid), &cause);
        if formation.walls() > 0 || formation.size() != (grid.size().rows(), grid.size().columns())
        {
            return Err(not_its_own("it is for a board of another size".into()));
        }
        let tiles = formation.cells().iter().zip(grid.exponents().iter().copied());
        let board = walls::free_tiles(&self.store().slots, tiles).map_err(not_its_own)?;
        Ok(facing_one_way(board, formation.size()))
    }

    fn values_facing(
        &self,
        grid: Grid,
        (turned, symmetry): (Bitboard, Symmetry),
    ) -> Result<[Option<f64>; 4], SolveError> {
        let values =
            self.lookup().moves(turned).map_err(|why| self.no_value(&name_of(grid), why))?;
        Ok(Direction::ALL.map(|direction| values[symmetry.direction(direction) as usize]))
    }

    fn no_value(&self, board: &str, why: Missing) -> SolveError {
        match why {
            Missing::NotHeld => self.not_its_own(
                board,
                "it is too far from the boards that play from the start reaches",
            ),
            Missing::Unreadable(error) => SolveError::at(&self.path)(error),
        }
    }

    fn not_its_own(&self, board: &str, cause: &str) -> SolveError {
        SolveError::OtherBoard(format!(
            "the table of {} does not cover {board}: {cause}",
            self.problem()
        ))
    }
}

fn name_of(grid: Grid) -> String {
    format!("board {}", grid.to_hex())
}

impl fmt::Debug for SolvedTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("SolvedTable").field(&self.path).finish()
    }
}
