//! What input with one board or many comes to.

use super::error::NotationError;
use crate::Board;
use crate::grid::Grid;
use crate::grid::any_board::Sealed;

/// What [`read_boards`](super::read_boards) found.
#[derive(Debug)]
pub enum Boards {
    /// The whole input is one board.
    One(Board),
    /// Each row's line number, from 1, and its board or fault.
    Many(Vec<(usize, Result<Board, NotationError>)>),
}

/// What [`BoardReader::read`](super::BoardReader::read) found.
#[derive(Debug)]
#[non_exhaustive]
pub struct BoardList<B = Board> {
    /// Whether the input is a list, even of one row. If not, `rows` is one board without a fault.
    pub is_list: bool,
    /// The names of the list's other columns, no two alike. The fifth is `column_5` if it has none.
    pub columns: Vec<String>,
    /// The rows, in order.
    pub rows: Vec<BoardRow<B>>,
}

/// One row of a [`BoardList`].
#[derive(Debug)]
#[non_exhaustive]
pub struct BoardRow<B = Board> {
    /// The line on which it starts, from 1.
    pub line: usize,
    /// Its board, or why it has none.
    pub board: Result<B, NotationError>,
    /// Its text in each of the list's other columns.
    pub others: Vec<String>,
}

impl BoardRow<Grid> {
    pub(super) fn new(line: usize, board: Result<Grid, NotationError>) -> Self {
        Self { line, board, others: Vec::new() }
    }
}

impl BoardList<Grid> {
    pub(super) fn new(columns: Vec<String>, mut rows: Vec<BoardRow<Grid>>) -> Self {
        rows.iter_mut().for_each(|row| row.others.resize(columns.len(), String::new()));
        Self { is_list: true, columns, rows }
    }

    pub(super) fn of_one(line: usize, board: Grid) -> Self {
        Self { is_list: false, columns: Vec::new(), rows: vec![BoardRow::new(line, Ok(board))] }
    }

    pub(super) fn boards(&self) -> impl Iterator<Item = Grid> {
        self.rows.iter().filter_map(|row| row.board.as_ref().ok().copied())
    }

    /// For a list that was read under standard rules.
    pub(super) fn into_standard(self) -> BoardList {
        let Self { is_list, columns, rows } = self;
        let row = |BoardRow::<Grid> { line, board, others }| BoardRow {
            line,
            board: board.map(Board::of),
            others,
        };
        BoardList { is_list, columns, rows: rows.into_iter().map(row).collect() }
    }

    /// The only board, or else the first fault.
    pub(super) fn into_one(self) -> Result<Grid, NotationError> {
        let lines: Vec<usize> = self.rows.iter().map(|row| row.line).collect();
        let boards = self.rows.into_iter().map(|row| row.board).collect::<Result<Vec<_>, _>>()?;
        match boards[..] {
            [] => Err(NotationError::Empty),
            [board] => Ok(board),
            _ => Err(NotationError::Ambiguous(format!(
                "there is a board on line {} and another on line {}; keep only one",
                lines[0], lines[1]
            ))),
        }
    }

    /// Refuses the whole of a list that is exponents, as its other rows only seem to be tile values.
    pub(super) fn unless_exponents(self) -> Result<Self, NotationError> {
        let telltale = |row: &BoardRow<Grid>| match row.board {
            Err(NotationError::Exponents(number)) => Some(number),
            _ => None,
        };
        let telltales: Vec<u32> = self.rows.iter().filter_map(telltale).collect();
        // No exponent is as large as 32, so such a row speaks for tile values.
        let against = self.boards().filter(|board| board.largest_tile() >= 32).count();
        match telltales.len() > against {
            true => Err(NotationError::Exponents(telltales[0])),
            false => Ok(self),
        }
    }
}

impl From<BoardList> for Boards {
    fn from(list: BoardList) -> Self {
        let only = list
            .rows
            .iter()
            .find_map(|row| row.board.as_ref().ok().copied())
            .filter(|_| !list.is_list);
        let rows = list.rows.into_iter().map(|row| (row.line, row.board));
        only.map_or_else(|| Self::Many(rows.collect()), Self::One)
    }
}
