//! The games that andstatus/game2048 shares: JSON objects, one for the game and one for each half-move.

use serde_json::{Deserializer, Value};

use super::PlayedGame;
use super::half_moves::HalfMoves;
use crate::grid::Size;

pub(super) const FORM: &str = "a game of andstatus/game2048";

/// Files of any age have one of these.
pub(super) const MARKS: [&str; 2] = ["org.andstatus.game2048", "\"playersMoves\""];

pub(super) fn games(bytes: &[u8]) -> Result<Vec<PlayedGame>, String> {
    let damaged = |error: serde_json::Error| match error.is_eof() {
        true => format!("it is cut off in line {}, column {}", error.line(), error.column()),
        false => error.to_string(),
    };
    let mut objects = Deserializer::from_slice(bytes).into_iter::<Value>();
    let header = objects.next().ok_or("it is empty")?.map_err(damaged)?;
    let side = pieces(&header["finalBoard"])
        .ok_or("its first object has no finalBoard with pieces")?
        .len()
        .isqrt();
    let mut game = HalfMoves::new(Size::new(side, side).map_err(|error| error.to_string())?);
    let inside = header["playersMoves"].as_array().into_iter().flatten().cloned().map(Ok);
    for (number, object) in (1..).zip(inside.chain(objects)) {
        half_move(&object.map_err(damaged)?, &mut game)
            .map_err(|cause| format!("half-move {number}: {cause}"))?;
    }
    game.games()
}

fn pieces(board: &Value) -> Option<Vec<u8>> {
    let exponent =
        |piece: &Value| if piece.is_null() { Some(0) } else { piece.as_u64()?.try_into().ok() };
    board["pieces"].as_array()?.iter().map(exponent).collect()
}

fn half_move(object: &Value, game: &mut HalfMoves) -> Result<(), String> {
    let kind = object.get("ply").or(object.get("moveEnum")).and_then(Value::as_str);
    let first = &object["moves"][0];
    match kind.unwrap_or("place") {
        "place" => {
            let (cell, exponent) =
                new_tile(&first["first"], game.size()).ok_or("it has no new tile on the board")?;
            game.place(cell, exponent)
        }
        "load" => game.set_up(&pieces(&first["board"]).ok_or("it loads no board")?),
        "delay" | "" => Ok(()),
        other => {
            game.slide(other.parse().map_err(|_| format!("{other:.20?} is no move"))?).map(drop)
        }
    }
}

fn new_tile(placed: &Value, size: Size) -> Option<(usize, u8)> {
    let coordinate = |name| {
        usize::try_from(placed["square"][name].as_u64()?).ok().filter(|&at| at < size.columns())
    };
    Some((
        coordinate("y")? * size.columns() + coordinate("x")?,
        placed["piece"].as_u64()?.try_into().ok()?,
    ))
}
