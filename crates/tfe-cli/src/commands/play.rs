//! `tfe play`

use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Args;
use tfe::Direction;
use tfe::notation::parse_board;
use tfe_ai::{ParsedSpec, Spec};

use crate::numbers::whole;
use crate::options::GameOptions;
use crate::output::print;
use crate::terminal::{self, History, Start};
use crate::{exit, interrupts};

const DEFAULT_STRATEGY: &str = "expert";

#[derive(Args)]
pub struct Arguments {
    /// Start from this board, in any form that `tfe hint` reads
    #[arg(long, value_name = "BOARD", allow_hyphen_values = true)]
    board: Option<String>,
    /// Make these moves first, written with the letters l, r, u and d
    #[arg(long, value_name = "LETTERS")]
    moves: Option<String>,
    /// Who gives hints and autoplays; see the list below
    #[arg(short, long, value_name = "SPEC", default_value = DEFAULT_STRATEGY)]
    strategy: ParsedSpec,
    #[command(flatten)]
    game: GameOptions,
}

pub fn execute(Arguments { board, moves, strategy, game }: Arguments) -> Result<ExitCode> {
    let board = board.as_deref().map(parse_board).transpose().context("--board")?;
    let seed = game.seed.unwrap_or_else(tfe::random_seed);
    let mut history =
        History::new(Start { seed, board, chance: game.four_chance.unwrap_or_default() });
    for (number, letter) in (1..).zip(moves.unwrap_or_default().chars()) {
        let mistake = |cause: &dyn Display| exit::usage(format!("--moves, move {number}: {cause}"));
        let direction = letter.to_string().parse::<Direction>().map_err(|error| mistake(&error))?;
        history.step(direction, None).map_err(|error| mistake(&error))?;
    }
    ensure!(
        io::stdin().is_terminal() && io::stdout().is_terminal(),
        "tfe play needs a terminal for its input and output; in a script, use tfe hint, run or replay"
    );
    let spec = game.load(&strategy)?;
    let played = terminal::play(&mut history, &spec, interrupts::catch()?);
    print(farewell(&history, &spec))?;
    played.map(|()| ExitCode::SUCCESS)
}

fn farewell(history: &History, spec: &Spec) -> String {
    let (game, start) = (history.game(), history.start());
    let mut command = format!("tfe play --seed {}", start.seed);
    if let Some(board) = start.board {
        command += &format!(" --board {}", board.to_hex());
    }
    if start.chance != tfe::FourChance::STANDARD {
        command += &format!(" --four-chance {}", start.chance.probability());
    }
    if spec.to_string() != DEFAULT_STRATEGY {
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
