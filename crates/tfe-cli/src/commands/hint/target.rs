//! `--target`: the odds of reaching a tile.

use anyhow::Result;
use bytesize::ByteSize;
use clap::Args;
use tfe::Board;
use tfe::grid::Rules;
use tfe::notation::parse_tile;
use tfe_ai::odds::{Budget, Odds, OddsSearch};

use super::odds_text;
use crate::progress::Watcher;
use crate::{exit, interrupts, options};

#[derive(Args)]
pub struct TargetOptions {
    /// Give each move's chance of reaching this tile; next is twice the largest
    #[arg(long, value_name = "TILE", value_parser = target)]
    target: Option<OddsSearch>,
    /// The work on each board's odds: a count of positions, or a time such as 1m [default: 4e6, about 5s]
    #[arg(long, value_name = "WORK", value_parser = budget, requires = "target")]
    budget: Option<Budget>,
    /// The most memory for the odds [default: 1GB]
    #[arg(long, value_name = "SIZE", value_parser = memory, requires = "target")]
    memory: Option<u64>,
}

impl TargetOptions {
    pub fn is_set(&self) -> bool {
        self.target.is_some()
    }

    /// The search that the flags ask for, if any, within the memory that is free.
    pub fn search(&self, rules: Rules) -> Result<Option<OddsSearch>> {
        let Some(search) = self.target else { return Ok(None) };
        let chance = rules.as_standard().ok_or_else(|| {
            exit::usage(format!(
                "--target knows only 4x4 with new 2s and 4s, not {rules}; for up to nine cells, \
                 tfe solve --size RxC --target TILE gives the exact odds"
            ))
        })?;
        let memory = self.memory.unwrap_or(OddsSearch::DEFAULT_MEMORY);
        let search = search.four_chance(chance).budget(self.budget.unwrap_or_default());
        Ok(Some(search.memory(memory).within_free_memory()))
    }
}

/// Shows progress while it works. `None` if Ctrl-C came before anything was known.
pub fn find_odds(search: &OddsSearch, board: Board) -> Result<Option<Odds>> {
    let mut watcher = Watcher::new(false)?;
    let solution = search.run(board, interrupts::catch()?, |share, so_far| {
        // The search looks at the flag itself.
        _ = watcher.show(share, || (format!("{:.0}%", 100.0 * share), odds_text::headline(so_far)));
    });
    Ok(solution.map(|solution| *solution.odds()))
}

fn target(text: &str) -> Result<OddsSearch> {
    if text.eq_ignore_ascii_case("next") {
        return Ok(OddsSearch::next_tile());
    }
    Ok(OddsSearch::new(parse_tile(text)?)?)
}

fn budget(text: &str) -> Result<Budget, &'static str> {
    (options::count(text).map(Budget::Positions))
        .or_else(|_| options::duration(text).map(Budget::Time))
        .or(Err("expected a count of positions such as 5e7, or a time such as 30s or 2m"))
}

fn memory(text: &str) -> Result<u64, &'static str> {
    let bytes = text.parse::<ByteSize>().ok().map(|size| size.as_u64());
    let enough = bytes.filter(|&bytes| bytes >= OddsSearch::LEAST_MEMORY);
    enough.ok_or("expected a size of 64MB or more, such as 500MB or 4GB")
}
