//! Learns the evaluator's weights from self-play, by TD(λ) with temporal coherence.

mod curriculum;

use fearless_simd::{Level, Simd, dispatch};
use tfe::{Bitboard, FourChance, GameRng};

use crate::models::logistic;
use crate::models::survival::HORIZON;
use crate::models::survival::features::{ENTRIES, Features, TUPLES, Vectorised};
use crate::models::survival::weights::{self, COUNT};
use curriculum::Curriculum;

/// Scores are measured on other seeds.
const SEED: u64 = 0x7E57_AB1E;

const LAMBDA: f32 = 0.5;
const READS: f32 = (8 * TUPLES) as f32;
const CLOCK_RATE: f32 = 0.005;
const INITIAL_LOG_ODDS: f32 = 2.0;

/// Each round's learning rate. Coherence is forgotten between rounds, because it would hold the
/// weights to what an earlier, weaker player did.
const RATES: [f32; 8] = [0.7, 0.6, 0.5, 0.4, 0.3, 0.22, 0.15, 0.08];

/// Learns the built-in evaluator's weights from about `moves` moves, and returns its packed file.
/// It uses one thread, so that the result is always the same. `report` hears of each round's end,
/// with the mean length in moves of that round's games from the start.
#[doc(hidden)]
pub fn tune(moves: u64, mut report: impl FnMut(usize, f64)) -> Vec<u8> {
    let mut learner = Learner::new();
    for (round, rate) in RATES.into_iter().enumerate() {
        learner.coherence.fill([0.0; 2]);
        let length = dispatch!(Level::new(), simd => learner.play_round(simd, moves / RATES.len() as u64, rate));
        report(round + 1, length);
    }
    weights::pack(&learner.weights[..])
}

struct Learner {
    weights: Box<[f32; COUNT]>,
    /// For each weight, the sum of its errors and the sum of their sizes.
    coherence: Box<[[f32; 2]; COUNT]>,
    rng: GameRng,
    path: Vec<Bitboard>,
    curriculum: Curriculum,
}

impl Learner {
    fn new() -> Self {
        let mut weights = vec![0.0; COUNT];
        weights[ENTRIES..].fill(INITIAL_LOG_ODDS);
        Self {
            weights: weights.try_into().expect("the length is COUNT"),
            coherence: vec![[0.0; 2]; COUNT].try_into().expect("the length is COUNT"),
            rng: GameRng::new(SEED, 0),
            path: Vec::new(),
            curriculum: Curriculum::default(),
        }
    }

    #[inline(always)]
    fn play_round<S: Simd>(&mut self, simd: S, moves: u64, rate: f32) -> f64 {
        let extractor = Vectorised::new(simd);
        self.curriculum.begin_round();
        let mut played = 0;
        while played < moves {
            let episode = self.curriculum.next_episode(&mut self.rng);
            let ending = self.play(&extractor, episode.start, episode.move_limit());
            self.learn(&extractor, rate, ending);
            self.curriculum.note(episode, &self.path, &mut self.rng);
            played += self.path.len() as u64;
        }
        self.curriculum.mean_game_length()
    }

    #[inline(always)]
    fn log_odds(&self, features: &Features) -> f32 {
        let mut sums = [0.0; 4];
        for tuple in 0..TUPLES {
            for symmetry in 0..8 {
                sums[symmetry % 4] += self.weights[features.entry(tuple, symmetry)];
            }
        }
        (sums[0] + sums[1]) + (sums[2] + sums[3]) + self.weights[ENTRIES + features.clock()]
    }

    /// Plays greedily from an afterstate for at most `limit` moves, keeping the afterstates in
    /// `path`. Returns the value of what would follow.
    #[inline(always)]
    fn play<S: Simd>(
        &mut self,
        extractor: &Vectorised<S>,
        mut afterstate: Bitboard,
        limit: usize,
    ) -> f32 {
        let mut features = [Features::NONE; 4];
        self.path.clear();
        loop {
            let board = afterstate.spawn(FourChance::STANDARD, &mut self.rng);
            let (mut legal, mut count) = ([board; 4], 0);
            for after in board.slides() {
                legal[count % 4] = after.board;
                count += usize::from(after.board != board);
            }
            if count == 0 {
                return 0.0;
            }
            for (features, &candidate) in features.iter_mut().zip(&legal[..count]) {
                extractor.extract(candidate, features);
            }
            let mut best = f32::NEG_INFINITY;
            for (features, &candidate) in features.iter().zip(&legal[..count]) {
                let value = self.log_odds(features);
                afterstate = std::hint::select_unpredictable(value > best, candidate, afterstate);
                best = best.max(value);
            }
            if self.path.len() == limit {
                return logistic(best);
            }
            self.path.push(afterstate);
        }
    }

    /// Goes back along `path`. Values here are shares of the horizon, from 0 to 1.
    #[inline(always)]
    fn learn<S: Simd>(&mut self, extractor: &Vectorised<S>, rate: f32, mut target: f32) {
        let mut features = Features::NONE;
        for step in (0..self.path.len()).rev() {
            extractor.extract(self.path[step], &mut features);
            let log_odds = self.log_odds(&features);
            // Four undoes the logistic's slope at its steepest.
            let error = 4.0 * (target - logistic(log_odds));
            self.weights[ENTRIES + features.clock()] += CLOCK_RATE * error;
            let (share, mut moved) = (rate / READS * error, CLOCK_RATE * error);
            for tuple in 0..TUPLES {
                for symmetry in 0..8 {
                    let place = features.entry(tuple, symmetry);
                    let [signed, absolute] = self.coherence[place];
                    let change = share * (signed.abs() + 1e-20) / (absolute + 1e-20);
                    self.coherence[place] = [signed + error, absolute + error.abs()];
                    self.weights[place] += change;
                    moved += change;
                }
            }
            let ahead = LAMBDA * target + (1.0 - LAMBDA) * logistic(log_odds + moved);
            target = ahead + (1.0 - ahead) / HORIZON;
        }
    }
}
