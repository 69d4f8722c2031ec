//! Programs for endgame tables write a wall, which never merges, with the digit of 32768.

use crate::grid::{Grid, Size};

const WRITTEN: u8 = 15;

/// The exponent of a wall on a 4x4 [`Grid`]. Such tiles slide, and never merge.
pub const WALL: u8 = Grid::MAX_EXPONENT;

/// Two 32768s are how a 65536 is made. A third is far more often a wall than a tile.
const FEWEST_SUSPECTS: usize = 3;

/// A 4x4 board with a [`WALL`] for each `f`.
pub fn read_walls(board: Grid) -> Grid {
    replaced(board, WRITTEN, WALL)
}

/// A 4x4 board with an `f` for each [`WALL`].
pub fn write_walls(board: Grid) -> Grid {
    replaced(board, WALL, WRITTEN)
}

fn replaced(mut board: Grid, old: u8, new: u8) -> Grid {
    if board.size() == Size::STANDARD {
        board.cells = board.cells.map(|exponent| if exponent == old { new } else { exponent });
    }
    board
}

/// A warning if `board` has so many 32768s that they are probably meant as walls.
pub fn walls_warning(board: Grid) -> Option<String> {
    let count = board.exponents().iter().filter(|&&exponent| exponent == WRITTEN).count();
    (board.size() == Size::STANDARD && count >= FEWEST_SUSPECTS).then(|| {
        let padding = unpadded(board).map_or(String::new(), |inner| {
            format!("; if they pad the board {}, give its size, {}", inner.to_hex(), inner.size())
        });
        format!(
            "{} has {count} tiles of 32768, which merge here like any others, though programs for \
             endgame tables write walls as f, which the option walls reads{padding}",
            board.to_hex()
        )
    })
}

/// The smaller board that is left of a 4x4 one without the rows and columns of walls at its edges.
pub(crate) fn unpadded(board: Grid) -> Option<Grid> {
    let side = Size::STANDARD.columns();
    let open = || (0..board.size().cells()).filter(|&cell| board.cells[cell] != WRITTEN);
    let rows = open().min()? / side..open().max()? / side + 1;
    let columns = open().map(|cell| cell % side);
    let columns = columns.clone().min()?..columns.max()? + 1;
    let size = Size::new(rows.len(), columns.len()).ok().filter(|&size| size != Size::STANDARD)?;
    let inner = Grid::from_exponents(size, &Vec::from_iter(open().map(|cell| board.cells[cell])));
    inner.ok()
}
