//! The values of one board's moves: read where the file has them, and worked out where it does not.
//!
//! A layer's values follow from the next two, so a file keeps only some pairs of layers. The same
//! short search answers for most boards that play from the table's starts never reaches.

use std::io;

use rustc_hash::FxHashMap;
use tfe::{Afterstate, Bitboard};

use crate::file::Store;
use crate::problem::layer_of;
use crate::slots::Slots;

/// Afterstates that one board may have worked out. One that the solver reached needs at most a few
/// thousand; past this, the table does not hold the board.
const MOST_WORKED_OUT: usize = 200_000;

/// Moves in a row that may be worked out, which bounds the recursion.
const DEEPEST: usize = 64;

pub(super) struct Lookup<'a> {
    slots: &'a Slots,
    store: &'a Store,
    last_layer: usize,
    worked_out: FxHashMap<Bitboard, f64>,
}

/// Why there is no value.
enum Missing {
    NotHeld,
    Unreadable(io::Error),
}

impl<'a> Lookup<'a> {
    pub fn new(slots: &'a Slots, store: &'a Store) -> Self {
        Self { slots, store, last_layer: 0, worked_out: FxHashMap::default() }
    }

    /// In the order of `Direction::ALL`; `None` for a move that is illegal, breaks the formation or
    /// is not held.
    pub fn moves(&mut self, board: Bitboard) -> io::Result<[Option<f64>; 4]> {
        let mut values = [None; 4];
        for (value, after) in values.iter_mut().zip(self.slots.slider.slides(board)) {
            if self.slots.is_allowed(board, after.board) {
                *value = self.afterstate(after.board)?.map(|value| self.reward(after) + value);
            }
        }
        Ok(values)
    }

    pub fn afterstate(&mut self, afterstate: Bitboard) -> io::Result<Option<f64>> {
        let layer = layer_of(afterstate);
        self.last_layer = layer + DEEPEST;
        match self.value(afterstate, layer) {
            Ok(value) => Ok(Some(value)),
            Err(Missing::NotHeld) => Ok(None),
            Err(Missing::Unreadable(error)) => Err(error),
        }
    }

    fn reward(&self, after: Afterstate<Bitboard>) -> f64 {
        if self.slots.problem.target_tile().is_some() { 0.0 } else { after.points.into() }
    }

    fn value(&mut self, afterstate: Bitboard, layer: usize) -> Result<f64, Missing> {
        let problem = &self.slots.problem;
        if problem.is_won(afterstate) {
            return Ok(1.0);
        }
        if layer >= problem.cut_off_layer() {
            return Ok(0.0);
        }
        if let Some(share) =
            self.store.value(self.slots, layer, afterstate).map_err(Missing::Unreadable)?
        {
            return Ok(share * problem.value_of_largest_number());
        }
        if let Some(&value) = self.worked_out.get(&afterstate) {
            return Ok(value);
        }
        if self.worked_out.len() >= MOST_WORKED_OUT || layer > self.last_layer {
            return Err(Missing::NotHeld);
        }
        let mut mean = 0.0;
        for spawn in problem.spawns(afterstate) {
            let mut best: f64 = 0.0;
            for after in self.slots.slider.slides(spawn.board) {
                if self.slots.is_allowed(spawn.board, after.board) {
                    let later = self.value(after.board, layer + usize::from(spawn.exponent))?;
                    best = best.max(self.reward(after) + later);
                }
            }
            mean += spawn.probability * best;
        }
        self.worked_out.insert(afterstate, mean);
        Ok(mean)
    }
}
