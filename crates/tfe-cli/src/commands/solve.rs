//! `tfe solve`

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Result, anyhow};
use clap::{ArgGroup, Args};
use indicatif::DecimalBytes;
use serde::Serialize;
use tfe::FourChance;
use tfe::grid::Size;
use tfe_solve::{Formation, Needs, Problem, SolveError, SolveProgress, SolvedTable, Solver};

use crate::long_work::LongWorkOptions;
use crate::numbers::{decimal, whole};
use crate::output::{print, print_json};
use crate::progress::Watcher;
use crate::{exit, interrupts, options};

#[derive(Args)]
#[command(allow_negative_numbers = true)]
#[command(group = ArgGroup::new("cells").required(true), group = ArgGroup::new("goal").required(true))]
pub struct Arguments {
    /// Where the table goes
    #[arg(long, value_name = "TABLE")]
    out: PathBuf,
    /// A name from the list below, or a picture of your own
    #[arg(long, value_name = "NAME", group = "cells")]
    formation: Option<Formation>,
    /// The whole game on a board of up to nine cells, such as 3x3 or 2x4
    #[arg(long, value_name = "RxC", group = "cells")]
    size: Option<Size>,
    /// The tile to make, from 8 to 8192; with --size also several, such as 1024+512
    #[arg(long, value_name = "TILE", value_parser = tfe::notation::parse_tiles, group = "goal")]
    target: Option<u32>,
    /// Play for the highest mean score; with --size
    #[arg(long, group = "goal", conflicts_with = "formation")]
    score: bool,
    /// The chance that a new tile is a 4 [default: 0.1]
    #[arg(long, value_name = "P", value_parser = options::four_chance)]
    four_chance: Option<FourChance>,
    #[command(flatten)]
    work: LongWorkOptions,
}

pub fn formation_help() -> String {
    format!(
        "Formations:\n  {}\n\n\
         Your own is a picture of the 16 cells: f is a wall, t a cell where the target counts\n\
         (anywhere, if there is no t) and . any other. Commas part several shapes, and +N adds\n\
         walls that may stand anywhere. For example: '..../..../..tf/.fff +1'",
        Vec::from_iter(Formation::names()).join(" ")
    )
}

/// What `--json` prints.
#[derive(Serialize)]
struct Solved {
    formation: String,
    size: String,
    target: Option<u32>,
    four_chance: f64,
    positions: u64,
    bytes: u64,
    seconds: f64,
    start: f64,
    checksum: String,
}

pub fn execute(arguments: Arguments) -> Result<ExitCode> {
    let Arguments { out, four_chance, work, .. } = &arguments;
    let LongWorkOptions { threads, json, quiet, .. } = work;
    let problem = arguments.problem().map_err(exit::usage)?;
    let problem = problem.with_four_chance(four_chance.unwrap_or_default());
    let started = Instant::now();
    let solver = Solver::new(problem.clone(), out, work.if_exists(), threads.unwrap_or(0));
    let solver = solver.map_err(with_remedy)?;
    if !quiet {
        writeln!(io::stderr(), "{problem}: {}", forecast(solver.needs())).ok();
    }
    let mut watcher = Watcher::new(*quiet)?;
    let solved =
        solver.run(interrupts::catch()?, |SolveProgress { listing, sum, share, .. }| {
            let pass = if listing { "listing" } else { "valuing" };
            _ = watcher.show_or_log(share, || format!("{pass} the positions with a sum of {sum}"));
        });
    drop(watcher);
    let table = match solved {
        Err(SolveError::Cancelled) => return Ok(work.stopped("the table")),
        solved => solved.map_err(with_remedy)?,
    };
    let solved = Solved::new(&table, started.elapsed().as_secs_f64())?;
    match (json, quiet) {
        (true, _) => print_json(&solved)?,
        (false, false) => print(solved.in_words(out))?,
        (false, true) => {}
    }
    Ok(ExitCode::SUCCESS)
}

impl Arguments {
    fn problem(&self) -> Result<Problem, SolveError> {
        let size = self.size.unwrap_or_default();
        let whole_board = || Formation::whole_board(size.rows(), size.columns());
        let formation = self.formation.clone().map_or_else(whole_board, Ok)?;
        match self.target {
            Some(tile) => Problem::target(formation, tile),
            None => Problem::score(formation),
        }
    }
}

fn with_remedy(error: SolveError) -> anyhow::Error {
    match &error {
        SolveError::File { cause, .. } if cause.kind() == ErrorKind::AlreadyExists => {
            anyhow!("{error}; keep it with --resume or replace it with --overwrite")
        }
        _ => error.into(),
    }
}

fn forecast(needs: Needs) -> String {
    format!(
        "expect about {} of memory and {} of disk, for a table of {}",
        DecimalBytes(needs.memory_bytes),
        DecimalBytes(needs.disk_bytes),
        DecimalBytes(needs.table_bytes)
    )
}

impl Solved {
    fn new(table: &SolvedTable, seconds: f64) -> Result<Self> {
        let problem = table.problem();
        Ok(Self {
            formation: problem.formation().to_string(),
            size: problem.rules().size.to_string(),
            target: problem.target_tile(),
            four_chance: problem.four_chance(),
            positions: table.positions(),
            bytes: table.bytes(),
            seconds,
            start: table.start()?,
            checksum: table.checksum(),
        })
    }

    fn in_words(&self, path: &Path) -> String {
        let spec = format!("table:path={}", path.display());
        let from = if self.formation == self.size { "a new game" } else { "the formation's start" };
        let value = match self.target {
            Some(_) => format!("the chance from {from} is {:.4}%", 100.0 * self.start),
            None => format!("the mean score of perfect play is {:.2}", self.start),
        };
        format!(
            "solved {} positions in {} s: {}, checksum {}\n\
             {value}\n\
             try it with: tfe hint BOARD --strategy {}",
            whole(self.positions),
            decimal(self.seconds),
            DecimalBytes(self.bytes),
            self.checksum,
            shlex::try_quote(&spec).unwrap_or_default()
        )
    }
}
