//! All that the page needs to draw a position and its moves, so that it needs no rules of its own.

use serde_json::{Value, json};
use tfe::Direction;
use tfe::grid::{Grid, Rules};

use super::slides::slides;
use crate::position::Position;

pub fn scene(board: Grid, rules: Rules) -> Value {
    let moves = Direction::ALL.into_iter().zip(board.afterstates()).map(|(direction, after)| {
        let outcome = after.map(|after| {
            json!({
                "position": Position::of(after.board, rules),
                "tiles": Value::from_iter(after.board.tiles()),
                "points": after.points,
                "slides": slides(board, direction),
            })
        });
        (direction.name(), outcome)
    });
    json!({
        "position": Position::of(board, rules),
        "size": rules.size.to_string(),
        "rows": rules.size.rows(),
        "columns": rules.size.columns(),
        "tiles": Value::from_iter(board.tiles()),
        "largest": board.largest_tile(),
        "allowed": Value::from_iter((1..=rules.largest_exponent()).map(|exponent| 1 << exponent)),
        "new_tiles": Value::from_iter(rules.spawns.tiles().map(|(tile, _)| tile)),
        "winning": winning_tile(rules),
        "standard": rules.as_standard().is_some(),
        "over": board.legal_moves().is_empty(),
        "moves": Value::from_iter(moves),
    })
}

/// The original's 2048, or a tile that is about as hard on a smaller board.
fn winning_tile(rules: Rules) -> u32 {
    match rules.size.cells() {
        8 => 256,
        cells => 1 << (cells.min(12) - 1),
    }
}
