//! Plays episodes, and turns them into boards with the risk that they should be given.

use tfe::{Bitboard, GameRng};

use super::curriculum::Episode;
use super::habit::Tolls;
use super::lookahead::Lookahead;
use crate::arena::Arena;
use crate::models::expert::risk::DISCOUNT;
use crate::search::Evaluator;

/// How much of a later move's surprise is passed back to the move before: TD's λ.
const LAMBDA: f32 = 0.55;

/// After one move in so many, another move is studied too. Search looks at all of them, and would
/// be lured by bad ones that were never learned.
const ALTERNATIVE_ODDS: u32 = 20;

#[derive(Clone, Copy)]
pub(crate) struct Sample {
    pub afterstate: Bitboard,
    pub risk: f32,
}

#[cfg(any(feature = "networks", feature = "tables"))]
impl Sample {
    /// As a checkpoint holds it.
    pub fn to_pair(self) -> [u64; 2] {
        [self.afterstate.0, self.risk.to_bits().into()]
    }

    pub fn from_pair(&[board, risk]: &[u64; 2]) -> Self {
        Self { afterstate: Bitboard(board), risk: f32::from_bits(risk as u32) }
    }
}

pub(super) struct Played {
    pub samples: Vec<Sample>,
    /// Each episode, with its last afterstate if it was passed.
    pub endings: Vec<(Episode, Option<Bitboard>)>,
}

/// An episode under way.
struct Attempt {
    episode: Episode,
    afterstate: Bitboard,
    sum_to_go: u32,
    path: Vec<Visit>,
}

struct Visit {
    /// With the risk that one move of lookahead gave.
    sample: Sample,
    /// What the model said of the afterstate that followed.
    next_risk: f32,
}

/// Plays all `episodes` side by side, so that the model gets many boards at once.
pub(super) fn play(
    model: &impl Evaluator,
    arena: &Arena,
    episodes: &[Episode],
    tolls: Tolls,
    rng: &mut GameRng,
) -> Played {
    let begin = |&episode: &Episode| Attempt {
        episode,
        afterstate: episode.start,
        sum_to_go: episode.length(),
        path: Vec::new(),
    };
    let mut attempts = Vec::from_iter(episodes.iter().map(begin));
    let mut played = Played { samples: Vec::new(), endings: Vec::new() };
    let (mut lookahead, mut alternatives) = (Lookahead::default(), Vec::new());
    while !attempts.is_empty() {
        let afterstates = attempts.iter().map(|attempt| attempt.afterstate);
        let mut outlooks = lookahead.outlooks(model, arena, afterstates, rng).iter();
        attempts.retain_mut(|attempt| {
            let outlook = outlooks.next().expect("each attempt has an outlook");
            let toll = |afterstate| tolls.of(afterstate, attempt.episode.crowding());
            attempt.path.push(Visit {
                sample: Sample {
                    afterstate: attempt.afterstate,
                    risk: with_toll(outlook.risk, toll(attempt.afterstate)),
                },
                next_risk: outlook.next.as_ref().map_or(0.0, |next| next.risk),
            });
            if let Some(next) = &outlook.next {
                if next.alternative != next.afterstate && rng.below(ALTERNATIVE_ODDS) == 0 {
                    alternatives.push((next.alternative, toll(next.alternative)));
                }
                attempt.afterstate = next.afterstate;
                attempt.sum_to_go = attempt.sum_to_go.saturating_sub(next.tile);
                if attempt.sum_to_go > 0 {
                    return true;
                }
            }
            let end = outlook.next.as_ref().map(|next| next.afterstate);
            played.endings.push((attempt.episode, end));
            played.samples.extend(with_hindsight(&attempt.path));
            false
        });
    }
    let outlooks = lookahead.outlooks(
        model,
        arena,
        alternatives.iter().map(|&(afterstate, _)| afterstate),
        rng,
    );
    let studied = alternatives.into_iter().zip(outlooks);
    played.samples.extend(studied.map(|((afterstate, toll), outlook)| Sample {
        afterstate,
        risk: with_toll(outlook.risk, toll),
    }));
    played
}

/// A toll is a further chance of losing.
fn with_toll(risk: f32, toll: f32) -> f32 {
    risk + toll * (1.0 - risk)
}

/// Corrects each risk by how wrong the model proved about the afterstate that followed. The tile
/// that happened to appear adds no noise of its own, as it would to a plain TD(λ) target.
fn with_hindsight(path: &[Visit]) -> impl Iterator<Item = Sample> {
    let mut later_risk = None;
    path.iter().rev().map(move |visit| {
        let surprise = later_risk.map_or(0.0, |later: f32| later - visit.next_risk);
        let risk = (visit.sample.risk + LAMBDA * DISCOUNT * surprise).clamp(0.0, 1.0);
        later_risk = Some(risk);
        Sample { risk, ..visit.sample }
    })
}
