//! The ways in, and their limits.

use std::io::Read;

use super::cells::{Sought, number, plain_cell};
use super::error::{NotationError, excerpt};
use super::list::{BoardList, Boards};
use super::{search, table};
use crate::Board;
use crate::files::text::decoded;

const BOARD_LIMIT: usize = 1 << 16;
const INPUT_LIMIT: u64 = 16 << 20;
/// Input with no board in so many bytes is refused without a search through the rest.
const OPENING: usize = 1 << 18;

/// Reads one board of tile values in any of the usual forms, from at most 64 KiB of text.
pub fn parse_board(text: &str) -> Result<Board, NotationError> {
    BoardReader::new().parse(text)
}

/// Reads one board of tile values or a list of them, from at most 16 MiB. [`BoardReader::read`]
/// also gives a list's other columns.
pub fn read_boards(source: impl Read) -> Result<Boards, NotationError> {
    BoardReader::new().read(source).map(Boards::from)
}

/// Reads the value of one tile, such as `2048`, `32k` or `32,768`.
pub fn parse_tile(text: &str) -> Result<u32, NotationError> {
    let is_tile = |&number: &u32| number > 0 && Sought::STANDARD.accepts(Some(number));
    number(plain_cell(text.trim()))
        .filter(is_tile)
        .ok_or_else(|| NotationError::NotTile(excerpt(text)))
}

/// Reads boards, with a choice of what their numbers mean.
///
/// ```
/// use tfe::notation::BoardReader;
///
/// let text = "name,board\nopening,1 1 0 0 0 0 0 0 0 0 0 0 0 0 0 3\n";
/// let list = BoardReader::new().exponents(true).read(text.as_bytes())?;
/// assert_eq!(list.columns, ["name"]);
/// assert_eq!(list.rows[0].others, ["opening"]);
/// assert_eq!(list.rows[0].board.as_ref().unwrap().to_hex(), "1100000000000003");
/// # Ok::<(), tfe::notation::NotationError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct BoardReader {
    exponents: bool,
}

impl BoardReader {
    /// A reader of tile values.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes every cell for an exponent, so that 3 is the tile 8. A word of exponent digits is the
    /// same board either way.
    #[must_use]
    pub fn exponents(self, exponents: bool) -> Self {
        Self { exponents }
    }

    /// The one board in at most 64 KiB of text.
    pub fn parse(&self, text: &str) -> Result<Board, NotationError> {
        if text.len() > BOARD_LIMIT {
            return Err(NotationError::TooLarge("a board is at most 64 KiB"));
        }
        self.list(text)?.into_one()
    }

    /// The boards in at most 16 MiB of UTF-8 or UTF-16. A bad row of a list has its own error, and
    /// spoils no other.
    pub fn read(&self, source: impl Read) -> Result<BoardList, NotationError> {
        let mut bytes = Vec::new();
        decoded(source).take(INPUT_LIMIT + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > INPUT_LIMIT {
            return Err(NotationError::TooLarge("a list of boards is at most 16 MiB"));
        }
        self.list(&String::from_utf8_lossy(&bytes))
    }

    fn list(&self, text: &str) -> Result<BoardList, NotationError> {
        let sought = Sought { exponents: self.exponents, ..Sought::STANDARD };
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        if text.lines().any(|line| line.len() > BOARD_LIMIT) {
            return Err(NotationError::TooLarge("a line is at most 64 KiB"));
        }
        let find =
            |text: &str| table::read(text, sought)?.map_or_else(|| search::all(text, sought), Ok);
        if let Some(opening) = text.as_bytes().get(..OPENING) {
            let end = opening.iter().rposition(|&byte| byte == b'\n').unwrap_or(0);
            let opening = find(&text[..end])?.unless_exponents()?;
            if opening.boards().next().is_none() {
                return Err(opening.into_one().err().unwrap_or(NotationError::Empty));
            }
        }
        find(&text)?.unless_exponents()
    }
}
