//! `tfe train`

mod curve;
mod expert;
mod ntuple;
mod report;
mod training_log;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, anyhow};
use clap::{Args, ValueEnum};
use tfe::files::IfExists;
use tfe::grid::{Rules, Size, Spawns};
use tfe_ai::ntuple::{Budget, NetworkError};

use crate::options::{self, ShowOptions};
use crate::progress::Watcher;
use crate::{exit, output};
use ntuple::NtupleOptions;
use report::{Ending, Outputs};

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Arguments {
    /// Where the weights go, as safetensors
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// What learns [default: ntuple]
    #[arg(long, value_enum)]
    model: Option<Model>,
    /// Rows by columns: up to 6x6 for n-tuples, and 4x4 for the expert [default: 4x4]
    #[arg(long, value_name = "RxC")]
    size: Option<Size>,
    /// Each new tile and its chance, such as 2:0.8,4:0.15,8:0.05
    #[arg(long, value_name = "TILE:P,...", conflicts_with = "four_chance")]
    spawns: Option<Spawns>,
    /// Stop after so many games, which for the expert are episodes of about 110 moves
    #[arg(long, value_name = "N", value_parser = options::count, conflicts_with = "time")]
    games: Option<u64>,
    /// Stop after so much time [default: 10m]
    #[arg(long, value_name = "TIME", value_parser = options::duration)]
    time: Option<Duration>,
    /// How many threads learn at once [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = options::threads)]
    threads: Option<usize>,
    /// With --games it fixes the weights; for n-tuples, on one thread only [default: a fresh one, which is printed]
    #[arg(long, value_name = "S", value_parser = options::seed)]
    seed: Option<u64>,
    /// The time between checkpoints [default: 2m]
    #[arg(long, value_name = "TIME", value_parser = options::duration)]
    checkpoint: Option<Duration>,
    /// Finish the file's interrupted training, or else add to it; omitted flags come from the file
    #[arg(long)]
    resume: bool,
    /// Write the learning curve to this file as it grows
    #[arg(long, value_name = "FILE.csv")]
    log: Option<PathBuf>,
    #[command(flatten)]
    show: ShowOptions,
    #[command(flatten)]
    ntuple: NtupleOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum Model {
    /// An n-tuple network, which expects points
    Ntuple,
    /// The expert's network, which gives risks and chances
    Expert,
}

impl Arguments {
    /// Keeps the weights and the files beside them from taking each other's names.
    fn check_names(&self) -> Result<(), String> {
        if has_extension(&self.out, &["csv", "html", "htm"]) {
            let out = self.out.display();
            return Err(format!("{out}: --out names the weights, such as net.safetensors"));
        }
        match self.log.as_deref().filter(|log| !has_extension(log, &["csv"])) {
            Some(log) => Err(format!("{}: a log's name must end in .csv", log.display())),
            None => Ok(()),
        }
    }

    fn model(&self) -> Model {
        let resumes_expert = || self.resume && tfe_ai::expert::Training::can_resume(&self.out);
        self.model.unwrap_or_else(|| if resumes_expert() { Model::Expert } else { Model::Ntuple })
    }

    fn if_exists(&self) -> IfExists {
        if self.resume { IfExists::Resume } else { self.show.if_exists() }
    }

    fn budget(&self) -> Option<Budget> {
        self.games.map(Budget::Games).or(self.time.map(Budget::Time))
    }

    fn announce(&self, rules: Rules, plan: &str) -> Result<Watcher> {
        if !self.show.quiet && !self.show.json {
            if rules.as_standard().is_none() {
                output::print(format_args!("on {rules}"))?;
            }
            output::print(plan)?;
        }
        Watcher::new(self.show.quiet)
    }
}

pub fn execute(mut arguments: Arguments) -> Result<ExitCode> {
    // The report of the interrupted training is outdated.
    arguments.show.overwrite |= arguments.resume;
    arguments.check_names().map_err(exit::usage)?;
    match arguments.model() {
        Model::Ntuple => ntuple::train(&arguments),
        Model::Expert if arguments.ntuple == NtupleOptions::default() => expert::train(&arguments),
        Model::Expert => Err(exit::usage(
            "the expert has one recipe: --net, --stages, --method, --alpha, --lambda, --decay, --steps, \
             --optimism, --restarts and --four-chance are for --model ntuple",
        )),
    }
}

fn with_remedy(error: NetworkError) -> anyhow::Error {
    match error {
        NetworkError::Exists(_) => {
            anyhow!("{error}; continue it with --resume or replace it with --overwrite")
        }
        NetworkError::Invalid(_) => exit::usage(error),
        _ => error.into(),
    }
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let own = path.extension().unwrap_or_default();
    extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension))
}
