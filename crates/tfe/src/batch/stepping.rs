//! A batch of games stepped with the caller's moves.

use fearless_simd::Simd;

use super::backend::{Backend, Job};
use super::block::{Block, LANES, Lane, word};
use super::kernel;
use super::unpack::Unpack;
use crate::board::direction::Direction;
use crate::board::moves::Moves;
use crate::board::spawn::FourChance;
use crate::game::seeded::SeededGame;

/// What one move did to one game of a [`Batch`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The points scored.
    pub points: u32,
    /// Whether the move was legal. If not, nothing changed.
    pub moved: bool,
    /// The legal moves now, after the new tile.
    pub legal: Moves,
}

impl Step {
    /// An illegal move has no `points`.
    pub(super) fn new(points: Option<u32>, legal: Moves) -> Self {
        Self { points: points.unwrap_or(0), moved: points.is_some(), legal }
    }

    /// Whether the game has no move left.
    #[inline]
    pub const fn is_over(self) -> bool {
        self.legal.is_empty()
    }
}

/// Games that move in step.
///
/// ```
/// use tfe::batch::{Backend, Batch};
/// use tfe::{Direction, SeededGame};
///
/// let mut batch = Batch::new(Backend::default(), (0..100).map(|index| SeededGame::new(1, index)));
/// let steps = batch.step(&[Direction::Left; 100]);
/// assert!(steps.iter().all(|step| !step.is_over()));
/// ```
#[derive(Clone)]
pub struct Batch {
    backend: Backend,
    chance: FourChance,
    blocks: Vec<Block>,
    scores: Vec<u32>,
    moves: Vec<u32>,
    steps: Vec<Step>,
}

impl Batch {
    /// A batch of these games, from wherever each of them stands.
    ///
    /// # Panics
    /// If they differ in their chance of a 4.
    pub fn new(backend: Backend, games: impl IntoIterator<Item = SeededGame>) -> Self {
        let games: Vec<SeededGame> = games.into_iter().collect();
        let mut batch = Self {
            backend,
            chance: games.first().map(SeededGame::four_chance).unwrap_or_default(),
            blocks: vec![Block::IDLE; games.len().div_ceil(LANES)],
            scores: vec![0; games.len()],
            moves: vec![0; games.len()],
            steps: vec![Step::default(); games.len()],
        };
        for (position, game) in games.iter().enumerate() {
            batch.replace(position, game);
        }
        batch
    }

    /// How many games there are.
    pub fn len(&self) -> usize {
        self.steps.len()
    }

    /// Whether there are no games.
    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// A copy of the game at `position`.
    ///
    /// # Panics
    /// If there is none.
    pub fn game(&self, position: usize) -> SeededGame {
        let (score, moves) = (self.scores[position], self.moves[position]);
        let lane = self.blocks[position / LANES].get(position);
        SeededGame { board: lane.board(), score, moves, chance: self.chance, spawns: lane.spawns }
    }

    /// The legal moves of the game at `position`.
    ///
    /// # Panics
    /// If there is none.
    #[inline]
    pub fn legal_moves(&self, position: usize) -> Moves {
        self.steps[position].legal
    }

    /// Each game's score.
    pub fn scores(&self) -> &[u32] {
        &self.scores
    }

    /// Each game's sixteen exponents in reading order.
    pub fn exponents(&self) -> Vec<[u8; 16]> {
        let mut boards = Vec::with_capacity(self.blocks.len() * LANES);
        match self.backend.vectors() {
            Some(vectors) => vectors.run(Unpack(&self.blocks, &mut boards)),
            None => boards.extend((0..self.len()).map(|at| self.game(at).board.exponents())),
        }
        boards.truncate(self.len());
        boards
    }

    /// Puts `game` at `position`, as when one has ended.
    ///
    /// # Panics
    /// If there is no such position, or the game's chance of a 4 is not the batch's.
    pub fn replace(&mut self, position: usize, game: &SeededGame) {
        assert!(game.chance == self.chance, "the games of a batch must share one chance of a 4");
        self.scores[position] = game.score;
        self.moves[position] = game.moves;
        self.steps[position].legal = game.legal_moves();
        self.blocks[position / LANES].set(position, &Lane::of(game));
    }

    /// Makes one move in each game. An illegal move leaves its game as it was.
    ///
    /// # Panics
    /// If there is not exactly one direction for each game.
    pub fn step(&mut self, directions: &[Direction]) -> &[Step] {
        assert_eq!(directions.len(), self.len(), "a batch needs one direction for each game");
        match self.backend.vectors() {
            Some(vectors) => vectors.run(StepInLanes(self, directions)),
            None => self.step_one_by_one(directions),
        }
        &self.steps
    }

    fn step_one_by_one(&mut self, directions: &[Direction]) {
        for (position, &direction) in directions.iter().enumerate() {
            let mut game = self.game(position);
            self.steps[position] = Step::new(game.step(direction).ok(), game.legal_moves());
            self.replace(position, &game);
        }
    }
}

struct StepInLanes<'a>(&'a mut Batch, &'a [Direction]);

impl Job for StepInLanes<'_> {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self(batch, directions) = self;
        let groups = directions.chunks(LANES).zip(batch.steps.chunks_mut(LANES));
        for (block, (directions, steps)) in batch.blocks.iter_mut().zip(groups) {
            let mut codes = [0; LANES];
            for (code, &direction) in codes.iter_mut().zip(directions) {
                *code = direction as u8;
            }
            let was_legal = block.legal;
            let mut points = Default::default();
            kernel::step(simd, block, &codes, batch.chance, &mut points);
            for (lane, step) in (0..LANES).zip(steps) {
                let moved = was_legal[lane] >> (codes[lane] & 3) & 1 != 0;
                let legal = Moves::from_bits(block.legal[lane]);
                *step = Step { points: word(&points, lane), moved, legal };
            }
        }
        for ((score, moves), step) in
            batch.scores.iter_mut().zip(&mut batch.moves).zip(&batch.steps)
        {
            *score += step.points;
            *moves += u32::from(step.moved);
        }
    }
}
