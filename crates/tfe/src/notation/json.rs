//! Boards in JSON objects that name them: the web game's saved state, and our own output.

use std::ops::RangeInclusive;

use serde_json::{Deserializer, Value};

use super::cells::Sought;
use super::error::NotationError;
use crate::grid::Grid;

const KEYS: [&str; 3] = ["board", "grid", "gameState"];

/// The names of a key or a column that holds a move.
pub(crate) const MOVE_NAMES: [&str; 4] = ["action", "direction", "dir", "move"];

/// Finds the one board in a string's text.
type TextReader = fn(&str, Sought) -> Result<Grid, NotationError>;

/// An object that names its board.
pub(super) struct Object {
    pub lines: RangeInclusive<usize>,
    pub board: Result<Grid, NotationError>,
    /// The other keys, with their values as text.
    pub others: Vec<(String, String)>,
}

/// All such objects in `text`, in order.
pub(super) fn objects(text: &str, sought: Sought, in_text: TextReader) -> Vec<Object> {
    let mut objects = Vec::new();
    if !KEYS.iter().any(|key| text.contains(key)) {
        return objects;
    }
    let (mut done, mut line) = (0, 1);
    for (brace, _) in text.match_indices('{') {
        // Copied from the browser's storage, the state is a string that holds JSON.
        let is_quoted = text[..brace].ends_with('"') && text[brace..].starts_with("{\\");
        let start = brace - usize::from(is_quoted);
        if start < done {
            continue;
        }
        let mut values = Deserializer::from_str(&text[start..]).into_iter();
        let Some(Ok(value)) = values.next() else { continue };
        let holder = nested_holder(&value).unwrap_or(&value);
        let Some(board) = named_board(holder, sought, in_text) else { continue };
        let first = line + text[done..start].matches('\n').count();
        done = start + values.byte_offset();
        line = first + text[start..done].matches('\n').count();
        objects.push(Object { lines: first..=line, board, others: others(&value, holder) });
    }
    objects
}

/// Why text that starts like an object has no board.
pub(super) fn fault(text: &str) -> Option<NotationError> {
    let start = text.find("{\"").or(text.find("{\n"))?;
    let value = Deserializer::from_str(&text[start..]).into_iter::<Value>().next()?;
    Some(NotationError::Json(match value {
        Ok(_) => "expected a \"board\" key, or the web game's \"grid\" with its \"cells\"".into(),
        Err(error) if error.is_eof() => format!("it is cut off in line {}", error.line()),
        Err(error) => error.to_string(),
    }))
}

/// The part of `object` that names its board, if there is only one board to choose. A log's entry
/// has its move on top and may repeat the board, or recall earlier ones, further down.
fn nested_holder(object: &Value) -> Option<&Value> {
    let mut holders = holders(object, 0);
    let &(nearest, holder) = holders.iter().min_by_key(|&&(depth, _)| depth)?;
    if MOVE_NAMES.iter().any(|name| object.get(name).is_some()) {
        holders.retain(|&(depth, _)| depth == nearest);
    }
    holders.iter().all(|(_, other)| board_in(other) == board_in(holder)).then_some(holder)
}

/// The outermost objects in `value` that name a board, each with its depth.
fn holders(value: &Value, depth: usize) -> Vec<(usize, &Value)> {
    let inside = |part| holders(part, depth + 1);
    match value {
        _ if board_in(value).is_some() => vec![(depth, value)],
        Value::Object(entries) => entries.values().flat_map(inside).collect(),
        Value::Array(items) => items.iter().flat_map(inside).collect(),
        _ => Vec::new(),
    }
}

fn board_in(value: &Value) -> Option<&Value> {
    let cells = value.get("grid").and_then(|grid| grid.get("cells"));
    cells.or(value.get("board")).or(value.get("gameState"))
}

fn named_board(
    value: &Value,
    sought: Sought,
    in_text: TextReader,
) -> Option<Result<Grid, NotationError>> {
    if let Some(columns) = value.pointer("/grid/cells") {
        return Some(from_columns(columns, sought));
    }
    if let Some(text) = value.as_str() {
        return named_board(&serde_json::from_str(text).ok()?, sought, in_text);
    }
    let inner = value.get("board").or(value.get("gameState"))?;
    Some(named_board(inner, sought, in_text).unwrap_or_else(|| match inner {
        Value::Array(_) => from_lists(inner, sought),
        _ => in_text(&as_text(inner), sought),
    }))
}

/// The web game stores columns first.
fn from_columns(value: &Value, sought: Sought) -> Result<Grid, NotationError> {
    let Sought { rows, columns, .. } = sought;
    let turned = from_lists(value, Sought { rows: columns, columns: rows, ..sought })?;
    let mut grid = Grid::empty(sought.size());
    for (place, &exponent) in turned.exponents().iter().enumerate() {
        grid.cells[place % rows * columns + place / rows] = exponent;
    }
    Ok(grid)
}

fn from_lists(value: &Value, sought: Sought) -> Result<Grid, NotationError> {
    let items = |value: &Value| value.as_array().map_or_else(|| vec![value.clone()], Vec::clone);
    let rows: Vec<Vec<Value>> = items(value).iter().map(items).collect();
    let widths: Vec<usize> = rows.iter().map(Vec::len).collect();
    if widths != vec![sought.columns; sought.rows] && widths != vec![1; sought.cells()] {
        return Err(sought.misshapen(&widths));
    }
    let text = |cell: &Value| as_text(cell.get("value").unwrap_or(cell));
    let cells: Vec<String> = rows.iter().flatten().map(text).collect();
    sought.board(cells.iter().map(String::as_str))
}

/// The other keys of `object`, and of the part of it that is its board's `holder`.
fn others(object: &Value, holder: &Value) -> Vec<(String, String)> {
    let own =
        holder.as_object().into_iter().flatten().filter(|(key, _)| !KEYS.contains(&key.as_str()));
    let is_outer = |(key, value): &(&String, &Value)| {
        holder.get(key).is_none() && holders(value, 0).is_empty()
    };
    let outer = object.as_object().into_iter().flatten().filter(is_outer);
    outer.chain(own).map(|(key, value)| (key.clone(), as_text(value))).collect()
}

fn as_text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}
