//! Flags that several subcommands share.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, anyhow};
use clap::{Args, Command, ValueEnum};
use tfe::FourChance;
use tfe::batch::Backend;
use tfe::grid::{Grid, Rules, Size};
use tfe::notation::{NotationError, parse_tile_under};
use tfe::records::{IfExists, Problem, RecordError, Recorder, Settings, grids};
use tfe::run::Run;
use tfe::stats::{Comparison, Plan, Shard};
use tfe_ai::{GridSpec, ParsedSpec, Spec};

use crate::exit;
use crate::rules::RulesOptions;
use crate::starts::StartOptions;
use crate::whole_file::WholeFile;

const DEFAULT_COUNT: u64 = 1000;

/// What decides a game's tiles.
#[derive(Args)]
pub struct GameOptions {
    /// The seed that fixes the games [default: a fresh one, which is printed]
    #[arg(long, value_name = "S", value_parser = seed, allow_negative_numbers = true)]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub rules: RulesOptions,
    /// How long an exec: bot may take over one answer
    #[arg(long, value_name = "TIME", value_parser = duration, default_value = "10s")]
    bot_timeout: Duration,
}

impl GameOptions {
    pub fn load(&self, spec: &ParsedSpec) -> Result<Spec> {
        Ok(spec.load()?.bot_timeout(self.bot_timeout))
    }

    /// The strategy under the flags' rules. What they omit is its own, if it has any.
    pub fn load_with_rules(&self, spec: &ParsedSpec) -> Result<(GridSpec, Rules)> {
        let spec = self.load(spec)?;
        let rules = self.rules.or(spec.rules());
        Ok((spec.under(rules).map_err(exit::usage)?, rules))
    }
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
    #[command(flatten)]
    pub starts: StartOptions,
    /// The instruction set for random play; the games are the same on each
    #[arg(long, value_enum, default_value_t = BackendChoice::Auto)]
    backend: BackendChoice,
    /// Write one row for each game to a .jsonl or .csv file
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// Add each game's list of moves to its row
    #[arg(long, requires = "out")]
    pub moves: bool,
    /// Keep the games in the --out file and play the missing ones; omitted flags come from the file
    #[arg(long, requires = "out")]
    pub resume: bool,
    /// Play only slice I of N, counting from 1; needs --seed
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
}

#[derive(Clone, Copy, ValueEnum)]
enum BackendChoice {
    Auto,
    Scalar,
}

impl PlayOptions {
    /// The first of these flags whose name is among `given`, as the user writes it.
    pub fn first_among(given: &[&str]) -> Option<String> {
        let flags = Self::augment_args(Command::new(""));
        let found = flags.get_arguments().find(|flag| given.contains(&flag.get_id().as_str()));
        found?.get_long().map(String::from)
    }

    /// What the file says of the run, if one is being resumed.
    pub fn stored(&self) -> Result<Option<Settings<Grid>>> {
        let path = self.out.as_ref().filter(|path| self.resume && path.exists());
        Ok(path.map(grids::settings).transpose()?.flatten())
    }

    /// Finds the mistakes that need no strategy loaded.
    pub fn check(&self, stored: Option<&Settings<Grid>>) -> Result<()> {
        let is_shard = self.shard.is_some_and(|shard| shard != Shard::WHOLE);
        if is_shard && self.game.seed.is_none() && stored.is_none() {
            return Err(exit::usage("--shard needs --seed, so that all shards play the same run"));
        }
        Ok(())
    }

    /// The run that the flags ask for, and its players. What the flags omit is taken from the
    /// `stored` run, or else from a table among the players.
    pub fn run<'a>(
        &self,
        stored: Option<&Settings<Grid>>,
        specs: &[ParsedSpec],
    ) -> Result<(Run<'a, Grid>, Vec<GridSpec>)> {
        let plan = stored.map(|stored| &stored.plan);
        let seed = self.game.seed.or(plan.map(|plan| plan.seed));
        let shard = self.shard.or(plan.map(|plan| plan.shard)).unwrap_or(Shard::WHOLE);
        let specs = specs.iter().map(|spec| self.game.load(spec)).collect::<Result<Vec<_>>>()?;
        let rules =
            self.game.rules.or(plan.map(Plan::rules).or(specs.iter().find_map(Spec::rules)));
        let players = specs.into_iter().map(|spec| spec.under(rules).map_err(exit::usage));
        let backend = match self.backend {
            BackendChoice::Auto => Backend::default(),
            BackendChoice::Scalar => Backend::SCALAR,
        };
        let count = self.count.or(plan.map(|plan| plan.count)).unwrap_or(DEFAULT_COUNT);
        let run = Run::with_rules(count, rules)
            .seed(seed.unwrap_or_else(tfe::random_seed))
            .shard(shard)
            .threads(self.threads.unwrap_or(0))
            .backend(backend)
            .keep_moves(self.moves || stored.is_some_and(|stored| stored.keeps_moves));
        let players = players.collect::<Result<_>>()?;
        Ok((self.starts.apply(run, stored)?, players))
    }

    /// Claims the --out file, if there is one.
    pub fn recorder(&self, show: &ShowOptions) -> Result<Option<Recorder>> {
        let if_exists = if self.resume { IfExists::Resume } else { show.if_exists() };
        let claimed = self.out.as_ref().map(|path| Recorder::new(path, if_exists));
        claimed.transpose().map_err(|error| match error {
            RecordError::File { problem: Problem::Exists, .. } => {
                anyhow!("{error}; continue it with --resume or replace it with --overwrite")
            }
            RecordError::File { problem: Problem::Extension | Problem::ExportOnly, .. } => {
                exit::usage(error)
            }
            _ => error.into(),
        })
    }
}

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
