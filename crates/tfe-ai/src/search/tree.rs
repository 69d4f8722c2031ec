//! The recursion. A value depends on the board and the depth alone, never on the path to it, so
//! neither the table nor the number of threads can change one.

use std::sync::atomic::{AtomicBool, Ordering};

use tfe::Bitboard;

use super::branches::{Branch, Branching};
use super::evaluator::Evaluator;
use super::leaves::{Leaves, MAX_SPAWNS};
use super::transpositions::Transpositions;
use crate::clock::Deadline;

/// How many nodes pass between looks at the clock.
const CHECK_INTERVAL: u64 = 2048;

/// The search ran out of time or was cancelled.
pub(super) struct Stopped;

/// What all threads of one search have in common.
pub(super) struct Context<'a, E> {
    pub evaluator: &'a E,
    pub table: &'a Transpositions,
    pub branching: Branching,
    pub deadline: Deadline,
    pub cancelled: &'a AtomicBool,
}

/// One thread's walk through the tree.
pub(super) struct Walk<'a, E> {
    context: &'a Context<'a, E>,
    leaves: &'a mut Leaves,
    /// Boards judged, counting four for each last move, cached or not.
    pub nodes: u64,
    next_check: u64,
}

impl<'a, E: Evaluator> Walk<'a, E> {
    pub fn new(context: &'a Context<'a, E>, leaves: &'a mut Leaves) -> Self {
        Self { context, leaves, nodes: 0, next_check: 0 }
    }

    /// The value of the best of `depth` moves from `board`.
    pub fn best(&mut self, board: Bitboard, depth: u8) -> Result<f32, Stopped> {
        let evaluator = self.context.evaluator;
        if depth == 1 {
            self.nodes += 4;
            return Ok(self.leaves.expectation(evaluator, &[(board, 1.0)]));
        }
        let mut best = None::<f32>;
        for after in board.afterstates().into_iter().flatten() {
            let future = self.expected(after.board, depth - 1)?;
            let value = evaluator.reward(after.points) + evaluator.discount() * future;
            best = Some(best.map_or(value, |best| best.max(value)));
        }
        Ok(best.unwrap_or(evaluator.game_over()))
    }

    /// The mean over the spawns on `afterstate` of the best of `depth` more moves.
    #[inline]
    fn expected(&mut self, afterstate: Bitboard, depth: u8) -> Result<f32, Stopped> {
        match self.context.table.get(afterstate, depth) {
            Some(value) => Ok(value),
            None => self.expand(afterstate, depth),
        }
    }

    pub fn expand(&mut self, afterstate: Bitboard, depth: u8) -> Result<f32, Stopped> {
        self.check_clock()?;
        let context = self.context;
        let mut last_level = [(Bitboard(0), 0.0); MAX_SPAWNS];
        let (mut count, mut sum) = (0, 0.0);
        for Branch { exponent, probability, depth } in
            context.branching.branches(afterstate.count_empty(), depth)
        {
            for cell in afterstate.empty_cells() {
                let board = Bitboard(afterstate.0 | (cell * exponent));
                if depth == 1 {
                    last_level[count % MAX_SPAWNS] = (board, probability);
                    count += 1;
                } else {
                    sum += probability * self.best(board, depth)?;
                }
            }
        }
        if count > 0 {
            self.nodes += 4 * count as u64;
            sum += self.leaves.expectation(context.evaluator, &last_level[..count]);
        }
        context.table.put(afterstate, depth, sum);
        Ok(sum)
    }

    #[inline]
    fn check_clock(&mut self) -> Result<(), Stopped> {
        if self.nodes < self.next_check {
            return Ok(());
        }
        self.next_check = self.nodes + CHECK_INTERVAL;
        let late = self.context.deadline.has_passed();
        if late || self.context.cancelled.load(Ordering::Relaxed) { Err(Stopped) } else { Ok(()) }
    }
}
