//! A naive 2048 that shares no code with the engine, written from `docs/rules.md`.

use rand_xoshiro::rand_core::{RngCore, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoroshiro64Star};
use tfe::grid::{Grid, GridGame, Rules, Size};
use tfe::{Board, Direction, GameRng};

pub type Cells = [u8; 16];

/// The rules as plain numbers.
#[derive(Clone)]
pub struct Plain {
    pub rows: usize,
    pub columns: usize,
    /// Each new tile's exponent and chance, from the smallest up.
    pub tiles: Vec<(u8, f64)>,
    /// Two tiles of this exponent stay apart.
    pub largest: u8,
}

impl Plain {
    fn standard(four_chance: f64) -> Self {
        let tiles = vec![(1, 1.0 - four_chance), (2, four_chance)];
        Self { rows: 4, columns: 4, tiles, largest: 17 }
    }

    pub fn rules(&self) -> Rules {
        let tiles = self.tiles.iter().map(|&(exponent, chance)| (1 << exponent, chance));
        let spawns = tfe::grid::Spawns::new(tiles).unwrap();
        Rules::new(Size::new(self.rows, self.columns).unwrap(), spawns)
    }

    pub fn slide(&self, cells: &[u8], direction: Direction) -> (Vec<u8>, u32) {
        let Self { rows, columns, .. } = *self;
        let is_across = matches!(direction, Direction::Left | Direction::Right);
        let (lines, length) = if is_across { (rows, columns) } else { (columns, rows) };
        let (mut result, mut points) = (vec![0; cells.len()], 0);
        for line in 0..lines {
            let place = |step: usize| match direction {
                Direction::Left => columns * line + step,
                Direction::Right => columns * line + columns - 1 - step,
                Direction::Up => columns * step + line,
                Direction::Down => columns * (rows - 1 - step) + line,
            };
            let mut tiles: Vec<u8> =
                (0..length).map(|step| cells[place(step)]).filter(|&tile| tile > 0).collect();
            let mut at = 0;
            while at < tiles.len() {
                if tiles.get(at + 1) == Some(&tiles[at]) && tiles[at] < self.largest {
                    tiles.remove(at + 1);
                    tiles[at] += 1;
                    points += 1 << tiles[at];
                }
                result[place(at)] = tiles[at];
                at += 1;
            }
        }
        (result, points)
    }

    pub fn legal(&self, cells: &[u8]) -> Vec<Direction> {
        Direction::ALL.into_iter().filter(|&way| self.slide(cells, way).0 != cells).collect()
    }

    fn new_tile(&self, draw: usize) -> u8 {
        let is_drawn = |from: usize| {
            let chance: f64 = self.tiles[from..].iter().map(|(_, chance)| chance).sum();
            (draw as f64) < (chance * 65536.0).round()
        };
        self.tiles[(0..self.tiles.len()).rfind(|&from| is_drawn(from)).unwrap()].0
    }

    /// Boards of every density whose tiles are close in size, so that many merge, up to the largest.
    pub fn varied_cells(&self, index: u64) -> Vec<u8> {
        let (mut rng, largest) = (GameRng::new(2048, index), u32::from(self.largest));
        let (lowest, spread, gaps) = (1 + rng.below(largest), 1 + rng.below(6), rng.below(5));
        let cell = |_| {
            if rng.below(5) < gaps { 0 } else { (lowest + rng.below(spread)).min(largest) as u8 }
        };
        (0..self.rows * self.columns).map(cell).collect()
    }
}

/// Every size, with each of several kinds of new tiles.
pub fn all_rules() -> impl Iterator<Item = Plain> {
    let spawns: [&[(u8, f64)]; 4] = [
        &[(1, 0.9), (2, 0.1)],
        &[(1, 0.8), (2, 0.15), (3, 0.05)],
        &[(2, 0.25), (5, 0.5), (16, 0.25)],
        &[(10, 1.0)],
    ];
    Size::all().flat_map(move |size| {
        let (rows, columns) = (size.rows(), size.columns());
        spawns.map(|tiles| Plain { rows, columns, tiles: tiles.to_vec(), largest: 26 })
    })
}

