//! The judge, as every command has it.

use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use tfe::grid::{Grid, GridStrategy, Rules};
use tfe::stats::Summary;
use tfe_ai::judge::TableCache;
use tfe_ai::review::RegretMeter;
use tfe_ai::{GridSpec, ParsedSpec};

use crate::exit;

/// The user's tables of small boards. Unless `quiet`, it says when one is solved.
pub fn cache(quiet: bool) -> TableCache {
    let cache = TableCache::of_user();
    if quiet { cache } else { cache.announced(|sentence| _ = writeln!(io::stderr(), "{sentence}")) }
}

#[derive(Args)]
pub struct JudgeOptions {
    /// Add the regret: what the moves lose in a game by this strategy's values, such as a table's
    #[arg(long, value_name = "SPEC", conflicts_with = "resume")]
    pub judge: Option<ParsedSpec>,
}

/// One player's regret, if it is asked for.
pub struct Meter(Option<RegretMeter>);

impl JudgeOptions {
    /// A meter for each of so many `players`.
    pub fn meters(&self, rules: Rules, players: usize) -> Result<Vec<Meter>> {
        let judge = self.judge.as_ref().map(ParsedSpec::load).transpose()?;
        let meter = |_| judge.clone().map(|judge| RegretMeter::new(judge, rules)).transpose();
        (0..players).map(meter).map(|meter| meter.map(Meter).map_err(exit::usage)).collect()
    }
}

impl Meter {
    pub fn player(&self, spec: &GridSpec) -> Box<dyn GridStrategy + '_> {
        match &self.0 {
            Some(meter) => meter.watch(spec.player()),
            None => spec.player(),
        }
    }

    /// Games that were cut short would count as better than they were, so a partial run gets none.
    pub fn add_to(&self, summary: &mut Summary<Grid>) {
        summary.regret = self.0.as_ref().filter(|_| !summary.partial).map(RegretMeter::regret);
    }
}
