//! The flags for showing results, and the readers of flags' values.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use tfe::FourChance;
use tfe::files::IfExists;
use tfe::grid::{Grid, Rules, Size};
use tfe::notation::{NotationError, parse_tile_under};
use tfe::stats::Comparison;

use crate::whole_file::WholeFile;

/// What a comparison's verdicts are about.
#[derive(Args)]
pub struct VerdictOptions {
    /// The tile whose rate a comparison judges [default: --until, or the one that about half reach]
    #[arg(long, value_name = "TILE", value_parser = tile)]
    tile: Option<u32>,
}

impl VerdictOptions {
    pub fn apply(&self, comparison: Comparison<Grid>) -> Comparison<Grid> {
        match self.tile {
            Some(tile) => comparison.with_tile(tile),
            None => comparison,
        }
    }
}

/// How to show results.
#[derive(Args)]
pub struct ShowOptions {
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    /// Print no progress and no text
    #[arg(short, long)]
    pub quiet: bool,
    /// Write the results as one self-contained page
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// Replace output files that exist
    #[arg(long, visible_alias = "force")]
    pub overwrite: bool,
}

impl ShowOptions {
    /// Checks the report's path now, so that a bad one costs no playing time.
    pub fn report_file(&self) -> Result<Option<WholeFile>> {
        let claim = |path| WholeFile::claim(path, "a report", &["html", "htm"], self.if_exists());
        self.report.as_deref().map(claim).transpose()
    }

    pub fn if_exists(&self) -> IfExists {
        if self.overwrite { IfExists::Overwrite } else { IfExists::Fail }
    }
}

pub fn seed(text: &str) -> Result<u64, String> {
    text.parse().map_err(|_| format!("expected a whole number from 0 to {}", u64::MAX))
}

/// Reads `1000000`, `1_000_000` or `1e6`.
pub fn count(text: &str) -> Result<u64, &'static str> {
    tfe_ai::parse_count(text).ok_or("expected a whole number from 1 to 1e15, such as 1000 or 1e6")
}

/// Reads any tile that the largest board can hold.
pub fn tile(text: &str) -> Result<u32, NotationError> {
    parse_tile_under(text, Rules::from(Size::all().last().unwrap_or_default()))
}

/// Reads a count, or a tile such as `16k`.
pub fn tile_sum(text: &str) -> Result<u32, &'static str> {
    let number = tfe_ai::parse_count(text).and_then(|number| u32::try_from(number).ok());
    number.or(tile(text).ok()).ok_or("expected a sum of tiles, such as 31744")
}

pub fn threads(text: &str) -> Result<usize, &'static str> {
    let number = text.parse().ok().filter(|number| (1..=1024).contains(number));
    number.ok_or("expected a whole number from 1 to 1024")
}

pub fn four_chance(text: &str) -> Result<FourChance, tfe::FourChanceError> {
    FourChance::new(text.parse().unwrap_or(f64::NAN))
}

pub fn duration(text: &str) -> Result<Duration, &'static str> {
    let time = humantime::parse_duration(text).ok().filter(|time| !time.is_zero());
    time.ok_or("expected a time with its unit, such as 500ms, 10s or 2m")
}

pub fn all_cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
