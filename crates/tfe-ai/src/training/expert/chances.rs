//! Learns the chances of milestones from play with search, while the network stands still.

use std::sync::atomic::AtomicBool;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use tfe::{Bitboard, Board, FourChance, GameRng};

use super::curriculum::{Curriculum, Episode, Origin};
use super::head::HeadLearner;
use super::learner::in_floats;
use super::{Outcomes, error, learning_rate, shuffle};
use crate::models::expert::Network;
use crate::models::expert::chances::{Chances, KINDS, MILESTONE, kind, log_odds, next_milestone};
use crate::models::logistic;
use crate::search::OutOfMemory;
use crate::search::expert::{JUDGING_EFFORT, Search, Task};
use crate::threads;

const EPISODES_IN_ROUND: usize = 100;

/// Nearly the outcome itself: a new head knows too little to be relied on.
const LAMBDA: f32 = 0.96;

/// In a foreign episode one move in so many is made at random, to learn of the boards after a
/// mistake. What follows it is not held against the moves before.
const MISTAKE_ODDS: u32 = 150;

/// One own episode in so many is made a foreign one, so that its boards meet mistakes too.
const CARELESS_ODDS: u32 = 4;

/// An afterstate that was played into.
#[derive(Clone, Copy)]
struct Visit {
    afterstate: Bitboard,
    /// What search found.
    risk: f32,
    /// The chance of missing the next milestone, and of missing it or the one after.
    missing: [f32; 2],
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
    pub chances: Chances,
    /// For each kind of milestone.
    outcomes: [Outcomes; KINDS],
}

impl<'a> ChanceLearner<'a> {
    pub fn new(network: &'a Network, curriculum: Curriculum) -> Self {
        let count = network.heads.len();
        let heads = [0, 1].map(|set| vec![HeadLearner::silent(&mut GameRng::new(0, set)); count]);
        let (chances, outcomes) = (Chances::unlearned(count), Default::default());
        Self { network, curriculum, heads, chances, outcomes }
    }

    /// `done` is the share of all rounds that came before.
    pub fn play_round(
        &mut self,
        done: f32,
        rng: &mut GameRng,
        threads: usize,
    ) -> Result<(), OutOfMemory> {
        let mut episodes = self.curriculum.draw(EPISODES_IN_ROUND, rng);
        for episode in episodes.iter_mut().filter(|_| rng.below(CARELESS_ODDS) == 0) {
            episode.origin = Origin::Foreign;
        }
        let tasks = Vec::from_iter(episodes.into_iter().map(|episode| (episode, rng.next_u64())));
        let mut searches = Vec::from_iter((0..threads).map(|_| Search::default()));
        let all_played = threads::in_order(&mut searches, &tasks, |search, (episode, seed)| {
            self.play(*episode, search, &mut GameRng::new(*seed, 0))
        });
        let mut samples = Vec::new();
        for ((episode, _), played) in tasks.into_iter().zip(all_played) {
            let Played { visits, end } = played?;
            let milestone = next_milestone(episode.start.into());
            if episode.origin == Origin::Own {
                self.outcomes[kind(milestone)].add(end.is_none());
            }
            if let Some(end) = end {
                self.curriculum
                    .pass(Episode { stage: (milestone / MILESTONE) as usize - 1, ..episode }, end);
            }
            samples.extend(visits);
        }
        shuffle(&mut samples, rng);
        dispatch!(Level::new(), simd => self.learn(simd, &samples, learning_rate(done)));
        self.chances = Chances {
            heads: self
                .heads
                .each_ref()
                .map(|heads| heads.iter().map(HeadLearner::to_head).collect()),
            passing: self.outcomes.map(|outcomes| 1.0 - outcomes.share_lost() as f32),
        };
        Ok(())
    }

    /// Plays on from the start until its next milestone.
    fn play(
        &self,
        Episode { start, origin, .. }: Episode,
        search: &mut Search,
        rng: &mut GameRng,
    ) -> Result<Played, OutOfMemory> {
        let four_chance = FourChance::STANDARD;
        let task = Task {
            model: self.network,
            effort: JUDGING_EFFORT as f32,
            four_chance: four_chance.probability() as f32,
            cancelled: &AtomicBool::new(false),
        };
        let milestone = next_milestone(start.into());
        let (mut visits, mut afterstate) = (Vec::new(), start);
        // Where the visits begin that no mistake has followed.
        let mut unbroken = 0;
        loop {
            let board = afterstate.spawn(four_chance, rng);
            let risks = search.risks(board, &task)?;
            let moves = Board::from(board).afterstates().into_iter().zip(risks);
            let mut moves =
                Vec::from_iter(moves.filter_map(|(after, risk)| Some((after?.board, risk?))));
            moves.sort_by(|(_, one), (_, other)| one.total_cmp(other));
            let Some(&(best, risk)) = moves.first() else {
                look_back(&mut visits[unbroken..], [1.0; 2]);
                return Ok(Played { visits, end: None });
            };
            let visit = self.visit(best, risk);
            if next_milestone(best) > milestone {
                look_back(&mut visits[unbroken..], [0.0, visit.missing[0]]);
                return Ok(Played { visits, end: Some(visit.afterstate) });
            }
            let (other, other_risk) = moves[rng.below(moves.len() as u32) as usize];
            let errs = origin == Origin::Foreign && rng.below(MISTAKE_ODDS) == 0;
            if errs && next_milestone(other) == milestone {
                look_back(&mut visits[unbroken..], visit.missing);
                unbroken = visits.len();
                visits.push(self.visit(other, other_risk));
            } else {
                visits.push(visit);
            }
            afterstate = visits[visits.len() - 1].afterstate;
        }
    }

    fn visit(&self, afterstate: Board, risk: f32) -> Visit {
        let afterstate = crate::search::downgrade(afterstate);
        Visit { afterstate, risk, missing: self.chances.of_missing(self.network, afterstate, risk) }
    }

    #[inline(always)]
    fn learn<S: Simd>(&mut self, simd: S, samples: &[Visit], learning_rate: f32) {
        for Visit { afterstate, risk, missing } in samples {
            let (number, inputs) = self.network.inputs(simd, *afterstate);
            let inputs = in_floats(bytemuck::cast(inputs));
            for (heads, &target) in self.heads.iter_mut().zip(missing) {
                let (levels, terms) = heads[number].forward(simd, &inputs);
                let estimate = logistic(log_odds(*risk) + terms.to_array().iter().sum::<f32>());
                heads[number].backward(simd, &inputs, levels, error(estimate, target));
                heads[number].step(learning_rate);
            }
        }
    }
}

/// Turns each visit's estimates into its λ-return, given what followed the last one.
fn look_back(visits: &mut [Visit], mut later: [f32; 2]) {
    for visit in visits.iter_mut().rev() {
        let estimates = std::mem::replace(&mut visit.missing, later);
        later = [0, 1].map(|set| LAMBDA * later[set] + (1.0 - LAMBDA) * estimates[set]);
    }
}
