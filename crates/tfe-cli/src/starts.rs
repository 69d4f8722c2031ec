//! The flags for where games start and end.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;
use tfe::Board;
use tfe::notation::{BoardReader, BoardRow, parse_tile};
use tfe::records::Settings;
use tfe::run::Run;

#[derive(Args)]
pub struct StartOptions {
    /// Start every game on this board, in any form that `tfe hint` reads
    #[arg(long, value_name = "BOARD", group = "start", allow_hyphen_values = true)]
    board: Option<String>,
    /// Start the games on this file's boards, in turn
    #[arg(long, value_name = "FILE", group = "start")]
    pub boards: Option<PathBuf>,
    /// The boards' numbers are exponents, so that 3 is the tile 8
    #[arg(long, requires = "start")]
    exponents: bool,
    /// End each game once this tile, or a larger one, stands
    #[arg(long, value_name = "TILE", value_parser = parse_tile)]
    until: Option<u32>,
}

impl StartOptions {
    /// Sets up `run` by the flags. What they omit is taken from the `stored` run that it resumes.
    pub fn apply<'a>(&self, run: Run<'a>, stored: Option<&Settings>) -> Result<Run<'a>> {
        let reader = BoardReader::new().exponents(self.exponents);
        let boards = match (&self.board, &self.boards, stored) {
            (Some(text), _, _) => vec![one_board(reader, text).context("--board")?],
            (_, Some(path), _) => list(reader, path).with_context(|| path.display().to_string())?,
            (_, _, Some(stored)) if stored.plan.starts.is_some() => stored.starts.clone().context(
                "the records do not show all the boards that the games start on; give --boards again",
            )?,
            _ => Vec::new(),
        };
        let run = run.starts(boards);
        Ok(match self.until.or(stored.and_then(|stored| stored.plan.until)) {
            Some(tile) => run.until(tile),
            None => run,
        })
    }
}

fn one_board(reader: BoardReader, text: &str) -> Result<Board> {
    reader.parse(text).map_err(|fault| match Path::new(text).is_file() {
        true => anyhow!("{text} is a file; read it with --boards"),
        false => fault.into(),
    })
}

/// Skipping a bad row would shift every later game to another board, so it is an error.
fn list(reader: BoardReader, path: &Path) -> Result<Vec<Board>> {
    let rows = reader.read(File::open(path)?)?.rows;
    ensure!(!rows.is_empty(), "the file holds no board");
    let board = |BoardRow { line, board, .. }| board.with_context(|| format!("line {line}"));
    rows.into_iter().map(board).collect()
}
