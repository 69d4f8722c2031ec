//! `tfe compare`

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Args;
use tfe::grid::Grid;
use tfe::records::grids;
use tfe::run::Contender;
use tfe::stats::Comparison;
use tfe_ai::{ParsedSpec, SpecError};

use crate::game_options::PlayOptions;
use crate::options::{ShowOptions, VerdictOptions};
use crate::{exit, progress, show, strategies};

#[derive(Args)]
pub struct Arguments {
    /// Two or more players (see the list below), or the .jsonl records of finished runs
    #[arg(value_name = "SPEC|FILE", value_parser = source, required_unless_present = "resume")]
    sources: Vec<Source>,
    /// What tables and reports call a player; give one for each, in their order
    #[arg(long = "label", value_name = "NAME")]
    labels: Vec<String>,
    #[command(flatten)]
    verdict: VerdictOptions,
    #[command(flatten)]
    play: PlayOptions,
    #[command(flatten)]
    show: ShowOptions,
}

#[derive(Clone)]
enum Source {
    Player(ParsedSpec),
    Records(PathBuf),
}

/// A strategy's name wins over a file of that name.
fn source(text: &str) -> Result<Source, SpecError> {
    let path = Path::new(text);
    let is_file =
        path.exists() || path.extension().is_some_and(|found| found.eq_ignore_ascii_case("jsonl"));
    text.parse().map(Source::Player).or_else(|error| match is_file {
        true => Ok(Source::Records(path.to_owned())),
        false => Err(error),
    })
}

/// `flags_given` holds the names of the flags on the command line.
pub fn execute(arguments: Arguments, flags_given: &[&str]) -> Result<ExitCode> {
    let Arguments { sources, labels, verdict, play, mut show } = arguments;
    // The report of the interrupted comparison is outdated.
    show.overwrite |= play.resume;
    let (mut specs, mut files) = (Vec::new(), Vec::new());
    for source in sources {
        match source {
            Source::Player(spec) => specs.push(spec),
            Source::Records(path) => files.push(path),
        }
    }
    if !files.is_empty() {
        if !specs.is_empty() {
            return Err(exit::usage("compare either strategies or files of records, not both"));
        }
        if let Some(flag) = PlayOptions::first_among(flags_given) {
            return Err(exit::usage(format!(
                "--{flag} is for playing, and records are compared as they are"
            )));
        }
    }
    let report = show.report_file()?;
    let comparison = if files.is_empty() {
        of_players(specs, labels, &play, &show)?
    } else {
        of_records(&files, labels)?
    };
    show::comparison(&verdict.apply(comparison), &show, report)
}

fn of_records(files: &[PathBuf], labels: Vec<String>) -> Result<Comparison<Grid>> {
    let mut comparison = grids::compare(files)?;
    check_labels(&labels, comparison.strategies.len())?;
    for (summary, label) in comparison.strategies.iter_mut().zip(labels) {
        summary.plan.label = Some(label);
    }
    Ok(comparison)
}

fn of_players(
    mut specs: Vec<ParsedSpec>,
    labels: Vec<String>,
    play: &PlayOptions,
    show: &ShowOptions,
) -> Result<Comparison<Grid>> {
    let stored = play.stored()?;
    let stored_plans = stored.as_ref().and_then(|stored| stored.contenders.as_deref());
    if let Some(path) = play.out.as_ref().filter(|_| specs.is_empty() && stored.is_some()) {
        let unknown =
            || format!("{} does not show all the strategies; give them again", path.display());
        let plans = stored_plans.with_context(unknown)?;
        specs = plans
            .iter()
            .map(|plan| strategies::stored(&plan.strategy, path))
            .collect::<Result<_>>()?;
    }
    if specs.len() < 2 {
        return Err(exit::usage(
            "2 values required: give two strategies or more, or files of records",
        ));
    }
    check_labels(&labels, specs.len())?;
    play.check(stored.as_ref())?;
    let (run, players) = play.run(stored.as_ref(), &specs)?;

    let mut contenders = Vec::new();
    for (position, player) in players.iter().enumerate() {
        let (name, fingerprint) = (player.spec().to_string(), player.spec().fingerprint());
        let contender = Contender::on_grid(name, || player.player()).fingerprint(fingerprint);
        let stored_label = || stored_plans?.get(position)?.label.as_ref();
        contenders.push(match labels.get(position).or_else(stored_label) {
            Some(label) => contender.label(label),
            None => contender,
        });
    }
    let run = run.on_progress(progress::of_games(show.quiet)?);
    let played = match play.recorder(show)? {
        Some(recorder) => recorder.compare_on_grid(run, &contenders),
        None => run.compare(&contenders),
    };
    played.map_err(|error| show::failure(error, show))
}

fn check_labels(labels: &[String], strategies: usize) -> Result<()> {
    if labels.is_empty() || labels.len() == strategies {
        return Ok(());
    }
    Err(exit::usage(format!("give one --label for each of the {strategies} strategies, or none")))
}
