//! The test at the heart of the search: whether some cells of a run stand apart from the others.

use super::cells::{DASHES, Sought};
use super::tokens::{Gap, Token};

/// Consecutive cells that could be a row or a board, with what stands on either side of them.
#[derive(Clone, Copy)]
pub(super) struct Window<'t, 'a> {
    pub cells: &'t [Token<'a>],
    /// Its place in the run.
    pub start: usize,
    pub left: Side,
    pub right: Side,
}

/// What goes on from one end of a window, behind the same separators as it has inside.
#[derive(Clone, Copy, Default)]
pub(super) struct Side {
    /// The first number, after any blank cells.
    pub number: Option<u32>,
    /// Whether only one space parts it from the window, so that it may be half of a tile.
    pub is_close: bool,
}

impl<'a> Window<'_, 'a> {
    pub fn texts(self) -> impl Iterator<Item = &'a str> {
        self.cells.iter().map(|cell| cell.text)
    }

    /// Whether neither neighbour could be one more cell.
    pub fn stands_apart(&self, sought: Sought) -> bool {
        !sought.accepts(self.left.number) && !sought.accepts(self.right.number)
    }
}

/// Each `length` consecutive cells of `run` that are all tiles, and evenly written.
pub(super) fn windows<'t, 'a>(
    run: &'t [Token<'a>],
    length: usize,
    sought: Sought,
) -> impl Iterator<Item = Window<'t, 'a>> {
    run.windows(length).enumerate().filter_map(move |(start, cells)| {
        if !cells.iter().all(|cell| sought.accepts(cell.number)) || !is_even(cells, sought) {
            return None;
        }
        // A token holds the gap before it, so on the left each neighbour's is in the next one.
        let left = (0..start).rev().map(|place| (&run[place], &run[place + 1]));
        let right = run[start + length..].iter().map(|cell| (cell, cell));
        Some(Window { cells, start, left: side(cells, left), right: side(cells, right) })
    })
}

/// Brackets come between all cells or just between rows, and so does a mark that makes rows.
pub(super) fn is_even(cells: &[Token], sought: Sought) -> bool {
    let is_board = cells.len() == sought.cells();
    cells[1..].iter().all(|&Token { gap, .. }| {
        let places = || (1..cells.len()).filter(|&place| cells[place].gap == gap);
        let count = places().count();
        let is_one_a_row = is_board && count == sought.rows - 1;
        let ends_rows = is_one_a_row && places().all(|place| place % sought.columns == 0);
        let parts_pairs = sought.columns == 2 && places().eq((1..cells.len()).step_by(2));
        match gap {
            Gap::Mark(_) if parts_pairs => true,
            Gap::Brackets(_) => ends_rows || count == cells.len() - 1,
            // With a mark after the last row too, a missing cell would pass for a blank one.
            Gap::Mark(_) => ends_rows || !(is_one_a_row || is_board && count == sought.rows),
            Gap::Space | Gap::Stop => true,
        }
    })
}

/// `outward` gives each neighbour, and the token that holds the gap on its inner side.
fn side<'t, 'a: 't>(
    cells: &[Token],
    outward: impl Iterator<Item = (&'t Token<'a>, &'t Token<'a>)>,
) -> Side {
    let goes_on = |gap: Gap| match gap {
        // A space parts `2,4,8` from a number, but in `2, 4, 8` it may be a forgotten comma.
        Gap::Space => cells[1..].iter().any(|cell| cell.spaces > 0),
        _ => cells[1..].iter().any(|cell| cell.gap == gap),
    };
    let is_dash = |cell: &Token| DASHES.contains(&cell.text);

    // Far more than a spreadsheet's margin, and a bound on the work for each window.
    const MOST_BLANKS: usize = 64;
    for (neighbour, joint) in outward.take(MOST_BLANKS) {
        // A dash is punctuation, as in `INFO - `, unless the board's own empty cells are dashes.
        if !goes_on(joint.gap) || is_dash(neighbour) && !cells.iter().any(is_dash) {
            break;
        }
        if !neighbour.is_blank() {
            let is_close = joint.gap == Gap::Space && joint.spaces <= 1;
            return Side { number: neighbour.number, is_close };
        }
    }
    Side::default()
}
