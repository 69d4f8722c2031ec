//! The `tfe` command.

#![deny(unsafe_code)]

mod commands;
mod exit;
mod game_options;
mod interrupts;
mod judging;
mod long_work;
mod move_value;
mod options;
mod output;
mod overlap;
mod progress;
mod rules;
mod saving;
mod show;
mod starts;
mod strategies;
mod terminal;
mod whole_file;

use std::process::ExitCode;

use clap::parser::ValueSource;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};
use clap_complete::Shell;
use tfe_report::numbers;

use commands::{compare, expert_tables, hint, merge, play, replay, review, run, solve, train};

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
    #[command(after_help = strategies::help())]
    Run(run::Arguments),
    /// Play the same games with several strategies, or read their records, and say which is better
    #[command(after_help = strategies::help())]
    Compare(compare::Arguments),
    /// Join the records of a run's or a comparison's shards into the statistics of the whole
    Merge(merge::Arguments),
    /// Show one game move by move, and check it against the rules
    Replay(replay::Arguments),
    /// Find the mistakes in a game, from 2048verse, tfe play, records or a list of boards
    #[command(after_help = strategies::help())]
    Review(review::Arguments),
    /// Give the best move for a board, or for each board in a file
    #[command(after_help = strategies::help())]
    Hint(hint::Arguments),
    /// Play in the terminal, with hints and autoplay
    #[command(after_help = strategies::help())]
    Play(play::Arguments),
    /// Solve an endgame or a small board exactly, into a table to hint and play with as table:path=FILE
    #[command(after_help = solve::formation_help())]
    Solve(solve::Arguments),
    /// Build tables for expert:tables=FILE; `train --model expert` supersedes them
    ExpertTables(expert_tables::Arguments),
    /// Train an n-tuple network or the expert's, to play with as NAME:weights=FILE
    Train(train::Arguments),
    /// Print a script that completes tfe's commands and flags in a shell
    Completions { shell: Shell },
}

fn main() -> ExitCode {
    let parse = |matches| Ok((Cli::from_arg_matches(&matches)?.command, matches));
    let (command, matches) = match Cli::command().try_get_matches().and_then(parse) {
        Ok(parsed) => parsed,
        Err(error) => return exit::after_parsing(&error),
    };
    let outcome = overlap::check(&matches).and_then(|()| match command {
        Command::Run(arguments) => run::execute(arguments),
        Command::Compare(arguments) => compare::execute(arguments, &flags_given(&matches)),
        Command::Merge(arguments) => merge::execute(arguments),
        Command::Replay(arguments) => replay::execute(arguments),
        Command::Review(arguments) => review::execute(arguments),
        Command::Hint(arguments) => hint::execute(arguments),
        Command::Play(arguments) => play::execute(arguments),
        Command::Solve(arguments) => solve::execute(arguments),
        Command::ExpertTables(arguments) => expert_tables::execute(arguments),
        Command::Train(arguments) => train::execute(arguments),
        Command::Completions { shell } => completions(shell),
    });
    outcome.unwrap_or_else(|error| exit::after_error(&error))
}

/// The names of the subcommand's flags that the user typed.
fn flags_given(matches: &ArgMatches) -> Vec<&str> {
    let Some((_, flags)) = matches.subcommand() else { return Vec::new() };
    let is_typed = |name: &&str| flags.value_source(name) == Some(ValueSource::CommandLine);
    flags.ids().map(|id| id.as_str()).filter(is_typed).collect()
}

fn completions(shell: Shell) -> anyhow::Result<ExitCode> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "tfe", &mut script);
    output::print(String::from_utf8(script)?).map(|()| ExitCode::SUCCESS)
}
