//! A whole board on one line.

use super::cells::{Sought, TYPE_LETTERS, counts_up};
use super::error::{NotationError, excerpt, only};
use super::tokens::{Gap, Token, longest_run, runs};
use super::window::{is_even, windows};
use crate::grid::Grid;

/// Sixteen digits after one of these words are something else.
const NOT_BOARDS: [&str; 10] =
    ["checksum", "crc", "digest", "fingerprint", "hash", "id", "seed", "time", "timestamp", "ts"];

/// A board, and the tokens before it.
type Reading<'t, 'a> = (Grid, &'t [Token<'a>]);

/// The line's board, or its rival readings. `None` if nothing on the line reads as a board.
pub(super) fn board(tokens: &[Token], sought: Sought) -> Option<Result<Grid, NotationError>> {
    let mut readings = written_out(tokens, sought);
    readings.extend(in_digits(tokens, sought));
    let is_named = |(_, before): &Reading| label(before).eq_ignore_ascii_case("board");
    if readings.iter().any(is_named) {
        readings.retain(is_named);
    } else if let Some(fault) = too_many_tiles(tokens, sought).filter(|_| !readings.is_empty()) {
        return Some(Err(fault));
    }
    only(&readings.into_iter().map(|(board, _)| board).collect::<Vec<_>>())
}

fn label<'a>(before: &[Token<'a>]) -> &'a str {
    before.last().map_or("", |token| token.text)
}

fn written_out<'t, 'a>(tokens: &'t [Token<'a>], sought: Sought) -> Vec<Reading<'t, 'a>> {
    let apart = |length: usize| {
        runs(tokens).flat_map(move |(before, run)| {
            let found =
                windows(run, length, sought).filter(move |window| window.stands_apart(sought));
            found.map(move |window| (window, before))
        })
    };
    // The blank cells beside a spreadsheet's title are no empty board.
    let is_margin =
        |cells: &[Token]| cells.iter().all(Token::is_blank) && tokens.len() > cells.len();
    let whole: Vec<Reading> = apart(sought.cells())
        .filter(|(window, _)| !is_margin(window.cells))
        .filter_map(|(window, before)| Some((sought.board(window.texts()).ok()?, before)))
        .collect();
    if !whole.is_empty() || longest_run(tokens).1.len() >= 2 * sought.columns {
        return whole;
    }
    // Rows with words between them, as in `c(2, 0, 0, 4), c(...`.
    let rows: Vec<_> = apart(sought.columns)
        .filter(|(row, _)| row.left.number.or(row.right.number).is_none())
        .collect();
    let board = sought.board(rows.iter().flat_map(|(row, _)| row.texts())).ok();
    let is_spread = rows.windows(2).all(|pair| pair[0].1.len() != pair[1].1.len());
    board.filter(|_| is_spread).map(|board| (board, rows[0].1)).into_iter().collect()
}

/// A second board spoils the first one, even if it does not stand apart itself.
fn too_many_tiles(tokens: &[Token], sought: Sought) -> Option<NotationError> {
    let stretches =
        runs(tokens).flat_map(|(_, run)| run.split(|cell| !sought.accepts(cell.number)));
    let filled = |cells: &[Token]| cells.iter().filter(|cell| !cell.is_blank()).count();
    let boards: usize = stretches.map(|cells| filled(cells) / sought.cells()).sum();
    (boards > 1)
        .then(|| NotationError::Ambiguous(format!("the line has tiles for {boards} boards")))
}

/// Groups such as `0002` that could all be padded tiles are left for the lines around to decide.
fn in_digits<'t, 'a>(tokens: &'t [Token<'a>], sought: Sought) -> Vec<Reading<'t, 'a>> {
    let mut readings = Vec::new();
    let mut start = 0;
    let is_group = |token: &Token| is_row_of_digits(token.text, sought);
    let belong = |one: &Token, next: &Token| {
        is_group(one) && is_group(next) && matches!(next.gap, Gap::Space | Gap::Mark('/' | '\t'))
    };
    for words in tokens.chunk_by(belong) {
        let before = &tokens[..start];
        start += words.len();
        let board = match words {
            [word] if !word.is_cell() => sought.board_in_digits(without_ending(word.text)).ok(),
            _ if words.iter().all(|word| Sought::STANDARD.accepts(word.number)) => None,
            _ => grouped_digits(words, sought),
        };
        let is_other =
            |_: &Grid| NOT_BOARDS.iter().any(|name| label(before).eq_ignore_ascii_case(name));
        readings.extend(board.filter(|board| !is_other(board)).map(|board| (board, before)));
    }
    readings
}

/// A word without the full stop, the file's extension or the type that follows it.
fn without_ending(word: &str) -> &str {
    let is_extension = |(_, ending): &(&str, &str)| ending.chars().all(char::is_alphabetic);
    word.split_once('.')
        .filter(is_extension)
        .map_or(word, |(stem, _)| stem)
        .trim_end_matches(TYPE_LETTERS)
}

pub(super) fn is_row_of_digits(text: &str, sought: Sought) -> bool {
    let digits = text.trim_start_matches("0x");
    // On other sizes such short groups are too easily tiles, so only `/` may part them.
    sought.is_four_by_four()
        && digits.len() == sought.columns
        && digits.chars().all(|digit| digit.is_digit(18))
}

