//! Where the boards come from.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use clap::Args;
use tfe::grid::{Grid, Rules};
use tfe::notation::{BoardList, BoardReader};
use tfe_ai::ParsedSpec;

use crate::strategies::warn_of_walls;

#[derive(Args)]
pub struct Input {
    /// 16 exponent digits, or 16 tile values such as "2 4 8 16 / . . . 32 / . . . . / . . . .";
    /// on other sizes the digits have / between rows
    /// [default: read standard input]
    #[arg(value_name = "BOARD", conflicts_with = "file")]
    board: Vec<String>,
    /// Read one board, or a list of boards, from this file
    #[arg(short, long, value_name = "FILE")]
    file: Option<PathBuf>,
    /// The cells are exponents, so that 3 is the tile 8
    #[arg(long)]
    exponents: bool,
    /// Each f or 32768 is a wall, which slides but never merges
    #[arg(long, conflicts_with = "target")]
    pub walls: bool,
}

impl Input {
    /// The boards for `specs` to advise on, or for the judge if there are none.
    pub fn read(&self, rules: Rules, specs: &[ParsedSpec]) -> Result<BoardList<Grid>> {
        let list = self.list(rules)?;
        let boards = list.rows.iter().filter_map(|row| row.board.as_ref().ok());
        warn_of_walls(boards.filter(|_| !self.walls), specs);
        Ok(list)
    }

    fn list(&self, rules: Rules) -> Result<BoardList<Grid>> {
        let reader = BoardReader::new().exponents(self.exponents);
        if let Some(path) = self.file.as_ref().filter(|path| path.as_os_str() != "-") {
            let read = File::open(path)
                .map_err(Into::into)
                .and_then(|file| reader.read_grids(file, rules));
            return read.with_context(|| path.display().to_string());
        }
        if self.board.is_empty() || self.board == ["-"] {
            if io::stdin().is_terminal() {
                let prompt = "Type or paste a board, then press Ctrl-D (Ctrl-Z on Windows).";
                writeln!(io::stderr(), "{prompt}").ok();
            }
            return Ok(reader.read_grids(io::stdin(), rules)?);
        }
        let text = self.board.join(" ");
        reader.read_grids(text.as_bytes(), rules).map_err(|fault| {
            match Path::new(&text).is_file() {
                true => anyhow!("{text} is a file; read it with --file"),
                false => fault.into(),
            }
        })
    }
}
