//! Finds which columns of a table hold its boards, once for all rows.

use std::collections::BTreeMap;
use std::ops::Range;

use super::splitter::Splitter;
use super::{Numbered, header, is_cell};
use crate::grid::Grid;
use crate::notation::cells::{Sought, counts_up, number, plain_cell};
use crate::notation::error::NotationError;
use crate::notation::search;
use crate::notation::tokens::{Tabs, tokens};

const DELIMITERS: [u8; 5] = *b"\t;,| ";

/// How many lines are looked at to find the columns.
const SAMPLE: usize = 200;

/// One field for the whole board, or one for each cell.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    pub first: usize,
    pub count: usize,
}

impl Place {
    pub fn columns(self) -> Range<usize> {
        self.first..self.first + self.count
    }

    pub fn read(self, fields: &[String], sought: Sought) -> Result<Grid, NotationError> {
        match &fields[self.columns()] {
            [field] => search::one(field, sought),
            cells if cells.iter().all(String::is_empty) => Err(NotationError::Empty),
            cells => sought.board(cells.iter().map(|cell| plain_cell(cell))),
        }
    }

    /// Whether `read` succeeds. Most places fail the quick test that comes first.
    fn holds_board(self, fields: &[String], sought: Sought) -> bool {
        let cells = &fields[self.columns()];
        let may = if self.count == 1 {
            cells[0].len() >= sought.cells() && !is_padded_row(&cells[0], sought)
        } else {
            cells.iter().all(|cell| is_cell(plain_cell(cell)))
        };
        may && self.read(fields, sought).is_ok()
    }
}

/// Such as `0002 0000 0016 0004`, which alone could also be a board in exponent digits.
fn is_padded_row(field: &str, sought: Sought) -> bool {
    let cells = tokens(field, Tabs::Pad, sought);
    cells.len() == sought.columns && cells.iter().all(|cell| Sought::STANDARD.accepts(cell.number))
}

pub(super) struct Layout {
    pub delimiter: u8,
    /// How many fields a row has.
    pub width: usize,
    pub place: Place,
    /// The header's fields, if there is one.
    pub names: Vec<String>,
    pub header_line: Option<usize>,
    /// How many lines come before the rows.
    pub first_row: usize,
    /// How many numbers in a row the rows have.
    pub numbers: usize,
}

impl Layout {
    pub fn of(lines: &[Numbered], sought: Sought) -> Result<Option<Self>, NotationError> {
        let lines = &lines[..lines.len().min(SAMPLE)];
        // Objects and lists have commas too, but those do not make columns.
        let is_nested = |(_, text): &&Numbered| {
            text.contains('{') || text.contains("\":") || text.trim_start().starts_with('[')
        };
        let needs_header = 2 * lines.iter().filter(is_nested).count() >= lines.len();
        for delimiter in DELIMITERS {
            if !lines.iter().any(|(_, text)| text.contains(char::from(delimiter))) {
                continue;
            }
            let mut splitter = Splitter::new(delimiter);
            let is_remark = |text: &str| text.trim_start().starts_with("# ");
            let fields = |(_, text): &Numbered| {
                if is_remark(text) { Vec::new() } else { splitter.fields(text) }
            };
            let sample =
                Sample { lines, rows: lines.iter().map(fields).collect(), delimiter, sought };
            let mut layout = sample.by_names()?;
            if layout.is_none() && !needs_header {
                layout = sample.by_contents()?;
            }
            if layout.is_some() {
                // With nothing beside the boards, the lines are free to differ in form.
                return Ok(layout.filter(|layout| layout.width > layout.place.count));
            }
        }
        Ok(None)
    }
}

/// The first lines, cut at one delimiter.
struct Sample<'a> {
    lines: &'a [Numbered<'a>],
    rows: Vec<Vec<String>>,
    delimiter: u8,
    sought: Sought,
}

