//! `tfe review`

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, anyhow};
use clap::Args;
use tfe::replays::{GameReader, PlayedGame};
use tfe_ai::review::{Overview, Review, Reviewer, Survey, read_game};
use tfe_ai::{ParsedSpec, Spec};
use tfe_report::{html, text};

use crate::options::{self, ShowOptions};
use crate::progress::Watcher;
use crate::rules::RulesOptions;
use crate::saving::BoardsFile;
use crate::{exit, interrupts, judging, show};

/// Mistakes or habits, each with its boards.
const DEFAULT_TOP: usize = 5;

#[derive(Args)]
pub struct Arguments {
    /// Replays from other programs, games saved by tfe play, records, lists of boards, or folders of them; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Take every game of each file, and not only the best
    #[arg(long, conflicts_with = "index")]
    all: bool,
    /// Write the boards of the mistakes, worst first, for tfe play --boards
    #[arg(long, value_name = "FILE.txt")]
    save_mistakes: Option<PathBuf>,
    /// Who judges; table: is exact where it holds the board [default: the strongest for the game's size]
    #[arg(short, long, value_name = "SPEC")]
    strategy: Option<ParsedSpec>,
    /// How many of the worst mistakes or habits to show [default: 5, and all in JSON]
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    /// Which game of several [default: the best]
    #[arg(short, long, value_name = "I")]
    index: Option<u64>,
    /// Whose game, in the records of a comparison or a log of several models
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// How many moves to judge at once [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = options::threads)]
    threads: Option<usize>,
    #[command(flatten)]
    show: ShowOptions,
    /// The cells are exponents, so that 3 is the tile 8
    #[arg(long, help_heading = "For a list of boards")]
    exponents: bool,
    #[command(flatten, next_help_heading = "For a list of boards")]
    rules: RulesOptions,
}

pub fn execute(arguments: Arguments) -> Result<ExitCode> {
    let Arguments { files, show, .. } = &arguments;
    let report = show.report_file()?;
    let boards_file = BoardsFile::claim(arguments.save_mistakes.as_deref(), show)?;
    let save = |list: String| boards_file.map_or(Ok(()), |file| file.write(&list, show));
    let strategy = arguments.strategy.as_ref().map(ParsedSpec::load).transpose()?;
    let rules = arguments.rules.or(strategy.as_ref().and_then(Spec::rules));
    let reader = GameReader::new().rules(rules).exponents(arguments.exponents);
    let reader = reader.index(arguments.index).player(arguments.player.clone());
    let threads = arguments.threads.unwrap_or_else(options::all_cores);
    let reviewer =
        Reviewer::new().strategy(strategy).threads(threads).cache(judging::cache(show.quiet));
    let top = arguments.top.unwrap_or(DEFAULT_TOP);
    if let [file] = &files[..]
        && !arguments.all
        && !file.is_dir()
    {
        let Some(mut review) = arguments.of_one(file, &reviewer, &reader)? else {
            return Ok(exit::code(true));
        };
        let saved = save(review.boards_of_mistakes());
        review.mistakes.truncate(arguments.top.unwrap_or(usize::MAX));
        let as_text = |review: &Review| text::review(review, top);
        saved.and(show::deliver(
            &review,
            as_text,
            |review| html::review(review, top),
            show,
            report,
        ))?;
        return Ok(ExitCode::SUCCESS);
    }
    let Some(overview) = arguments.of_many(reviewer, reader)? else { return Ok(exit::code(true)) };
    let saved = save(overview.boards_of_mistakes());
    let as_text = |overview: &Overview| text::overview(overview, top);
    saved.and(show::deliver(
        &overview,
        as_text,
        |overview| html::overview(overview, top),
        show,
        report,
    ))?;
    for fault in overview.skipped() {
        exit::complain(&format!("skipped {fault}"));
    }
    // A folder may well hold other files.
    let is_whole = overview.skipped().is_empty() || files.iter().all(|path| path.is_dir());
    Ok(if is_whole { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Each gives `None` if it is interrupted.
impl Arguments {
    fn of_one(
        &self,
        file: &Path,
        reviewer: &Reviewer,
        reader: &GameReader,
    ) -> Result<Option<Review>> {
        // Reading comes before Ctrl-C is caught, as it may wait on a terminal.
        let game = read(file, reader)?;
        let (mut report, interrupted) = (self.progress()?, interrupts::catch()?);
        let review = reviewer.review(&game, interrupted, move |share| report("", share));
        Ok((!interrupted.load(Ordering::Relaxed)).then_some(review).transpose()?)
    }

    fn of_many(&self, reviewer: Reviewer, reader: GameReader) -> Result<Option<Overview>> {
        let (report, interrupted) = (&mut self.progress()?, interrupts::catch()?);
        let mut survey = Survey::new(reviewer, reader, interrupted).all(self.all);
        for path in &self.files {
            let added = match is_standard_input(path) {
                true => survey.add("standard input", io::stdin(), report),
                false => survey.add_path(path, report),
            };
            if interrupted.load(Ordering::Relaxed) {
                return Ok(None);
            }
            added?;
        }
        survey.finish().map(Some).map_err(|cause| anyhow!(cause))
    }

    fn progress(&self) -> Result<impl FnMut(&str, f64) + use<>> {
        let mut watcher = Watcher::new(self.show.quiet)?;
        Ok(move |name: &str, share: f64| {
            _ = watcher
                .show(share, || (format!("{:.0}% of the game", 100.0 * share), name.to_owned()));
        })
    }
}

fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

fn read(file: &Path, reader: &GameReader) -> Result<PlayedGame> {
    let never = AtomicBool::new(false);
    if is_standard_input(file) {
        return Ok(read_game(reader, io::stdin(), &never)?);
    }
    let read = || anyhow::Ok(read_game(reader, File::open(file)?, &never)?);
    read().with_context(|| file.display().to_string())
}
