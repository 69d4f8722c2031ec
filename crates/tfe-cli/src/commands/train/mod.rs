//! `tfe train`

mod curve;
mod report;
mod training_log;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, anyhow};
use clap::{Args, ValueEnum};
use tfe::FourChance;
use tfe::files::IfExists;
use tfe_ai::ntuple::{
    Budget, History, Leg, Method, NetworkError, Settings, Shape, Trained, Training,
};

use crate::numbers::whole;
use crate::options::{self, ShowOptions};
use crate::progress::Watcher;
use training_log::TrainingLog;
use crate::{exit, output, show};

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Arguments {
    /// Where the weights go, as safetensors
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// 4x6, 8x6, 4x5, 5x4, or patterns of cells such as 0123,4567 [default: 4x6]
    #[arg(long, value_name = "NAME")]
    net: Option<Shape>,
    /// Tile values at which a further set of tables takes over, such as 16384,24576
    #[arg(long, value_name = "TILES", value_delimiter = ',')]
    stages: Option<Vec<u32>>,
    /// How each weight's step is sized [default: tc]
    #[arg(long, value_enum)]
    method: Option<MethodChoice>,
    /// The learning rate [default: 1 for tc, 0.1 for td]
    #[arg(long, value_name = "A")]
    alpha: Option<f32>,
    /// The lambda of TD(lambda) [default: 0.5 for tc, 0 for td]
    #[arg(long, value_name = "L")]
    lambda: Option<f32>,
    /// The last share of the training, over which the rate falls to 0 [default: 0.15 for tc, 0 for td]
    #[arg(long, value_name = "SHARE")]
    decay: Option<f32>,
    /// The value of every board at the start, which makes the player explore [default: 0]
    #[arg(long, value_name = "POINTS")]
    optimism: Option<f32>,
    /// How often to take a lost game up again from its middle [default: 10 for tc, 0 for td]
    #[arg(long, value_name = "N")]
    restarts: Option<u32>,
    /// The chance that a new tile is a 4 [default: 0.1]
    #[arg(long, value_name = "P", value_parser = options::four_chance)]
    four_chance: Option<FourChance>,
    /// Stop after so many games
    #[arg(long, value_name = "N", value_parser = options::count, conflicts_with = "time")]
    games: Option<u64>,
    /// Stop after so much time [default: 10m]
    #[arg(long, value_name = "TIME", value_parser = options::duration)]
    time: Option<Duration>,
    /// How many threads learn at once [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = options::threads)]
    threads: Option<usize>,
    /// With one thread and --games, it fixes the weights [default: a fresh one, which is printed]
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
}

#[derive(Clone, Copy, ValueEnum)]
enum MethodChoice {
    /// One rate for all weights
    Td,
    /// Temporal coherence: a rate for each weight, in three times the memory
    Tc,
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

    fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        settings.shape.clone_from(&self.net);
        settings.stages.clone_from(&self.stages);
        settings.method = self.method.map(|method| match method {
            MethodChoice::Td => Method::Td,
            MethodChoice::Tc => Method::Tc,
        });
        (settings.alpha, settings.lambda, settings.decay) = (self.alpha, self.lambda, self.decay);
        (settings.optimism, settings.restarts) = (self.optimism, self.restarts);
        settings.four_chance = self.four_chance;
        settings.budget = self.games.map(Budget::Games).or(self.time.map(Budget::Time));
        (settings.seed, settings.threads, settings.checkpoint) =
            (self.seed, self.threads, self.checkpoint);
        settings
    }
}

pub fn execute(mut arguments: Arguments) -> Result<ExitCode> {
    // The report of the interrupted training is outdated.
    arguments.show.overwrite |= arguments.resume;
    let Arguments { out, show, .. } = &arguments;
    arguments.check_names().map_err(exit::usage)?;
    let if_exists = if arguments.resume { IfExists::Resume } else { show.if_exists() };
    let training =
        Training::new(out, if_exists, arguments.settings()).map_err(|error| match error {
            NetworkError::Exists(_) => {
                anyhow!("{error}; continue it with --resume or replace it with --overwrite")
            }
            NetworkError::Invalid(_) => exit::usage(error),
            _ => error.into(),
        })?;
    let report = show.report_file()?;
    let open_log = |path| TrainingLog::open(path, if_exists, &training.history().curve);
    let mut log = arguments.log.as_deref().map(open_log).transpose()?;
    // A log that fails is reported at the end, and costs no training.
    let mut catch_up =
        |history: &History| log.as_mut().map_or(Ok(()), |log| log.catch_up(&history.curve));
    if !show.quiet && !show.json {
        output::print(plan(&training))?;
    }
    let mut watcher = Watcher::new(show.quiet)?;
    let trained = training.run(|history| {
        catch_up(history).ok();
        watcher.show(history.legs.last().map_or(0.0, Leg::spent), || {
            let standing = history.curve.last().map(curve::standing);
            (format!("{} games", whole(history.games)), standing.unwrap_or_default())
        })
    })?;
    drop(watcher);
    let name = out.display().to_string();
    let logged = catch_up(&trained.history);
    let as_page = |trained: &Trained| report::of_training(&name, trained);
    let shown = show::deliver(&trained, |trained| result(&name, trained), as_page, show, report);
    logged.and(shown).map(|()| exit::code(trained.partial))
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let own = path.extension().unwrap_or_default();
    extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension))
}

fn plan(training: &Training) -> String {
    let (shape, history) = (training.shape(), training.history());
    let mut lines = vec![format!(
        "{}: {} MB of memory, and as much on disk",
        curve::network(&shape.to_string(), shape.stages()),
        whole(training.memory().div_ceil(1_000_000))
    )];
    lines.extend(history.legs.last().map(curve::leg));
    lines.push(match history.games {
        0 => "starting a new network".to_owned(),
        games => format!("continuing after {} games", whole(games)),
    });
    lines.join("\n")
}

fn result(name: &str, trained: &Trained) -> String {
    let mut lines = vec![curve::totals(trained)];
    lines.extend(trained.history.curve.last().map(curve::standing));
    let spec = format!("ntuple:weights={name}");
    let spec = shlex::try_quote(&spec).unwrap_or_default();
    lines.push(format!(
        "saved, checksum {}; try it with: tfe run --strategy {spec}",
        trained.checksum
    ));
    lines.extend(trained.partial.then(|| "finish the training with --resume".to_owned()));
    lines.join("\n")
}
