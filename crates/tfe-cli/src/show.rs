//! Sends results wherever the flags ask.

use std::process::ExitCode;

use anyhow::{Result, anyhow};
use serde::Serialize;
use tfe::grid::Grid;
use tfe::run::{Failure, RunError};
use tfe::stats::{Comparison, Summary};
use tfe_report::{html, text};

use crate::options::ShowOptions;
use crate::whole_file::WholeFile;
use crate::{exit, output};

pub fn summary(
    summary: &Summary<Grid>,
    options: &ShowOptions,
    file: Option<WholeFile>,
) -> Result<ExitCode> {
    deliver(summary, text::summary, html::summary, options, file)?;
    Ok(exit::code(summary.partial))
}

pub fn comparison(
    comparison: &Comparison<Grid>,
    options: &ShowOptions,
    file: Option<WholeFile>,
) -> Result<ExitCode> {
    deliver(comparison, text::comparison, html::comparison, options, file)?;
    Ok(exit::code(comparison.strategies[0].partial))
}

/// Writes the report and prints the result. A failure of one does not hold back the other.
pub fn deliver<T: Serialize>(
    result: &T,
    as_text: impl FnOnce(&T) -> String,
    as_page: impl FnOnce(&T) -> String,
    options: &ShowOptions,
    file: Option<WholeFile>,
) -> Result<()> {
    let saved = file.map_or(Ok(()), |mut file| file.write(&as_page(result)));
    saved.and(print(result, as_text, options))
}

/// Prints the games that finished before a strategy failed, and gives the error to end with.
pub fn failure(error: RunError<Grid>, options: &ShowOptions) -> anyhow::Error {
    let Some(first) = error.finished.first() else { return error.into() };
    if let Failure::Output(_) = error.failure {
        return anyhow!("{error}; the games written before that are kept");
    }
    for summary in error.finished.iter().filter(|summary| summary.games > 0) {
        // The strategy's fault is the one to report.
        print(summary, text::summary, options).ok();
    }
    anyhow!("seed {}, {error}", first.plan.seed)
}

fn print<T: Serialize>(
    result: &T,
    as_text: impl FnOnce(&T) -> String,
    options: &ShowOptions,
) -> Result<()> {
    match options {
        ShowOptions { json: true, .. } => output::print_json(result),
        ShowOptions { quiet: false, .. } => output::print(as_text(result)),
        _ => Ok(()),
    }
}
