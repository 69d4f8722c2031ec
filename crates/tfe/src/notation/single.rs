//! One board, in whichever form.

use super::cells::number;
use super::error::NotationError;
use super::grid::{self, is_blank, is_caption, is_rule};
use super::json;
use crate::Board;

pub(super) const BOARD_LIMIT: usize = 1 << 16;

/// Reads one board in any of the usual forms, from at most 64 KiB of text.
pub fn parse_board(text: &str) -> Result<Board, NotationError> {
    if text.len() > BOARD_LIMIT {
        return Err(NotationError::TooLarge("a board is at most 64 KiB"));
    }
    let text = text.trim_start_matches('\u{feff}');
    let is_fence = |line: &str| line.trim_start().starts_with("```");
    let mut lines: Vec<&str> = lines_of(text)
        .filter(|line| !is_blank(line) && !is_rule(line) && !is_fence(line))
        .collect();
    let is_json = |line: &str| line.trim_start().trim_start_matches(['"', '\'']).starts_with('{');
    let is_board =
        |lines: &[&str]| lines.len() <= 4 && digits(lines).is_some_and(|board| board.is_ok());
    // The last line stays in any case, as the best attempt at a board.
    let titles = (0..lines.len().saturating_sub(1))
        .take_while(|&first| {
            is_caption(lines[first]) && !is_json(lines[first]) && !is_board(&lines[first..])
        })
        .count();
    lines.drain(..titles);
    if lines.first().is_some_and(|line| is_json(line)) {
        return json::parse(lines.join("\n").trim().trim_matches('\''));
    }
    let is_footnote = |line: &str| {
        is_caption(line) && !line.contains([';', '\t', '|']) && line.matches(',').count() < 3
    };
    while lines.len() > 4 && lines.pop_if(|line| is_footnote(line)).is_some() {}
    digits(&lines).unwrap_or_else(|| grid::parse(&lines))
}

/// Lines with any of the three line endings.
pub(super) fn lines_of(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}

/// The board in exponent digits, if that is the form: one word, or four words of four digits.
fn digits(lines: &[&str]) -> Option<Result<Board, NotationError>> {
    let text = lines.join(" ");
    let text = text.trim_matches(|letter: char| letter.is_whitespace() || "\"',;".contains(letter));
    let words: Vec<&str> = text
        .split(|letter: char| letter.is_whitespace() || letter == '/')
        .filter(|word| !word.is_empty())
        .collect();
    let is_digits = match words[..] {
        [word] => {
            word.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
                && word.len() >= 8
                && (word.contains(|letter: char| letter.is_ascii_digit()) || word.len() == 16)
        }
        [_, _, _, _] => {
            let is_tile = |word: &&str| {
                number(word).is_some_and(|tile| tile >= 1024 && tile.is_power_of_two())
            };
            // Four tiles such as 1024 are one row of values.
            !words.iter().all(is_tile)
                && words.iter().all(|word| {
                    word.trim_start_matches("0x").len() == 4
                        && word.chars().all(char::is_alphanumeric)
                })
        }
        _ => false,
    };
    is_digits.then(|| Ok(Board::from_hex(&words.concat())?))
}
