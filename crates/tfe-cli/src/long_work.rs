//! The flags of the commands that take long to make one file, and can be stopped and resumed.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Args;
use tfe::files::IfExists;

use crate::{exit, options};

#[derive(Args)]
pub struct LongWorkOptions {
    /// How many threads work at once; the file is the same [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = options::threads)]
    pub threads: Option<usize>,
    /// Finish the file that an earlier command began; a finished one is checked and kept
    #[arg(long, conflicts_with = "overwrite")]
    resume: bool,
    /// Replace the file, or the unfinished work on it
    #[arg(long, visible_alias = "force")]
    overwrite: bool,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    /// Print no progress and no text
    #[arg(short, long)]
    pub quiet: bool,
}

impl LongWorkOptions {
    pub fn if_exists(&self) -> IfExists {
        match (self.resume, self.overwrite) {
            (true, _) => IfExists::Resume,
            (_, true) => IfExists::Overwrite,
            _ => IfExists::Fail,
        }
    }

    /// Says how to finish `work` that Ctrl-C has stopped.
    pub fn stopped(&self, work: &str) -> ExitCode {
        let flags = match (self.resume, self.overwrite) {
            (true, _) => "",
            (_, true) => ", but --resume in place of --overwrite",
            _ => " and --resume",
        };
        writeln!(io::stderr(), "stopped; finish {work} with the same command{flags}").ok();
        exit::code(true)
    }
}
