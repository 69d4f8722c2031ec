//! `tfe compare`

use std::borrow::Cow;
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
use crate::judging::JudgeOptions;
use crate::options::{ShowOptions, VerdictOptions};
use crate::{exit, progress, show, strategies};

/// The flags for playing that change no game.
const FLAGS_OF_MEANS: [&str; 3] = ["threads", "backend", "bot_timeout"];

#[derive(Args)]
pub struct Arguments {
    /// Players (see the list below) and .jsonl records of finished runs, whose games the players then play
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
    judge: JudgeOptions,
    #[command(flatten)]
    show: ShowOptions,
}

#[derive(Clone)]
enum Source {
    Player(ParsedSpec),
    Records(PathBuf),
}

impl Source {
    fn player(&self) -> Option<&ParsedSpec> {
        if let Self::Player(spec) = self { Some(spec) } else { None }
    }
}

fn paths(sources: &[Source]) -> Vec<&PathBuf> {
    sources
        .iter()
        .filter_map(|source| if let Source::Records(path) = source { Some(path) } else { None })
        .collect()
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
    let Arguments { sources, labels, verdict, play, judge, mut show } = arguments;
    // The report of the interrupted comparison is outdated.
    show.overwrite |= play.resume;
    let specs = Vec::from_iter(sources.iter().filter_map(Source::player).cloned());
    let has_records = specs.len() < sources.len();
    let is_fixed = |flag: &&str| specs.is_empty() || !FLAGS_OF_MEANS.contains(flag);
    let fixed = Vec::from_iter(flags_given.iter().copied().filter(is_fixed));
    if let Some(flag) = PlayOptions::first_among(&fixed).filter(|_| has_records) {
        return Err(exit::usage(format!(
            "--{flag} is for playing new games, and records are compared on their own"
        )));
    }
    if has_records && judge.judge.is_some() {
        return Err(exit::usage(
            "--judge watches new games; tfe review --all judges those of records",
        ));
    }
    let report = show.report_file()?;
    let comparison = if !has_records {
        of_players(specs, labels, &play, &judge, &show)?
    } else if specs.is_empty() {
        labelled(grids::compare(&paths(&sources))?, labels)?
    } else {
        let Some(comparison) = of_both(&sources, &specs, &labels, &play, &show)? else {
            return Ok(exit::code(true));
        };
        labelled(comparison, labels)?
    };
    show::comparison(&verdict.apply(comparison), &show, report)
}

fn labelled(mut comparison: Comparison<Grid>, labels: Vec<String>) -> Result<Comparison<Grid>> {
    check_labels(&labels, comparison.strategies.len())?;
    for (summary, label) in comparison.strategies.iter_mut().zip(labels) {
        summary.plan.label = Some(label);
    }
    Ok(comparison)
}

/// Has the players play the games of the records. `None` if that is interrupted.
fn of_both(
    sources: &[Source],
    specs: &[ParsedSpec],
    labels: &[String],
    play: &PlayOptions,
    show: &ShowOptions,
) -> Result<Option<Comparison<Grid>>> {
    // Files that stand together may be the shards of one run.
    let groups =
        Vec::from_iter(sources.chunk_by(|one, next| one.player().or(next.player()).is_none()));
    let load = |group: &&[Source]| {
        group[0].player().map_or_else(|| grids::load(&paths(group)), |_| Ok(Vec::new()))
    };
    let recorded = groups.iter().map(load).collect::<Result<Vec<_>, _>>()?;
    let runs = Vec::from_iter(recorded.iter().flatten());
    // Whatever can be refused is refused before the first game.
    check_labels(labels, runs.len() + specs.len())?;
    if runs.len() > 1 {
        Comparison::of_games(runs.iter().map(|run| (run.summary(), run.games())))?;
    }
    let schedule = runs[0].schedule();
    let players = specs
        .iter()
        .map(|spec| play.game.load(spec)?.under(schedule.plan().rules()).map_err(exit::usage));
    let mut players = players.collect::<Result<Vec<_>>>()?.into_iter();

    let mut sides = Vec::new();
    for runs in &recorded {
        sides.extend(runs.iter().map(|run| (run.summary(), Cow::from(run.games()))));
        let Some(player) = runs.is_empty().then(|| players.next()).flatten() else { continue };
        let (spec, mut games) = (player.spec(), Vec::new());
        let run = play.again(schedule)?.name(spec.to_string()).fingerprint(spec.fingerprint());
        let run = run
            .on_progress(progress::of_games(show.quiet)?)
            .on_game(|game| games.push(game.clone()));
        let summary =
            run.play_with(|| player.player()).map_err(|error| show::failure(error, show))?;
        if summary.partial {
            return Ok(None);
        }
        sides.push((summary, games.into()));
    }
    Ok(Some(Comparison::of_games(
        sides.iter().map(|(summary, games)| (summary.clone(), games.iter())),
    )?))
}

fn of_players(
    mut specs: Vec<ParsedSpec>,
    labels: Vec<String>,
    play: &PlayOptions,
    judge: &JudgeOptions,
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

    let meters = judge.meters(run.schedule().plan().rules(), players.len())?;
    let mut contenders = Vec::new();
    for (position, (player, meter)) in players.iter().zip(&meters).enumerate() {
        let (name, fingerprint) = (player.spec().to_string(), player.spec().fingerprint());
        let contender = Contender::on_grid(name, || meter.player(player)).fingerprint(fingerprint);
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
    let mut comparison = played.map_err(|error| show::failure(error, show))?;
    for ((summary, player), meter) in comparison.strategies.iter_mut().zip(&players).zip(&meters) {
        meter.add_to(summary);
        summary.warnings.extend(player.spec().warning_under(summary.plan.rules()));
    }
    Ok(comparison)
}

fn check_labels(labels: &[String], strategies: usize) -> Result<()> {
    if labels.is_empty() || labels.len() == strategies {
        return Ok(());
    }
    Err(exit::usage(format!("give one --label for each of the {strategies} strategies, or none")))
}
