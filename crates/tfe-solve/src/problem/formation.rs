//! Where the walls may stand, and where the target must be made.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use tfe::Bitboard;

use super::cells::Cells;
use super::named::{NAMED, OTHER_NAMES};
use crate::error::SolveError;

/// A position that has gone this far past the target without making it is as good as lost.
const USUAL_MARGIN: u32 = 100;

/// The least margins of whole boards, for nine cells and for fewer. A file states its margin, and
/// those that these are wide enough for must keep their bytes.
const MARGIN_OF_3X3: u32 = 116;
const MARGIN_OF_SMALLER_BOARDS: u32 = 92;

/// A tenth cell would make the table of a whole game a hundred times larger.
const MOST_CELLS_OF_A_WHOLE_BOARD: usize = 9;

/// Far more than any formation in use; it bounds the work of reading one.
const LENGTH_LIMIT: usize = 2048;

/// An endgame: *walls*, large tiles that slide but never merge, and the cells that they must keep.
///
/// It is read from a name such as `L3`, or from a picture of the sixteen cells with `f` for a wall,
/// `t` for a cell where the target counts (anywhere, if there is no `t`) and `.` for the others.
/// Commas part several allowed shapes, and `+N` at the end adds walls that may stand anywhere.
///
/// ```
/// let own: tfe_solve::Formation = "..../..../..tf/.fff +1".parse()?;
/// assert_eq!(own.walls(), 5);
/// # Ok::<(), tfe_solve::SolveError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Stated", into = "Stated")]
pub struct Formation {
    stated: Stated,
    /// Every way in which the walls may stand, ascending.
    pub(crate) shapes: Vec<Cells>,
    pub(crate) target_cells: Cells,
    cells: Cells,
}

/// A formation as a table's file holds it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Stated {
    name: String,
    rows: usize,
    columns: usize,
    picture: String,
    margin: u32,
    start: Option<String>,
}

impl Formation {
    /// The names that can be parsed.
    pub fn names() -> impl Iterator<Item = &'static str> {
        NAMED.iter().map(|named| named.name).chain(OTHER_NAMES.map(|(other, _)| other))
    }

    /// The whole game on a board of at most nine cells, which needs no walls.
    pub fn whole_board(rows: usize, columns: usize) -> Result<Self, SolveError> {
        let name = format!("{rows}x{columns}");
        let margin = if name == "3x3" { MARGIN_OF_3X3 } else { MARGIN_OF_SMALLER_BOARDS };
        Stated { name, rows, columns, picture: String::new(), margin, start: None }.try_into()
    }

    /// How many walls it has.
    pub fn walls(&self) -> usize {
        self.shapes[0].count()
    }

    /// The rows and the columns of its board.
    pub fn size(&self) -> (usize, usize) {
        (self.stated.rows, self.stated.columns)
    }

    pub(crate) fn cells(&self) -> Cells {
        self.cells
    }

    pub(crate) fn free_cell_count(&self) -> usize {
        self.cells().count() - self.walls()
    }

    pub(crate) fn margin(&self) -> u32 {
        self.stated.margin
    }

    pub(super) fn widen_margin(&mut self, least: u32) {
        self.stated.margin = self.stated.margin.max(least);
    }

    pub(crate) fn picture(&self) -> impl fmt::Display {
        self.stated.picture.escape_debug()
    }

    pub(crate) fn quoted_start(&self) -> Option<Bitboard> {
        u64::from_str_radix(self.stated.start.as_ref()?, 16).ok().map(Bitboard)
    }
}

impl FromStr for Formation {
    type Err = SolveError;

    fn from_str(text: &str) -> Result<Self, SolveError> {
        let text = text.trim();
        let other = OTHER_NAMES.iter().find(|(other, _)| other.eq_ignore_ascii_case(text));
        let text = other.map_or(text, |(_, name)| name);
        let known = NAMED.iter().find(|named| named.name.eq_ignore_ascii_case(text));
        let stated = Stated {
            name: known.map_or(text, |named| named.name).to_owned(),
            rows: 4,
            columns: 4,
            picture: known.map_or(text, |named| named.picture).to_owned(),
            margin: known.map_or(USUAL_MARGIN, |named| named.margin),
            start: known.map(|named| format!("{:016x}", named.start)),
        };
        stated.try_into()
    }
}

impl TryFrom<Stated> for Formation {
    type Error = SolveError;

    fn try_from(stated: Stated) -> Result<Self, SolveError> {
        let Stated { rows, columns, .. } = stated;
        let is_small = (2..=4).contains(&rows)
            && (2..=4).contains(&columns)
            && rows * columns <= MOST_CELLS_OF_A_WHOLE_BOARD;
        let (shapes, marked) = if (rows, columns) == (4, 4) && stated.name != "4x4" {
            read_picture(&stated.picture).map_err(|cause| {
                SolveError::Invalid(format!(
                    "{cause}; a formation is one of {}, or a picture such as ..../..../.tff/.fff",
                    Vec::from_iter(Self::names()).join(", ")
                ))
            })?
        } else if is_small {
            (vec![Cells::default()], Cells::default())
        } else {
            return Err(SolveError::Invalid(format!(
                "a whole game can be solved on boards from 2x2 up to nine cells, not on {rows}x{columns}"
            )));
        };
        let cells = Cells::of_board(rows, columns);
        let target_cells = if marked.count() == 0 { cells } else { marked };
        Ok(Self { stated, shapes, target_cells, cells })
    }
}

impl From<Formation> for Stated {
    fn from(formation: Formation) -> Self {
        formation.stated
    }
}

/// Its name, or its picture as it was written.
impl fmt::Display for Formation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.stated.name.escape_debug())
    }
}

/// All the shapes that a picture allows, and the cells that it marks for the target.
fn read_picture(picture: &str) -> Result<(Vec<Cells>, Cells), String> {
    if picture.len() > LENGTH_LIMIT {
        return Err(format!("a picture is at most {LENGTH_LIMIT} bytes long"));
    }
    let (drawings, loose) = picture.split_once('+').unwrap_or((picture, "0"));
    let loose: u8 =
        loose.trim().parse().map_err(|_| format!("{loose:?} is not a number of loose walls"))?;
    let (mut fixed, mut marked) = (Vec::new(), Vec::new());
    for drawing in drawings.split(',') {
        let is_spacing = |letter: char| letter.is_whitespace() || "/_".contains(letter);
        let letters: Vec<char> =
            drawing.to_lowercase().chars().filter(|&letter| !is_spacing(letter)).collect();
        if !letters.iter().all(|&letter| "ft.0".contains(letter)) {
            return Err(format!("unknown formation {:?}", drawing.trim()));
        }
        if letters.len() != 16 {
            return Err(format!("{:?} has {} cells, not 16", drawing.trim(), letters.len()));
        }
        fixed.push((0..16).filter(|&cell| letters[cell] == 'f').collect::<Cells>());
        marked.extend((0..16).filter(|&cell| letters[cell] == 't'));
    }
    if fixed.iter().any(|shape| shape.count() != fixed[0].count()) {
        return Err("the shapes have different numbers of walls".into());
    }
    let walls = fixed[0].count() + usize::from(loose);
    if !(2..=12).contains(&walls) {
        return Err(format!("there must be 2 to 12 walls, not {walls}"));
    }
    let is_allowed =
        |shape: &Cells| shape.count() == walls && fixed.iter().any(|&cells| shape.includes(cells));
    Ok(((0..=u16::MAX).map(Cells).filter(is_allowed).collect(), marked.into_iter().collect()))
}
