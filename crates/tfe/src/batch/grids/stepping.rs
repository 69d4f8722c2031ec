//! A batch of games on grids, stepped with the caller's moves.

use fearless_simd::Simd;

use super::block::Block;
use crate::batch::Step;
use crate::batch::backend::{Backend, Job};
use crate::batch::block::LANES;
use crate::grid::{GridGame, Rules};
use crate::{Direction, Moves};

/// Games under any rules that move in step: the sibling of [`Batch`](crate::batch::Batch).
///
/// Each method that takes a position panics if there is no game at it.
#[derive(Clone)]
pub struct GridBatch {
    backend: Backend,
    rules: Rules,
    blocks: Vec<Block>,
    steps: Vec<Step>,
}

impl GridBatch {
    /// A batch of these games, from wherever each of them stands.
    ///
    /// # Panics
    /// If they differ in their rules.
    pub fn new(backend: Backend, games: impl IntoIterator<Item = GridGame>) -> Self {
        let mut games = games.into_iter().peekable();
        let rules = games.peek().map(GridGame::rules).unwrap_or_default();
        let mut batch = Self { backend, rules, blocks: Vec::new(), steps: Vec::new() };
        for (position, game) in games.enumerate() {
            batch.blocks.resize_with(position / LANES + 1, || Block::IDLE);
            batch.steps.push(Step::default());
            batch.replace(position, &game);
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
    pub fn game(&self, position: usize) -> GridGame {
        self.block_of(position).get(position, &self.rules)
    }

    /// The legal moves of the game at `position`.
    #[inline]
    pub fn legal_moves(&self, position: usize) -> Moves {
        self.steps[position].legal
    }

    /// The score of the game at `position`.
    #[inline]
    pub fn score(&self, position: usize) -> u32 {
        self.block_of(position).scores[position % LANES]
    }

    /// Whether the game at `position` is [at the limit](GridGame::is_at_limit).
    #[inline]
    pub fn is_at_limit(&self, position: usize) -> bool {
        self.block_of(position).tile_sums[position % LANES] >= GridGame::TILE_SUM_LIMIT
    }

    /// Each game's exponents in reading order, one game after another.
    pub fn exponents(&self) -> Vec<u8> {
        let cells = self.rules.size.cells();
        let mut exponents = vec![0; self.len() * cells];
        for (block, boards) in self.blocks.iter().zip(exponents.chunks_mut(LANES * cells)) {
            for (lane, board) in (0..LANES).zip(boards.chunks_exact_mut(cells)) {
                board.iter_mut().zip(&block.cells).for_each(|(cell, lanes)| *cell = lanes[lane]);
            }
        }
        exponents
    }

    /// Puts `game` at `position`, as when one has ended.
    ///
    /// # Panics
    /// If its rules are not the batch's.
    pub fn replace(&mut self, position: usize, game: &GridGame) {
        assert!(game.rules() == self.rules, "the games of a batch must share their rules");
        let (step, block) = (&mut self.steps[position], &mut self.blocks[position / LANES]);
        block.set(position, game);
        step.legal = Moves::from_bits(block.legal[position % LANES]);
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

    #[inline]
    fn block_of(&self, position: usize) -> &Block {
        assert!(position < self.len(), "the batch has no game at this position");
        &self.blocks[position / LANES]
    }
}

struct StepInLanes<'a>(&'a mut GridBatch, &'a [Direction]);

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
            let moves_before = block.moves;
            block.step(simd, &codes, &batch.rules);
            for (lane, step) in (0..LANES).zip(steps) {
                let moved = block.moves[lane] != moves_before[lane];
                let legal = Moves::from_bits(block.legal[lane]);
                *step = Step { points: block.points[lane], moved, legal };
            }
        }
    }
}
