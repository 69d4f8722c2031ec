//! The spellings of one cell.

use super::error::{NotationError, excerpt};
use crate::Board;

const EMPTY: [&str; 12] = ["", ".", "_", "-", "–", "—", "·", "null", "None", "nan", "NaN", "NA"];

/// The number that a cell spells, whether or not it is a tile.
pub(super) fn number(cell: &str) -> Option<u32> {
    if EMPTY.contains(&cell) {
        return Some(0);
    }
    // Anything this long with a zero in front is exponent digits, not padding.
    if !cell.starts_with(|first: char| first.is_ascii_digit())
        || cell.len() > 6 && cell.starts_with("00")
    {
        return None;
    }
    let (digits, unit) =
        cell.strip_suffix(['k', 'K']).map_or((cell, 1.0), |digits| (digits, 1024.0));
    let value = digits.parse::<f64>().ok()? * unit;
    (value.fract() == 0.0 && value < 1e9).then_some(value as u32)
}

/// A board from sixteen cells in reading order.
pub(super) fn board(cells: &[impl AsRef<str>; 16]) -> Result<Board, NotationError> {
    let numbers = cells.each_ref().map(|cell| number(cell.as_ref()));
    let is_tile =
        |number: u32| number == 0 || number.is_power_of_two() && (2..=1 << 17).contains(&number);
    if let Some(place) = numbers.iter().position(|number| !number.is_some_and(is_tile)) {
        let small: Option<Vec<u32>> =
            numbers.iter().map(|number| number.filter(|&number| number <= 17)).collect();
        return Err(
            match small.and_then(|small| small.into_iter().find(|number| [1, 3].contains(number))) {
                Some(telltale) => NotationError::Exponents(telltale),
                None => NotationError::Tile {
                    cell: excerpt(cells[place].as_ref()),
                    row: place / 4 + 1,
                    column: place % 4 + 1,
                },
            },
        );
    }
    Ok(Board::from_exponents(
        numbers.map(|tile| tile.and_then(u32::checked_ilog2).unwrap_or(0) as u8),
    )?)
}

/// Joins tiles written like `32,768`. No such tail is a tile itself, so this is never ambiguous.
pub(super) fn without_thousands_marks(line: &str) -> String {
    let mut line = line.to_owned();
    for (head, tail) in [
        ("1", "024"),
        ("2", "048"),
        ("4", "096"),
        ("8", "192"),
        ("16", "384"),
        ("32", "768"),
        ("65", "536"),
        ("131", "072"),
    ] {
        let is_free = |neighbour: Option<char>| !neighbour.is_some_and(char::is_alphanumeric);
        let marks: Vec<_> = (line.rmatch_indices(tail))
            .filter(|&(at, _)| is_free(line[at + tail.len()..].chars().next()))
            .filter_map(|(at, _)| {
                let before =
                    line[..at].strip_suffix([',', '.', '\'', '’', ' ', '\u{a0}', '\u{202f}'])?;
                is_free(before.strip_suffix(head)?.chars().next_back()).then_some(before.len()..at)
            })
            .collect();
        marks.into_iter().for_each(|mark| line.replace_range(mark, ""));
    }
    line
}
