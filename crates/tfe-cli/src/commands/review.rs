//! `tfe review`

use std::fs::File;
use std::io;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result};
use clap::Args;
use tfe::grid::Rules;
use tfe::replays::{GameReader, PlayedGame};
use tfe_ai::review::{Review, Reviewer, read_game};
use tfe_ai::{ParsedSpec, Spec};
use tfe_report::{html, text};

use crate::numbers::whole;
use crate::options::{self, ShowOptions};
use crate::progress::Watcher;
use crate::rules::RulesOptions;
use crate::{exit, interrupts, show};

/// Mistakes with their boards, to fill about one screen.
const DEFAULT_TOP: usize = 5;

#[derive(Args)]
pub struct Arguments {
    /// A 2048verse replay, a game saved by tfe play, records, or a list of boards; - is standard input
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// Who judges; table: is exact where it holds the board [default: the strongest for the game's size]
    #[arg(short, long, value_name = "SPEC")]
    strategy: Option<ParsedSpec>,
    /// How many of the worst mistakes to list [default: 5, and all in JSON]
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    /// Which game of several [default: the best]
    #[arg(short, long, value_name = "I")]
    index: Option<u64>,
    /// Whose game, in the records of a comparison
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
    let report = arguments.show.report_file()?;
    let strategy = arguments.strategy.as_ref().map(ParsedSpec::load).transpose()?;
    // Reading comes before Ctrl-C is caught, as it may wait on a terminal.
    let game = arguments.read(arguments.rules.or(strategy.as_ref().and_then(Spec::rules)))?;
    let (mut watcher, interrupted) = (Watcher::new(arguments.show.quiet)?, interrupts::catch()?);
    let threads = arguments.threads.unwrap_or_else(options::all_cores);
    let moves = whole(game.transcript.moves().len() as u64);
    let reviewer = Reviewer::new().strategy(strategy).threads(threads);
    let review = reviewer.review(&game, interrupted, move |share| {
        _ = watcher
            .show(share, || (format!("{:.0}% of {moves} moves", 100.0 * share), String::new()));
    });
    if interrupted.load(Ordering::Relaxed) {
        return Ok(exit::code(true));
    }
    let (mut review, top) = (review?, arguments.top.unwrap_or(DEFAULT_TOP));
    review.mistakes.truncate(arguments.top.unwrap_or(usize::MAX));
    let as_text = |review: &Review| text::review(review, top);
    show::deliver(&review, as_text, |review| html::review(review, top), &arguments.show, report)?;
    Ok(ExitCode::SUCCESS)
}

impl Arguments {
    fn read(&self, rules: Rules) -> Result<PlayedGame> {
        let reader = GameReader::new().rules(rules).exponents(self.exponents);
        let reader = reader.index(self.index).player(self.player.clone());
        let never = AtomicBool::new(false);
        if self.file.as_os_str() == "-" {
            return Ok(read_game(&reader, io::stdin(), &never)?);
        }
        let read = || anyhow::Ok(read_game(&reader, File::open(&self.file)?, &never)?);
        read().with_context(|| self.file.display().to_string())
    }
}
