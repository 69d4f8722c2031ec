//! The `tfe` command.

mod commands;
mod numbers;
mod options;
mod output;
mod report;
mod show;
mod tables;
mod text;
mod watch;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{Parser, Subcommand};

use commands::{compare, merge, replay, run};

/// A fast, exact 2048 engine for testing strategies
#[derive(Parser)]
#[command(name = "tfe", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Play many games with one strategy and print their statistics
    #[command(after_help = options::strategy_help())]
    Run(run::Arguments),
    /// Play the same games with several strategies and say which is better
    #[command(after_help = options::strategy_help())]
    Compare(compare::Arguments),
    /// Join the records of a run's shards into the whole run's statistics
    Merge(merge::Arguments),
    /// Show one game move by move, and check it against the rules
    Replay(replay::Arguments),
}

fn main() -> ExitCode {
    let command = match Cli::try_parse() {
        Ok(cli) => cli.command,
        Err(error) => return refuse(&error),
    };
    let outcome = match command {
        Command::Run(arguments) => run::execute(arguments),
        Command::Compare(arguments) => compare::execute(arguments),
        Command::Merge(arguments) => merge::execute(arguments),
        Command::Replay(arguments) => replay::execute(arguments),
    };
    outcome.unwrap_or_else(|error| {
        if error.is::<output::ReaderLeft>() {
            return ExitCode::SUCCESS;
        }
        writeln!(io::stderr(), "error: {error:#}").ok();
        ExitCode::FAILURE
    })
}

/// Prints help as it is, and a mistake on one line.
fn refuse(error: &clap::Error) -> ExitCode {
    if !error.use_stderr() || error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand {
        error.exit();
    }
    let message = error.to_string();
    let is_cause = |part: &&str| !part.starts_with("Usage:") && !part.starts_with("For more");
    let flatten = |part: &str| part.lines().map(str::trim).collect::<Vec<_>>().join(" ");
    let parts: Vec<_> = message.split("\n\n").filter(is_cause).map(flatten).collect();
    writeln!(io::stderr(), "{}", parts.join("; ")).ok();
    ExitCode::from(2)
}
