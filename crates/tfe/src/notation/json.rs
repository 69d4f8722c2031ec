//! Boards in JSON objects: the web game's saved state, and our own output.

use serde_json::Value;

use super::cells;
use super::error::NotationError;
use super::grid::describe;
use crate::Board;

pub(super) fn parse(text: &str) -> Result<Board, NotationError> {
    board(&serde_json::from_str(text).map_err(|error| NotationError::Json(error.to_string()))?)
}

fn board(value: &Value) -> Result<Board, NotationError> {
    if let Some(columns) = value.pointer("/grid/cells") {
        // The web game stores columns first.
        return Ok(from_lists(columns)?.transform(crate::Symmetry::Transpose));
    }
    match value {
        // Copied from the browser's storage, the state is a string that holds JSON.
        Value::String(text) if text.starts_with('{') => parse(text),
        Value::String(text) => Ok(Board::from_hex(text)?),
        Value::Array(_) => from_lists(value),
        _ => board(value.get("board").or(value.get("gameState")).ok_or_else(|| {
            NotationError::Json(
                "expected a \"board\" key, or the web game's \"grid\" with its \"cells\"".into(),
            )
        })?),
    }
}

fn from_lists(value: &Value) -> Result<Board, NotationError> {
    let items = |value: &Value| value.as_array().map_or_else(|| vec![value.clone()], Vec::clone);
    let rows: Vec<Vec<Value>> = items(value).iter().map(items).collect();
    let widths: Vec<usize> = rows.iter().map(Vec::len).collect();
    let text = |cell: &Value| {
        let cell = cell.get("value").unwrap_or(cell);
        cell.as_str().map_or_else(|| cell.to_string(), String::from)
    };
    match <[String; 16]>::try_from(rows.iter().flatten().map(text).collect::<Vec<_>>()) {
        Ok(cells) if widths == [4; 4] || widths == [1; 16] => cells::board(&cells),
        _ => Err(NotationError::Shape(describe(&widths))),
    }
}
