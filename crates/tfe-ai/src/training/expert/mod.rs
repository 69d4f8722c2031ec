//! Learning risks from self-play, in rounds.
//!
//! In a round, episodes are played with a model that stands still, while the learner learns from the
//! round before. Nothing is shared between those tasks, so any number of threads gives the same result.

mod census;
mod chances;
#[cfg(feature = "networks")]
mod checkpoint;
mod course;
pub mod curriculum;
mod episodes;
pub mod habit;
mod head;
#[cfg(feature = "networks")]
pub mod history;
mod learner;
mod lookahead;
#[cfg(feature = "networks")]
pub mod run;
pub mod teaching;
mod unfamiliar;

use std::sync::Mutex;

use tfe::GameRng;

use crate::arena::Arena;
use crate::search::Evaluator;
use crate::threads;
use curriculum::{Curriculum, Episode, MOST_CROWDING, Mix, Origin};
pub(crate) use episodes::Sample;
use episodes::{Played, play};
use habit::Tolls;

/// A round is about 60,000 moves: short, so that the model is never far behind the learner.
const BATCHES: usize = 20;
const EPISODES_IN_BATCH: usize = 28;
const EPISODES_IN_ROUND: usize = BATCHES * EPISODES_IN_BATCH;

/// The last rounds learn at this share of the full rate.
const FINAL_RATE: f32 = 0.01;

/// Learns from samples, apart from the model that it improves.
pub(crate) trait Learner: Send {
    type Model: Evaluator;

    /// `learning_rate` is a share of the learner's full rate.
    fn learn(&mut self, samples: &[Sample], learning_rate: f32);

    /// Brings `model` up to date with what has been learned.
    fn hand_over(&mut self, model: &mut Self::Model);
}

/// How some of the player's own episodes went.
#[derive(Clone, Copy, Default)]
pub(crate) struct Outcomes {
    played: u64,
    lost: u64,
}

impl Outcomes {
    fn add(&mut self, is_lost: bool) {
        self.played += 1;
        self.lost += u64::from(is_lost);
    }

    /// All, if the player never got as far as to play one.
    fn share_lost(self) -> f64 {
        if self.played == 0 { 1.0 } else { self.lost as f64 / self.played as f64 }
    }
}

pub(crate) struct SelfPlay<L: Learner> {
    pub learner: L,
    pub model: L::Model,
    pub curriculum: Curriculum,
    /// By crowding.
    pub outcomes: [Outcomes; MOST_CROWDING + 1],
    seed: u64,
    /// What the last round's episodes gave.
    pub unlearned: Vec<Sample>,
}

enum Task<'a> {
    Learn,
    Play(&'a [Episode]),
}

impl<L: Learner> SelfPlay<L> {
    pub fn new(learner: L, model: L::Model, arena: Arena, seed: u64) -> Self {
        let (curriculum, outcomes) = (Curriculum::new(arena), Default::default());
        Self { learner, model, curriculum, outcomes, seed, unlearned: Vec::new() }
    }

    pub fn play_round(&mut self, round: u64, learning_rate: f32, tolls: Tolls, threads: usize) {
        let mut rng = GameRng::new(self.seed, round);
        let episodes = self.curriculum.draw(EPISODES_IN_ROUND, Mix::FOR_PLAYING, &mut rng);
        let batches = episodes.chunks(EPISODES_IN_BATCH).map(Task::Play);
        let tasks = [Task::Learn].into_iter().chain(batches);
        let tasks = Vec::from_iter(tasks.map(|task| (task, rng.next_u64())));
        let learning = Mutex::new((&mut self.learner, &mut self.unlearned));
        let played = threads::in_order(&mut vec![(); threads], &tasks, |(), (task, seed)| {
            let mut rng = GameRng::new(*seed, 0);
            let Task::Play(episodes) = task else {
                let (learner, samples) = &mut *learning.lock().expect("only one task learns");
                shuffle(samples, &mut rng);
                learner.learn(samples, learning_rate);
                return None;
            };
            Some(play(&self.model, &self.curriculum.arena, episodes, tolls, &mut rng))
        });
        self.learner.hand_over(&mut self.model);
        self.unlearned.clear();
        played.into_iter().flatten().for_each(|batch| self.take_in(batch));
    }

    fn take_in(&mut self, Played { samples, endings }: Played) {
        self.unlearned.extend(samples);
        for (episode, end) in endings {
            if episode.origin == Origin::Own {
                self.outcomes[episode.crowding()].add(end.is_none());
            }
            if let Some(end) = end {
                self.curriculum.pass(episode, end);
            }
        }
    }
}

/// Falls evenly with the share of the course that is `done`, so that the noise of learning dies away.
pub(crate) fn learning_rate(done: f32) -> f32 {
    (1.0 - done).max(FINAL_RATE)
}

/// Neighbouring boards of one episode are much alike, and would each repeat the other's correction.
fn shuffle<T>(samples: &mut [T], rng: &mut GameRng) {
    for last in 1..samples.len() {
        samples.swap(last, rng.below(last as u32 + 1) as usize);
    }
}

/// The slope of the loss in the log-odds. It is cross-entropy's, raised where the risk is small,
/// since safe boards are so many that small risks add up.
#[inline(always)]
pub(crate) fn error(risk: f32, target: f32) -> f32 {
    /// Below this risk the raise levels off.
    const SMALL_RISK: f32 = 2e-4;
    (target - risk) / (3.0 * (risk * (1.0 - risk) + SMALL_RISK).sqrt())
}
