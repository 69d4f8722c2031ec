//! The search for one move: deepening within the limits, on one thread or several.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Instant;

use tfe::strategy::{Strategy, StrategyError, Turn};
use tfe::{Afterstate, Bitboard, Direction};

use super::downgrade::downgrade;
use super::evaluator::Evaluator;
use super::greedy;
use super::leaves::Leaves;
use super::limits::Limits;
use super::transpositions::Transpositions;
use super::tree::{Context, EmptyCells, Stopped, Walk};
use crate::rating::values::choose_by;

/// Less work than this is done sooner than threads start.
const NODES_WORTH_THREADS: u64 = 20_000;

/// A player that takes the move with the best expected value over the tiles that may appear.
pub struct Expectimax<E> {
    evaluator: E,
    limits: Limits,
    table: Transpositions,
    /// One for each thread.
    leaves: Vec<Box<Leaves>>,
}

impl<E: Evaluator> Expectimax<E> {
    /// A search on one thread. Its memory is fixed, and at most 33 MB.
    pub fn new(evaluator: E, limits: Limits) -> Self {
        let limits = Limits { depth: limits.depth.clamp(1, Limits::MAX_DEPTH), ..limits };
        Self {
            evaluator,
            limits,
            table: Transpositions::new(limits.table_bits()),
            leaves: vec![Leaves::new()],
        }
    }

    /// Spreads each search over several threads. The values stay the same, unless time limits them.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.leaves.resize_with(threads.max(1), Leaves::new);
        self
    }

    /// Each move's reward plus the value that search expects after it, in the order of
    /// [`Direction::ALL`], or `None` where it is illegal.
    pub fn values(&mut self, turn: &Turn) -> [Option<f32>; 4] {
        let deadline = self.limits.time.and_then(|time| Instant::now().checked_add(time));
        let Some(board) = downgrade(turn.board, self.evaluator.largest_known_tile()) else {
            return [None; 4];
        };
        self.table.clear();
        let context = Context {
            evaluator: &self.evaluator,
            table: &self.table,
            four_chance: turn.four_chance.probability() as f32,
            prune: self.limits.prune,
            deadline,
            cancelled: turn.cancelled,
        };
        let root = Root { context: &context, afterstates: board.afterstates() };
        let Some(futures) =
            root.deepen(&self.limits, self.limits.nodes_for(board), &mut self.leaves)
        else {
            return greedy::values(&self.evaluator, board);
        };
        std::array::from_fn(|way| {
            root.afterstates[way].map(|after| self.evaluator.reward(after.points) + futures[way])
        })
    }
}

impl<E: Evaluator> Strategy for Expectimax<E> {
    fn choose(&mut self, turn: &mut Turn) -> Result<Direction, StrategyError> {
        if self.limits.depth == 1
            && !turn.legal.is_empty()
            && let Some(board) = downgrade(turn.board, self.evaluator.largest_known_tile())
        {
            return Ok(greedy::choose(&self.evaluator, board));
        }
        choose_by(turn, |turn| self.values(turn))
    }
}

struct Root<'a, E> {
    context: &'a Context<'a, E>,
    afterstates: [Option<Afterstate<Bitboard>>; 4],
}

impl<E: Evaluator> Root<'_, E> {
    /// The afterstates' values from the deepest search that fits the limits, if any does.
    fn deepen(
        &self,
        limits: &Limits,
        budget: Option<u64>,
        leaves: &mut [Box<Leaves>],
    ) -> Option<[f32; 4]> {
        let deepest = limits.depth - 1;
        let mut futures = None;
        let mut depth = if budget.is_none() && limits.time.is_none() { deepest.max(1) } else { 1 };
        let (mut spent, mut before, mut last) = (0, 4, 4);
        while depth <= deepest {
            // The count of nodes varies from run to run once threads share a table. So whether this
            // is the last round is settled beforehand, and only then may threads join.
            let growth = (16 * last / before).clamp(20, 80);
            let estimate = if depth == 1 { 100 } else { last * growth / 16 };
            let is_last = depth == deepest
                || budget.is_some_and(|budget| spent + estimate + estimate * growth / 32 > budget);
            let is_large = if budget.is_some() {
                is_last && estimate > NODES_WORTH_THREADS
            } else {
                depth > 2
            };
            if is_large && leaves.len() > 1 && self.fill_table(depth, leaves).is_err() {
                break;
            }
            let mut walk = Walk::new(self.context, &mut leaves[0]);
            let Ok(found) = self.search(&mut walk, depth) else { break };
            futures = Some(found);
            if is_last {
                break;
            }
            (spent, before, last, depth) = (spent + walk.nodes, last, walk.nodes.max(1), depth + 1);
        }
        futures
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
            for (tile, _, depth) in self.context.branches(after.board.count_empty(), depth) {
                let spawned =
                    |(order, cell)| (order, Bitboard(after.board.0 | (cell * tile)), depth);
                boards.extend(EmptyCells::of(after.board).enumerate().map(spawned));
            }
        }
        // Deep ones first, and neighbours from different moves, whose trees overlap least.
        boards.sort_by_key(|&(order, _, depth)| (std::cmp::Reverse(depth), order));
        let next = AtomicUsize::new(0);
        let work = |leaves: &mut Leaves| {
            let mut walk = Walk::new(self.context, leaves);
            while let Some(&(_, board, depth)) = boards.get(next.fetch_add(1, Ordering::Relaxed)) {
                walk.best(board, depth)?;
            }
            Ok(())
        };
        let (own, others) = leaves.split_at_mut(1);
        thread::scope(|scope| {
            for leaves in others {
                scope.spawn(|| work(leaves));
            }
            work(&mut own[0])
        })
    }
}
