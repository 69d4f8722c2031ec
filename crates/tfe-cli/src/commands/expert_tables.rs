//! `tfe expert-tables`

use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Result, anyhow};
use clap::Args;
use indicatif::DecimalBytes;
use serde::Serialize;
use tfe_ai::expert::{BuiltTables, TablesBuilder};

use crate::long_work::LongWorkOptions;
use crate::numbers::decimal;
use crate::output::{print, print_json};
use crate::progress::Watcher;
use crate::{interrupts, options};

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Arguments {
    /// Where the tables go
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Rounds of self-play, each of about 30,000 moves; more take longer and give better tables
    #[arg(long, value_name = "N", value_parser = options::count)]
    #[arg(default_value_t = TablesBuilder::DEFAULT_ROUNDS)]
    rounds: u64,
    #[command(flatten)]
    work: LongWorkOptions,
}

/// What `--json` prints.
#[derive(Serialize)]
struct Built {
    bytes: u64,
    seconds: f64,
    checksum: String,
}

pub fn execute(Arguments { out, rounds, work }: Arguments) -> Result<ExitCode> {
    let started = Instant::now();
    let builder = TablesBuilder::new(&out).rounds(rounds).if_exists(work.if_exists());
    let mut watcher = Watcher::new(work.quiet)?;
    let built = builder.threads(work.threads.unwrap_or(0)).build(interrupts::catch()?, |share| {
        _ = watcher.show_or_log(share, || "learning from self-play".to_owned());
    });
    drop(watcher);
    let Some(BuiltTables { bytes, checksum, .. }) = built.map_err(with_remedy)? else {
        return Ok(work.stopped("the tables"));
    };
    let seconds = started.elapsed().as_secs_f64();
    if work.json {
        print_json(&Built { bytes, seconds, checksum })?;
    } else if !work.quiet {
        let spec = format!("expert:tables={}", out.display());
        print(format_args!(
            "the tables are ready after {} s: {}, checksum {checksum}\n\
             try them with: tfe run --count 2 --strategy {}",
            decimal(seconds),
            DecimalBytes(bytes),
            shlex::try_quote(&spec).unwrap_or_default()
        ))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn with_remedy(error: io::Error) -> anyhow::Error {
    match error.kind() {
        ErrorKind::AlreadyExists => {
            anyhow!("{error}; keep it with --resume or replace it with --overwrite")
        }
        ErrorKind::InvalidData => anyhow!("{error}; start again with --overwrite"),
        _ => error.into(),
    }
}