impl Sample<'_> {
    fn layout(&self, place: Place, model: usize, header: Option<usize>) -> Layout {
        let width = self.rows[model].len();
        let first_row = self.rows.iter().position(|row| row.len() == width).unwrap_or(model);
        Layout {
            delimiter: self.delimiter,
            width,
            place,
            names: header.map(|header| self.rows[header].clone()).unwrap_or_default(),
            header_line: header.map(|header| self.lines[header].0),
            first_row: header.map_or(first_row, |header| header + 1),
            numbers: longest_numbers(&self.rows[model]),
        }
    }

    fn by_names(&self) -> Result<Option<Layout>, NotationError> {
        for (header, names) in self.rows.iter().enumerate() {
            if !header::is_header(names, self.sought) {
                continue;
            }
            let Some(place) = header::named_place(names, self.sought)? else { continue };
            if self.rows[header + 1..].iter().any(|row| self.follows(names, place, row)) {
                return Ok(Some(self.layout(place, header, Some(header))));
            }
        }
        Ok(None)
    }

    /// Whether `row` belongs under a header. A title can have the word `board` in it too.
    fn follows(&self, names: &[String], place: Place, row: &[String]) -> bool {
        let has_board = |first: usize| {
            first < row.len() && Place { first, count: 1 }.holds_board(row, self.sought)
        };
        let is_as_wide = row.len() == names.len();
        if place.count > 1 {
            return is_as_wide;
        }
        if self.delimiter == b' ' {
            return is_as_wide && has_board(place.first);
        }
        // The field may be damaged, or only the first line of one in quotes.
        let is_attempt = |field: &String| {
            field.chars().filter(char::is_ascii_digit).count() >= self.sought.columns
                && !self.sought.accepts(number(plain_cell(field)))
        };
        has_board(place.first)
            || is_as_wide && (0..row.len()).any(has_board)
            || (2..=names.len()).contains(&row.len())
                && row.get(place.first).is_some_and(is_attempt)
    }

    /// The place that holds a board in most rows.
    fn by_contents(&self) -> Result<Option<Layout>, NotationError> {
        let mut holders: BTreeMap<(usize, Place), Vec<usize>> = BTreeMap::new();
        for (index, row) in self.rows.iter().enumerate().filter(|(_, row)| row.len() > 1) {
            for count in [1, self.sought.cells()] {
                let places =
                    (0..(row.len() + 1).saturating_sub(count)).map(|first| Place { first, count });
                for place in places.filter(|place| place.holds_board(row, self.sought)) {
                    holders.entry((row.len(), place)).or_default().push(index);
                }
            }
        }
        // Among equals the narrower table wins, so that one row with a surplus is the odd one.
        let rank = |(&(width, _), rows): (&(usize, Place), &Vec<usize>)| {
            (rows.len(), std::cmp::Reverse(width))
        };
        let Some(best) = holders.iter().map(rank).max() else { return Ok(None) };
        let leaders: Vec<_> = holders.iter().filter(|&entry| rank(entry) == best).collect();
        let (&(width, place), voters) = leaders[0];
        let model = voters[0];
        let is_header = |&row: &usize| {
            let names = &self.rows[row];
            names.len() == width
                && header::is_header(names, self.sought)
                && !names[place.first].is_empty()
        };
        let header = (0..model).find(is_header);
        let body: Vec<&Vec<String>> = self.rows[header.map_or(0, |header| header + 1)..]
            .iter()
            .filter(|row| row.len() == width)
            .collect();
        // Spaces also part the words of a log, which are no columns.
        let is_prose = self.delimiter == b' '
            && width > place.count + 1
            && longest_numbers(&self.rows[model]) <= self.sought.cells();
        if header.is_none() && (body.len() < 2 || is_prose) {
            return Ok(None);
        }
        let mut places: Vec<Place> = leaders.iter().map(|((_, place), _)| *place).collect();
        let is_label = |column: usize| {
            body.iter().all(|row| row[column].is_empty())
                || counts_up(body.iter().map(|row| number(&row[column])))
        };
        let leaves_only_labels = |place: &Place| {
            let mut rivals = leaders.iter().flat_map(|((_, rival), _)| rival.columns());
            rivals.all(|column| place.columns().contains(&column) || is_label(column))
        };
        if places.iter().any(leaves_only_labels) {
            places.retain(leaves_only_labels);
        }
        let named = header.and_then(|header| header::likeliest(&self.rows[header], &places));
        match (named, &places[..]) {
            (Some(place), _) | (None, &[place]) => {
                let is_margin = |column: usize| {
                    place.columns().contains(&column)
                        || body.iter().all(|row| row[column].is_empty())
                };
                let has_others = header.is_some() || !(0..width).all(is_margin);
                Ok(has_others.then(|| self.layout(place, model, header)))
            }
            // Such rows can be those of one board, with a wide margin.
            _ if body.iter().all(|row| {
                row.iter().filter(|field| !field.is_empty()).count() <= self.sought.columns
            }) && place.count > 1 =>
            {
                Ok(None)
            }
            _ => Err(NotationError::Ambiguous(format!(
                "the boards can start in column {} or in column {}; add a header that calls \
                 their column board, or their cells c0 to c{}",
                places[0].first + 1,
                places[1].first + 1,
                self.sought.cells() - 1
            ))),
        }
    }
}

/// The most numbers that follow one another among these fields.
pub(super) fn longest_numbers(fields: &[String]) -> usize {
    fields.split(|field| !is_cell(plain_cell(field))).map(<[_]>::len).max().unwrap_or(0)
}
