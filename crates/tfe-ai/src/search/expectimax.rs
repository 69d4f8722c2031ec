//! The search for one move: deepening within the limits, on one thread or several.

use std::sync::atomic::{AtomicUsize, Ordering};

use tfe::strategy::{Strategy, StrategyError, Turn};
use tfe::{Afterstate, Bitboard, Board, Direction};

use super::branches::Branching;
use super::downgrade::{downgrade_above, only_legal};
use super::evaluator::Evaluator;
use super::greedy;
use super::leaves::Leaves;
use super::limits::Limits;
use super::memory::OutOfMemory;
use super::schedule::Schedule;
use super::transpositions::Transpositions;
use super::tree::{Context, Stopped, Walk};
use crate::clock::Deadline;
use crate::rating::AnyTurn;
use crate::{Meaning, Rater, Rating, threads};

/// A player that takes the move with the best expected value over the tiles that may appear.
/// It is a [`Rater`] too, so [`Adviser::new`](crate::Adviser::new) makes it give hints.
pub struct Expectimax<E> {
    evaluator: E,
    limits: Limits,
    table: Result<Transpositions, OutOfMemory>,
    /// One for each thread.
    leaves: Vec<Box<Leaves>>,
}

impl<E: Evaluator> Expectimax<E> {
    /// A search on one thread. Its memory is fixed, and at most 33 MB. If that is not free, each
    /// move and each rating is an error.
    pub fn new(evaluator: E, limits: Limits) -> Self {
        let limits = Limits { depth: limits.depth.clamp(1, Limits::MAX_DEPTH), ..limits };
        Self {
            evaluator,
            limits,
            table: Transpositions::new(limits.table_bits()),
            leaves: vec![Leaves::new()],
        }
    }

    /// Spreads each search over several threads, one for each core at most; zero means one.
    /// The values stay the same, unless time limits them.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.leaves.resize_with(threads::useful(threads), Leaves::new);
        self
    }

    /// Each move's reward plus the value that search expects after it, in the order of
    /// [`Direction::ALL`], or `None` where it is illegal.
    ///
    /// # Panics
    /// If the search did not get its memory. [`Rater::rate`] gives that as an error.
    pub fn values(&mut self, turn: &Turn) -> [Option<f32>; 4] {
        self.try_values(turn).unwrap_or_else(|error| panic!("{error}"))
    }

    fn try_values(&mut self, turn: &Turn) -> Result<[Option<f32>; 4], OutOfMemory> {
        let table = self.table.as_mut().map_err(|error| *error)?;
        let deadline = Deadline::after(self.limits.time);
        let Some(board) = downgrade_above(turn.board, self.evaluator.largest_known_tile()) else {
            return Ok([None; 4]);
        };
        table.clear();
        let context = Context {
            evaluator: &self.evaluator,
            table,
            branching: Branching {
                four_chance: turn.four_chance.probability() as f32,
                prune: self.limits.prune,
            },
            deadline,
            cancelled: turn.cancelled,
        };
        let root = Root { context: &context, afterstates: board.afterstates() };
        let schedule = Schedule::new(&self.limits, self.limits.nodes_for(board));
        let values = match schedule.and_then(|schedule| root.deepen(schedule, &mut self.leaves)) {
            Some(futures) => std::array::from_fn(|way| {
                let reward = self.evaluator.reward(root.afterstates[way]?.points);
                Some(reward + self.evaluator.discount() * futures[way])
            }),
            None => greedy::values(&self.evaluator, board),
        };
        Ok(only_legal(values, turn.board))
    }
}

impl<E: Evaluator> Rater for Expectimax<E> {
    fn meaning(&self) -> Meaning {
        self.evaluator.value_meaning()
    }

    fn rate(&mut self, turn: &mut Turn) -> Result<Rating, StrategyError> {
        Ok(Rating::new(self.try_values(turn)?, self.meaning()))
    }

    #[inline]
    fn best_move(&mut self, turn: &mut Turn) -> Result<Direction, StrategyError> {
        let mut best = [None];
        if self.limits.depth == 1 {
            greedy::choose::<1>(&self.evaluator, &[turn.board], &mut best);
        }
        best[0].map_or_else(|| turn.forced_or_best(|turn| self.rate(turn)), Ok)
    }

    fn best_move_in_each(&mut self, boards: &[Board], moves: &mut [Option<Direction>]) -> bool {
        const BATCH: usize = 32;
        if self.limits.depth > 1 || !self.evaluator.waits_for_memory() {
            return false;
        }
        for (boards, moves) in boards.chunks(BATCH).zip(moves.chunks_mut(BATCH)) {
            greedy::choose::<BATCH>(&self.evaluator, boards, moves);
        }
        true
    }
}

impl<E: Evaluator> Strategy for Expectimax<E> {
    fn choose(&mut self, turn: &mut Turn) -> Result<Direction, StrategyError> {
        self.best_move(turn)
    }

    fn choose_in_each(&mut self, boards: &[Board], moves: &mut [Option<Direction>]) -> bool {
        self.best_move_in_each(boards, moves)
    }
}

struct Root<'a, E> {
    context: &'a Context<'a, E>,
    afterstates: [Option<Afterstate<Bitboard>>; 4],
}

impl<E: Evaluator> Root<'_, E> {
    /// The afterstates' values from the deepest search that fits the limits, if any does.
    fn deepen(&self, mut schedule: Schedule, leaves: &mut [Box<Leaves>]) -> Option<[f32; 4]> {
        let mut futures = None;
        loop {
            let round = schedule.round();
            let has_threads = round.is_worth_threads && leaves.len() > 1;
            if has_threads && self.fill_table(round.depth, leaves).is_err() {
                return futures;
            }
            let mut walk = Walk::new(self.context, &mut leaves[0]);
            let Ok(found) = self.search(&mut walk, round.depth) else { return futures };
            futures = Some(found);
            if round.is_last {
                return futures;
            }
            schedule.deepen(walk.nodes);
        }
    }

    fn search(&self, walk: &mut Walk<E>, depth: u8) -> Result<[f32; 4], Stopped> {
        let mut futures = [0.0; 4];
        for (future, after) in futures.iter_mut().zip(self.afterstates) {
            if let Some(after) = after {
                *future = walk.expand(after.board, depth)?;
            }
        }
        Ok(futures)
    }

    /// Has all threads search the boards after the first spawn, so that the plain search that
    /// follows finds nearly everything in the table.
    fn fill_table(&self, depth: u8, leaves: &mut [Box<Leaves>]) -> Result<(), Stopped> {
        let mut boards = Vec::new();
        for after in self.afterstates.iter().flatten() {
            for branch in self.context.branching.branches(after.board.count_empty(), depth) {
                let spawned = |(order, cell)| {
                    (order, Bitboard(after.board.0 | (cell * branch.exponent)), branch.depth)
                };
                boards.extend(after.board.empty_cells().enumerate().map(spawned));
            }
        }
        // Deep ones first, and neighbours from different moves, whose trees overlap least.
        boards.sort_by_key(|&(order, _, depth)| (std::cmp::Reverse(depth), order));
        let next = AtomicUsize::new(0);
        let work = |leaves: &mut Box<Leaves>| {
            let mut walk = Walk::new(self.context, leaves);
            while let Some(&(_, board, depth)) = boards.get(next.fetch_add(1, Ordering::Relaxed)) {
                walk.best(board, depth)?;
            }
            Ok(())
        };
        threads::share(leaves, work).into_iter().collect()
    }
}
