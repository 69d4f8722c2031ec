//! `tfe merge`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Args;
use tfe::records::{Merged, grids};

use crate::options::{ShowOptions, VerdictOptions};
use crate::saving::BoardsFile;
use crate::show;

#[derive(Args)]
pub struct Arguments {
    /// The .jsonl records of every shard, in any order
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Write the boards that the run saved with --save-at to a file that --boards reads
    #[arg(long, value_name = "FILE.txt")]
    save_boards: Option<PathBuf>,
    #[command(flatten)]
    verdict: VerdictOptions,
    #[command(flatten)]
    show: ShowOptions,
}

pub fn execute(Arguments { files, save_boards, verdict, show }: Arguments) -> Result<ExitCode> {
    let report = show.report_file()?;
    let boards_file = BoardsFile::claim(save_boards.as_deref(), &show)?;
    let Merged { summary, saved, comparison, .. } = grids::merge(&files)?;
    if let Some(file) = boards_file {
        ensure!(summary.plan.save_at.is_some(), "these games were played without --save-at");
        file.write(&saved.to_string(), &show)?;
    }
    match comparison {
        Some(comparison) => show::comparison(&verdict.apply(comparison), &show, report),
        None => show::summary(&summary, &show, report),
    }
}
