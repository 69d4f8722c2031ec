//! One budget's learning: the risks by self-play, then packing, and last the chances.

use std::io;
use std::ops::ControlFlow;

use safetensors::Dtype;
use tfe::GameRng;
use tfe::grid::Size;

use super::census::count_reads;
use super::chances::ChanceLearner;
use super::curriculum::Curriculum;
use super::habit::Tolls;
use super::learner::NetworkLearner;
use super::{SelfPlay, learning_rate};
use crate::arena::Arena;
use crate::models::expert::Network;
use crate::models::expert::file::Draft;
use crate::models::expert::packing::{PackedRows, unpack};
use crate::models::expert::shape::Shape;

/// The rate rises over so many rounds. Full steps on the first errors would silence much of a network.
const WARM_UP_ROUNDS: f32 = 70.0;

/// The share of the rate for a network that has been trained before.
const LATER_RATE: f32 = 0.2;

/// For so many rounds of self-play there is one for the chances, which takes a tenth of their time.
const ROUNDS_FOR_ONE_OF_CHANCES: u64 = 400;

/// Likewise for the census of rows, up to a number that meets all rows that matter.
const ROUNDS_FOR_ONE_OF_CENSUS: u64 = 30;
const MOST_CENSUS_ROUNDS: u64 = 200;

/// A finished file keeps so many starts of each stage, so that more training begins in all of them.
const STARTS_IN_A_FILE: usize = 4;

pub(super) struct Course {
    pub self_play: SelfPlay<NetworkLearner>,
    /// Whether it began from nothing, and so has a habit to form.
    pub is_first: bool,
}

impl Course {
    pub fn first(arena: Arena, seed: u64) -> io::Result<Self> {
        let shape = Shape::new(arena);
        let learner = NetworkLearner::new(&shape, &mut GameRng::new(seed, u64::MAX))?;
        Self::new(learner, shape, seed, true)
    }

    pub fn new(
        mut learner: NetworkLearner,
        shape: Shape,
        seed: u64,
        is_first: bool,
    ) -> io::Result<Self> {
        let arena = shape.arena.clone();
        let mut network = Network::zeroed(shape)?;
        learner.hand_over_all(&mut network);
        Ok(Self { self_play: SelfPlay::new(learner, network, arena, seed), is_first })
    }

    /// `done` is the share of the course that came before. Gives the number of moves played.
    pub fn play_round(&mut self, round: u64, done: f32, threads: usize) -> u64 {
        let warmth = ((round + 1) as f32 / WARM_UP_ROUNDS).min(1.0);
        let (share, tolls) =
            if self.is_first { (1.0, Tolls::at(round, done)) } else { (LATER_RATE, Tolls::Later) };
        // The habit is one of 4x4.
        let tolls =
            if self.self_play.curriculum.arena.frame.is_full() { tolls } else { Tolls::None };
        self.self_play.play_round(round, share * warmth * learning_rate(done), tolls, threads);
        self.self_play.unlearned.len() as u64
    }

    /// The file of the finished network, which has had so many `rounds` in all. `watch` hears which
    /// share of the chances is learned, and if it says to stop there is none.
    pub fn finish(
        &self,
        rounds: u64,
        threads: usize,
        watch: &mut dyn FnMut(f64) -> ControlFlow<()>,
    ) -> io::Result<Option<Draft>> {
        let SelfPlay { model, curriculum, seed, .. } = &self.self_play;
        let (arena, mut rng) = (&curriculum.arena, GameRng::new(!seed, 0));
        let census_rounds = (rounds / ROUNDS_FOR_ONE_OF_CENSUS).min(MOST_CENSUS_ROUNDS);
        let reads = count_reads(model, curriculum, census_rounds, &mut rng, threads);
        let rows = PackedRows::within(row_bytes(arena.rules.size), &model.rows, &reads);
        // The chances are those of the network that the file will hold.
        let mut packed =
            Network { heads: model.heads.clone(), ..Network::zeroed(model.shape.clone())? };
        unpack(&rows.steps, &rows.multiples, &mut packed.rows)?;

        // With few starts, those that play with search arrives at soon outnumber them.
        let starts = curriculum.to_pairs(STARTS_IN_A_FILE);
        let mut chances =
            ChanceLearner::new(&packed, Curriculum::from_pairs(arena.clone(), &starts));
        let rounds = (eagerness(arena.rules.size) * rounds).div_ceil(ROUNDS_FOR_ONE_OF_CHANCES);
        for round in 0..rounds {
            let done = round as f32 / rounds as f32;
            if watch(done.into()).is_break() {
                return Ok(None);
            }
            chances.play_round(done, &mut rng, threads).map_err(io::Error::other)?;
        }
        let mut draft = Draft::new(&packed, rows);
        draft.add_chances(&chances.chances);
        draft.add_list("starts", Dtype::U64, bytemuck::cast_slice(&starts).to_vec());
        Ok(Some(draft))
    }
}

/// Small boards are learned in far fewer rounds, but their chances are not, and get so many times more.
fn eagerness(size: Size) -> u64 {
    match size.cells() {
        ..=9 => 24,
        10..=12 => 4,
        _ => 1,
    }
}

/// What the rows of a finished network may take. The rest of its file is under 0.15 MB.
fn row_bytes(size: Size) -> usize {
    match size.cells() {
        ..=8 => 600_000,
        9 => 900_000,
        10..=12 => 2_400_000,
        _ => 8_300_000,
    }
}
