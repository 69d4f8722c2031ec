//! Flags that several subcommands share.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, anyhow};
use clap::{Args, ValueEnum};
use tfe::FourChance;
use tfe::batch::Backend;
use tfe::records::{IfExists, Problem, RecordError, Recorder};
use tfe::run::Run;
use tfe_ai::Spec;

use crate::exit;
use crate::whole_file::WholeFile;

pub const DEFAULT_COUNT: u64 = 1000;

pub fn strategy_help() -> String {
    format!("Strategies (NAME or NAME:key=value,key=value):\n{}", Spec::help())
}

/// What decides a game's tiles.
#[derive(Args)]
pub struct GameOptions {
    /// The seed that fixes the games [default: a fresh one, which is printed]
    #[arg(long, value_name = "S", value_parser = seed, allow_negative_numbers = true)]
    pub seed: Option<u64>,
    /// The chance that a new tile is a 4 [default: 0.1]
    #[arg(long, value_name = "P", value_parser = four_chance, allow_negative_numbers = true)]
    pub four_chance: Option<FourChance>,
    /// How long an exec: bot may take over one answer
    #[arg(long, value_name = "TIME", value_parser = duration, default_value = "10s")]
    pub bot_timeout: Duration,
}

/// How to play many games.
#[derive(Args)]
pub struct PlayOptions {
    /// How many games to play [default: 1000]
    #[arg(short, long, value_name = "N", value_parser = count, allow_negative_numbers = true)]
    pub count: Option<u64>,
    /// How many games to play at once [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = threads, allow_negative_numbers = true)]
    pub threads: Option<usize>,
    #[command(flatten)]
    pub game: GameOptions,
    /// The instruction set for random play; the games are the same on each
    #[arg(long, value_enum, default_value_t = BackendChoice::Auto)]
    backend: BackendChoice,
    /// Write one row for each game to a .jsonl or .csv file
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// Add each game's list of moves to its row
    #[arg(long, requires = "out")]
    pub moves: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum BackendChoice {
    Auto,
    Scalar,
}

impl PlayOptions {
    pub fn run<'a>(&self) -> Run<'a> {
        let backend = match self.backend {
            BackendChoice::Auto => Backend::default(),
            BackendChoice::Scalar => Backend::SCALAR,
        };
        Run::new(self.count.unwrap_or(DEFAULT_COUNT))
            .seed(self.game.seed.unwrap_or_else(tfe::random_seed))
            .four_chance(self.game.four_chance.unwrap_or_default())
            .threads(self.threads.unwrap_or(0))
            .backend(backend)
            .keep_moves(self.moves)
    }
}

/// Opens a record file; `remedy` is for the user who meets one that exists.
pub fn recorder(path: &Path, if_exists: IfExists, remedy: &str) -> Result<Recorder> {
    Recorder::new(path, if_exists).map_err(|error| match error {
        RecordError::File { problem: Problem::Exists, .. } => anyhow!("{error}; {remedy}"),
        RecordError::File { problem: Problem::Extension | Problem::ExportOnly, .. } => {
            exit::usage(error)
        }
        _ => error.into(),
    })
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
