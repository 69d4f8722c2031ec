//! Plays games and learns from each move, by afterstate TD(λ).

use std::hint::select_unpredictable;
use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};
use tfe::grid::Rules;
use tfe::{Afterstate, GameRng};

use super::ground::Ground;
use super::tally::Tally;
use crate::arena::Arena;
use crate::models::ntuple::reads::Reads;
use crate::models::ntuple::recipe::Recipe;
use crate::models::ntuple::slots::OnHeap;
use crate::models::ntuple::tables::Tables;

/// A board's target looks ahead until λ has shrunk a move's say to this, but not past the limit.
const NEGLIGIBLE: f32 = 0.1;
const HORIZON_LIMIT: usize = 32;

const SHORTEST_TO_RESTART: usize = 100;

/// Learns from the games with these indices, at a rate.
pub(super) type Lesson<'a> = Box<dyn FnMut(Range<u64>, f32) -> Tally + 'a>;

/// A learner on packed boards, if the rules allow that.
pub(super) fn lesson(tables: &Tables, recipe: Recipe, seed: u64) -> Lesson<'_> {
    fn on<'a>(mut learner: Learner<'a, impl Ground + 'a>) -> Lesson<'a> {
        Box::new(move |indices, rate| learner.learn(indices, rate))
    }
    let rules = Rules::new(tables.shape().size, recipe.new_tiles());
    match Arena::of(rules) {
        Some(arena) => on(Learner::new(arena, tables, recipe, seed)),
        None => on(Learner::new(rules, tables, recipe, seed)),
    }
}

/// One thread's learning. A board is updated a few moves after it was left, and not at the end of
/// its game, because its weights are then still in the cache.
struct Learner<'a, G: Ground> {
    ground: G,
    recipe: Recipe,
    seed: u64,
    weights_read: f32,
    /// How many later moves make up a board's target.
    horizon: usize,
    /// A ring with four slots for each recent move.
    reads: Reads<'a, OnHeap>,
    slots: usize,
    /// The moves since the last start or restart.
    steps: Vec<Update<G::Board>>,
}

#[derive(Clone, Copy)]
struct Update<B> {
    afterstate: B,
    slot: usize,
    points: u32,
    value: f32,
}

impl<'a, G: Ground> Learner<'a, G> {
    fn new(ground: G, tables: &'a Tables, recipe: Recipe, seed: u64) -> Self {
        let says = std::iter::successors(Some(1.0), |say| Some(say * recipe.lambda));
        let horizon = says.take_while(|&say| say > NEGLIGIBLE).take(HORIZON_LIMIT).count();
        let slots = 4 * (horizon + 2).next_power_of_two();
        // A weight that is read twice also takes two steps.
        let repeats = 8 / tables.shape().size.symmetries().len();
        let weights_read = (8 * repeats * tables.shape().patterns.len()) as f32;
        let reads = Reads::with_slots(tables, slots);
        Self { ground, recipe, seed, weights_read, horizon, reads, slots, steps: Vec::new() }
    }

    fn learn(&mut self, indices: Range<u64>, rate: f32) -> Tally {
        let mut tally = Tally::default();
        for index in indices {
            // Tiles come from the player's stream, so no run ever meets a training game.
            let mut rng = GameRng::new(self.seed, index);
            let mut start = self.ground.add_tile(self.ground.empty(), &mut rng);
            for attempt in 0..=self.recipe.restarts {
                let share = rate / self.weights_read;
                let last_board = dispatch!(Level::new(), simd => self.play(simd, start, &mut rng, share, &mut tally));
                let moves = self.steps.len() - 1;
                tally.moves += moves as u64;
                if attempt == 0 {
                    tally.add_game(
                        self.steps.iter().map(|step| u64::from(step.points)).sum(),
                        G::largest_tile(last_board),
                    );
                }
                if moves < SHORTEST_TO_RESTART {
                    break;
                }
                start = self.steps[moves / 2].afterstate;
            }
        }
        tally
    }

    /// Plays from an afterstate to the end, and returns the last board.
    #[inline(always)]
    fn play<S: Simd>(
        &mut self,
        simd: S,
        mut afterstate: G::Board,
        rng: &mut GameRng,
        share: f32,
        tally: &mut Tally,
    ) -> G::Board {
        self.steps.clear();
        loop {
            let board = self.ground.add_tile(afterstate, rng);
            let (mut options, mut count) = ([Afterstate { board, points: 0 }; 4], 0);
            for after in self.ground.slides(board) {
                options[count % 4] = after;
                count += usize::from(after.board != board);
            }
            let (made, options) = (self.steps.len(), &options[..count]);
            let first_slot = (4 * made) & (self.slots - 1);
            for (slot, after) in (first_slot..).zip(options) {
                let stage = self.reads.fetch(simd, slot, G::cells(after.board));
                if stage > 0 {
                    self.reads.inherit(slot, stage);
                }
            }
            // This overlaps with the wait for those weights.
            if let Some(due) = made.checked_sub(self.horizon + 1) {
                self.update(due, share, tally);
            }
            if options.is_empty() {
                // The end of the game is a last step, worth nothing.
                self.steps.push(Update { afterstate, slot: 0, points: 0, value: 0.0 });
                for due in made.saturating_sub(self.horizon)..made {
                    self.update(due, share, tally);
                }
                return board;
            }
            let step = self.choose(options, first_slot);
            self.reads.fetch_coherence(step.slot);
            self.steps.push(step);
            afterstate = step.afterstate;
        }
    }

    /// The first move with the most points and value.
    #[inline(always)]
    fn choose(&self, options: &[Afterstate<G::Board>], first_slot: usize) -> Update<G::Board> {
        let (mut values, mut best, mut highest) = ([0.0; 4], 0, f32::NEG_INFINITY);
        for (number, (after, value)) in options.iter().zip(&mut values).enumerate() {
            *value = self.reads.sum(first_slot + number);
            let total = after.points as f32 + *value;
            best = select_unpredictable(total > highest, number, best);
            highest = if total > highest { total } else { highest };
        }
        let Afterstate { board, points } = options[best];
        Update { afterstate: board, slot: first_slot + best, points, value: values[best] }
    }

    /// Moves a step's value toward the λ-return of the steps after it.
    #[inline(always)]
    fn update(&self, due: usize, share: f32, tally: &mut Tally) {
        let [step, between @ .., last] = &self.steps[due..] else { return };
        let lambda = self.recipe.lambda;
        let target = between.iter().rev().fold(last.points as f32 + last.value, |target, step| {
            step.points as f32 + (1.0 - lambda) * step.value + lambda * target
        });
        // The updates since it was chosen have moved its value; using the old one would overshoot.
        let error = target - self.reads.sum(step.slot);
        tally.note_error(error);
        self.reads.update(step.slot, error, share);
    }
}
