//! Lists with other columns beside the board's.

mod header;
mod layout;
mod splitter;

use std::collections::HashSet;

use super::cells::{Sought, number};
use super::error::NotationError;
use super::line;
use super::list::{BoardList, BoardRow};
use super::search::{self, is_comment, is_decoration};
use super::tokens::{Tabs, tokens};
use crate::grid::Grid;
use layout::{Layout, longest_numbers};
use splitter::Splitter;

/// A line that says something, and its number.
type Numbered<'a> = (usize, &'a str);

/// The table in `text`, or `None` if it is not one.
pub(super) fn read(text: &str, sought: Sought) -> Result<Option<BoardList<Grid>>, NotationError> {
    let lines: Vec<Numbered> =
        (1..).zip(text.lines()).filter(|(_, text)| !is_decoration(text)).collect();
    let Some(layout) = Layout::of(&lines, sought)? else { return Ok(None) };
    let mut table = RowReader { splitter: Splitter::new(layout.delimiter), layout, sought };
    let (titles, mut body) = lines.split_at(table.layout.first_row);
    let mut rows = Vec::new();
    for &(number, text) in titles.iter().filter(|(_, text)| !is_comment(text, sought)) {
        let tokens = tokens(text, Tabs::Separate, sought);
        let damage =
            || line::is_damaged(&tokens, sought).then(|| Err(line::fault(&tokens, sought)));
        if Some(number) != table.layout.header_line {
            let board = line::board(&tokens, sought).or_else(damage);
            rows.extend(board.map(|board| BoardRow::new(number, board)));
        }
    }
    while let Some(&(number, _)) = body.first() {
        let (text, lines) = table.next_record(body);
        rows.extend(table.row(number, &text));
        body = &body[lines..];
    }
    Ok(Some(table.into_list(rows)))
}

/// Reads the rows below the header.
struct RowReader {
    layout: Layout,
    splitter: Splitter,
    sought: Sought,
}

impl RowReader {
    /// The text of the first record, and how many lines it takes. A quoted field can go on over
    /// several, but a stray quote must not swallow the rows below it.
    fn next_record(&mut self, lines: &[Numbered]) -> (String, usize) {
        const MOST_LINES: usize = 32;
        let has_open_quote = |text: &str| text.matches('"').count() % 2 == 1;
        let mut record = lines[0].1.to_owned();
        for (count, (_, text)) in (2..).zip(lines[1..].iter().take(MOST_LINES)) {
            if !has_open_quote(&record) || self.is_row(text) {
                break;
            }
            record.extend(["\n", text]);
            if !has_open_quote(&record) && self.splitter.fields(&record).len() == self.layout.width
            {
                return (record, count);
            }
        }
        (lines[0].1.to_owned(), 1)
    }

    fn is_row(&mut self, text: &str) -> bool {
        let fields = self.splitter.fields(text);
        fields.len() == self.layout.width && self.layout.place.read(&fields, self.sought).is_ok()
    }

    /// `None` for a comment.
    fn row(&mut self, number: usize, text: &str) -> Option<BoardRow<Grid>> {
        let mut fields = self.splitter.fields(text);
        let Layout { place, width, header_line, .. } = self.layout;
        if is_comment(text, self.sought) {
            // Where rows start with a label, the label can start with a `#`.
            let is_glued = !text.trim_start()[1..].starts_with(' ');
            if place.first == 0 || fields.len() != width || !(is_glued || self.is_row(text)) {
                return None;
            }
        }
        while fields.len() > width && fields.pop_if(|field| field.is_empty()).is_some() {}
        let misfit = NotationError::Fields { found: fields.len(), expected: width };
        // A board in one field of its own survives a surplus or a lack of other fields. Cells do
        // not, since nothing shows which of them went astray.
        let is_named = place.count == 1 && header_line.is_some();
        if fields.len() != width && !is_named {
            let is_alike = place.count == 1
                || fields.len() == 1
                || longest_numbers(&fields) == self.layout.numbers;
            let board =
                search::one(text, self.sought).ok().filter(|_| is_alike && header_line.is_none());
            return Some(BoardRow::new(number, board.ok_or(misfit)));
        }
        fields.resize(fields.len().max(width), String::new());
        let board = place.read(&fields, self.sought);
        if fields.len() > width {
            // The surplus of unquoted commas stays with the last column.
            let rest = fields.split_off(width);
            if place.first + 1 < width {
                let delimiter = char::from(self.layout.delimiter).to_string();
                fields[width - 1].extend(rest.iter().flat_map(|field| [&*delimiter, field]));
            }
        }
        fields.drain(place.columns());
        Some(BoardRow { line: number, board, others: fields })
    }

    fn into_list(self, mut rows: Vec<BoardRow<Grid>>) -> BoardList<Grid> {
        let Layout { names, place, width, .. } = self.layout;
        let others = (0..width).filter(|column| !place.columns().contains(column));
        let mut taken = HashSet::new();
        let (mut columns, mut kept) = (Vec::new(), Vec::new());
        for (other, column) in others.enumerate() {
            let name = names.get(column).filter(|name| !name.is_empty());
            let is_filled =
                |row: &BoardRow<Grid>| row.others.get(other).is_some_and(|text| !text.is_empty());
            kept.push(name.is_some() || rows.iter().any(is_filled));
            let mut name = name.cloned().unwrap_or_else(|| format!("column_{}", column + 1));
            while !taken.insert(name.clone()) {
                name = format!("{name}_{}", column + 1);
            }
            columns.extend(kept[other].then_some(name));
        }
        for row in &mut rows {
            let mut kept = kept.iter();
            row.others.retain(|_| kept.next() == Some(&true));
        }
        BoardList::new(columns, rows)
    }
}

fn is_cell(field: &str) -> bool {
    number(field).is_some()
}
