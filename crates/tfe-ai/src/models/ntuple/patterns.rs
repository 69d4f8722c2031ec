//! The patterns that a board of another size than 4x4 gets by default.

use tfe::grid::Size;

use super::cells::source;
use super::shape::Pattern;

/// Rows and columns, from the top left.
type Form = &'static [(usize, usize)];

/// Those of `4x6`: an axe and a rectangle. Four of them take 270 MB.
const OF_SIX: [Form; 2] = [
    &[(0, 0), (0, 1), (0, 2), (0, 3), (1, 0), (1, 1)],
    &[(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2)],
];

/// A P, a V and an L, which are enough for up to nine cells, and take 4 MB each.
const OF_FIVE: [Form; 3] = [
    &[(0, 0), (0, 1), (0, 2), (1, 0), (1, 1)],
    &[(0, 0), (0, 1), (0, 2), (1, 0), (2, 0)],
    &[(0, 0), (0, 1), (0, 2), (0, 3), (1, 0)],
];

const SQUARE: [Form; 1] = [&[(0, 0), (0, 1), (1, 0), (1, 1)]];

const MOST_PATTERNS: usize = 4;

/// The first places for those forms, along the longer side, that no symmetry makes alike.
pub(super) fn usual(size: Size) -> Vec<Pattern> {
    let forms: &[Form] = match size.cells() {
        ..=4 => &SQUARE,
        5..=9 => &OF_FIVE,
        _ => &OF_SIX,
    };
    let (rows, columns) = (size.rows(), size.columns());
    let (short, long) = (rows.min(columns), rows.max(columns));
    let cell = |across: usize, along: usize| {
        let (row, column) = if rows > columns { (along, across) } else { (across, along) };
        (across < short && along < long).then_some((row * columns + column) as u8)
    };
    let mut patterns = Vec::new();
    for (down, right) in (0..long).flat_map(|right| (0..short).map(move |down| (down, right))) {
        for form in forms {
            let placed = form.iter().map(|&(row, column)| cell(row + down, column + right));
            let Some(pattern) = placed.collect::<Option<_>>().map(Pattern) else { continue };
            if !patterns.iter().any(|known| are_alike(size, known, &pattern)) {
                patterns.push(pattern);
            }
        }
    }
    patterns.truncate(MOST_PATTERNS);
    patterns
}

fn are_alike(size: Size, one: &Pattern, other: &Pattern) -> bool {
    size.symmetries().iter().any(|&symmetry| {
        one.0.iter().all(|&cell| other.0.contains(&(source(size, symmetry, cell) as u8)))
    })
}
