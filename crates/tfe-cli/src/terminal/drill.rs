//! The boards that `tfe play --boards` goes through.

use anyhow::Result;
use tfe::GameRng;
use tfe::grid::Grid;
use tfe_solve::SolvedTable;

pub struct Drill {
    source: Source,
    /// How many boards have been given.
    count: usize,
}

enum Source {
    /// In turn, and then again from the first.
    List(Vec<Grid>),
    Table(Box<SolvedTable>, GameRng),
}

impl Drill {
    /// `boards` is not empty.
    pub fn of_list(boards: Vec<Grid>) -> Self {
        Self { source: Source::List(boards), count: 0 }
    }

    pub fn of_table(table: SolvedTable, seed: u64) -> Self {
        Self { source: Source::Table(table.into(), GameRng::new(seed, 0)), count: 0 }
    }

    pub fn next_board(&mut self) -> Result<Grid> {
        let board = match &mut self.source {
            Source::List(boards) => boards[self.count % boards.len()],
            Source::Table(table, rng) => table.random_board(rng)?,
        };
        self.count += 1;
        Ok(board)
    }

    /// Of the last board, such as "3 of 12".
    pub(super) fn place(&self) -> String {
        match &self.source {
            Source::List(boards) => {
                format!("{} of {}", (self.count - 1) % boards.len() + 1, boards.len())
            }
            Source::Table(..) => self.count.to_string(),
        }
    }
}
