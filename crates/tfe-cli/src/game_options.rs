//! The flags for the games to play.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, anyhow};
use clap::{Args, Command, ValueEnum};
use tfe::batch::Backend;
use tfe::grid::{Grid, Rules};
use tfe::records::{IfExists, Problem, RecordError, Recorder, Settings, grids};
use tfe::run::{Run, Schedule};
use tfe::stats::{Plan, Shard};
use tfe_ai::{GridSpec, ParsedSpec, Spec};

use crate::exit;
use crate::options::{ShowOptions, count, duration, seed, threads};
use crate::rules::RulesOptions;
use crate::starts::StartOptions;
use crate::strategies::warn_of_walls;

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
        let loaded = specs.iter().map(|spec| self.game.load(spec)).collect::<Result<Vec<_>>>()?;
        let rules =
            self.game.rules.or(plan.map(Plan::rules).or(loaded.iter().find_map(Spec::rules)));
        let players = loaded.into_iter().map(|spec| spec.under(rules).map_err(exit::usage));
        let count = self.count.or(plan.map(|plan| plan.count)).unwrap_or(DEFAULT_COUNT);
        let run = Run::with_rules(count, rules)
            .seed(seed.unwrap_or_else(tfe::random_seed))
            .shard(shard)
            .keep_moves(self.moves || stored.is_some_and(|stored| stored.keeps_moves));
        let players = players.collect::<Result<_>>()?;
        let run = self.starts.apply(self.with_means(run), stored)?;
        warn_of_walls(run.schedule().starts(), specs);
        Ok((run, players))
    }

    /// The games of a finished run, for another player.
    pub fn again<'a>(&self, schedule: &Schedule<Grid>) -> Result<Run<'a, Grid>> {
        let plan = schedule.plan();
        let run = Run::with_rules(plan.count, plan.rules()).seed(plan.seed);
        let run = run.try_starts(schedule.starts().iter().copied())?;
        let run = plan.until.into_iter().fold(run, Run::until);
        Ok(self.with_means(plan.max_moves.into_iter().fold(run, Run::max_moves)))
    }

    fn with_means<'a>(&self, run: Run<'a, Grid>) -> Run<'a, Grid> {
        run.threads(self.threads.unwrap_or(0)).backend(match self.backend {
            BackendChoice::Auto => Backend::default(),
            BackendChoice::Scalar => Backend::SCALAR,
        })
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
