//! The flags for where games start and end.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;
use tfe::grid::{Grid, Rules};
use tfe::notation::{BoardReader, BoardRow, parse_tile_under};
use tfe::records::Settings;
use tfe::run::Run;

use crate::{exit, options};

/// More moves would pass the limit of tiles, even if every new tile were a 2.
const MOST_MOVES: u32 = 100_000_000;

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
    #[arg(long, value_name = "TILE", value_parser = options::tile)]
    until: Option<u32>,
    /// Cut each game off after so many moves [default: 1e6, or none under the standard rules]
    #[arg(long, value_name = "N", value_parser = max_moves, allow_negative_numbers = true)]
    max_moves: Option<u32>,
}

impl StartOptions {
    /// Sets up `run` by the flags. What they omit is taken from the `stored` run that it resumes.
    pub fn apply<'a>(
        &self,
        run: Run<'a, Grid>,
        stored: Option<&Settings<Grid>>,
    ) -> Result<Run<'a, Grid>> {
        let (rules, plan) = (run.schedule().plan().rules(), stored.map(|stored| &stored.plan));
        let reader = BoardReader::new().exponents(self.exponents);
        let boards = match (&self.board, &self.boards, stored) {
            (Some(text), _, _) => vec![one_board(reader, text, rules).context("--board")?],
            (_, Some(path), _) => list(reader, path, rules).with_context(|| path.display().to_string())?,
            (_, _, Some(stored)) if stored.plan.starts.is_some() => stored.starts.clone().context(
                "the records do not show all the boards that the games start on; give --boards again",
            )?,
            _ => Vec::new(),
        };
        let mut run = run.try_starts(boards)?;
        if let Some(tile) = self.until.or(plan.and_then(|plan| plan.until)) {
            let fault = |error| exit::usage(format!("--until: {error}"));
            run = run.until(parse_tile_under(&tile.to_string(), rules).map_err(fault)?);
        }
        if let Some(moves) = self.max_moves.or(plan.and_then(|plan| plan.max_moves)) {
            run = run.max_moves(moves);
        }
        Ok(run)
    }
}

fn max_moves(text: &str) -> Result<u32, &'static str> {
    let moves = tfe_ai::parse_count(text).filter(|&moves| moves <= MOST_MOVES.into());
    moves.map(|moves| moves as u32).ok_or("expected a whole number from 1 to 1e8")
}

fn one_board(reader: BoardReader, text: &str, rules: Rules) -> Result<Grid> {
    reader.parse_grid(text, rules).map_err(|fault| match Path::new(text).is_file() {
        true => anyhow!("{text} is a file; read it with --boards"),
        false => fault.into(),
    })
}

/// Skipping a bad row would shift every later game to another board, so it is an error.
pub fn list(reader: BoardReader, path: &Path, rules: Rules) -> Result<Vec<Grid>> {
    let rows = reader.read_grids(File::open(path)?, rules)?.rows;
    ensure!(!rows.is_empty(), "the file holds no board");
    let board = |BoardRow { line, board, .. }| board.with_context(|| format!("line {line}"));
    rows.into_iter().map(board).collect()
}
