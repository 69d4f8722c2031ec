//! Where each tile goes in a move.

use tfe::Direction;
use tfe::grid::{Grid, Size};

/// The cells `[from, to]` of every tile. They are read off the move's result, so that the rule is
/// not stated a second time: a tile that has grown came from two.
pub fn slides(board: Grid, direction: Direction) -> Vec<[usize; 2]> {
    let slid = board.slide(direction).board;
    let (before, after) = (board.exponents(), slid.exponents());
    let mut slides = Vec::new();
    for line in lines(board.size(), direction) {
        let mut sources = line.iter().copied().filter(|&cell| before[cell] != 0);
        for &to in &line {
            let Some(from) = sources.next() else { break };
            slides.push([from, to]);
            if after[to] != before[from] {
                slides.extend(sources.next().map(|partner| [partner, to]));
            }
        }
    }
    slides
}

/// The cells of each line, from the edge that the tiles move toward.
fn lines(size: Size, direction: Direction) -> Vec<Vec<usize>> {
    let (rows, columns) = (size.rows(), size.columns());
    let row = |row| Vec::from_iter(row * columns..(row + 1) * columns);
    let column = |column| Vec::from_iter((column..size.cells()).step_by(columns));
    let mut lines = match direction {
        Direction::Left | Direction::Right => Vec::from_iter((0..rows).map(row)),
        Direction::Up | Direction::Down => Vec::from_iter((0..columns).map(column)),
    };
    if matches!(direction, Direction::Right | Direction::Down) {
        lines.iter_mut().for_each(|line| line.reverse());
    }
    lines
}
