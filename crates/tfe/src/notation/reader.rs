//! The ways in, and their limits.

use std::io::Read;

use super::cells::{Sought, number, plain_cell};
use super::error::{NotationError, excerpt};
use super::list::{BoardList, Boards};
use super::other_forms::other_form;
use super::tokens::{Tabs, tokens};
use super::{search, table};
use crate::Board;
use crate::files::text::decoded;
use crate::grid::any_board::Sealed;
use crate::grid::{Grid, Rules, Size};

const BOARD_LIMIT: usize = 1 << 16;
const INPUT_LIMIT: u64 = 16 << 20;
/// Input with no board in so many bytes is refused without a search through the rest.
const OPENING: usize = 1 << 18;
/// A faulty text up to this long is tried at the other sizes, for the sake of the message.
const SHORT_TEXT: usize = 2048;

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
    parse_tile_under(text, Rules::default())
}

/// Reads one tile or several different ones, such as `1024+512`, and gives their sum.
pub fn parse_tiles(text: &str) -> Result<u32, NotationError> {
    text.split('+').try_fold(0, |sum, part| match parse_tile(part)? {
        tile if sum & tile == 0 => Ok(sum | tile),
        _ => Err(NotationError::NotTile(excerpt(text))),
    })
}

/// Like [`parse_tile`], up to the largest tile of these rules.
pub fn parse_tile_under(text: &str, rules: Rules) -> Result<u32, NotationError> {
    let is_tile = |&number: &u32| number > 0 && Sought::under(rules, false).accepts(Some(number));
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
        self.parse_grid(text, Rules::default()).map(Board::of)
    }

    /// Like [`parse`](Self::parse), for a board that fits `rules`.
    pub fn parse_grid(&self, text: &str, rules: Rules) -> Result<Grid, NotationError> {
        if text.len() > BOARD_LIMIT {
            return Err(NotationError::TooLarge("a board is at most 64 KiB"));
        }
        self.list(text, rules)
            .and_then(BoardList::into_one)
            .map_err(|fault| self.explained(fault, text, rules))
    }

    /// The boards in at most 16 MiB of UTF-8 or UTF-16. A bad row of a list has its own error, and
    /// spoils no other.
    pub fn read(&self, source: impl Read) -> Result<BoardList, NotationError> {
        self.read_grids(source, Rules::default()).map(BoardList::into_standard)
    }

    /// Like [`read`](Self::read), for boards that fit `rules`.
    pub fn read_grids(
        &self,
        source: impl Read,
        rules: Rules,
    ) -> Result<BoardList<Grid>, NotationError> {
        let mut bytes = Vec::new();
        decoded(source).take(INPUT_LIMIT + 1).read_to_end(&mut bytes)?;
        let list = if bytes.len() as u64 > INPUT_LIMIT {
            Err(NotationError::TooLarge("a list of boards is at most 16 MiB"))
        } else {
            let text = String::from_utf8_lossy(&bytes);
            self.list(&text, rules).map_err(|fault| self.explained(fault, &text, rules))
        };
        match list {
            Ok(list) if list.boards().next().is_some() => Ok(list),
            _ => other_form(&bytes).map_or(list, |what| Err(NotationError::OtherForm(what))),
        }
    }

    /// Says so if the text is one board of just one other size.
    fn explained(&self, fault: NotationError, text: &str, rules: Rules) -> NotationError {
        if text.len() > SHORT_TEXT {
            return fault;
        }
        let words = text.lines().flat_map(|line| tokens(line, Tabs::Pad, Sought::STANDARD));
        let cells = words.filter(|word| word.is_cell() && !word.is_blank()).count();
        let fits = |&size: &Size| self.list(text, size.into()).is_ok_and(|list| !list.is_list);
        let in_digits = Grid::from_hex(text).ok().map(|grid| grid.size());
        let mut sizes =
            in_digits.map_or_else(|| Vec::from_iter(Size::all().filter(fits)), |size| vec![size]);
        // One bad cell leaves rows enough for a smaller board, which is not what was meant.
        let is_of_a_cell =
            matches!(fault, NotationError::Tile { .. } | NotationError::NotExponent { .. });
        if in_digits.is_none() && (sizes.len() > 1 || is_of_a_cell) {
            sizes.retain(|size| size.cells() == cells);
        }
        match sizes[..] {
            [found] if found != rules.size => {
                fault.for_other_size(rules.size, found, in_digits.is_some())
            }
            _ => fault,
        }
    }

    fn list(&self, text: &str, rules: Rules) -> Result<BoardList<Grid>, NotationError> {
        let sought = Sought::under(rules, self.exponents);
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
