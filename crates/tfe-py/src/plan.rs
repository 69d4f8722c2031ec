//! Which games to play.

use std::ops::Range;

use pyo3::prelude::*;
use tfe::SeededGame;
use tfe::run::Run;
use tfe::stats::Shard;

use crate::convert::{self, invalid};

/// The fields of `tfe2048._plan.Plan`.
#[derive(FromPyObject)]
pub struct Plan {
    /// Of the whole run.
    count: u64,
    pub seed: u64,
    four_chance: f64,
    /// From 1 to `shards`.
    shard: u32,
    shards: u32,
}

impl Plan {
    fn shard(&self) -> PyResult<Shard> {
        Shard::new(self.shard, self.shards).map_err(invalid)
    }

    /// The games of this shard.
    pub fn indices(&self) -> PyResult<Range<u64>> {
        Ok(self.shard()?.slice_of(self.count))
    }

    pub fn game(&self, index: u64) -> PyResult<SeededGame> {
        Ok(SeededGame::with_chance(self.seed, index, convert::chance(self.four_chance)?))
    }

    pub fn run<'a>(&self) -> PyResult<Run<'a>> {
        let chance = convert::chance(self.four_chance)?;
        Ok(Run::new(self.count).seed(self.seed).four_chance(chance).shard(self.shard()?))
    }
}

#[pyfunction]
pub fn random_seed() -> u64 {
    tfe::random_seed()
}
