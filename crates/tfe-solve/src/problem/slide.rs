//! Moves among walls, on boards of any size up to 4x4.

use std::sync::OnceLock;

use tfe::{Afterstate, Bitboard, Board, Direction, Symmetry};

use super::cells::WALL;

/// The engine's rule never merges two tiles of 131072, which makes them behave as walls.
const UNMERGEABLE: u8 = 17;

/// A line of cells after sliding toward its start and toward its end, and the points of either.
#[derive(Clone, Copy)]
struct Line {
    slid: [u16; 2],
    points: u32,
}

/// Slides the boards of one size.
#[derive(Clone, Copy)]
pub(crate) struct Slider {
    rows: &'static [Line; 1 << 16],
    columns: &'static [Line; 1 << 16],
}

impl Slider {
    pub fn new((rows, columns): (usize, usize)) -> Self {
        Self { rows: lines_of_length(columns), columns: lines_of_length(rows) }
    }

    /// In the order of [`Direction::ALL`]. An illegal move gives the same board.
    #[inline(always)]
    pub fn slides(self, board: Bitboard) -> [Afterstate<Bitboard>; 4] {
        let transposed = |after: Afterstate<Bitboard>| Afterstate {
            board: after.board.transform(Symmetry::Transpose),
            ..after
        };
        let [left, right] = slide_rows(self.rows, board);
        let [up, down] = slide_rows(self.columns, board.transform(Symmetry::Transpose));
        [left, right, transposed(up), transposed(down)]
    }
}

#[inline(always)]
fn slide_rows(lines: &[Line; 1 << 16], board: Bitboard) -> [Afterstate<Bitboard>; 2] {
    let (mut left, mut right, mut points) = (0, 0, 0);
    for shift in [0, 16, 32, 48] {
        let line = lines[usize::from((board.0 >> shift) as u16)];
        left |= u64::from(line.slid[0]) << shift;
        right |= u64::from(line.slid[1]) << shift;
        points += line.points;
    }
    [Afterstate { board: Bitboard(left), points }, Afterstate { board: Bitboard(right), points }]
}

fn lines_of_length(length: usize) -> &'static [Line; 1 << 16] {
    static BY_LENGTH: [OnceLock<Vec<Line>>; 5] = [const { OnceLock::new() }; 5];
    let all_lines = || (0..=u16::MAX).map(|cells| line(cells, length)).collect();
    BY_LENGTH[length].get_or_init(all_lines)[..].try_into().expect("there is one for each u16")
}

fn line(cells: u16, length: usize) -> Line {
    let exponents = Bitboard(u64::from(cells) << 48).exponents();
    let exponents = exponents.map(|exponent| if exponent == WALL { UNMERGEABLE } else { exponent });
    let board = Board::from_exponents(exponents).expect("no exponent is above 17");
    let top_row = |after: Afterstate<Board>| {
        let row = &after.board.exponents()[..4];
        row.iter().fold(0, |cells, &exponent| cells << 4 | u16::from(exponent.min(WALL)))
    };
    let (left, right) = (board.slide(Direction::Left), board.slide(Direction::Right));
    // A shorter line ends before the row does, so what slid right has to come back that far.
    Line { slid: [top_row(left), top_row(right) << (4 * (4 - length))], points: left.points }
}
