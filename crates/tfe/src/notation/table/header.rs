//! What the names of a table's columns say about where its boards are.

use super::is_cell;
use super::layout::Place;
use crate::notation::cells::{Sought, counts_up, number};
use crate::notation::error::NotationError;
use crate::notation::line::resembles_digits;

/// The names of a column of whole boards, the most telling first.
const BOARDS: [&str; 5] = ["board", "state", "position", "grid", "hex"];
const LABELS: [&str; 6] = ["", "id", "index", "name", "label", "game"];

/// Whether these fields are names, and not a row of data.
pub(super) fn is_header(names: &[String], sought: Sought) -> bool {
    let numbers: Vec<_> =
        names.iter().filter(|name| !name.is_empty()).filter_map(|name| number(name)).collect();
    // pandas numbers its columns.
    let is_numbered =
        numbers.len() >= sought.cells() && counts_up(numbers.iter().copied().map(Some));
    (numbers.is_empty() || is_numbered)
        && names.iter().filter(|name| !name.is_empty()).count() > 1
        && !names.iter().any(|name| resembles_digits(name))
        || names.len() == 2 && names[0].is_empty() && BOARDS.contains(&names[1].as_str())
}

/// The column called `board`, or else the first sixteen that are named alike, such as `c0` to `c15`.
pub(super) fn named_place(
    names: &[String],
    sought: Sought,
) -> Result<Option<Place>, NotationError> {
    if let Some(first) = names.iter().position(|name| name.eq_ignore_ascii_case(BOARDS[0])) {
        return Ok(Some(Place { first, count: 1 }));
    }
    let (mut first, count) = (0, sought.cells());
    for family in names.chunk_by(|one, next| stem(one) == stem(next) && stem(one).is_some()) {
        let is_later = ["next", "after"].iter().any(|word| family[0].to_lowercase().contains(word));
        if family.len() == count && !is_later {
            return match is_shuffled(family) || has_shuffled_pairs(family) {
                true => Err(NotationError::ColumnOrder),
                false => Ok(Some(Place { first, count })),
            };
        }
        first += family.len();
    }
    let is_labelled =
        names.len() == count + 1 && LABELS.contains(&names[0].to_lowercase().as_str());
    Ok(is_labelled.then_some(Place { first: 1, count }))
}

/// Of several columns that hold boards, the one whose name says most.
pub(super) fn likeliest(names: &[String], places: &[Place]) -> Option<Place> {
    let is_called = |place: &&Place, wanted: &str| {
        place.count == 1
            && names.get(place.first).is_some_and(|name| name.eq_ignore_ascii_case(wanted))
    };
    BOARDS.iter().find_map(|name| places.iter().find(|place| is_called(place, name))).copied()
}

/// A numbered name without its digits. `A1` to `D4` all have the same.
fn stem(name: &str) -> Option<String> {
    let stem = name.replace(|letter: char| letter.is_ascii_digit(), "");
    let is_square = name.len() == 2 && name.starts_with(['a', 'b', 'c', 'd', 'A', 'B', 'C', 'D']);
    let is_letter = is_square || ["c", "b", "a", "d"].contains(&stem.to_lowercase().as_str());
    (stem.len() < name.len()).then(|| if is_letter { "a".to_owned() } else { stem })
}

/// Whether names such as `c0` to `c15` come in another order, as after sorting them as text.
fn is_shuffled(names: &[String]) -> bool {
    let ending = |name: &String| {
        let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
        Some(&name[stem.len()..]).filter(|digits| is_cell(digits)).and_then(number)
    };
    let found: Vec<Option<u32>> = names.iter().map(ending).collect();
    let mut sorted = found.clone();
    sorted.sort();
    found != sorted && counts_up(sorted)
}

/// Whether names such as `1-1` to `4-4` ascend neither as row and column nor as column and row.
fn has_shuffled_pairs(names: &[String]) -> bool {
    let pair = |name: &String| {
        let parts = name.split(|letter: char| !letter.is_ascii_digit());
        let mut numbers = parts.filter_map(|digits| digits.parse::<u32>().ok());
        numbers.next().zip(numbers.next())
    };
    names.iter().map(pair).collect::<Option<Vec<_>>>().is_some_and(|pairs| {
        !pairs.is_sorted() && !pairs.is_sorted_by_key(|&(column, row)| (row, column))
    })
}
