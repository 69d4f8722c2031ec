//! The odds of a tile, sent as they sharpen.

use std::sync::atomic::AtomicBool;

use serde_json::{Value, json};
use tfe::Direction;
use tfe_ai::odds::{Budget, Odds, OddsSearch};

use crate::position::Position;
use crate::{Result, abi};

/// A phone's browser ends a tab that takes much more.
const MEMORY: u64 = 500_000_000;

/// An answer that has not changed is sent again only after this share of the work.
const PROGRESS_STEP: f64 = 0.01;

pub fn odds(position: &Position, target: Option<u32>, budget: u64) -> Result<Value> {
    let (board, rules) = position.parse()?;
    let four_chance = rules.as_standard().ok_or("odds need a 4x4 board with 2s and 4s")?;
    let search = target.map_or(Ok(OddsSearch::next_tile()), OddsSearch::new)?;
    let search = search.four_chance(four_chance).budget(Budget::Positions(budget)).memory(MEMORY);
    let mut sent: Option<(f64, Odds)> = None;
    let solution = search.run(board.try_into()?, &AtomicBool::new(false), |share, odds| {
        if sent.is_none_or(|(then, known)| known != *odds || share >= then + PROGRESS_STEP) {
            abi::send("progress", json!({ "share": share, "odds": with_moves(odds) }));
            sent = Some((share, *odds));
        }
    });
    Ok(with_moves(solution.ok_or("the search found no odds")?.odds()))
}

fn with_moves(odds: &Odds) -> Value {
    let mut whole = json!(odds);
    whole["best"] = odds.best().map(Direction::name).into();
    whole["moves"] = Direction::ALL
        .map(|way| (way.name(), json!(odds.moves[way as usize])))
        .into_iter()
        .collect();
    whole
}
