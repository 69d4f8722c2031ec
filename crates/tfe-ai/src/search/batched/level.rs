//! The afterstates that have the same number of moves left to search, and the boards that wait for
//! their values.

use tfe::Bitboard;

use super::distinct::{Distinct, NO_BOARD};
use crate::search::objective::Objective;

/// Questions that may wait for each afterstate that fits. It bounds memory where many boards lead
/// to the same few afterstates.
const QUESTIONS_PER_BOARD: usize = 2;

/// A board that waits for the values of its four afterstates.
pub(super) struct Question {
    /// Each move's afterstate, by its number in the level.
    numbers: [u32; 4],
    /// Opposite moves score the same, so these are for left and right, and for up and down.
    rewards: [f32; 2],
    pub asker: Asker,
}

/// Where an answer goes.
#[derive(Clone, Copy)]
pub(super) struct Asker {
    pub level: u8,
    /// The place among that level's `spawn_values`.
    pub place: u32,
}

pub(super) struct Level {
    pub afterstates: Distinct,
    pub questions: Vec<Question>,
    question_limit: usize,
    /// By the afterstates' numbers.
    values: Vec<f32>,
    /// For each new tile on each afterstate in turn, the value of the best move after it.
    pub spawn_values: Vec<f32>,
}

impl Level {
    pub fn new(capacity: usize) -> Self {
        Self {
            afterstates: Distinct::new(capacity),
            questions: Vec::new(),
            question_limit: QUESTIONS_PER_BOARD * capacity,
            values: Vec::new(),
            spawn_values: Vec::new(),
        }
    }

    /// Whether so many more `boards` can be asked about.
    #[inline]
    pub fn has_room_for(&self, boards: usize) -> bool {
        self.afterstates.room() >= 4 * boards && self.questions.len() < self.question_limit
    }

    /// Notes `board` and its afterstates.
    #[inline(always)]
    pub fn ask(&mut self, board: Bitboard, objective: &Objective, asker: Asker) {
        let slides = board.slides();
        let mut numbers = [NO_BOARD; 4];
        for (number, after) in numbers.iter_mut().zip(slides) {
            *number = self.afterstates.number(after.board, after.board != board);
        }
        let rewards = [objective.reward(slides[0].points), objective.reward(slides[2].points)];
        self.questions.push(Question { numbers, rewards, asker });
    }

    /// Has `fill` write the afterstates' values, given them and the values of their spawns.
    pub fn set_values<E>(
        &mut self,
        discount: f32,
        fill: impl FnOnce(&[Bitboard], &[f32], &mut [f32]) -> Result<(), E>,
    ) -> Result<(), E> {
        let afterstates = self.afterstates.boards();
        self.values.clear();
        self.values.resize(1 + afterstates.len(), 0.0);
        if !afterstates.is_empty() {
            fill(afterstates, &self.spawn_values, &mut self.values[1..])?;
        }
        self.values.iter_mut().for_each(|value| *value *= discount);
        self.values[NO_BOARD as usize] = f32::NEG_INFINITY;
        Ok(())
    }

    /// Each move's reward plus the value after it, or minus infinity where it is illegal.
    #[inline(always)]
    pub fn totals(&self, question: &Question) -> [f32; 4] {
        let value = |way: usize| self.values[question.numbers[way] as usize];
        std::array::from_fn(|way| question.rewards[way / 2] + value(way))
    }

    /// The same with `None` where it is illegal.
    pub fn move_values(&self, question: &Question) -> [Option<f32>; 4] {
        let totals = self.totals(question);
        std::array::from_fn(|way| (question.numbers[way] != NO_BOARD).then_some(totals[way]))
    }

    pub fn clear(&mut self) {
        self.afterstates.clear();
        self.questions.clear();
        self.spawn_values.clear();
    }
}
