//! The definition of a table's values, as a slow recursion that shares no code with the solver.

use std::collections::HashMap;

pub const WALL: u8 = 15;

pub struct Plain {
    pub columns: usize,
    pub target: Option<u8>,
    pub target_cells: Vec<usize>,
    /// A move must leave a wall on every cell of one of these.
    pub shapes: Vec<Vec<usize>>,
    pub cut_off: u32,
    pub four_chance: f64,
    pub known: HashMap<Vec<u8>, f64>,
}

impl Plain {
    /// The cells after the move, and its points. Directions are left, right, up and down.
    pub fn slide(&self, cells: &[u8], direction: usize) -> (Vec<u8>, u32) {
        let (mut slid, mut points) = (vec![0; cells.len()], 0);
        let is_row = direction < 2;
        for line in 0..if is_row { cells.len() / self.columns } else { self.columns } {
            let line_of =
                |cell: usize| if is_row { cell / self.columns } else { cell % self.columns };
            let mut places: Vec<usize> =
                (0..cells.len()).filter(|&cell| line_of(cell) == line).collect();
            if direction % 2 == 1 {
                places.reverse();
            }
            let mut tiles =
                places.iter().map(|&cell| cells[cell]).filter(|&tile| tile > 0).peekable();
            for &place in &places {
                let Some(tile) = tiles.next() else { break };
                let merges = tile != WALL && tiles.next_if_eq(&tile).is_some();
                slid[place] = tile + u8::from(merges);
                points += if merges { 2 << tile } else { 0 };
            }
        }
        (slid, points)
    }

    pub fn moves(&mut self, cells: &[u8]) -> [Option<f64>; 4] {
        [0, 1, 2, 3].map(|direction| {
            let (after, points) = self.slide(cells, direction);
            let stands = |shape: &Vec<usize>| shape.iter().all(|&cell| after[cell] == WALL);
            let reward = if self.target.is_none() { points.into() } else { 0.0 };
            (after != cells && self.shapes.iter().any(stands)).then(|| reward + self.value(&after))
        })
    }

    pub fn is_won(&self, cells: &[u8]) -> bool {
        self.target_cells.iter().any(|&cell| Some(cells[cell]) == self.target)
    }

    pub fn is_cut_off(&self, cells: &[u8]) -> bool {
        let tiles = cells.iter().filter(|&&tile| tile != 0 && tile != WALL);
        tiles.map(|&tile| 1 << tile).sum::<u32>() >= self.cut_off
    }

    pub fn value(&mut self, afterstate: &[u8]) -> f64 {
        if self.is_won(afterstate) {
            return 1.0;
        }
        if self.is_cut_off(afterstate) {
            return 0.0;
        }
        if let Some(&value) = self.known.get(afterstate) {
            return value;
        }
        let empty: Vec<usize> =
            (0..afterstate.len()).filter(|&cell| afterstate[cell] == 0).collect();
        let mut value = 0.0;
        for &cell in &empty {
            for (tile, chance) in [(1, 1.0 - self.four_chance), (2, self.four_chance)] {
                let mut board = afterstate.to_vec();
                board[cell] = tile;
                let best = self.moves(&board).into_iter().flatten().fold(0.0, f64::max);
                value += chance * best / empty.len() as f64;
            }
        }
        self.known.insert(afterstate.to_vec(), value);
        value
    }
}
