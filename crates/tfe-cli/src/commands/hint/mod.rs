//! `tfe hint`

mod for_people;
mod for_programs;
mod input;

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Result, anyhow};
use clap::Args;
use tfe::notation::{BoardList, BoardRow};
use tfe::strategy::Turn;
use tfe::{Board, FourChance, GameRng, SeededGame};
use tfe_ai::{Adviser, Hint, ParsedSpec};

use crate::{exit, interrupts, options};
use input::Input;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    /// The adviser; see the list below
    #[arg(short, long, value_name = "SPEC", default_value = "expectimax")]
    strategy: ParsedSpec,
    /// The chance that a new tile is a 4 [default: 0.1]
    #[arg(long, value_name = "P", value_parser = options::four_chance, allow_negative_numbers = true)]
    four_chance: Option<FourChance>,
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

    fn answer(&mut self, row: &BoardRow, hint: &Hint) -> Result<()>;

    fn end(&mut self) -> Result<()> {
        Ok(())
    }
}

pub fn execute(arguments: Arguments) -> Result<ExitCode> {
    let list = arguments.input.read()?;
    let spec = arguments.strategy.load()?.bot_timeout(arguments.bot_timeout);
    let interrupted = interrupts::catch()?;
    let mut adviser = spec.adviser(arguments.threads.unwrap_or_else(options::all_cores));
    let mut printer = arguments.printer(&list);
    let mut code = ExitCode::SUCCESS;
    printer.begin()?;
    for row in &list.rows {
        let board = match &row.board {
            Ok(board) => *board,
            Err(fault) => {
                writeln!(io::stderr(), "error: line {}: {fault}", row.line).ok();
                code = ExitCode::FAILURE;
                continue;
            }
        };
        let hint = arguments.advise(&mut adviser, board, interrupted);
        if interrupted.load(Ordering::Relaxed) {
            return Ok(exit::code(true));
        }
        printer.answer(row, &hint?)?;
    }
    printer.end().map(|()| code)
}

impl Arguments {
    fn printer<'a>(&self, list: &'a BoardList) -> Box<dyn Printer + 'a> {
        match self {
            Self { json: true, .. } => Box::new(for_programs::Json(list)),
            Self { csv: true, .. } => Box::new(for_programs::Csv::new(list)),
            _ if list.is_list => Box::new(for_people::List::default()),
            _ => Box::new(for_people::InFull),
        }
    }

    /// Each board starts afresh, so its answer does not depend on its place in a list.
    fn advise(
        &self,
        adviser: &mut Adviser,
        board: Board,
        interrupted: &AtomicBool,
    ) -> Result<Hint> {
        let game = SeededGame::from_board(board, 0, 0, self.four_chance.unwrap_or_default());
        adviser.new_game(0);
        let hint = adviser.hint(&mut Turn::new(&game, &mut GameRng::new(0, 0), interrupted));
        hint.map_err(|error| anyhow!(error))
    }
}