/// The board in a word of exponent digits for each row.
pub(super) fn grouped_digits(words: &[Token], sought: Sought) -> Option<Grid> {
    let is_large_tile =
        |word: &&Token| word.number >= Some(1024) && Sought::STANDARD.accepts(word.number);
    let is_digits = words.len() == sought.rows
        && words.iter().all(|word| is_row_of_digits(word.text, sought))
        // Tiles such as 1024 are one row of values.
        && words.iter().filter(is_large_tile).count() < sought.rows - 1;
    let digits = || words.iter().map(|word| word.text.trim_start_matches("0x")).collect::<String>();
    is_digits.then(|| sought.board_in_digits(&digits()).ok())?
}

/// Whether a line without a board looks like an attempt at one.
pub(super) fn is_damaged(tokens: &[Token], sought: Sought) -> bool {
    let filled: Vec<&Token> = tokens.iter().filter(|token| !token.is_blank()).collect();
    let run = longest_run(tokens).1;
    let tiles = tokens.iter().filter(|token| is_near_tile(token, sought)).count();
    let is_header = counts_up(run.iter().filter(|cell| !cell.is_blank()).map(|cell| cell.number));
    let is_cells = tiles >= sought.most_cells() && run.len() >= sought.columns && !is_header;
    let is_digits = filled.len() <= 2
        && filled.iter().any(|token| resembles_digits(token.text))
        && !NOT_BOARDS.iter().any(|name| filled[0].text.eq_ignore_ascii_case(name));
    is_digits || is_cells && filled.iter().any(|token| token.is_cell())
}

/// A tile or an exponent.
pub(super) fn is_near_tile(token: &Token, sought: Sought) -> bool {
    [false, true].iter().any(|&exponents| Sought { exponents, ..sought }.accepts(token.number))
}

/// Most of a board's digits, or what a spreadsheet makes of them: `1.23443E+15`.
pub(super) fn resembles_digits(word: &str) -> bool {
    let digits = word.chars().filter(|letter| letter.is_digit(18)).count();
    let is_plain = word.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    let is_rounded =
        word.contains(['E', 'e']) && word.parse::<f64>().is_ok_and(|value| value >= 1e9);
    is_rounded || is_plain && digits > 8 && word.contains(|letter: char| letter.is_ascii_digit())
}

/// The tokens that were most likely meant as `wanted` cells.
pub(super) fn meant<'t, 'a>(tokens: &'t [Token<'a>], wanted: usize) -> &'t [Token<'a>] {
    let run = longest_run(tokens).1;
    let first = tokens.iter().position(Token::is_cell).unwrap_or(0);
    let last = tokens.iter().rposition(Token::is_cell).map_or(tokens.len(), |last| last + 1);
    let choices = [run, tokens, &tokens[first..last]];
    choices.into_iter().find(|cells| cells.len() == wanted).unwrap_or(if run.is_empty() {
        tokens
    } else {
        run
    })
}

/// Why the line is not a board.
pub(super) fn fault(tokens: &[Token], sought: Sought) -> NotationError {
    let cells = meant(tokens, sought.cells());
    let is_digits = |word: &str| {
        word.len() >= sought.cells() / 2 && word.contains(|letter: char| letter.is_ascii_digit())
    };
    let word = match tokens {
        [word] if is_digits(word.text) || word.text.len() == sought.cells() => Some(word),
        _ => tokens.iter().find(|word| cells.len() < sought.columns && resembles_digits(word.text)),
    };
    if let Some(word) = word {
        if word.text.contains('.') && resembles_digits(word.text) {
            return NotationError::Rounded(excerpt(word.text));
        }
        if let Err(fault) = sought.board_in_digits(word.text) {
            return fault;
        }
    }
    if cells.is_empty() {
        return NotationError::Empty;
    }
    if let Some(fault) = as_exponents(tokens, sought) {
        return fault;
    }
    let widths = row_widths(cells, sought);
    let has_window = windows(cells, sought.cells(), sought).next().is_some();
    match sought.board(cells.iter().map(|cell| cell.text)) {
        Err(fault) if cells.len() == sought.cells() && is_even(cells, sought) => fault,
        _ if has_window && widths.len() == 1 && cells.len() > sought.cells() => {
            let (found, wanted) = (cells.len(), sought.cells());
            NotationError::Ambiguous(format!(
                "this has {found} cells, and nothing shows which {wanted} are the board"
            ))
        }
        _ => sought.misshapen(&widths),
    }
}

/// The fault of a line that would be a board if its numbers were exponents.
fn as_exponents(tokens: &[Token], sought: Sought) -> Option<NotationError> {
    let (board, _) = *written_out(tokens, Sought { exponents: true, ..sought }).first()?;
    let cells = Vec::from_iter(board.exponents().iter().map(u8::to_string));
    let fault = sought.board(cells.iter().map(String::as_str)).err();
    fault.filter(|fault| matches!(fault, NotationError::Exponents(_)))
}

/// The lengths of the parts between the rarest separators, if those are few enough to make rows.
fn row_widths(cells: &[Token], sought: Sought) -> Vec<usize> {
    let count = |gap: &Gap| cells[1..].iter().filter(|cell| cell.gap == *gap).count();
    let gaps = cells[1..].iter().map(|cell| cell.gap).filter(|&gap| gap != Gap::Space);
    // Fewer separators than half the cells leave two cells to a row.
    match gaps.take(4 * sought.cells()).min_by_key(count).filter(|gap| 2 * count(gap) < cells.len())
    {
        Some(gap) => cells.chunk_by(|_, next| next.gap != gap).map(<[_]>::len).collect(),
        None => vec![cells.len()],
    }
}
