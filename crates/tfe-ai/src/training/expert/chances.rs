//! Learns the chances of milestones from play with search, while the network stands still.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use tfe::{Bitboard, GameRng};

use super::curriculum::{Curriculum, Episode, Mix, Origin};
use super::head::HeadLearner;
use super::learner::in_floats;
use super::{error, learning_rate};
use crate::models::expert::Network;
use crate::models::expert::chances::{Chances, KINDS, MILESTONE, kind, log_odds, next_milestone};
use crate::models::logistic;
use crate::search::expert::{Care, Choice, Playout};
use crate::search::{OutOfMemory, downgrade};
use crate::threads;

const EPISODES_IN_ROUND: usize = 100;

/// Nearly the outcome itself, which has little noise once its luck is taken out.
const LAMBDA: f32 = 0.985;

/// In a foreign episode one move in so many is made at random, to learn of the boards after a
/// mistake. What follows it is not held against the moves before.
const MISTAKE_ODDS: u32 = 40;

/// One own episode in so many is made a foreign one, so that its boards meet mistakes too.
const CARELESS_ODDS: u32 = 4;

/// Playing costs far more than learning, so after each round every head studies so many of its
/// samples, old and new. A head for rare boards then takes as many steps as the others.
const STUDIES_IN_ROUND: usize = 30_000;

/// An afterstate that was played into.
#[derive(Clone, Copy)]
struct Visit {
    afterstate: Bitboard,
    /// What search found.
    risk: f32,
    /// The chance of missing the next milestone, and of missing it or the one after.
    missing: [f32; 2],
    /// What the new tile then added to those.
    luck: [f32; 2],
}

/// What an episode teaches.
struct Played {
    /// Each with the chances that it should be given.
    visits: Vec<Visit>,
    /// The afterstate that made the milestone.
    end: Option<Bitboard>,
}

pub(super) struct ChanceLearner<'a> {
    network: &'a Network,
    curriculum: Curriculum,
    heads: [Vec<HeadLearner>; 2],
    /// For each head, oldest first.
    samples: Vec<Vec<Visit>>,
    pub chances: Chances,
    /// For each kind of milestone, the weight of all own episodes, and of their passing.
    tries: [[f32; 2]; KINDS],
}

impl<'a> ChanceLearner<'a> {
    pub fn new(network: &'a Network, curriculum: Curriculum) -> Self {
        let count = network.heads.len();
        let heads = [0, 1].map(|set| vec![HeadLearner::silent(&mut GameRng::new(0, set)); count]);
        let (chances, samples) = (Chances::unlearned(count), vec![Vec::new(); count]);
        Self { network, curriculum, heads, samples, chances, tries: Default::default() }
    }

