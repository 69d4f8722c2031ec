//! Decides whether what a scan found is one board or a list, and which other lines are its rows.

use std::collections::{HashMap, HashSet};

use crate::Direction;
use crate::grid::Grid;
use crate::notation::cells::{Sought, counts_up};
use crate::notation::error::{NotationError, only};
use crate::notation::json::Object;
use crate::notation::line;
use crate::notation::list::{BoardList, BoardRow};
use crate::notation::tokens::{Tabs, Token, tokens};

/// How a board is written.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// Over several lines.
    Block,
    /// As cells on one line.
    Cells,
    /// As a line of nothing but exponent digits.
    Digits,
    /// As exponent digits among words.
    Mention,
}

impl Form {
    pub fn of_line(tokens: &[Token], sought: Sought) -> Self {
        if tokens.iter().filter(|token| token.is_cell()).count() >= sought.most_cells() {
            Self::Cells
        } else if tokens.len() == 1 || line::grouped_digits(tokens, sought).is_some() {
            Self::Digits
        } else {
            Self::Mention
        }
    }
}

pub(super) struct Found {
    pub row: BoardRow<Grid>,
    pub form: Form,
}

#[derive(Default)]
pub(super) struct Finds<'a> {
    /// The boards, and what looks like damaged ones.
    pub found: Vec<Found>,
    /// The lines that say something else, with their numbers.
    pub others: Vec<(usize, &'a str)>,
    /// The other keys of JSON objects.
    pub columns: Vec<String>,
}

