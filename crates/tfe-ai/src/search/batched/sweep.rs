//! The search itself, level by level.
//!
//! Level `d` gathers the afterstates that have `d` moves left to search. Level 0 goes to the value
//! function. Any other is expanded: each new tile on each afterstate asks a lower level for its best
//! move. A level that fills up is settled at once and emptied, which bounds the memory.

use tfe::Bitboard;

use super::level::{Asker, Level};
use crate::search::branches::Branching;
use crate::search::leaves::best_or;
use crate::search::objective::Objective;

pub(super) struct Sweep<'a, F> {
    pub levels: &'a mut [Level],
    pub branching: Branching,
    pub objective: Objective,
    pub function: F,
}

impl<E, F: FnMut(&[Bitboard], &mut [f32]) -> Result<(), E>> Sweep<'_, F> {
    /// Finds the values of the afterstates of level `depth`, and empties all lower levels.
    pub fn evaluate(&mut self, depth: u8) -> Result<(), E> {
        let (branching, discount) = (self.branching, self.objective.discount);
        if depth == 0 {
            let function = &mut self.function;
            return self.levels[0]
                .set_values(discount, |boards, _, values| function(boards, values));
        }
        self.expand(depth)?;
        for lower in (0..depth).rev() {
            self.settle(lower)?;
        }
        self.levels[usize::from(depth)].set_values(discount, |boards, mut spawn_values, values| {
            for (value, &afterstate) in values.iter_mut().zip(boards) {
                *value = expectation(afterstate, depth, branching, &mut spawn_values);
            }
            Ok(())
        })
    }

    fn expand(&mut self, depth: u8) -> Result<(), E> {
        let (own, objective) = (usize::from(depth), self.objective);
        for position in 0..self.levels[own].afterstates.boards().len() {
            let afterstate = self.levels[own].afterstates.boards()[position];
            let empty_cells = afterstate.count_empty();
            for branch in self.branching.branches(empty_cells, depth) {
                let lower = branch.depth - 1;
                if !self.levels[usize::from(lower)].has_room_for(empty_cells as usize) {
                    self.settle(lower)?;
                }
                let spawn_values = &mut self.levels[own].spawn_values;
                let first_place = spawn_values.len();
                spawn_values.resize(first_place + empty_cells as usize, 0.0);
                let level = &mut self.levels[usize::from(lower)];
                for (place, cell) in (first_place as u32..).zip(afterstate.empty_cells()) {
                    let board = Bitboard(afterstate.0 | (cell * branch.exponent));
                    level.ask(board, &objective, Asker { level: depth, place });
                }
            }
        }
        Ok(())
    }

    /// Answers the questions that wait at level `depth`, and empties it.
    fn settle(&mut self, depth: u8) -> Result<(), E> {
        if self.levels[usize::from(depth)].questions.is_empty() {
            return Ok(());
        }
        self.evaluate(depth)?;
        let (level, above) =
            self.levels[usize::from(depth)..].split_first_mut().expect("the level exists");
        for question in &level.questions {
            let Asker { level: asker, place } = question.asker;
            above[usize::from(asker - depth - 1)].spawn_values[place as usize] =
                best_or(level.totals(question), self.objective.game_over);
        }
        level.clear();
        Ok(())
    }
}

/// The mean of the next of `spawn_values`, which are those of `afterstate`.
///
/// It adds in the order of `Walk::expand`, last moves apart, so that the two agree to the bit and
/// break ties alike.
#[inline]
fn expectation(
    afterstate: Bitboard,
    depth: u8,
    branching: Branching,
    spawn_values: &mut &[f32],
) -> f32 {
    let empty_cells = afterstate.count_empty();
    let (mut deeper, mut last_moves) = (0.0, 0.0);
    for branch in branching.branches(empty_cells, depth) {
        let (own, rest) = spawn_values.split_at(empty_cells as usize);
        *spawn_values = rest;
        let sum = if branch.depth == 1 { &mut last_moves } else { &mut deeper };
        *sum = own.iter().fold(*sum, |sum, value| sum + branch.probability * value);
    }
    deeper + last_moves
}
