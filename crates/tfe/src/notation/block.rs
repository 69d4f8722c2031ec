//! Boards with each row on a line of its own.

use std::collections::BTreeSet;

use super::cells::{Sought, counts_up};
use super::error::{NotationError, describe, only};
use super::line::{is_near_tile, meant, resembles_digits};
use super::tokens::{Gap, Tabs, Token, longest_run, runs, tokens};
use super::window::{Side, Window, windows};
use crate::grid::Grid;

/// The lines without cells between two rows. More blank lines part them more than any rules do.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Distance {
    pub blank_lines: usize,
    pub rules: usize,
}

/// A line that looks like one row of a board.
pub(super) struct Row<'a> {
    pub line: usize,
    pub tokens: Vec<Token<'a>>,
    /// From the row above.
    pub distance: Distance,
}

/// A board or its fault, and the line on which it starts.
pub(super) type Block = (usize, Result<Grid, NotationError>);

/// Whether these tokens are a row of a board, or a near miss.
pub(super) fn is_row(tokens: &[Token], sought: Sought) -> bool {
    let (before, run) = longest_run(tokens);
    let cells = meant(tokens, sought.columns);
    if before.iter().any(Token::is_word) && cells.len() == run.len() {
        // After a label, a near miss is more likely some other list of numbers.
        return runs(tokens).any(|(_, run)| windows(run, sought.columns, sought).next().is_some());
    }
    let tiles = cells.iter().filter(|cell| is_near_tile(cell, sought)).count();
    tiles >= sought.columns - 1 && run.len() > 1
}

impl Row<'_> {
    fn run(&self) -> &[Token<'_>] {
        longest_run(&self.tokens).1
    }

    /// The possible rows on this line, each with the number of fields before it.
    fn windows(&self, sought: Sought) -> Vec<(usize, Window<'_, '_>)> {
        /// The choices on the lines of a block multiply, and a real row has very few.
        const MOST: usize = 8;
        let found = runs(&self.tokens).flat_map(|(before, run)| {
            windows(run, sought.columns, sought).map(move |window| {
                let is_field = |token: &&Token| {
                    matches!(token.gap, Gap::Mark(_))
                        && window.cells[1..].iter().any(|cell| cell.gap == token.gap)
                };
                let through_first = &self.tokens[1..=before.len() + window.start];
                (through_first.iter().rev().take_while(is_field).count(), window)
            })
        });
        found.take(MOST).collect()
    }

    fn is_labelled(&self) -> bool {
        longest_run(&self.tokens).0.iter().any(Token::is_word)
    }

    /// Nothing but separators, so either an empty row or a margin.
    fn is_blank(&self) -> bool {
        self.run().iter().all(Token::is_blank)
    }

    fn numbers_columns(&self) -> bool {
        counts_up(self.run().iter().filter(|cell| !cell.is_blank()).map(|cell| cell.number))
    }

    /// The shortest way to write Markdown's rule under the first row: `|-|-|-|-|`.
    fn is_dashes(&self) -> bool {
        // Dashes that are padded to a column's width are empty cells.
        self.tokens
            .iter()
            .all(|cell| cell.text == "-" && cell.gap == Gap::Mark('|') && cell.spaces <= 2)
    }
}

/// The boards in a stack of consecutive rows.
pub(super) fn boards(stack: &[&Row], sought: Sought) -> Vec<Block> {
    let height = sought.rows;
    let each = |parts: Vec<&[&Row]>| parts.iter().flat_map(|part| boards(part, sought)).collect();
    let Some(first) = stack.first() else { return Vec::new() };
    // A title in a spreadsheet has blank cells beside it, and is no empty row.
    let is_title = first.is_labelled()
        && first.is_blank()
        && !stack.get(1).is_some_and(|next| next.is_labelled());
    if is_title || first.numbers_columns() && !stack.len().is_multiple_of(height) {
        return boards(&stack[1..], sought);
    }
    if stack.len() == height {
        return vec![(first.line, board(stack, sought))];
    }
    // One labelled line is some other list, such as the rewards of the four moves.
    if stack.len() == 1 && first.is_labelled() || stack.iter().all(|row| row.is_blank()) {
        return Vec::new();
    }
    if let Some(rows) = without_padding(stack, sought) {
        return boards(&rows, sought);
    }
    match parts(stack, sought) {
        Some(parts) => each(parts),
        None => vec![(first.line, Err(sought.misshapen(&widths(stack, sought))))],
    }
}

