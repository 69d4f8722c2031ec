//! Input that holds one board or many.

use std::io::Read;

use super::error::NotationError;
use super::grid::{is_caption, is_rule, split};
use super::single::{BOARD_LIMIT, lines_of, parse_board};
use crate::Board;
use crate::files::text::decoded;

const INPUT_LIMIT: u64 = 16 << 20;

/// Input with no board in this many rows is no list of boards.
const ROWS_TO_TRY: usize = 1000;

/// What [`read_boards`] found.
#[derive(Debug)]
pub enum Boards {
    /// The whole input is one board.
    One(Board),
    /// Each row's line number, from 1, and its board or fault.
    Many(Vec<(usize, Result<Board, NotationError>)>),
}

/// Reads one board in any form, or else one board a line below an optional header, from at most
/// 16 MiB. It fails only if there is no board at all.
pub fn read_boards(source: impl Read) -> Result<Boards, NotationError> {
    let mut bytes = Vec::new();
    decoded(source).take(INPUT_LIMIT + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > INPUT_LIMIT {
        return Err(NotationError::TooLarge("a list of boards is at most 16 MiB"));
    }
    let text = String::from_utf8_lossy(&bytes);
    if lines_of(&text).take(ROWS_TO_TRY).any(is_shuffled_header) {
        return Err(NotationError::ColumnOrder);
    }
    let fault = match parse_board(&text) {
        Ok(board) => return Ok(Boards::One(board)),
        Err(fault) => fault,
    };
    let is_content = |line: &str| {
        !line.chars().all(|letter| letter.is_whitespace() || ",;".contains(letter))
            && !line.trim_start().starts_with('#')
            && !is_rule(line)
    };
    let mut layout = Layout::Whole;
    let mut rows = Vec::new();
    let mut found = false;
    for (count, (number, line)) in
        (1..).zip(lines_of(&text)).filter(|(_, line)| is_content(line)).enumerate()
    {
        if !found && count == ROWS_TO_TRY {
            break;
        }
        if line.len() > BOARD_LIMIT {
            return Err(NotationError::TooLarge("a line is at most 64 KiB"));
        }
        let board = layout.parse(line);
        if board.is_err()
            && rows.is_empty()
            && let Some(header) = Layout::of_header(line)
        {
            layout = header;
        } else {
            found |= board.is_ok();
            rows.push((number, board));
        }
    }
    // Rows as long as whole boards are a list, and each one's own fault is the more telling.
    let is_list = found
        || rows.len() > 1 && lines_of(&text).last().is_some_and(|line| split(line).len() >= 12);
    if is_list && (found || rows.len() < ROWS_TO_TRY / 2) {
        Ok(Boards::Many(rows))
    } else {
        Err(fault)
    }
}

/// Whether sixteen names such as `c0` to `c15` come in another order, as after sorting them as text.
fn is_shuffled_header(line: &str) -> bool {
    let names = if line.len() <= 1024 { split(line) } else { return false };
    let numbered = names.iter().filter_map(|name| {
        let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
        Some((stem, name[stem.len()..].parse::<u8>().ok()?))
    });
    let (stems, numbers): (Vec<_>, Vec<_>) = numbered.unzip();
    let counts_from = |first: u8| (first..first + 16).all(|number| numbers.contains(&number));
    stems.len() == 16
        && stems.iter().all(|stem| *stem == stems[0])
        && (counts_from(0) || counts_from(1))
        && !numbers.is_sorted()
}

/// Where a row keeps its board.
#[derive(Clone, Copy)]
enum Layout {
    Whole,
    /// In `count` fields from `first` on, as the header showed.
    Fields {
        delimiter: u8,
        first: usize,
        count: usize,
    },
}

impl Layout {
    fn of_header(line: &str) -> Option<Self> {
        let delimiter =
            [b'\t', b';'].into_iter().find(|mark| line.as_bytes().contains(mark)).unwrap_or(b',');
        let names = fields(line, delimiter);
        let is_label = |name: &str| {
            ["", "id", "index", "name", "label", "game"].contains(&name.to_lowercase().as_str())
        };
        let labels = usize::from(names.len() == 17 && is_label(&names[0]));
        // pandas numbers its columns.
        let is_numbered = (0..2).any(|start| {
            (start..start + 16).map(|n: u8| n.to_string()).eq(names[labels..].iter().cloned())
        });
        if !is_numbered && !is_caption(line) {
            return None;
        }
        Some(match names.iter().position(|name| name.eq_ignore_ascii_case("board")) {
            _ if labels == 1 => Self::Fields { delimiter, first: 1, count: 16 },
            Some(first) if names.iter().filter(|name| !name.is_empty()).count() > 1 => {
                Self::Fields { delimiter, first, count: 1 }
            }
            _ => Self::Whole,
        })
    }

    fn parse(self, line: &str) -> Result<Board, NotationError> {
        let Self::Fields { delimiter, first, count } = self else { return parse_board(line) };
        let mut fields = fields(line, delimiter);
        // A row of cells keeps any surplus, to be refused for it.
        fields.truncate(if count == 1 { first + 1 } else { usize::MAX });
        parse_board(&fields.get(first..).unwrap_or_default().join(";"))
    }
}

fn fields(line: &str, delimiter: u8) -> Vec<String> {
    let mut reader = csv::ReaderBuilder::new();
    let reader =
        reader.has_headers(false).delimiter(delimiter).trim(csv::Trim::All).buffer_capacity(256);
    reader
        .from_reader(line.as_bytes())
        .deserialize()
        .next()
        .and_then(Result::ok)
        .unwrap_or_default()
}
