//! `tfe hint`

mod for_people;
mod for_programs;
mod input;
mod odds_text;
mod target;

use std::fmt::Display;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Result, anyhow};
use clap::Args;
use tfe::grid::{Grid, Rules};
use tfe::notation::{BoardList, BoardRow, read_walls};
use tfe::strategy::StrategyError;
use tfe_ai::judge::Judge;
use tfe_ai::{GridAdviser, Hint, ParsedSpec, Spec};
use tfe_solve::SolveError;

use crate::rules::RulesOptions;
use crate::{exit, interrupts, judging, options};
use input::Input;
use target::TargetOptions;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    target: TargetOptions,
    /// Give this strategy's values in place of each move's chance; see the list below
    #[arg(short, long, value_name = "SPEC")]
    strategy: Option<ParsedSpec>,
    #[command(flatten)]
    rules: RulesOptions,
    /// How many threads work on each hint [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = options::threads, allow_negative_numbers = true)]
    threads: Option<usize>,
    /// How long an exec: bot may take over one answer
    #[arg(long, value_name = "TIME", value_parser = options::duration, default_value = "10s")]
    bot_timeout: Duration,
    /// Print one line of JSON for each board
    #[arg(long)]
    json: bool,
    /// Print one row of CSV for each board
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

/// One of the forms in which the answers are printed.
trait Printer {
    fn begin(&mut self) -> Result<()> {
        Ok(())
    }

    fn answer(&mut self, row: &BoardRow<Grid>, hint: &Hint<Grid>) -> Result<()>;

    fn end(&mut self) -> Result<()> {
        Ok(())
    }
}

pub fn execute(arguments: Arguments) -> Result<ExitCode> {
    let spec = arguments.strategy.as_ref().map(ParsedSpec::load).transpose()?;
    let rules = arguments.rules.or(spec.as_ref().and_then(Spec::rules));
    let threads = arguments.threads.unwrap_or_else(options::all_cores);
    let odds_search = arguments.target.search(rules)?.map(|search| search.threads(threads));
    let spec = spec.map(|spec| spec.bot_timeout(arguments.bot_timeout).under(rules));
    let spec = spec.transpose().map_err(exit::usage)?;
    if arguments.input.walls && rules.as_standard().is_none() {
        return Err(exit::usage(format!("--walls is for 4x4 with new 2s and 4s, not {rules}")));
    }
    let list = arguments.input.read(rules, arguments.strategy.as_slice())?;
    let mut source = match spec {
        Some(spec) => Source::Strategy(spec.adviser(threads)),
        None => Source::Judge(Judge::new(rules).solving(judging::cache(false), threads).into()),
    };
    let interrupted = interrupts::catch()?;
    let mut printer = arguments.printer(&list, rules);
    let mut code = ExitCode::SUCCESS;
    let mut skip = |row: &BoardRow<Grid>, fault: &dyn Display| {
        exit::complain(&format!("error: line {}: {fault}", row.line));
        code = ExitCode::FAILURE;
    };
    printer.begin()?;
    for row in &list.rows {
        let board = match &row.board {
            Ok(board) if arguments.input.walls => read_walls(*board),
            Ok(board) => *board,
            Err(fault) => {
                skip(row, fault);
                continue;
            }
        };
        let hint = source.hint(board, rules, interrupted);
        if interrupted.load(Ordering::Relaxed) {
            return Ok(exit::code(true));
        }
        match (hint, &odds_search) {
            (Ok(hint), None) => printer.answer(row, &hint)?,
            (Ok(hint), Some(search)) => {
                let odds = target::find_odds(search, board.try_into()?)?;
                odds.map_or(Ok(()), |odds| printer.answer(row, &hint.with_odds(odds)))?;
                if interrupted.load(Ordering::Relaxed) {
                    return Ok(exit::code(true));
                }
            }
            (Err(fault), _) if list.is_list && is_about_the_board(&fault) => skip(row, &fault),
            (Err(fault), _) => return Err(anyhow!(fault)),
        }
    }
    printer.end().map(|()| code)
}

enum Source {
    Judge(Box<Judge>),
    Strategy(GridAdviser),
}

impl Source {
    fn hint(
        &mut self,
        board: Grid,
        rules: Rules,
        interrupted: &AtomicBool,
    ) -> Result<Hint<Grid>, StrategyError> {
        match self {
            Self::Judge(judge) => judge.hint(board, interrupted),
            Self::Strategy(adviser) => adviser.hint_on(board, rules, interrupted),
        }
    }
}

/// Whether the strategy can go on to other boards.
fn is_about_the_board(fault: &StrategyError) -> bool {
    matches!(fault.downcast_ref(), Some(SolveError::OtherBoard(_)))
}

impl Arguments {
    fn printer<'a>(&self, list: &'a BoardList<Grid>, rules: Rules) -> Box<dyn Printer + 'a> {
        match self {
            Self { json: true, .. } => Box::new(for_programs::Json(list)),
            Self { csv: true, .. } => Box::new(for_programs::Csv::new(
                list,
                self.target.is_set(),
                self.strategy.is_none(),
            )),
            _ if list.is_list => Box::new(for_people::List::new(rules.size)),
            _ => Box::new(for_people::InFull(rules)),
        }
    }
}