/// The stack without the lines that are only there for the looks, if it has any.
fn without_padding<'r, 'a>(stack: &[&'r Row<'a>], sought: Sought) -> Option<Vec<&'r Row<'a>>> {
    let height = sought.rows;
    if stack.len() == height + 1 && stack[1].is_dashes() {
        return Some([&stack[..1], &stack[2..]].concat());
    }
    if stack.len() == height + 1 && stack[height].numbers_columns() {
        return Some(stack[..height].to_vec());
    }
    // Two numbers are nearly a row of three, but beside a whole board they are its size or score.
    let is_pair = |row: &&Row| sought.columns > 2 && row.run().len() == 2;
    let without_pairs = stack.split(is_pair).filter(|rows| !rows.is_empty()).collect::<Vec<_>>();
    if let [rows] = without_pairs[..]
        && rows.len() == height
    {
        return Some(rows.to_vec());
    }
    // Cells that are several lines tall, between rules.
    let bands: Vec<&[&Row]> = stack.chunk_by(|_, next| next.distance.rules == 0).collect();
    let is_one_row = |band: &&[&Row]| {
        band.len() == bands[0].len()
            && (2..height).contains(&band.len())
            && band.iter().filter(|row| !row.is_blank()).count() <= 1
    };
    if bands.len() >= height && bands.iter().all(is_one_row) {
        let filled =
            |band: &&[&'r Row<'a>]| *band.iter().find(|row| !row.is_blank()).unwrap_or(&band[0]);
        return Some(bands.iter().map(filled).collect());
    }
    // A spreadsheet's margin, if there is only one way to cut it off.
    let top = stack.iter().position(|row| !row.is_blank())?;
    let bottom = stack.iter().rposition(|row| !row.is_blank())?;
    let earliest = (bottom + 1).saturating_sub(height);
    let latest = top.min(stack.len().checked_sub(height)?);
    (earliest == latest).then(|| stack[latest..latest + height].to_vec())
}

/// Cuts a stack of some other height than a board's at its plainest seams.
fn parts<'s, 'r, 'a>(stack: &'s [&'r Row<'a>], sought: Sought) -> Option<Vec<&'s [&'r Row<'a>]>> {
    let height = sought.rows;
    let has_blank_row = stack.iter().any(|row| row.is_blank());
    let plain: Vec<_> =
        stack.split(|row| row.is_labelled()).filter(|part| !part.is_empty()).collect();
    // Labelled lines around whole boards are remarks, unless a blank row may be a margin instead.
    let is_whole = |part: &&[&Row]| {
        (height..stack.len()).contains(&part.len())
            && !part[0].is_blank()
            && !part[part.len() - 1].is_blank()
    };
    if !plain.is_empty() && plain.iter().all(is_whole) {
        return Some(plain);
    }
    let distances = || stack[1..].iter().map(|row| row.distance);
    let widest = distances().max()?;
    let is_evenly_spaced = distances().all(|distance| distance == widest);
    let repeats = distances().zip(distances().skip(height)).all(|(one, next)| one == next);
    // Four rows with no gap are more likely one board of another size than two boards of two rows,
    // and so are eight that make no board at all.
    let is_misshapen = |rows: &[&Row]| matches!(board(rows, sought), Err(NotationError::Shape(_)));
    let needs_seams = has_blank_row
        || height != Sought::STANDARD.rows
        || stack.chunks_exact(height).all(is_misshapen);
    if stack.len().is_multiple_of(height) && repeats && !(is_evenly_spaced && needs_seams) {
        return Some(stack.chunks(height).collect());
    }
    if !is_evenly_spaced && stack.len() > height {
        return Some(stack.chunk_by(|_, next| next.distance < widest).collect());
    }
    // One blank row of a spreadsheet, or the numbers of the columns, after each board.
    let sheets = || stack.chunks(height + 1);
    let is_board = |rows: &[&Row]| {
        rows.len() >= height
            && rows[height..].iter().all(|row| row.is_blank() || row.numbers_columns())
    };
    let is_list = stack.len() > height + 1 && sheets().all(is_board);
    is_list.then(|| sheets().map(|rows| &rows[..height]).collect())
}

fn widths(rows: &[&Row], sought: Sought) -> Vec<usize> {
    rows.iter().map(|row| meant(&row.tokens, sought.columns).len()).collect()
}