impl Finds<'_> {
    pub fn of_objects(objects: Vec<Object>) -> Self {
        /// Keeps objects that all have different keys from making a vast table.
        const MOST_COLUMNS: usize = 256;
        let mut finds = Self::default();
        for Object { lines, board, others } in objects {
            let mut row = BoardRow::new(*lines.start(), board);
            for (key, text) in others {
                let known = finds.columns.iter().position(|column| *column == key);
                let place = known.unwrap_or(finds.columns.len());
                if place < MOST_COLUMNS {
                    finds.columns.extend(known.is_none().then_some(key));
                    row.others.resize(finds.columns.len(), String::new());
                    row.others[place] = text;
                }
            }
            let form = if lines.start() == lines.end() { Form::Cells } else { Form::Block };
            finds.found.push(Found { row, form });
        }
        finds
    }

    pub fn add(&mut self, line: usize, board: Result<Grid, NotationError>, form: Form) {
        self.found.push(Found { row: BoardRow::new(line, board), form });
    }

    pub fn boards(&self) -> usize {
        self.found.iter().filter(|found| found.row.board.is_ok()).count()
    }

    pub fn is_clean(&self) -> bool {
        self.boards() > 0 && self.boards() == self.found.len()
    }

    fn count(&self, form: Form) -> usize {
        self.found.iter().filter(|found| found.form == form).count()
    }

    pub fn into_list(mut self, sought: Sought) -> Result<BoardList<Grid>, NotationError> {
        self.found.sort_by_key(|found| found.row.line);
        if self.boards() == 0 && self.count(Form::Cells) < 2 {
            return Err(self.into_fault(sought));
        }
        if let Some(board) = self.one_board_twice() {
            return Ok(BoardList::of_one(self.found[0].row.line, board?));
        }
        let fault = |&(number, text): &(usize, &str)| {
            BoardRow::new(number, Err(line::fault(&tokens(text, Tabs::Separate, sought), sought)))
        };
        let mut rows: Vec<BoardRow<Grid>> = self.stray_rows(sought).iter().map(fault).collect();
        rows.extend(self.found.into_iter().map(|found| found.row));
        rows.sort_by_key(|row| row.line);
        Ok(match rows[..] {
            [BoardRow { line, board: Ok(board), .. }] => BoardList::of_one(line, board),
            _ => BoardList::new(self.columns, rows),
        })
    }

    fn into_fault(self, sought: Sought) -> NotationError {
        let faults = self.found.into_iter().filter_map(|found| found.row.board.err());
        // Exponents explain every other fault.
        let telling = faults.min_by_key(|fault| !matches!(fault, NotationError::Exponents(_)));
        telling.unwrap_or_else(|| {
            let lines = self.others.iter().map(|(_, text)| tokens(text, Tabs::Separate, sought));
            let mut attempts: Vec<_> = lines
                .filter(|tokens| !tokens.iter().all(Token::is_word))
                .take(2 * sought.cells())
                .collect();
            if attempts.is_empty()
                && let [(_, text)] = self.others[..]
                && tokens(text, Tabs::Separate, sought).len() == 1
            {
                attempts.push(tokens(text, Tabs::Separate, sought));
            }
            let widths: Vec<_> =
                attempts.iter().map(|tokens| line::meant(tokens, sought.columns).len()).collect();
            let cells = attempts.iter().flatten().filter(|token| token.is_cell()).count();
            let is_prose = 2 * cells < attempts.iter().map(Vec::len).sum() && self.others.len() > 1;
            match &attempts[..] {
                _ if is_prose => NotationError::Empty,
                [] => NotationError::Empty,
                [tokens] => line::fault(tokens, sought),
                _ => sought.misshapen(&widths),
            }
        })
    }

    /// Programs often print a board both drawn and in digits. If digits in passing are another
    /// board, nothing says which of the two is meant.
    fn one_board_twice(&self) -> Option<Result<Grid, NotationError>> {
        let [first, second] = &self.found[..] else { return None };
        let boards = [*first.row.board.as_ref().ok()?, *second.row.board.as_ref().ok()?];
        let is_drawn = self.count(Form::Block) == 1;
        let is_pair = is_drawn && (boards[0] == boards[1] || self.count(Form::Mention) == 1);
        only(&boards).filter(|_| is_pair)
    }

    /// The other lines that stand where a list has its rows, and so must not be passed over.
    fn stray_rows(&self, sought: Sought) -> Vec<(usize, &str)> {
        let drawn = |found: &Found| found.form == Form::Block && found.row.board.is_ok();
        if self.found.iter().any(drawn) {
            return Vec::new();
        }
        let (first, captions) = (&self.found[0], self.captions());
        let is_stray = |&(number, text): &(usize, &str)| {
            let tokens = tokens(text, Tabs::Pad, sought);
            let numbers = tokens.iter().filter(|token| !token.is_blank()).map(|token| token.number);
            let is_heading = tokens.iter().any(Token::is_word) || counts_up(numbers);
            let is_title = number < first.row.line && is_heading && !text.starts_with('#');
            if is_title || captions.contains(first_word(text)) {
                return false;
            }
            // Beside a single board, only what could have been written in its place counts.
            match (&self.found[..], &tokens[..]) {
                ([_], [word]) if word.is_word() => {
                    first.form != Form::Mention && word.text.parse::<Direction>().is_err()
                }
                ([_], [word]) => first.form == Form::Digits && word.is_cell(),
                ([_], _) => text.starts_with('#'),
                _ => true,
            }
        };
        self.others.iter().copied().filter(is_stray).collect()
    }

    /// The first words of the lines that a log prints with every board, such as `score 20`.
    fn captions(&self) -> HashSet<&str> {
        let mut places: HashMap<&str, HashSet<usize>> = HashMap::new();
        for &(number, text) in &self.others {
            let place = self.found.partition_point(|found| found.row.line < number);
            let has_figure = text.contains(|letter: char| letter.is_ascii_digit() || letter == ':');
            if has_figure && !first_word(text).is_empty() && first_word(text) != text.trim() {
                places.entry(first_word(text)).or_default().insert(place);
            }
        }
        places.retain(|_, places| places.len() >= self.found.len());
        places.into_keys().collect()
    }
}

fn first_word(text: &str) -> &str {
    let mut words = text.split(|letter: char| !letter.is_alphanumeric());
    words.find(|word| !word.is_empty() && word.chars().all(char::is_alphabetic)).unwrap_or_default()
}
