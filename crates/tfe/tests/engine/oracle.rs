//! A naive 2048 that shares no code with the engine, written from `docs/rules.md`.

use rand_xoshiro::rand_core::{RngCore, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoroshiro64Star};
use tfe::{Board, Direction, GameRng};

pub type Cells = [u8; 16];

pub fn slide(cells: Cells, direction: Direction) -> (Cells, u32) {
    let (mut result, mut points) = ([0; 16], 0);
    for line in 0..4 {
        let place = |step: usize| match direction {
            Direction::Left => 4 * line + step,
            Direction::Right => 4 * line + 3 - step,
            Direction::Up => 4 * step + line,
            Direction::Down => 4 * (3 - step) + line,
        };
        let mut tiles: Vec<u8> =
            (0..4).map(|step| cells[place(step)]).filter(|&tile| tile > 0).collect();
        let mut at = 0;
        while at < tiles.len() {
            if tiles.get(at + 1) == Some(&tiles[at]) && tiles[at] < 17 {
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

pub fn legal(cells: Cells) -> Vec<Direction> {
    Direction::ALL.into_iter().filter(|&way| slide(cells, way).0 != cells).collect()
}

pub struct Game {
    pub cells: Cells,
    pub score: u32,
    pub moves: u32,
    four_chance: f64,
    spawns: Xoroshiro64Star,
    player: Xoroshiro64Star,
}

impl Game {
    pub fn from_cells(cells: Cells, seed: u64, index: u64, four_chance: f64) -> Self {
        let mut states = SplitMix64::seed_from_u64(SplitMix64::seed_from_u64(seed).next_u64());
        for _ in 0..2 * index {
            states.next_u64();
        }
        let mut stream = || Xoroshiro64Star::from_seed(states.next_u64().to_le_bytes());
        Self { cells, score: 0, moves: 0, four_chance, spawns: stream(), player: stream() }
    }

    pub fn new(seed: u64, index: u64, four_chance: f64) -> Self {
        let mut game = Self::from_cells([0; 16], seed, index, four_chance);
        game.spawn();
        game.spawn();
        game
    }

    fn spawn(&mut self) {
        let draw = self.spawns.next_u32() as usize;
        let empty: Vec<usize> = (0..16).filter(|&cell| self.cells[cell] == 0).collect();
        let is_four = ((draw % 65536) as f64) < (self.four_chance * 65536.0).round();
        self.cells[empty[draw / 65536 * empty.len() / 65536]] = if is_four { 2 } else { 1 };
    }

    pub fn step(&mut self, direction: Direction) -> Option<u32> {
        let (cells, points) = slide(self.cells, direction);
        (cells != self.cells).then(|| {
            (self.cells, self.score, self.moves) = (cells, self.score + points, self.moves + 1);
            self.spawn();
            points
        })
    }

    pub fn played_randomly(mut self) -> Self {
        loop {
            let legal = legal(self.cells);
            if legal.is_empty() {
                return self;
            }
            let draw = self.player.next_u32() as usize;
            self.step(legal[draw / 65536 * legal.len() / 65536]);
        }
    }

    pub fn state(&self) -> (Board, u32, u32) {
        (Board::from_exponents(self.cells).unwrap(), self.score, self.moves)
    }
}

pub fn state_of(game: &tfe::SeededGame) -> (Board, u32, u32) {
    (game.board(), game.score(), game.moves())
}

pub fn hex(text: &str) -> Board {
    Board::from_hex(text).unwrap()
}

/// Boards of every density whose tiles are close in size, so that many merge, up to 131072.
pub fn varied_boards(count: u64) -> impl Iterator<Item = Board> {
    (0..count).map(|index| {
        let mut rng = GameRng::new(2048, index);
        let (lowest, spread, gaps) = (1 + rng.below(17), 1 + rng.below(6), rng.below(5));
        let cell =
            |_| if rng.below(5) < gaps { 0 } else { (lowest + rng.below(spread)).min(17) as u8 };
        Board::from_exponents(std::array::from_fn(cell)).unwrap()
    })
}
