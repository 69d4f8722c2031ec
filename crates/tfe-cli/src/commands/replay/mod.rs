//! `tfe replay`

mod json;
mod losses;
mod narrator;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, anyhow};
use clap::Args;
use tfe::grid::Grid;
use tfe::records::{Problem, Record, RecordError, grids};
use tfe::run::{Replay, ReplayError, Run};
use tfe::stats::Plan;
use tfe_ai::{GridSpec, ParsedSpec};

use crate::game_options::GameOptions;
use crate::options;
use crate::starts::StartOptions;
use crate::{exit, interrupts, strategies};
use narrator::Narrator;

#[derive(Args)]
pub struct Arguments {
    /// Records from `tfe run --out`; without them, give --seed
    #[arg(value_name = "FILE", required_unless_present = "seed")]
    #[arg(conflicts_with_all = ["seed", "size", "spawns", "four_chance", "start", "until", "max_moves"])]
    file: Option<PathBuf>,
    /// Which game [default: the file's best, or 0]
    #[arg(short, long, value_name = "I", value_parser = clap::value_parser!(u64).range(..1 << 63))]
    index: Option<u64>,
    /// The player; in a comparison's file, whose game to show, also by label [default: the record's, or random]
    #[arg(short, long, value_name = "SPEC")]
    strategy: Option<String>,
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    starts: StartOptions,
    /// Show only the last N moves
    #[arg(long, value_name = "N", value_parser = options::count, allow_negative_numbers = true)]
    last: Option<u64>,
    /// Leave out the strategy's value of each move, which takes as long as playing it
    #[arg(long)]
    no_values: bool,
    /// Give this strategy's values, and what each move loses by them; with table:, the exact loss
    #[arg(long, value_name = "SPEC", conflicts_with = "no_values")]
    judge: Option<ParsedSpec>,
    /// Print one JSON object with every move and board
    #[arg(long)]
    json: bool,
    /// Show only how the game ended
    #[arg(short, long)]
    quiet: bool,
}

/// The game to show.
struct Subject {
    plan: Plan,
    index: u64,
    replay: Replay<'static, Grid>,
    /// Who plays the game again, or rates its listed moves.
    spec: Option<GridSpec>,
    record: Option<Record<Grid>>,
    /// What the reader should know before the moves.
    note: Option<String>,
}

pub fn execute(arguments: Arguments) -> Result<ExitCode> {
    let Subject { plan, index, mut replay, spec, record, note } = match &arguments.file {
        Some(path) => arguments.recorded_in(path)?,
        None => arguments.seeded()?,
    };
    if let Some(spec) = &spec {
        replay = replay.with_strategy(spec.player());
    }
    replay = replay.cancel_on(interrupts::catch()?);
    let judge = arguments.judge.as_ref().map(|judge| arguments.load(judge, &plan)).transpose()?;
    let rater = judge.as_ref().or(spec.as_ref().filter(|_| arguments.shows_values()));
    let adviser = rater.map(|spec| spec.adviser(options::all_cores()));
    if judge.is_some() && adviser.as_ref().is_some_and(|judge| judge.meaning().is_none()) {
        return Err(exit::usage("--judge needs a strategy that gives values, such as a table"));
    }
    let narrator = Narrator::new(&arguments, &plan, index, adviser);
    let Err(error) = narrator.tell(replay, note, record.is_some()) else {
        return Ok(ExitCode::SUCCESS);
    };
    match (error.downcast_ref(), record.zip(spec)) {
        (Some(ReplayError::Cancelled), _) => Ok(exit::code(true)),
        (Some(ReplayError::Differs(_)), Some((record, spec)))
            if !record.accepts(spec.spec().fingerprint().as_deref()) =>
        {
            Err(anyhow!("{error}; {CHANGED}"))
        }
        _ => Err(error),
    }
}

const CHANGED: &str = "the player's weights or code have changed since";

impl Arguments {
    /// Whether the values to show are the player's own.
    fn shows_values(&self) -> bool {
        !self.no_values && self.judge.is_none() && (self.json || !self.quiet)
    }

    fn load(&self, spec: &ParsedSpec, plan: &Plan) -> Result<GridSpec> {
        self.game.load(spec)?.under(plan.rules()).map_err(exit::usage)
    }

    fn seeded(&self) -> Result<Subject> {
        let name = self.strategy.as_deref().unwrap_or(strategies::DEFAULT);
        let (spec, rules) = self.game.load_with_rules(&name.parse().map_err(exit::usage)?)?;
        let index = self.index.unwrap_or(0);
        let run = Run::with_rules(index + 1, rules)
            .name(spec.spec().to_string())
            .seed(self.game.seed.unwrap_or_default());
        let run = self.starts.apply(run, None)?;
        let (plan, replay) = (run.schedule().plan().clone(), run.schedule().replay(index));
        Ok(Subject { plan, index, replay, spec: Some(spec), record: None, note: None })
    }

    fn recorded_in(&self, path: &Path) -> Result<Subject> {
        let name = self.strategy.as_deref().map(str::trim);
        let record = grids::find(path, self.index, name).map_err(|error| match error {
            RecordError::File { problem: Problem::SeveralStrategies, .. } => {
                anyhow!("{error}; choose one with --strategy")
            }
            _ => error.into(),
        })?;
        let (mut plan, replay) = (record.plan.clone(), record.replay());
        // A label picks a game, but is no leave to run the command that played it.
        let typed =
            name.filter(|&name| name == plan.strategy || Some(name) != plan.label.as_deref());
        let (spec, note) = if !replay.needs_strategy() {
            self.rater_of(&record, path)
        } else if let Some(typed) = typed {
            let spec: ParsedSpec = typed.parse().map_err(exit::usage)?;
            plan.strategy = spec.to_string();
            (Some(self.load(&spec, &plan)?), None)
        } else {
            (Some(self.load(&strategies::stored(&plan.strategy, path)?, &plan)?), None)
        };
        Ok(Subject { plan, index: record.outcome.index, replay, spec, record: Some(record), note })
    }

    /// A list of moves needs no player, so one that cannot be had costs only the values. The second
    /// result says why.
    fn rater_of(&self, record: &Record<Grid>, path: &Path) -> (Option<GridSpec>, Option<String>) {
        let built_in = strategies::stored(&record.plan.strategy, path).ok();
        match built_in.filter(|_| self.shows_values()).map(|spec| self.load(&spec, &record.plan)) {
            None => (None, None),
            Some(Ok(spec)) if record.accepts(spec.spec().fingerprint().as_deref()) => {
                (Some(spec), None)
            }
            Some(Ok(_)) => (None, Some(format!("no values: {CHANGED}"))),
            Some(Err(error)) => (None, Some(format!("no values: {error:#}"))),
        }
    }
}
