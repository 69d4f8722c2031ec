//! The definition of a table's values, as a recursion that shares no code with the solver.

use rustc_hash::FxHashMap;
use tfe_solve::Problem;

pub const WALL: u8 = 15;

/// Exponents in reading order. A small board leaves the last ones empty.
pub type Cells = [u8; 16];

pub fn padded(exponents: &[u8]) -> Cells {
    std::array::from_fn(|cell| exponents.get(cell).copied().unwrap_or(0))
}

pub struct Plain {
    cell_count: usize,
    /// For left, right, up and down: the cells of each line, from the edge that tiles slide to.
    lines: [Vec<Vec<usize>>; 4],
    target: Option<u8>,
    target_cells: Vec<usize>,
    /// A move must leave a wall on every cell of one of these.
    shapes: Vec<Vec<usize>>,
    cut_off: Option<u32>,
    four_chance: f64,
    known: FxHashMap<u128, f64>,
}

impl Plain {
    pub fn whole_game(problem: &Problem) -> Self {
        let (rows, columns) = problem.formation().size();
        let row = |row| Vec::from_iter((0..columns).map(|column| row * columns + column));
        let column = |column| Vec::from_iter((0..rows).map(|row| row * columns + column));
        let (left, up) =
            (Vec::from_iter((0..rows).map(row)), Vec::from_iter((0..columns).map(column)));
        let reversed = |lines: &[Vec<usize>]| {
            lines.iter().map(|line| line.iter().rev().copied().collect()).collect()
        };
        let (right, down) = (reversed(&left), reversed(&up));
        Self {
            cell_count: rows * columns,
            lines: [left, right, up, down],
            target: problem.target_tile().map(|tile| tile.ilog2() as u8),
            target_cells: (0..rows * columns).collect(),
            shapes: vec![Vec::new()],
            cut_off: None,
            four_chance: problem.four_chance(),
            known: FxHashMap::default(),
        }
    }

    pub fn among_walls(problem: &Problem, target_cells: &[usize], shapes: &[&[usize]]) -> Self {
        Self {
            target_cells: target_cells.to_vec(),
            shapes: shapes.iter().map(|shape| shape.to_vec()).collect(),
            cut_off: Some(problem.cut_off()),
            ..Self::whole_game(problem)
        }
    }

    /// The cells after the move, and its points.
    pub fn slide(&self, cells: &Cells, direction: usize) -> (Cells, u32) {
        let (mut slid, mut points) = ([0; 16], 0);
        for line in &self.lines[direction] {
            let (mut filled, mut may_merge) = (0, None);
            for &cell in line {
                let tile = cells[cell];
                if may_merge == Some(tile) {
                    slid[line[filled - 1]] += 1;
                    points += 2 << tile;
                    may_merge = None;
                } else if tile != 0 {
                    slid[line[filled]] = tile;
                    filled += 1;
                    may_merge = (tile != WALL).then_some(tile);
                }
            }
        }
        (slid, points)
    }

    pub fn moves(&mut self, cells: &Cells) -> [Option<f64>; 4] {
        [0, 1, 2, 3].map(|direction| {
            let (after, points) = self.slide(cells, direction);
            let stands = |shape: &Vec<usize>| shape.iter().all(|&cell| after[cell] == WALL);
            let reward = if self.target.is_none() { points.into() } else { 0.0 };
            (after != *cells && self.shapes.iter().any(stands)).then(|| reward + self.value(&after))
        })
    }

    pub fn is_won(&self, cells: &Cells) -> bool {
        self.target_cells.iter().any(|&cell| Some(cells[cell]) == self.target)
    }

    pub fn is_cut_off(&self, cells: &Cells) -> bool {
        let tiles = cells.iter().filter(|&&tile| tile != 0 && tile != WALL);
        self.cut_off.is_some_and(|cut_off| tiles.map(|&tile| 1 << tile).sum::<u32>() >= cut_off)
    }

    pub fn value(&mut self, afterstate: &Cells) -> f64 {
        let key = u128::from_le_bytes(*afterstate);
        if let Some(&value) = self.known.get(&key) {
            return value;
        }
        if self.is_won(afterstate) {
            return 1.0;
        }
        if self.is_cut_off(afterstate) {
            return 0.0;
        }
        let empty = (0..self.cell_count).filter(|&cell| afterstate[cell] == 0);
        let (count, mut value) = (empty.clone().count() as f64, 0.0);
        for cell in empty {
            for (tile, chance) in [(1, 1.0 - self.four_chance), (2, self.four_chance)] {
                let mut board = *afterstate;
                board[cell] = tile;
                let best = self.moves(&board).into_iter().flatten().fold(0.0, f64::max);
                value += chance * best / count;
            }
        }
        self.known.insert(key, value);
        value
    }
}
