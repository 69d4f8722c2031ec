//! The values of one board's moves: read where the file has them, and worked out where it does not.
//!
//! A layer's values follow from the next two, so a file keeps only some pairs of layers. The same
//! short search answers for most boards that play from the table's starts never reaches.

use std::hint::select_unpredictable;
use std::io;
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;
use tfe::{Afterstate, Bitboard};

use super::memo::Memo;
use crate::file::Store;
use crate::problem::layer_of;

/// Afterstates that one board may have worked out. One that the solver reached needs at most a few
/// thousand; past this, the table does not hold the board.
const MOST_WORKED_OUT: usize = 200_000;

/// Layers that may be worked out among walls, which bounds the recursion. On a whole small board,
/// the end of the game does.
const DEEPEST: usize = 64;

/// The values of afterstates that the file lacks.
pub(super) type WorkedOut = FxHashMap<Bitboard, f64>;

pub(super) struct Lookup<'a> {
    store: &'a Store,
    last_layer: usize,
    worked_out: WorkedOut,
    /// Takes the place of `worked_out`, with no limit and for all of a table's look-ups.
    remembered: Option<&'a Mutex<WorkedOut>>,
    memo: Option<&'a Memo>,
}

/// Why there is no value.
pub(super) enum Missing {
    NotHeld,
    Unreadable(io::Error),
}

impl<'a> Lookup<'a> {
    pub fn new(
        store: &'a Store,
        remembered: Option<&'a Mutex<WorkedOut>>,
        memo: Option<&'a Memo>,
    ) -> Self {
        Self { store, last_layer: 0, worked_out: WorkedOut::default(), remembered, memo }
    }

    fn with_known<T>(&mut self, task: impl FnOnce(&mut WorkedOut) -> T) -> T {
        match self.remembered {
            Some(known) => task(&mut known.lock().unwrap_or_else(PoisonError::into_inner)),
            None => task(&mut self.worked_out),
        }
    }

    /// Brings what the memo has on the moves of `boards` into the cache.
    pub fn send_for(&self, boards: impl Iterator<Item = Bitboard>) {
        let Some(memo) = self.memo else { return };
        let keys = |board| self.store.slots.slider.slides(board).map(|after| key(board, after));
        memo.touch(Vec::from_iter(boards.map(keys)).as_flattened());
    }

    /// In the order of `Direction::ALL`; `None` for a move that is illegal or breaks the formation.
    pub fn moves(&mut self, board: Bitboard) -> Result<[Option<f64>; 4], Missing> {
        let mut values = [None; 4];
        let slides = self.store.slots.slider.slides(board);
        // All four are asked for first, so that their waits for memory overlap.
        let known = slides.map(|after| self.memo?.get(key(board, after)));
        for ((value, after), known) in values.iter_mut().zip(slides).zip(known) {
            if self.store.slots.is_allowed(board, after.board) {
                *value = Some(
                    self.reward(after) + known.map_or_else(|| self.afterstate(after.board), Ok)?,
                );
            }
        }
        Ok(values)
    }

    pub fn afterstate(&mut self, afterstate: Bitboard) -> Result<f64, Missing> {
        let layer = layer_of(afterstate);
        self.last_layer =
            if self.store.slots.problem.is_whole_board() { usize::MAX } else { layer + DEEPEST };
        self.value(afterstate, layer)
    }

    fn reward(&self, after: Afterstate<Bitboard>) -> f64 {
        if self.store.slots.problem.target_tile().is_some() { 0.0 } else { after.points.into() }
    }

    fn value(&mut self, afterstate: Bitboard, layer: usize) -> Result<f64, Missing> {
        let Some(memo) = self.memo else { return self.find(afterstate, layer) };
        let found = || self.find(afterstate, layer).inspect(|&value| memo.set(afterstate, value));
        memo.get(afterstate).map_or_else(found, Ok)
    }

    fn find(&mut self, afterstate: Bitboard, layer: usize) -> Result<f64, Missing> {
        let problem = &self.store.slots.problem;
        if problem.is_won(afterstate) {
            return Ok(1.0);
        }
        if layer >= problem.cut_off_layer() && !problem.is_whole_board() {
            return Ok(0.0);
        }
        if let Some(share) = self.store.value(layer, afterstate).map_err(Missing::Unreadable)? {
            return Ok(share * problem.value_of_largest_number());
        }
        if let Some(value) = self.with_known(|known| known.get(&afterstate).copied()) {
            return Ok(value);
        }
        if self.worked_out.len() >= MOST_WORKED_OUT || layer > self.last_layer {
            return Err(Missing::NotHeld);
        }
        let mut mean = 0.0;
        for spawn in problem.spawns(afterstate) {
            let mut best: f64 = 0.0;
            for after in self.store.slots.slider.slides(spawn.board) {
                if self.store.slots.is_allowed(spawn.board, after.board) {
                    let later = self.value(after.board, layer + usize::from(spawn.exponent))?;
                    best = best.max(self.reward(after) + later);
                }
            }
            mean += spawn.probability * best;
        }
        self.with_known(|known| known.insert(afterstate, mean));
        Ok(mean)
    }
}

/// What to ask the memo for. Illegal moves all ask for the empty board, which stays in the cache.
#[inline]
fn key(board: Bitboard, after: Afterstate<Bitboard>) -> Bitboard {
    select_unpredictable(after.board == board, Bitboard(0), after.board)
}
