//! The same search for any rules, written plainly: gather the leaves, judge them, and back up.

use rustc_hash::FxHashMap;
use tfe::grid::{Grid, Spawns};
use tfe::strategy::StrategyError;

use super::BatchSearch;

/// Keeps the table of afterstates to about 400 MB.
const MOST_KNOWN: usize = 4_000_000;

/// Each afterstate that has been met with so many moves to go, and its value once that is found.
type Known = FxHashMap<(Grid, u8), Option<f32>>;

struct Walk<'a> {
    search: &'a BatchSearch,
    spawns: &'a Spawns,
    /// With pruning, a kind of tile that is less likely than this uses up two moves of the depth.
    rare_below: f64,
    known: Known,
    leaves: Vec<Grid>,
}

impl BatchSearch {
    /// As [`values`](Self::values), for boards of any size with any new tiles. It fails too if one
    /// board leads to more than four million afterstates.
    pub fn values_on_grids(
        &self,
        boards: &[Grid],
        spawns: &Spawns,
        mut function: impl FnMut(&[Grid], &mut [f32]) -> Result<(), StrategyError>,
    ) -> Result<Vec<[Option<f32>; 4]>, StrategyError> {
        let likeliest = spawns.tiles().map(|(_, chance)| chance).fold(0.0, f64::max);
        let rare_below = if self.prune { likeliest / 2.0 } else { 0.0 };
        let (known, leaves) = Default::default();
        let mut walk = Walk { search: self, spawns, rare_below, known, leaves };
        let (mut values, mut judged) = (Vec::with_capacity(boards.len()), Vec::new());
        for (last, &board) in boards.iter().enumerate() {
            walk.gather(board, self.depth - 1)?;
            if walk.known.len() < self.batch_size && last + 1 < boards.len() {
                continue;
            }
            for leaves in walk.leaves.chunks(self.batch_size) {
                judged.resize(leaves.len(), 0.0);
                function(leaves, &mut judged)?;
                walk.known.extend(
                    leaves.iter().zip(&judged).map(|(&leaf, &value)| ((leaf, 0), Some(value))),
                );
            }
            let waiting = &boards[values.len()..=last];
            values.extend(waiting.iter().map(|&board| walk.moves(board, self.depth - 1)));
            walk.leaves.clear();
            walk.known.clear();
        }
        Ok(values)
    }
}

impl<'a> Walk<'a> {
    /// Each board after a new tile, with its chance and the depth that is left for its moves.
    fn branches(
        &self,
        afterstate: Grid,
        depth: u8,
    ) -> impl Iterator<Item = (Grid, f32, u8)> + use<'a> {
        let rare_below = self.rare_below / f64::from(afterstate.count_empty());
        afterstate.spawns(self.spawns).map(move |new| {
            let steps = if new.probability < rare_below { 2 } else { 1 };
            (new.board, new.probability as f32, depth.saturating_sub(steps))
        })
    }

    fn gather(&mut self, board: Grid, depth: u8) -> Result<(), StrategyError> {
        if self.known.len() > MOST_KNOWN {
            return Err("the search is too deep for this board; lower its depth".into());
        }
        for after in board.afterstates().into_iter().flatten() {
            match self.known.insert((after.board, depth), None) {
                Some(_) => {}
                None if depth == 0 => self.leaves.push(after.board),
                None => self
                    .branches(after.board, depth)
                    .try_for_each(|(next, _, depth)| self.gather(next, depth))?,
            }
        }
        Ok(())
    }

    fn moves(&mut self, board: Grid, depth: u8) -> [Option<f32>; 4] {
        let objective = self.search.objective;
        board.afterstates().map(|after| {
            let after = after?;
            Some(
                objective.reward(after.points)
                    + objective.discount * self.value(after.board, depth),
            )
        })
    }

    fn value(&mut self, afterstate: Grid, depth: u8) -> f32 {
        if let Some(&Some(value)) = self.known.get(&(afterstate, depth)) {
            return value;
        }
        let mut mean = 0.0;
        for (board, chance, depth) in self.branches(afterstate, depth) {
            let best = self.moves(board, depth).into_iter().flatten().reduce(f32::max);
            mean += chance * best.unwrap_or(self.search.objective.game_over);
        }
        self.known.insert((afterstate, depth), Some(mean));
        mean
    }
}