pub fn slide(cells: Cells, direction: Direction) -> (Cells, u32) {
    let (cells, points) = Plain::standard(0.1).slide(&cells, direction);
    (cells.try_into().unwrap(), points)
}

pub fn legal(cells: Cells) -> Vec<Direction> {
    Plain::standard(0.1).legal(&cells)
}

pub struct Game {
    pub cells: Vec<u8>,
    pub score: u32,
    pub moves: u32,
    rules: Plain,
    spawns: Xoroshiro64Star,
    player: Xoroshiro64Star,
}

impl Game {
    /// A new game, unless `cells` are given.
    pub fn under(rules: &Plain, cells: Option<Vec<u8>>, seed: u64, index: u64) -> Self {
        let mut states = SplitMix64::seed_from_u64(SplitMix64::seed_from_u64(seed).next_u64());
        for _ in 0..2 * index {
            states.next_u64();
        }
        let mut stream = || Xoroshiro64Star::from_seed(states.next_u64().to_le_bytes());
        let (spawns, player, is_new) = (stream(), stream(), cells.is_none());
        let cells = cells.unwrap_or(vec![0; rules.rows * rules.columns]);
        let mut game = Self { cells, score: 0, moves: 0, rules: rules.clone(), spawns, player };
        if is_new {
            game.spawn();
            game.spawn();
        }
        game
    }

    pub fn from_cells(cells: Cells, seed: u64, index: u64, four_chance: f64) -> Self {
        Self::under(&Plain::standard(four_chance), Some(cells.into()), seed, index)
    }

    pub fn new(seed: u64, index: u64, four_chance: f64) -> Self {
        Self::under(&Plain::standard(four_chance), None, seed, index)
    }

    fn spawn(&mut self) {
        let draw = self.spawns.next_u32() as usize;
        let empty: Vec<usize> =
            (0..self.cells.len()).filter(|&cell| self.cells[cell] == 0).collect();
        self.cells[empty[draw / 65536 * empty.len() / 65536]] = self.rules.new_tile(draw % 65536);
    }

    pub fn legal(&self) -> Vec<Direction> {
        self.rules.legal(&self.cells)
    }

    pub fn step(&mut self, direction: Direction) -> Option<u32> {
        let (cells, points) = self.rules.slide(&self.cells, direction);
        (cells != self.cells).then(|| {
            (self.cells, self.score, self.moves) = (cells, self.score + points, self.moves + 1);
            self.spawn();
            points
        })
    }

    pub fn played_randomly(self) -> Self {
        self.played_randomly_for(u32::MAX)
    }

    pub fn played_randomly_for(mut self, max_moves: u32) -> Self {
        loop {
            let sum: u64 = self.cells.iter().filter(|&&tile| tile > 0).map(|tile| 1 << tile).sum();
            let legal = self.legal();
            if legal.is_empty() || self.moves >= max_moves || sum >= 134_217_728 {
                return self;
            }
            let draw = self.player.next_u32() as usize;
            self.step(legal[draw / 65536 * legal.len() / 65536]);
        }
    }

    pub fn state(&self) -> (Board, u32, u32) {
        (Board::from_exponents(self.cells[..].try_into().unwrap()).unwrap(), self.score, self.moves)
    }

    pub fn grid_state(&self) -> (Grid, u32, u32) {
        let size = Size::new(self.rules.rows, self.rules.columns).unwrap();
        (Grid::from_exponents(size, &self.cells).unwrap(), self.score, self.moves)
    }
}

pub fn grid_state_of(game: &GridGame) -> (Grid, u32, u32) {
    (game.board(), game.score(), game.moves())
}

pub fn state_of(game: &tfe::SeededGame) -> (Board, u32, u32) {
    (game.board(), game.score(), game.moves())
}

pub fn hex(text: &str) -> Board {
    Board::from_hex(text).unwrap()
}

pub fn varied_boards(count: u64) -> impl Iterator<Item = Board> {
    let cells = |index| Plain::standard(0.1).varied_cells(index).try_into().unwrap();
    (0..count).map(move |index| Board::from_exponents(cells(index)).unwrap())
}
