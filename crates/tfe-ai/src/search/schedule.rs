//! How deep the next round of a search goes, and whether it is the last.
//!
//! Under a budget of nodes these numbers decide the depth, and so the games: they can never change.

use super::limits::Limits;

/// Growth from one round to the next is counted in sixteenths, to stay with whole numbers.
const ONE_FOLD: u64 = 16;

/// The last growth is believed from 1.25-fold to 5-fold. Less would expect a deeper round to be
/// nearly free; more happens only in the first rounds, before lines begin to meet in the table.
const LEAST_GROWTH: u64 = 20;
const MOST_GROWTH: u64 = 80;

/// The round of depth 0 judges the four afterstates.
const ROOT_NODES: u64 = 4;

/// The round of depth 1 has no growth to go by: about three afterstates, eight spawns, four moves.
const FIRST_ROUND_NODES: u64 = 100;

/// Less work than this is done sooner than threads start.
const NODES_WORTH_THREADS: u64 = 20_000;
const DEPTH_WORTH_THREADS: u8 = 3;

/// One search of the whole tree.
#[derive(Clone, Copy)]
pub(super) struct Round {
    /// The moves to follow after the first.
    pub depth: u8,
    pub is_last: bool,
    pub is_worth_threads: bool,
}

pub(super) struct Schedule {
    depth: u8,
    deepest: u8,
    budget: Option<u64>,
    /// Nodes: of all rounds so far, of the last one, and of the one before it.
    spent: u64,
    last: u64,
    before_last: u64,
}

impl Schedule {
    /// `None` for a search of depth 1, which has no rounds.
    pub fn new(limits: &Limits, budget: Option<u64>) -> Option<Self> {
        let deepest = limits.depth - 1;
        // Shallower rounds serve only a search that may be cut short.
        let depth = if budget.is_none() && limits.time.is_none() { deepest } else { 1 };
        let (last, before_last) = (ROOT_NODES, ROOT_NODES);
        (deepest > 0).then_some(Self { depth, deepest, budget, spent: 0, last, before_last })
    }

    /// The count of nodes varies from run to run once threads share a table. So whether a round is
    /// the last is settled beforehand, and under a budget only that round may have threads.
    pub fn round(&self) -> Round {
        let depth = self.depth;
        let Some(budget) = self.budget else {
            let is_worth_threads = depth >= DEPTH_WORTH_THREADS;
            return Round { depth, is_last: depth == self.deepest, is_worth_threads };
        };
        let growth = (ONE_FOLD * self.last / self.before_last).clamp(LEAST_GROWTH, MOST_GROWTH);
        let this_round = if depth == 1 { FIRST_ROUND_NODES } else { self.last * growth / ONE_FOLD };
        // A further round is taken if half of it fits, so that searches end on both sides of the
        // budget and not always below it.
        let half_of_next = this_round * growth / (2 * ONE_FOLD);
        let is_last = depth == self.deepest || self.spent + this_round + half_of_next > budget;
        Round { depth, is_last, is_worth_threads: is_last && this_round > NODES_WORTH_THREADS }
    }

    /// Goes on from a round that judged so many `nodes`.
    pub fn deepen(&mut self, nodes: u64) {
        self.depth += 1;
        self.spent += nodes;
        (self.before_last, self.last) = (self.last, nodes.max(1));
    }
}
