//! Expectimax on any size, with the game's own new tiles.

mod order;

use std::sync::atomic::{AtomicBool, Ordering};

use rustc_hash::FxHashMap;
use tfe::grid::{Grid, GridTurn, Spawns};
use tfe::strategy::StrategyError;

use super::limits::Limits;
use crate::clock::Deadline;
use crate::rating::GridRater;
use crate::{Meaning, Rating, Unit};
use order::{of_a_lost_game, order};

pub(crate) const MEANING: Meaning = Meaning::new(
    "search",
    Unit::Other,
    "how orderly and roomy the board is expected to be a few moves on, on a scale of the search's own",
);

/// Keeps the table of searched boards to about 200 MB.
const MOST_KNOWN: usize = 2_000_000;

/// The budget halves for each empty cell beyond the first few, at most so many times.
/// These decide the games, so they can never change.
const CROWDED_EMPTY_CELLS: u32 = 2;
const MOST_HALVINGS: u32 = 5;

pub(crate) struct GridSearch {
    limits: Limits,
    /// Each afterstate's value at a depth. Only the memory outlasts a move.
    known: FxHashMap<(Grid, u8), f32>,
}

impl GridSearch {
    pub fn new(limits: Limits) -> Self {
        Self { limits, known: FxHashMap::default() }
    }
}

impl GridRater for GridSearch {
    fn meaning(&self) -> Meaning {
        MEANING
    }

    fn rate(&mut self, turn: &mut GridTurn) -> Result<Rating, StrategyError> {
        let afterstates = turn.board.afterstates().map(|after| Some(after?.board));
        let mut values = afterstates.map(|after| Some(order(&after?)));
        let halvings =
            turn.board.count_empty().saturating_sub(CROWDED_EMPTY_CELLS).min(MOST_HALVINGS);
        let budget = self.limits.nodes.map(|nodes| nodes >> halvings);
        self.known.clear();
        let likeliest = turn.spawns.tiles().map(|(_, chance)| chance).fold(0.0, f64::max);
        let mut tree = Tree {
            spawns: turn.spawns,
            unlikely_below: if self.limits.prune { likeliest / 2.0 } else { 0.0 },
            lost: of_a_lost_game(&turn.board, turn.spawns),
            known: &mut self.known,
            judged: 0,
            deadline: Deadline::after(self.limits.time),
            cancelled: turn.cancelled,
        };
        let deepest = self.limits.depth - 1;
        // Shallower rounds serve only a search that may be cut short.
        let first = if budget.is_none() && self.limits.time.is_none() { deepest.max(1) } else { 1 };
        let mut last_round = turn.legal.len() as u64;
        for depth in first..=deepest {
            let before = tree.judged;
            let Some(deeper) = tree.values(afterstates, depth) else { break };
            values = deeper;
            // The next round is expected to grow as much as this one did.
            let this_round = (tree.judged - before).max(1);
            let next_round = this_round.saturating_mul(this_round) / last_round;
            if budget.is_some_and(|budget| tree.judged.saturating_add(next_round) > budget) {
                break;
            }
            last_round = this_round;
        }
        Ok(Rating::new(values, MEANING))
    }
}

struct Tree<'a> {
    spawns: &'a Spawns,
    /// A kind of new tile with a smaller chance is followed one move less far.
    unlikely_below: f64,
    lost: f32,
    known: &'a mut FxHashMap<(Grid, u8), f32>,
    judged: u64,
    deadline: Deadline,
    cancelled: &'a AtomicBool,
}

/// Each method gives `None` once the time is up, or the search is cancelled.
impl Tree<'_> {
    fn values(&mut self, afterstates: [Option<Grid>; 4], depth: u8) -> Option<[Option<f32>; 4]> {
        let mut values = [None; 4];
        for (value, afterstate) in values.iter_mut().zip(afterstates) {
            if let Some(afterstate) = afterstate {
                *value = Some(self.value(afterstate, depth)?);
            }
        }
        Some(values)
    }

    /// The mean order after `depth` more of the best moves.
    fn value(&mut self, afterstate: Grid, depth: u8) -> Option<f32> {
        if depth == 0 {
            self.judged += 1;
            return Some(order(&afterstate));
        }
        if let Some(&value) = self.known.get(&(afterstate, depth)) {
            return Some(value);
        }
        if self.cancelled.load(Ordering::Relaxed) || self.deadline.has_passed() {
            return None;
        }
        let unlikely = self.unlikely_below / f64::from(afterstate.count_empty());
        let mut mean = 0.0;
        for spawn in afterstate.spawns(self.spawns) {
            let later = depth.saturating_sub(if spawn.probability < unlikely { 2 } else { 1 });
            let values =
                self.values(spawn.board.afterstates().map(|after| Some(after?.board)), later)?;
            let best = values.into_iter().flatten().reduce(f32::max).unwrap_or(self.lost);
            mean += spawn.probability as f32 * best;
        }
        if self.known.len() < MOST_KNOWN {
            self.known.insert((afterstate, depth), mean);
        }
        Some(mean)
    }
}

#[cfg(test)]
mod tests {
    use tfe::GameRng;
    use tfe::grid::GridGame;

    use super::*;

    fn plain_value(afterstate: Grid, depth: u8, spawns: &Spawns, lost: f32) -> f32 {
        if depth == 0 {
            return order(&afterstate);
        }
        let best = |board: Grid| {
            let afterstates = board.afterstates().into_iter().flatten();
            afterstates
                .map(|after| plain_value(after.board, depth - 1, spawns, lost))
                .fold(lost, f32::max)
        };
        afterstate.spawns(spawns).map(|spawn| spawn.probability as f32 * best(spawn.board)).sum()
    }

    #[test]
    fn without_pruning_it_gives_the_plain_values_under_the_games_own_tiles() {
        let mut search = GridSearch::new(Limits { prune: false, ..Limits::depth(3) });
        for (hex, spawns) in
            [("5432/1210/2101", "2:0.9,4:0.1"), ("543/120/211", "2:0.2,8:0.7,32:0.1")]
        {
            let (board, spawns) = (Grid::from_hex(hex).unwrap(), spawns.parse().unwrap());
            let (game, cancelled) =
                (GridGame::from_board(board, 0, 0, spawns), AtomicBool::new(false));
            let rating =
                search.rate(&mut GridTurn::new(&game, &mut GameRng::new(0, 0), &cancelled));
            let plain =
                |after: Grid| plain_value(after, 2, &spawns, of_a_lost_game(&board, &spawns));
            assert_eq!(
                rating.unwrap().values,
                board.afterstates().map(|after| Some(plain(after?.board)))
            );
        }
    }
}
