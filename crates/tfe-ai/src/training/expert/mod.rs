//! Learning risks from self-play, in rounds.
//!
//! In a round, lessons are played with a judge that stands still, while the pupil learns from the
//! round before. Nothing is shared between those tasks, so any number of threads gives the same result.

mod census;
mod curriculum;
mod lookahead;
mod network_pupil;
mod practice;
pub mod teaching;

use std::sync::Mutex;

use tfe::GameRng;

use crate::search::Evaluator;
use crate::threads;
pub(crate) use census::Census;
pub(crate) use curriculum::Curriculum;
use curriculum::Lesson;
pub(crate) use network_pupil::NetworkPupil;
pub(crate) use practice::Sample;
use practice::{Practised, practise};

/// A round is about 30,000 moves: short, so that the judge is never far behind the pupil.
const CLASSES: usize = 20;
const LESSONS_IN_CLASS: usize = 14;

/// The last rounds learn at this share of the full rate.
const FINAL_PACE: f32 = 0.03;

/// Learns from samples, apart from the judge that it improves.
pub(crate) trait Pupil: Send {
    type Judge: Evaluator;

    /// `pace` is the share of the full learning rate to use.
    fn learn(&mut self, samples: &[Sample], pace: f32);

    /// Brings `judge` up to date with what has been learned.
    fn hand_over(&mut self, judge: &mut Self::Judge);
}

/// Lessons played and lost, by how many tiles from 256 up stood at their start.
#[derive(Clone, Copy, Default)]
pub(crate) struct Marks {
    pub played: [u64; 9],
    pub lost: [u64; 9],
}

pub(crate) struct School<P: Pupil> {
    pub pupil: P,
    pub judge: P::Judge,
    pub curriculum: Curriculum,
    pub marks: Marks,
    seed: u64,
    /// What the last round's lessons gave.
    pub unlearned: Vec<Sample>,
}

enum Task<'a> {
    Learn,
    Practise(&'a [Lesson]),
}

impl<P: Pupil> School<P> {
    pub fn new(pupil: P, judge: P::Judge, curriculum: Curriculum, seed: u64) -> Self {
        Self { pupil, judge, curriculum, marks: Marks::default(), seed, unlearned: Vec::new() }
    }

    /// Plays round number `round` of a course of so many `rounds`.
    pub fn play_round(&mut self, round: u64, rounds: u64, threads: usize) {
        let mut rng = GameRng::new(self.seed, round);
        let lessons = self.curriculum.draw(CLASSES * LESSONS_IN_CLASS, &mut rng);
        let classes = lessons.chunks(LESSONS_IN_CLASS).map(Task::Practise);
        let tasks = [Task::Learn].into_iter().chain(classes);
        let tasks = Vec::from_iter(tasks.map(|task| (task, rng.next_u64())));
        let learner = Mutex::new((&mut self.pupil, &mut self.unlearned));
        let practised = threads::in_order(&mut vec![(); threads], &tasks, |(), (task, seed)| {
            let mut rng = GameRng::new(*seed, 0);
            let Task::Practise(lessons) = task else {
                let (pupil, samples) = &mut *learner.lock().expect("only one task learns");
                shuffle(samples, &mut rng);
                pupil.learn(samples, pace(round, rounds));
                return None;
            };
            Some(practise(&self.judge, lessons, &mut rng))
        });
        self.pupil.hand_over(&mut self.judge);
        self.unlearned.clear();
        practised.into_iter().flatten().for_each(|class| self.take_in(class));
    }

    fn take_in(&mut self, Practised { samples, endings }: Practised) {
        self.unlearned.extend(samples);
        for (lesson, end) in endings {
            self.marks.played[lesson.crowding()] += 1;
            match end {
                Some(end) => self.curriculum.add_start(lesson.stage + 1, end),
                None => self.marks.lost[lesson.crowding()] += 1,
            }
        }
    }
}

/// Falls evenly through the course, so that the noise of learning dies away.
fn pace(round: u64, rounds: u64) -> f32 {
    (1.0 - round as f32 / rounds as f32).max(FINAL_PACE)
}

/// Neighbouring boards of one lesson are much alike, and would each repeat the other's correction.
fn shuffle(samples: &mut [Sample], rng: &mut GameRng) {
    for last in 1..samples.len() {
        samples.swap(last, rng.below(last as u32 + 1) as usize);
    }
}

/// The slope of the loss in the log-odds. It is cross-entropy's, raised where the risk is small,
/// since safe boards are so many that small risks add up.
#[inline(always)]
pub(crate) fn error(log_odds: f32, target: f32) -> f32 {
    /// Below this risk the raise levels off.
    const SMALL_RISK: f32 = 2e-4;
    let risk = crate::models::logistic(log_odds);
    (target - risk) / (3.0 * (risk * (1.0 - risk) + SMALL_RISK).sqrt())
}
