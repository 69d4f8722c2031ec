//! Which cells a network looks at.

use std::fmt;
use std::str::FromStr;

use tfe::grid::Size;
use tfe::{Bitboard, Symmetry};

use super::cells::MOST_CELLS;
use super::error::NetworkError;
use super::patterns;

pub(crate) const MAX_PATTERNS: usize = 32;
const MAX_CELLS: usize = 8;
const MAX_STAGES: usize = 16;

/// A weight's place must fit a 32-bit lane, and the length of its file a `usize`.
const MAX_WEIGHTS: u64 = if usize::BITS < 64 { 1 << 27 } else { 1 << 32 };

const NAMED: [(&str, &str); 4] = [
    ("4x6", "012345,456789,012456,45689a"),
    ("8x6", "012456,456789,012345,234569,01259a,345678,134567,01489a"),
    ("4x5", "01234,45678,01245,45689"),
    ("5x4", "0123,4567,0145,1256,569a"),
];

/// Distinct cells, numbered in reading order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pattern(pub Vec<u8>);

impl Pattern {
    /// How many weights its table has.
    pub fn entries(&self) -> u64 {
        1 << (4 * self.0.len())
    }

    /// The cells that it covers in each symmetry, as tiles on a board. The first is itself.
    pub fn images(&self) -> [Bitboard; 8] {
        let covered = self.0.iter().map(|&cell| 1 << (60 - 4 * cell)).sum();
        Symmetry::ALL.map(|symmetry| Bitboard(covered).transform(symmetry))
    }

    fn parse(text: &str, size: Size) -> Option<Self> {
        let cell = |digit: char| Some(digit.to_digit(size.cells() as u32)? as u8);
        let cells: Vec<u8> = text.chars().map(cell).collect::<Option<_>>()?;
        (cells.len() <= MAX_CELLS && repeated(&cells).is_none()).then_some(Self(cells))
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digit = |&cell: &u8| char::from_digit(cell.into(), MOST_CELLS as u32);
        f.write_str(&String::from_iter(self.0.iter().filter_map(digit)))
    }
}

fn repeated<T: PartialEq>(items: &[T]) -> Option<&T> {
    items.iter().enumerate().find(|(at, item)| items[..*at].contains(item)).map(|(_, item)| item)
}

/// `thresholds` without the 0 that TDL2048+ writes for the first stage.
pub(crate) fn later_stages(thresholds: &[u32]) -> &[u32] {
    thresholds.strip_prefix(&[0]).unwrap_or(thresholds)
}

/// A network's patterns and stages.
///
/// As text it is `4x6`, `8x6`, `4x5` or `5x4`, or patterns such as `0123,4567`: up to eight cells
/// each, as hex digits in reading order. A list may mix names and patterns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    pub(crate) patterns: Vec<Pattern>,
    pub(crate) stages: Vec<u32>,
    pub(crate) size: Size,
}

impl Shape {
    /// The patterns that training takes for a board of this size by default.
    pub fn usual(size: Size) -> Self {
        match size {
            Size::STANDARD => NAMED[0].0.parse().expect("it is a known name"),
            _ => Self { patterns: patterns::usual(size), stages: Vec::new(), size },
        }
    }

    /// The board that the patterns lie on.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Gives the network a further set of tables from each of these thresholds on. A board passes
    /// a threshold when its distinct tile values add up to it: 24576 is 16384 with 8192.
    /// A leading 0, for the first stage, may be given or left out.
    pub fn with_stages(self, thresholds: &[u32]) -> Result<Self, NetworkError> {
        let thresholds = later_stages(thresholds);
        let ascending = thresholds.is_sorted_by(|a, b| a < b);
        let reachable = thresholds.iter().all(|threshold| (32..1 << 16).contains(threshold));
        if !(ascending && reachable && thresholds.len() < MAX_STAGES) {
            return Err(NetworkError::Invalid(format!(
                "stages start at up to {} ascending tile values from 32 to 65535, such as 16384",
                MAX_STAGES - 1
            )));
        }
        let shape = Self { stages: thresholds.to_vec(), ..self };
        if shape.weights() > MAX_WEIGHTS {
            return Err(NetworkError::Invalid(format!(
                "the network needs {} MB of memory for its weights, and the limit is {} MB; \
                 use fewer or shorter patterns",
                (4 * shape.weights()).div_ceil(1_000_000),
                (4 * MAX_WEIGHTS).div_ceil(1_000_000)
            )));
        }
        Ok(shape)
    }

    /// Where each stage after the first begins.
    pub fn stages(&self) -> &[u32] {
        &self.stages
    }

    pub(crate) fn weights_per_stage(&self) -> u64 {
        self.patterns.iter().map(Pattern::entries).sum()
    }

    pub(crate) fn weights(&self) -> u64 {
        self.weights_per_stage() * (self.stages.len() as u64 + 1)
    }

    /// Every table, in the order of the checksum.
    pub(crate) fn tables(&self) -> impl Iterator<Item = TableId<'_>> {
        (0..=self.stages.len()).flat_map(move |stage| {
            let patterns = self.patterns.iter().enumerate();
            patterns.map(move |(position, pattern)| TableId {
                shape: self,
                stage,
                position,
                pattern,
            })
        })
    }
}

/// One pattern's weights in one stage.
pub(crate) struct TableId<'a> {
    pub shape: &'a Shape,
    pub stage: usize,
    pub position: usize,
    pub pattern: &'a Pattern,
}

impl TableId<'_> {
    /// [`MAX_WEIGHTS`] keeps this within a `usize`.
    pub fn entries(&self) -> usize {
        self.pattern.entries() as usize
    }
}

impl FromStr for Shape {
    type Err = NetworkError;

    fn from_str(text: &str) -> Result<Self, NetworkError> {
        Self::on(Size::STANDARD, text)
    }
}

impl Shape {
    /// Reads patterns for a board of any size. Cells are numbered in its own reading order, with the
    /// digits and then the letters. The names are for 4x4 alone.
    pub fn on(size: Size, text: &str) -> Result<Self, NetworkError> {
        let (names, example) = match size {
            Size::STANDARD => ("is 4x6, 8x6, 4x5, 5x4, or".to_owned(), "0123,4567".to_owned()),
            _ => (format!("for {size} is"), Self::usual(size).to_string()),
        };
        let invalid = |cause: String| {
            NetworkError::Invalid(format!(
                "{cause}; a network {names} up to {MAX_PATTERNS} patterns of up to {MAX_CELLS} \
                 different cells, such as {example}"
            ))
        };
        let words = text.split([',', '+', ' ']).filter(|word| !word.is_empty()).flat_map(|word| {
            let named = NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
            let named = named.filter(|_| size == Size::STANDARD);
            named.map_or(word, |(_, patterns)| patterns).split(',')
        });
        let parse = |word| {
            Pattern::parse(word, size).ok_or_else(|| invalid(format!("{word:.20} is no pattern")))
        };
        let patterns: Vec<_> = words.take(MAX_PATTERNS + 1).map(parse).collect::<Result<_, _>>()?;
        if !(1..=MAX_PATTERNS).contains(&patterns.len()) {
            return Err(invalid("the number of patterns is out of range".into()));
        }
        if let Some(pattern) = repeated(&patterns) {
            return Err(invalid(format!("{pattern} is given twice")));
        }
        Self { patterns, stages: Vec::new(), size }.with_stages(&[])
    }
}

/// The patterns, between commas.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.patterns.iter().map(Pattern::to_string).collect::<Vec<_>>().join(","))
    }
}
