//! Expectimax on any size, with the game's own new tiles.

mod lines;
mod order;
mod tree;

use fearless_simd::Level;
use tfe::grid::{Grid, GridTurn, Spawns};
use tfe::strategy::StrategyError;

use super::limits::Limits;
use crate::clock::Deadline;
use crate::rating::{GridRater, Scale};
use crate::{Meaning, Rating, Unit};
use lines::{Lines, Slider};
use order::{bounds, plain_order};
use tree::{Known, NewTile, Tree};

const MEANING: Meaning = Meaning::new(
    "search",
    Unit::Other,
    "how orderly and roomy the board is expected to be a few moves on, from 0 for a lost game to 1",
)
.on(Scale::Order);

/// The budget halves for each empty cell beyond the first few, at most so many times.
/// These decide the games, so they can never change.
const CROWDED_EMPTY_CELLS: u32 = 2;
const MOST_HALVINGS: u32 = 5;

pub(crate) struct GridSearch {
    limits: Limits,
    slider: Slider,
    /// Only its memory outlasts a move.
    known: Known,
}

impl GridSearch {
    pub fn new(limits: Limits) -> Self {
        Self { limits, slider: Slider::new(), known: Known::default() }
    }

    /// With pruning, a kind of tile that is under half as likely as another is followed less far.
    fn new_tiles(&self, spawns: &Spawns) -> Vec<NewTile> {
        let likeliest = spawns.tiles().map(|(_, chance)| chance).fold(0.0, f64::max);
        let new_tile = |(tile, chance): (u32, f64)| NewTile {
            exponent: tile.ilog2() as u8,
            chance: chance as f32,
            steps: if self.limits.prune && chance < likeliest / 2.0 { 2 } else { 1 },
        };
        spawns.tiles().map(new_tile).collect()
    }
}

impl GridRater for GridSearch {
    fn meaning(&self) -> Meaning {
        MEANING
    }

    fn rate(&mut self, turn: &mut GridTurn) -> Result<Rating, StrategyError> {
        let afterstates = turn.board.afterstates().map(|after| Some(after?.board));
        let mut values = afterstates.map(|after| Some(plain_order(after?) as f32));
        let halvings =
            turn.board.count_empty().saturating_sub(CROWDED_EMPTY_CELLS).min(MOST_HALVINGS);
        let budget = self.limits.nodes.map(|nodes| nodes >> halvings);
        let new_tiles = self.new_tiles(turn.spawns);
        let largest_new = new_tiles.iter().fold(0, |largest, tile| tile.exponent.max(largest));
        let (lost, highest) = bounds(turn.board.exponents(), largest_new);
        self.known.clear();
        let mut tree = Tree {
            new_tiles: &new_tiles,
            lost,
            level: Level::new(),
            slider: &mut self.slider,
            known: &mut self.known,
            judged: 0,
            deadline: Deadline::after(self.limits.time),
            cancelled: turn.cancelled,
            fault: None,
        };
        let deepest = self.limits.depth - 1;
        // Shallower rounds serve only a search that may be cut short.
        let first = if budget.is_none() && self.limits.time.is_none() { deepest.max(1) } else { 1 };
        let mut last_round = turn.legal.len() as u64;
        for depth in first..=deepest {
            let before = tree.judged;
            let Some(deeper) = values_at(&mut tree, afterstates, depth) else { break };
            values = deeper;
            // The next round is expected to grow as much as this one did.
            let this_round = (tree.judged - before).max(1);
            let next_round = this_round.saturating_mul(this_round) / last_round;
            if budget.is_some_and(|budget| tree.judged.saturating_add(next_round) > budget) {
                break;
            }
            last_round = this_round;
        }
        if let Some(fault) = tree.fault {
            self.known = Known::default();
            return Err(fault.into());
        }
        let scaled = |value: f32| ((value - lost) / (highest - lost)).max(0.0);
        Ok(Rating::new(values.map(|value| value.map(scaled)), MEANING))
    }
}

/// `None` if the search was cut short.
fn values_at(
    tree: &mut Tree,
    afterstates: [Option<Grid>; 4],
    depth: u8,
) -> Option<[Option<f32>; 4]> {
    let mut values = [None; 4];
    for (value, afterstate) in values.iter_mut().zip(afterstates) {
        if let Some(afterstate) = afterstate {
            *value = Some(tree.value(Lines::rows_of(afterstate), depth)?);
        }
    }
    Some(values)
}

#[cfg(test)]
mod tests {
    use tfe::GameRng;
    use tfe::grid::GridGame;

    use super::*;

    fn plain_value(afterstate: Grid, depth: u8, spawns: &Spawns, lost: f32) -> f32 {
        if depth == 0 {
            return plain_order(afterstate) as f32;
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
        for (hex, spawns, largest_new) in [
            ("5432/1210/2101", "2:0.9,4:0.1", 2),
            ("543/120/211", "2:0.2,8:0.7,32:0.1", 5),
            ("p1/1p/o2/2o/33/10", "2:1", 1),
            ("123456/789abc/defghi/123456/654321/001122", "2:0.5,4:0.5", 2),
        ] {
            let (board, spawns) = (Grid::from_hex(hex).unwrap(), spawns.parse().unwrap());
            let game = GridGame::from_board(board, 0, 0, spawns);
            let rating =
                search.rate(&mut GridTurn::new(&game, &mut GameRng::new(0, 0), &false.into()));
            let (lost, highest) = bounds(board.exponents(), largest_new);
            for (value, after) in rating.unwrap().values.into_iter().zip(board.afterstates()) {
                assert_eq!(value.is_some(), after.is_some());
                let Some((value, after)) = value.zip(after) else { continue };
                let plain = (plain_value(after.board, 2, &spawns, lost) - lost) / (highest - lost);
                assert!((value - plain).abs() < 1e-6, "{hex}: {value} and {plain}");
            }
        }
    }
}
