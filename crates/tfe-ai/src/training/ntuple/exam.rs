//! Tries the weights out before they replace the ones in the file.

use fearless_simd::{Level, dispatch};
use tfe::run::Run;
use tfe::{Bitboard, FourChance};

use crate::models::ntuple::error::NetworkError;
use crate::models::ntuple::reads::Reads;
use crate::models::ntuple::tables::Tables;
use crate::search::{Expectimax, Limits};

/// The share of its best mean that a network must keep. Over these games the mean varies by about
/// 5%, so chance never fails a sound one.
const PASS_MARK: f64 = 0.6;
const GAMES: u64 = 200;
const SEED: u64 = 0x7E57;

/// Below this mean a network has nothing to lose.
const SKILLED: f64 = 5000.0;

/// Training games cannot serve, because their mean lags behind the weights.
pub(super) struct Examiner {
    threads: usize,
    /// `None` under other rules than the standard ones, whose scores have no known scale.
    four_chance: Option<FourChance>,
    best: f64,
}

impl Examiner {
    pub fn new(threads: usize, four_chance: Option<FourChance>) -> Self {
        Self { threads, four_chance, best: 0.0 }
    }

    /// Fails if the weights score far less than they did at their best. It changes none.
    pub fn examine(&mut self, tables: &Tables, games_trained: u64) -> Result<(), NetworkError> {
        let Some(four_chance) = self.four_chance else { return Ok(()) };
        let value = |board: Bitboard| {
            let (mut reads, _) = Reads::few(tables);
            let stage = dispatch!(Level::new(), simd => reads.fetch(simd, 0, board));
            reads.inherited_sum(0, stage)
        };
        let run = Run::new(GAMES).seed(SEED).four_chance(four_chance).threads(self.threads);
        let summary = run.play_with(|| Expectimax::new(value, Limits::depth(1)));
        let mean = summary.map_err(|error| NetworkError::Invalid(error.to_string()))?.score.mean;
        if self.best > SKILLED && mean < PASS_MARK * self.best {
            let sign = format!("the mean score fell from {:.0} to {mean:.0}", self.best);
            return Err(NetworkError::Diverged { games: games_trained, sign });
        }
        self.best = self.best.max(mean);
        Ok(())
    }
}
