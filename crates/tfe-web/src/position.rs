//! A position as the page's address names it.

use serde::{Deserialize, Serialize};
use tfe::grid::{Grid, Rules};

use crate::Result;

#[derive(Deserialize, Serialize)]
pub struct Position {
    /// Exponent digits.
    pub board: String,
    /// The rule for new tiles, unless it is the standard one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spawns: Option<String>,
}

impl Position {
    pub fn parse(&self) -> Result<(Grid, Rules)> {
        let board = Grid::from_hex(&self.board)?;
        let spawns = self.spawns.as_deref().map(str::parse).transpose()?;
        let rules = Rules::new(board.size(), spawns.unwrap_or_default());
        rules.check(board)?;
        Ok((board, rules))
    }

    pub fn of(board: Grid, rules: Rules) -> Self {
        let is_standard = rules.spawns == Rules::default().spawns;
        Self { board: board.to_hex(), spawns: (!is_standard).then(|| rules.spawns.to_string()) }
    }
}
