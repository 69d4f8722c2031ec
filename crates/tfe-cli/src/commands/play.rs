//! `tfe play`

use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Args;
use tfe::Direction;
use tfe::grid::Rules;
use tfe::notation::BoardReader;
use tfe_ai::{GridSpec, ParsedSpec};

use crate::numbers::whole;
use crate::options::GameOptions;
use crate::output::print;
use crate::terminal::{self, History, Start};
use crate::{exit, interrupts, rules};

/// The expert knows only the standard rules.
fn default_strategy(rules: Rules) -> &'static str {
    if rules.as_standard().is_some() { "expert" } else { "expectimax" }
}

#[derive(Args)]
pub struct Arguments {
    /// Start from this board, in any form that `tfe hint` reads
    #[arg(long, value_name = "BOARD", allow_hyphen_values = true)]
    board: Option<String>,
    /// Make these moves first, written with the letters l, r, u and d
    #[arg(long, value_name = "LETTERS")]
    moves: Option<String>,
    /// Who gives hints and autoplays; see the list below [default: expert, or expectimax under other rules]
    #[arg(short, long, value_name = "SPEC")]
    strategy: Option<ParsedSpec>,
    #[command(flatten)]
    game: GameOptions,
}

pub fn execute(Arguments { board, moves, strategy, game }: Arguments) -> Result<ExitCode> {
    let strategy = strategy.map_or_else(|| default_strategy(game.rules.or(None)).parse(), Ok)?;
    let (spec, rules) = game.load_with_rules(&strategy)?;
    let board = board.map(|text| BoardReader::new().parse_grid(&text, rules));
    let board = board.transpose().context("--board")?;
    let seed = game.seed.unwrap_or_else(tfe::random_seed);
    let mut history = History::new(Start { seed, board, rules });
    for (number, letter) in (1..).zip(moves.unwrap_or_default().chars()) {
        let mistake = |cause: &dyn Display| exit::usage(format!("--moves, move {number}: {cause}"));
        let direction = letter.to_string().parse::<Direction>().map_err(|error| mistake(&error))?;
        history.step(direction, None).map_err(|error| mistake(&error))?;
    }
    ensure!(
        io::stdin().is_terminal() && io::stdout().is_terminal(),
        "tfe play needs a terminal for its input and output; in a script, use tfe hint, run or replay"
    );
    let played = terminal::play(&mut history, &spec, interrupts::catch()?);
    print(farewell(&history, &spec))?;
    played.map(|()| ExitCode::SUCCESS)
}

fn farewell(history: &History, spec: &GridSpec) -> String {
    let spec = spec.spec();
    let (game, start) = (history.game(), history.start());
    let mut command = format!("tfe play --seed {}", start.seed);
    if let Some(board) = start.board {
        command += &format!(" --board {}", board.to_hex());
    }
    command += &rules::as_flags(start.rules);
    if spec.to_string() != default_strategy(start.rules) {
        command +=
            &format!(" --strategy {}", shlex::try_quote(&spec.to_string()).unwrap_or_default());
    }
    if game.moves() > 0 {
        command += &format!(" --moves {}", history.letters());
    }
    let invitation = if game.is_over() {
        "The game is over. To return to it and undo:"
    } else {
        "To continue this game:"
    };
    let (score, moves) = (whole(game.score()), whole(game.moves()));
    format!("{}\n\n{score} points in {moves} moves. {invitation}\n{command}", game.board())
}
