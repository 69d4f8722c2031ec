//! `tfe merge`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;

use crate::options::ShowOptions;
use crate::show;

#[derive(Args)]
pub struct Arguments {
    /// The .jsonl records of every shard, in any order
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    show: ShowOptions,
}

pub fn execute(Arguments { files, show }: Arguments) -> Result<ExitCode> {
    let report = show.report_file()?;
    show::summary(&tfe::records::merge(&files)?, &show, report)
}
