//! Tile values in rows: typed, drawn, saved from a spreadsheet or printed by NumPy.

use super::cells::{self, number, without_thousands_marks};
use super::error::NotationError;
use crate::Board;

type Row = Vec<String>;

const BARS: [char; 4] = ['|', '│', '┃', '║'];

pub(super) fn parse(lines: &[&str]) -> Result<Board, NotationError> {
    let text = without_thousands_marks(&lines.join("\n"));
    let text = match (text.find(['[', '(']), text.rfind([']', ')'])) {
        (Some(open), Some(close)) if open < close => rows_of_list(&text[open..=close]),
        _ => text,
    };
    let mut lines: Vec<&str> = text.lines().filter(|line| !is_blank(line)).collect();
    if let [line] = lines[..] {
        let line = line.trim_matches(' ');
        let in_four = |mark: char| {
            // A bar at each end is a frame.
            let line = if BARS.contains(&mark) { unframed(line) } else { line };
            Some(line.split(mark).collect::<Vec<_>>()).filter(|parts| parts.len() == 4)
        };
        lines = ['/', ';', '|', ','].into_iter().find_map(in_four).unwrap_or(lines);
    }
    assemble(lines.into_iter().map(split).collect())
}

/// One line for each innermost list, without what surrounds it, as in `array([...], dtype=int32)`.
fn rows_of_list(text: &str) -> String {
    let text = ["np.int64(", "np.int32(", "np.float64("]
        .iter()
        .fold(text.to_owned(), |text, call| text.replace(call, ""));
    let (open, close) = if text.contains('[') { ('[', ']') } else { ('(', ')') };
    let innermost =
        text.split(close).filter_map(|part| part.rsplit_once(open)).map(|(_, list)| list);
    let lists: Vec<_> =
        innermost.map(|list| list.trim().trim_end_matches(',').replace(')', "")).collect();
    let join = |list: &String| list.replace('\n', " ");
    match &lists[..] {
        // MATLAB's rows are lines of one list, whereas NumPy wraps a flat one anywhere.
        [list] if list.lines().count() == 4 && !list.contains(',') => list.replace(';', ""),
        _ => lists.iter().map(join).collect::<Vec<_>>().join("\n"),
    }
}

/// Tabs do not count as blank, because they can be a spreadsheet's row of empty cells.
pub(super) fn is_blank(line: &str) -> bool {
    line.chars().all(|letter| letter != '\t' && letter.is_whitespace())
}

/// A line of a drawing's frame.
pub(super) fn is_rule(line: &str) -> bool {
    let is_stroke =
        |letter: char| "-=+|: ".contains(letter) || ('\u{2500}'..='\u{257f}').contains(&letter);
    let is_across =
        |letter: char| is_stroke(letter) && !BARS.contains(&letter) && !": ".contains(letter);
    line.trim().chars().all(is_stroke)
        && line.split(|letter| !is_across(letter)).any(|run| run.chars().count() > 1)
}

/// A title or a header: at least as many words as numbers, and no word that resembles a board.
pub(super) fn is_caption(line: &str) -> bool {
    if line.trim_start().starts_with('#') {
        return true;
    }
    let cells = split(line);
    // A mistyped tile counts as a number, lest its row be skipped.
    let is_numeric = |cell: &str| {
        number(cell).is_some()
            || cell.len() < 8 && cell.starts_with(|first: char| first.is_ascii_digit())
    };
    let (numbers, words): (Vec<_>, Vec<_>) = cells
        .iter()
        .filter(|cell| cell.chars().any(char::is_alphanumeric))
        .partition(|cell| is_numeric(cell));
    let resembles_board = |word: &&String| word.chars().filter(char::is_ascii_digit).count() > 8;
    let is_list = line.contains(['[', ']']) && !numbers.is_empty();
    !words.is_empty()
        && words.len() >= numbers.len()
        && !words.iter().any(resembles_board)
        && !is_list
}

fn unframed(line: &str) -> &str {
    let inner = line.trim().strip_prefix(BARS).and_then(|rest| rest.strip_suffix(BARS));
    inner.unwrap_or(line)
}

/// The cells of one line. Nothing between two separators is an empty cell.
pub(super) fn split(line: &str) -> Row {
    let line = unframed(line).replace(['"', '\'', '>', '<'], " ");
    let is_mark = |letter: char| ",;/".contains(letter) || BARS.contains(&letter);
    // Beside other separators, tabs only line things up.
    let fields: Vec<&str> = if line.contains(is_mark) {
        line.split(is_mark).collect()
    } else {
        line.split('\t').collect()
    };
    let words = |field: &str| {
        if field.trim().is_empty() {
            vec![String::new()]
        } else {
            field.split_whitespace().map(String::from).collect()
        }
    };
    fields.into_iter().flat_map(words).collect()
}

/// Drops a spreadsheet's blank margin, where it can only be at one end.
fn trim<T>(items: &mut Vec<T>, size: usize, is_blank: impl Fn(&T) -> bool) {
    let excess = items.len().saturating_sub(size);
    let leading = items.iter().take_while(|item| is_blank(item)).count();
    let trailing = items.iter().rev().take_while(|item| is_blank(item)).count();
    if trailing >= excess && (leading == 0 || leading == items.len()) {
        items.truncate(size);
    } else if leading >= excess && trailing == 0 || leading + trailing == excess {
        items.drain(..leading.min(excess));
        items.truncate(size);
    }
}

fn assemble(mut rows: Vec<Row>) -> Result<Board, NotationError> {
    let is_blank_row = |row: &Row| row.iter().all(String::is_empty);
    if rows.iter().filter(|row| !is_blank_row(row)).count() == 1
        && rows.iter().any(|row| row.len() >= 16)
    {
        rows.retain(|row| !is_blank_row(row));
    }
    trim(&mut rows, 4, is_blank_row);
    let width = rows.first().ok_or(NotationError::Empty)?.len();
    if rows.iter().all(|row| row.len() == width) {
        let mut columns: Vec<usize> = (0..width).collect();
        let size = if rows.len() == 1 { 16 } else { 4 };
        trim(&mut columns, size, |&column| rows.iter().all(|row| row[column].is_empty()));
        for row in &mut rows {
            *row = columns.iter().map(|&column| std::mem::take(&mut row[column])).collect();
        }
    } else if rows.len() == 4 {
        // Separators after some rows only, as in a list whose last row has no comma.
        for row in rows.iter_mut().filter(|row| row.len() == 5 && !row[0].is_empty()) {
            row.pop_if(|cell| cell.is_empty());
        }
    }
    let widths: Vec<usize> = rows.iter().map(Vec::len).collect();
    let cells = rows.concat();
    match <&[String; 16]>::try_from(&cells[..]) {
        Ok(cells) if widths == [16] || widths == [4; 4] || widths == [1; 16] => cells::board(cells),
        _ => Err(NotationError::Shape(describe(&widths))),
    }
}

pub(super) fn describe(widths: &[usize]) -> String {
    let cells = |count: usize| format!("{count} cell{}", if count == 1 { "" } else { "s" });
    let (rows, total) = (widths.len(), widths.iter().sum());
    match widths.iter().position(|&width| width != 4) {
        _ if rows <= 1 || total == rows => format!("this has {}", cells(total)),
        Some(odd) if widths.iter().any(|&width| width != widths[0]) => {
            format!("row {} has {} ({total} in all)", odd + 1, cells(widths[odd]))
        }
        _ => format!("this has {rows} rows of {}", cells(widths[0])),
    }
}