    /// `done` is the share of all rounds that came before.
    pub fn play_round(
        &mut self,
        done: f32,
        rng: &mut GameRng,
        threads: usize,
    ) -> Result<(), OutOfMemory> {
        let mut episodes = self.curriculum.draw(EPISODES_IN_ROUND, Mix::FOR_JUDGING, rng);
        for episode in episodes.iter_mut().filter(|_| rng.below(CARELESS_ODDS) == 0) {
            episode.origin = Origin::Foreign;
        }
        let tasks = Vec::from_iter(episodes.into_iter().map(|episode| (episode, rng.next_u64())));
        let playout = |_| Playout::new(self.network, &self.network.shape.arena);
        let mut playouts = Vec::from_iter((0..threads).map(playout));
        let all_played = threads::in_order(&mut playouts, &tasks, |playout, (episode, seed)| {
            self.play(*episode, playout, &mut GameRng::new(*seed, 0))
        });
        for ((episode, _), played) in tasks.into_iter().zip(all_played) {
            self.take_in(episode, played?, done);
        }
        dispatch!(Level::new(), simd => self.learn(simd, rng, learning_rate(done)));
        let heads = |set: &Vec<HeadLearner>| set.iter().map(HeadLearner::to_head).collect();
        let share = |[all, passed]: [f32; 2]| (passed / all.max(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
        self.chances =
            Chances { heads: self.heads.each_ref().map(heads), passing: self.tries.map(share) };
        Ok(())
    }

    fn take_in(&mut self, episode: Episode, Played { visits, end }: Played, done: f32) {
        let milestone = next_milestone(episode.start.into());
        if episode.origin == Origin::Own {
            // Early targets lean on heads that know nothing yet.
            let weight = done + f32::EPSILON;
            let [all, passed] = &mut self.tries[kind(milestone)];
            let missing = visits.first().map_or(f32::from(end.is_none()), |first| first.missing[0]);
            (*all, *passed) = (*all + weight, *passed + weight * (1.0 - missing));
        }
        if let Some(end) = end {
            let stage = (milestone / MILESTONE) as usize - 1;
            self.curriculum.pass(Episode { stage, ..episode }, end);
        }
        for visit in visits {
            self.samples[self.network.head_of(visit.afterstate)].push(visit);
        }
    }

    /// Plays on from the start until its next milestone.
    fn play(
        &self,
        Episode { start, origin, .. }: Episode,
        playout: &mut Playout,
        rng: &mut GameRng,
    ) -> Result<Played, OutOfMemory> {
        let care = if origin == Origin::Own { Care::MEASURING } else { Care::JUDGING };
        let milestone = next_milestone(start.into());
        let is_made = |choice: Choice| next_milestone(choice.afterstate) > milestone;
        let missing = |choice: Option<Choice>| {
            let Some(choice @ Choice { afterstate, risk, .. }) = choice else { return [1.0; 2] };
            let ahead = self.chances.of_missing(self.network, downgrade(afterstate), risk);
            if is_made(choice) { [0.0, ahead[0]] } else { ahead }
        };
        let (mut visits, mut board) =
            (Vec::new(), self.curriculum.arena.with_new_tile(start.into(), rng));
        // Where the visits begin that no mistake has followed.
        let mut unbroken = 0;
        loop {
            let choices = playout.choices(board, care)?;
            let best = Choice::safest(choices);
            let Some(mut made) = best.filter(|&best| !is_made(best)) else {
                look_back(&mut visits[unbroken..], missing(best));
                return Ok(Played { visits, end: best.map(|best| downgrade(best.afterstate)) });
            };
            let errs = origin == Origin::Foreign && rng.below(MISTAKE_ODDS) == 0;
            let other = choices[rng.below(4) as usize];
            if let Some(other) = other.filter(|&other| errs && !is_made(other)) {
                look_back(&mut visits[unbroken..], missing(best));
                (unbroken, made) = (visits.len(), other);
            }
            let (next, luck) = playout.new_tile(made, rng, missing)?;
            let afterstate = downgrade(made.afterstate);
            visits.push(Visit { afterstate, risk: made.risk, missing: missing(Some(made)), luck });
            board = next;
        }
    }

    #[inline(always)]
    fn learn<S: Simd>(&mut self, simd: S, rng: &mut GameRng, learning_rate: f32) {
        for samples in &self.samples {
            let recent = &samples[samples.len() / 4..];
            for _ in 0..STUDIES_IN_ROUND.min(recent.len()) {
                let Visit { afterstate, risk, missing, .. } =
                    recent[rng.below(recent.len() as u32) as usize];
                let (number, inputs) = self.network.inputs(simd, afterstate);
                let inputs = in_floats(bytemuck::cast(inputs));
                for (heads, target) in self.heads.iter_mut().zip(missing) {
                    let (levels, terms) = heads[number].forward(simd, &inputs);
                    let estimate = logistic(log_odds(risk) + terms.to_array().iter().sum::<f32>());
                    heads[number].backward(simd, &inputs, levels, error(estimate, target));
                    heads[number].step(learning_rate);
                }
            }
        }
    }
}

/// Turns each visit's estimates into its λ-return without luck, given what followed the last one.
fn look_back(visits: &mut [Visit], mut later: [f32; 2]) {
    for visit in visits.iter_mut().rev() {
        let targets = [0, 1].map(|set| later[set] - visit.luck[set]);
        let estimates = std::mem::replace(&mut visit.missing, targets);
        later = [0, 1].map(|set| LAMBDA * targets[set] + (1.0 - LAMBDA) * estimates[set]);
    }
}
