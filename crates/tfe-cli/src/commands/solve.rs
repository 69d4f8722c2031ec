//! `tfe solve`

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Result, anyhow};
use clap::Args;
use indicatif::DecimalBytes;
use serde::Serialize;
use tfe::FourChance;
use tfe_solve::{Formation, Needs, Problem, SolveError, SolveProgress, SolvedTable, Solver};

use crate::long_work::LongWorkOptions;
use crate::numbers::{decimal, whole};
use crate::output::{print, print_json};
use crate::progress::Watcher;
use crate::{exit, interrupts, options};

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Arguments {
    /// Where the table goes
    #[arg(long, value_name = "TABLE")]
    out: PathBuf,
    /// A name from the list below, or a picture of your own
    #[arg(long, value_name = "NAME")]
    formation: Formation,
    /// The tile to make, from 8 to 8192
    #[arg(long, value_name = "TILE", value_parser = tfe::notation::parse_tile)]
    target: u32,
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
    target: Option<u32>,
    four_chance: f64,
    positions: u64,
    bytes: u64,
    seconds: f64,
    start: f64,
    checksum: String,
}

pub fn execute(arguments: Arguments) -> Result<ExitCode> {
    let Arguments { out, formation, target, four_chance, work } = &arguments;
    let LongWorkOptions { threads, json, quiet, .. } = work;
    let problem = Problem::target(formation.clone(), *target).map_err(exit::usage)?;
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
            watcher.show_or_log(share, || format!("{pass} the positions with a sum of {sum}"));
        });
    drop(watcher);
    let table = match solved {
        Err(SolveError::Cancelled) => {
            writeln!(io::stderr(), "stopped; finish the table with the same command and --resume")
                .ok();
            return Ok(exit::code(true));
        }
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
        format!(
            "solved {} positions in {} s: {}, checksum {}\n\
             the chance from the formation's start is {:.4}%\n\
             try it with: tfe hint BOARD --strategy {}",
            whole(self.positions),
            decimal(self.seconds),
            DecimalBytes(self.bytes),
            self.checksum,
            100.0 * self.start,
            shlex::try_quote(&spec).unwrap_or_default()
        )
    }
}
