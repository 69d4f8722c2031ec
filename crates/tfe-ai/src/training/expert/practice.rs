//! Plays lessons, and turns them into boards with the risk that they should be given.

use tfe::{Bitboard, GameRng};

use super::curriculum::Lesson;
use super::lookahead::Lookahead;
use crate::models::expert::risk::DISCOUNT;
use crate::search::Evaluator;

/// How much of a later move's surprise is passed back to the move before: TD's λ.
const TRACE: f32 = 0.75;

/// After one move in so many, another move is studied too. Search looks at all of them, and would
/// be lured by bad ones that were never learned.
const ALTERNATIVE_ODDS: u32 = 20;

#[derive(Clone, Copy)]
pub(crate) struct Sample {
    pub afterstate: Bitboard,
    pub risk: f32,
}

pub(super) struct Practised {
    pub samples: Vec<Sample>,
    /// Each lesson, with its last afterstate if it was passed.
    pub endings: Vec<(Lesson, Option<Bitboard>)>,
}

/// A lesson under way.
struct Attempt {
    lesson: Lesson,
    afterstate: Bitboard,
    sum_to_go: u32,
    path: Vec<Visit>,
}

struct Visit {
    /// With the risk that one move of lookahead gave.
    sample: Sample,
    /// What the judge said of the afterstate that followed.
    next_risk: f32,
}

/// Plays all `lessons` side by side, so that the judge gets many boards at once.
pub(super) fn practise(judge: &impl Evaluator, lessons: &[Lesson], rng: &mut GameRng) -> Practised {
    let begin = |&lesson: &Lesson| Attempt {
        lesson,
        afterstate: lesson.start,
        sum_to_go: lesson.length(),
        path: Vec::new(),
    };
    let mut attempts = Vec::from_iter(lessons.iter().map(begin));
    let mut practised = Practised { samples: Vec::new(), endings: Vec::new() };
    let (mut lookahead, mut alternatives) = (Lookahead::default(), Vec::new());
    while !attempts.is_empty() {
        let afterstates = attempts.iter().map(|attempt| attempt.afterstate);
        let mut steps = lookahead.steps(judge, afterstates, rng).iter();
        attempts.retain_mut(|attempt| {
            let step = steps.next().expect("each attempt has a step");
            attempt.path.push(Visit {
                sample: Sample { afterstate: attempt.afterstate, risk: step.risk },
                next_risk: step.next.as_ref().map_or(0.0, |next| next.risk),
            });
            if let Some(next) = &step.next {
                if next.alternative != next.afterstate && rng.below(ALTERNATIVE_ODDS) == 0 {
                    alternatives.push(next.alternative);
                }
                attempt.afterstate = next.afterstate;
                attempt.sum_to_go = attempt.sum_to_go.saturating_sub(next.tile);
                if attempt.sum_to_go > 0 {
                    return true;
                }
            }
            let end = step.next.as_ref().map(|next| next.afterstate);
            practised.endings.push((attempt.lesson, end));
            practised.samples.extend(with_hindsight(&attempt.path));
            false
        });
    }
    let steps = lookahead.steps(judge, alternatives.iter().copied(), rng);
    let studied = alternatives.into_iter().zip(steps);
    practised
        .samples
        .extend(studied.map(|(afterstate, step)| Sample { afterstate, risk: step.risk }));
    practised
}

/// Corrects each risk by how wrong the judge proved about the afterstate that followed. The tile
/// that happened to appear adds no noise of its own, as it would to a plain TD(λ) target.
fn with_hindsight(path: &[Visit]) -> impl Iterator<Item = Sample> {
    let mut later_risk = None;
    path.iter().rev().map(move |visit| {
        let surprise = later_risk.map_or(0.0, |later: f32| later - visit.next_risk);
        let risk = (visit.sample.risk + TRACE * DISCOUNT * surprise).clamp(0.0, 1.0);
        later_risk = Some(risk);
        Sample { risk, ..visit.sample }
    })
}