/// The board on exactly as many lines as it has rows.
pub(super) fn board(rows: &[&Row], sought: Sought) -> Result<Grid, NotationError> {
    let readings = readings(rows, sought);
    match only(&readings) {
        Some(Err(NotationError::Ambiguous(rivals))) => {
            let shape = describe(&widths(rows, sought), sought.columns);
            Err(NotationError::Ambiguous(format!("{shape}, which hold {rivals}")))
        }
        Some(board) => board,
        None => Err(fault(rows, sought)),
    }
}

/// Every choice of one window on each line, all in one column, whose neighbours are not tiles.
fn readings(rows: &[&Row], sought: Sought) -> Vec<Grid> {
    let placed: Vec<_> = rows.iter().map(|row| row.windows(sought)).collect();
    let columns: BTreeSet<usize> = placed[0].iter().map(|&(column, _)| column).collect();
    let mut choices: Vec<Vec<Window>> = Vec::new();
    for column in columns {
        let mut partial = vec![Vec::new()];
        for row in &placed {
            let here = row.iter().filter(|(other, _)| *other == column);
            let below = |(_, window): &(usize, _)| -> Vec<Vec<Window>> {
                partial
                    .iter()
                    .map(|above: &Vec<_>| [above.as_slice(), &[*window]].concat())
                    .collect()
            };
            partial = here.flat_map(below).collect();
        }
        choices.extend(partial);
    }
    let stands_apart = |choice: &&Vec<Window>| {
        let (left, right): (Vec<Side>, Vec<Side>) =
            choice.iter().map(|window| (window.left, window.right)).unzip();
        // A bar before only some rows is no frame, and hides an empty cell.
        let starts = || choice.iter().map(|window| window.cells[0]).filter(|cell| !cell.is_blank());
        let is_ragged =
            [Gap::Mark('|'), Gap::Space].iter().all(|&gap| starts().any(|cell| cell.gap == gap));
        !is_ragged && is_label_column(&left, sought) && is_label_column(&right, sought)
    };
    let board = |choice: &Vec<Window>| sought.board(choice.iter().flat_map(|row| row.texts())).ok();
    choices.iter().filter(stands_apart).filter_map(board).collect()
}

/// The board on a line whose rows are parted by a mark of their own, as in `2,4,,8 / ,,,2 / ...`.
pub(super) fn unfolded(text: &str, tabs: Tabs, sought: Sought) -> Option<Grid> {
    let parts_rows = |&mark: &char| text.matches(mark).count() == sought.rows - 1;
    ['/', ';', '|', ','].into_iter().filter(parts_rows).find_map(|mark| {
        let row = |part| Row {
            line: 0,
            tokens: tokens(part, tabs, sought),
            distance: Distance::default(),
        };
        let rows: Vec<Row> = text.split(mark).map(row).collect();
        // Anything more on the line may be a rival, which is for the search to weigh.
        let is_bare = |row: &Row| {
            row.tokens.iter().filter(|token| token.is_cell() && !token.is_blank()).count()
                <= sought.columns
                && !row.tokens.iter().any(|token| resembles_digits(token.text))
        };
        let rows: Vec<&Row> = rows.iter().all(is_bare).then(|| rows.iter().collect())?;
        only(&readings(&rows, sought))?.ok()
    })
}

fn is_label_column(column: &[Side], sought: Sought) -> bool {
    let is_full = column.iter().all(|side| side.number.is_some());
    let is_aside = |side: &Side| !sought.accepts(side.number) && (is_full || !side.is_close);
    counts_up(column.iter().map(|side| side.number)) || column.iter().all(is_aside)
}

fn fault(rows: &[&Row], sought: Sought) -> NotationError {
    let widths = widths(rows, sought);
    let as_exponents = readings(rows, Sought { exponents: true, ..sought });
    let cells: Vec<String> = match as_exponents.first() {
        Some(board) => board.exponents().iter().map(u8::to_string).collect(),
        None if widths.iter().all(|&width| width == sought.columns) => {
            let cells = rows.iter().flat_map(|row| meant(&row.tokens, sought.columns));
            cells.map(|cell| cell.text.to_owned()).collect()
        }
        None => return sought.misshapen(&widths),
    };
    let uneven =
        || NotationError::shape(sought.size(), "these cells are not evenly separated".into());
    sought.board(cells.iter().map(String::as_str)).err().unwrap_or_else(uneven)
}
