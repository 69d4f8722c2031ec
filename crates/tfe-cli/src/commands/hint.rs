//! `tfe hint`

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::Ordering;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use clap::Args;
use serde::Serialize;
use tfe::notation::{Boards, parse_board, read_boards};
use tfe::strategy::Turn;
use tfe::{Direction, FourChance, GameRng, SeededGame};
use tfe_ai::{Hint, RatedMove, Spec};

use crate::numbers::{decimal, whole};
use crate::output::{print, print_json};
use crate::{exit, interrupts, options};

#[derive(Args)]
pub struct Arguments {
    /// 16 exponent digits, or 16 tile values such as "2 4 8 16 / . . . 32 / . . . . / . . . ."
    /// [default: read standard input]
    #[arg(value_name = "BOARD", conflicts_with = "file")]
    board: Vec<String>,
    /// Read one board, or one board a line, from this file
    #[arg(short, long, value_name = "FILE")]
    file: Option<PathBuf>,
    /// The adviser; see the list below
    #[arg(short, long, value_name = "SPEC", default_value = "expectimax")]
    strategy: Spec,
    /// The chance that a new tile is a 4 [default: 0.1]
    #[arg(long, value_name = "P", value_parser = options::four_chance, allow_negative_numbers = true)]
    four_chance: Option<FourChance>,
    /// How many threads work on each hint [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = options::threads, allow_negative_numbers = true)]
    threads: Option<usize>,
    /// How long an exec: bot may take over one answer
    #[arg(long, value_name = "TIME", value_parser = options::duration, default_value = "10s")]
    bot_timeout: Duration,
    /// Print one line of JSON for each board
    #[arg(long)]
    json: bool,
    /// Print one row of CSV for each board
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

pub fn execute(arguments: Arguments) -> Result<ExitCode> {
    let (rows, is_list) = match arguments.read()? {
        Boards::One(board) => (vec![(1, Ok(board))], false),
        Boards::Many(rows) => (rows, true),
    };
    let interrupted = interrupts::catch()?;
    let spec = arguments.strategy.bot_timeout(arguments.bot_timeout);
    let mut adviser = spec.adviser(arguments.threads.unwrap_or_else(options::all_cores));
    let meaning = adviser.meaning().map(|meaning| format!("value: {meaning}"));
    if arguments.csv {
        print(csv_header())?;
    } else if is_list && !arguments.json {
        print(list_row(
            ["line", "board", "best", "left", "right", "up", "down"].map(String::from),
        ))?;
    }
    let mut code = ExitCode::SUCCESS;
    for (line, board) in rows {
        let board = match board {
            Ok(board) => board,
            Err(fault) => {
                writeln!(io::stderr(), "error: line {line}: {fault}").ok();
                code = ExitCode::FAILURE;
                continue;
            }
        };
        // Each board starts afresh, so its answer does not depend on its place in a list.
        let game = SeededGame::from_board(board, 0, 0, arguments.four_chance.unwrap_or_default());
        adviser.new_game(0);
        let hint = adviser.hint(&mut Turn::new(&game, &mut GameRng::new(0, 0), interrupted));
        if interrupted.load(Ordering::Relaxed) {
            return Ok(exit::code(true));
        }
        let hint = hint.map_err(|error| anyhow!(error))?;
        if arguments.json {
            print_json(&Numbered { line: is_list.then_some(line), hint: &hint })?;
        } else if arguments.csv {
            print(csv_row(line, &hint))?;
        } else if is_list {
            let [left, right, up, down] =
                hint.moves.map(|rated| rated.map_or("-".to_owned(), value));
            let best = hint.best.map_or("over", Direction::name).to_owned();
            print(list_row([line.to_string(), board.to_hex(), best, left, right, up, down]))?;
        } else {
            print(in_full(&hint))?;
        }
    }
    if let Some(meaning) = meaning.filter(|_| !arguments.json && !arguments.csv) {
        print(format_args!("\n{meaning}"))?;
    }
    Ok(code)
}

impl Arguments {
    fn read(&self) -> Result<Boards> {
        let is_dash =
            self.board == ["-"] || self.file.as_ref().is_some_and(|path| path.as_os_str() == "-");
        if let Some(path) = self.file.as_ref().filter(|_| !is_dash) {
            let read = File::open(path).map_err(Into::into).and_then(read_boards);
            return read.with_context(|| path.display().to_string());
        }
        if self.board.is_empty() || is_dash {
            if io::stdin().is_terminal() {
                writeln!(
                    io::stderr(),
                    "Type or paste a board, then press Ctrl-D (Ctrl-Z on Windows)."
                )
                .ok();
            }
            return Ok(read_boards(io::stdin())?);
        }
        let text = self.board.join(" ");
        parse_board(&text).map(Boards::One).map_err(|fault| match PathBuf::from(&text).is_file() {
            true => anyhow!("{text} is a file; read it with --file"),
            false => fault.into(),
        })
    }
}

#[derive(Serialize)]
struct Numbered<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(flatten)]
    hint: &'a Hint,
}

fn value(rated: RatedMove) -> String {
    rated.value.map_or("legal".to_owned(), |value| decimal(value.into()))
}

fn list_row([line, board, best, left, right, up, down]: [String; 7]) -> String {
    format!("{line:>5}  {board:16}  {best:5} {left:>9} {right:>9} {up:>9} {down:>9}")
}

/// The board, the best move, and the four results side by side in pairs.
fn in_full(hint: &Hint) -> String {
    let Some(best) = hint.best else {
        return format!("{}\n\nno move is legal: the game is over", hint.board);
    };
    let panel = |direction: Direction| match hint.moves[direction as usize] {
        None => format!("{direction}: illegal\n\n\n\n\n"),
        Some(rated) => {
            let worth = rated.value.map_or(String::new(), |_| format!("value {}, ", value(rated)));
            format!("{direction}: {worth}{} points\n{}", whole(rated.points), rated.board)
        }
    };
    let [left, right, up, down] = Direction::ALL.map(panel);
    format!(
        "{}\n\nbest move: {best}\n\n{}\n\n{}",
        hint.board,
        beside(&left, &right),
        beside(&up, &down)
    )
}

fn csv_header() -> String {
    let columns = Direction::ALL
        .map(|way| ["value", "points", "board"].map(|column| format!("{way}_{column}")));
    csv_line(["line", "board", "best"].map(String::from), columns)
}

fn csv_row(line: usize, hint: &Hint) -> String {
    // The prefix keeps spreadsheets from taking a board for a number.
    let hex = |board: tfe::Board| format!("0x{}", board.to_hex());
    let cells = |rated: RatedMove| {
        [
            rated.value.map_or(String::new(), |value| value.to_string()),
            rated.points.to_string(),
            hex(rated.board),
        ]
    };
    let best = hint.best.map_or("", Direction::name).to_owned();
    csv_line(
        [line.to_string(), hex(hint.board), best],
        hint.moves.map(|rated| rated.map(cells).unwrap_or_default()),
    )
}

/// Numbers, hex digits and names of moves, none of which ever needs quoting.
fn csv_line(first: [String; 3], moves: [[String; 3]; 4]) -> String {
    [&first[..], moves.as_flattened()].concat().join(",")
}

/// Two blocks of equally many lines, side by side.
fn beside(left: &str, right: &str) -> String {
    let line = |(left, right)| format!("{left:40}{right}").trim_end().to_owned();
    left.lines().zip(right.lines()).map(line).collect::<Vec<_>>().join("\n")
}
