//! The two forms in which 2048verse saves a game. 2048league logs the older one with no prefix.
//!
//! Both list the new tiles. Each but the first two comes with the move that was made before it.

use std::borrow::Cow;

use encoding_rs::WINDOWS_1252;

use super::{GameError, PlayedGame};
use crate::Direction::{self, Down, Left, Right, Up};
use crate::Transcript;
use crate::grid::{Grid, Rules, Size};

const STARTING_TILES: usize = 2;

/// The new form spends this many symbols, of seven bits each, on a tile.
const SYMBOLS_PER_TILE: usize = 3;

/// The old form's symbols after the 95 of ASCII: code page 850 from its byte 0x80 on.
const OLD_LETTERS: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒá";
const OLD_ASCII_SYMBOLS: u32 = 95;

struct NewTile {
    after: Direction,
    row: usize,
    column: usize,
    exponent: u8,
}

/// A game's symbols, and what its prefix says of them.
pub(super) struct Verse {
    is_new_form: bool,
    size: Result<Size, GameError>,
    symbols: Vec<char>,
}

impl Verse {
    /// `None` unless the text opens with the prefix of one of the forms.
    pub fn with_prefix(bytes: &[u8]) -> Option<Self> {
        let text = text_of(bytes.trim_ascii_start());
        if let Some(rest) = text.strip_prefix("replay") {
            let rest = rest.strip_prefix(['_', ':']).unwrap_or(rest);
            return Some(match rest.as_bytes() {
                [b'0'..=b'9', b'x', b'0'..=b'9', ..] => Self::old(size(&rest[..3]), &rest[3..]),
                _ => Self::old(Ok(Size::STANDARD), rest),
            });
        }
        let (prefix, symbols) = text.split_once('_')?;
        let (sides, _mode) = prefix.split_once('-').filter(|_| !prefix.contains('\n'))?;
        let (rows, columns) = sides.split_once('x')?;
        let is_number = |side: &str| side.parse::<u32>().is_ok_and(|length| length > 0);
        let symbols = symbols.chars().filter(|symbol| !symbol.is_whitespace()).collect();
        (is_number(rows) && is_number(columns)).then(|| Self {
            is_new_form: true,
            size: size(sides),
            symbols,
        })
    }

    /// `None` unless the text is one line that opens with two starting tiles of the old form.
    pub fn without_prefix(bytes: &[u8], size: Size) -> Option<Self> {
        let text = text_of(bytes);
        let verse = Self::old(Ok(size), &text);
        let is_starting_tile = |&symbol: &char| old_tile(symbol).is_ok_and(|tile| tile.after == Up);
        let is_one_line = text.lines().filter(|line| !line.is_empty()).count() == 1;
        let starts = verse.symbols.get(..STARTING_TILES)?;
        (is_one_line && starts.iter().all(is_starting_tile)).then_some(verse)
    }

    /// A space is a symbol here, so only line ends are dropped.
    fn old(size: Result<Size, GameError>, symbols: &str) -> Self {
        let symbols = symbols.chars().filter(|symbol| !['\r', '\n'].contains(symbol)).collect();
        Self { is_new_form: false, size, symbols }
    }

    pub fn game(self) -> Result<PlayedGame, GameError> {
        let size = self.size?;
        let tiles = self.symbols.chunks(if self.is_new_form { SYMBOLS_PER_TILE } else { 1 });
        let too_short = || GameError("the replay ends before its two starting tiles".into());
        GameError::unless_short_enough(
            tiles.len().checked_sub(STARTING_TILES).ok_or_else(too_short)?,
        )?;
        let mut tiles = tiles.enumerate().map(|(position, symbols)| {
            let tile = if self.is_new_form { new_tile(symbols) } else { old_tile(symbols[0]) };
            tile.and_then(|tile| Ok((tile.cell_on(size)?, tile))).map_err(|cause| {
                match position.checked_sub(STARTING_TILES) {
                    Some(earlier) => GameError(format!("move {}: {cause}", earlier + 1)),
                    None => GameError(format!("starting tile {}: {cause}", position + 1)),
                }
            })
        });
        let mut start = Grid::empty(size);
        for tile in tiles.by_ref().take(STARTING_TILES) {
            let (cell, tile) = tile?;
            if start.cells[cell] != 0 {
                return Err(GameError("both starting tiles are in the same cell".into()));
            }
            start.cells[cell] = tile.exponent;
        }
        let mut transcript = Transcript::new(start);
        for (position, tile) in (STARTING_TILES..).zip(tiles) {
            let (cell, tile) = tile?;
            if let Err(fault) = transcript.push(tile.after, cell, tile.exponent) {
                // Spaces at the end that are no move came from an editor.
                if self.symbols[position..].iter().all(|&symbol| symbol == ' ') {
                    break;
                }
                return Err(GameError::of(fault));
            }
        }
        Ok(PlayedGame::new(Rules::from(size), transcript))
    }
}

impl NewTile {
    fn cell_on(&self, size: Size) -> Result<usize, String> {
        let Self { row, column, .. } = *self;
        if row >= size.rows() || column >= size.columns() {
            return Err(format!("a {size} board has no row {}, column {}", row + 1, column + 1));
        }
        Ok(row * size.columns() + column)
    }
}

fn size(text: &str) -> Result<Size, GameError> {
    text.parse().map_err(GameError::of)
}

/// The formats allow one byte for each symbol as well as UTF-8: Latin-1, or for the old form the
/// code page that it was designed in.
fn text_of(bytes: &[u8]) -> Cow<'_, str> {
    let in_code_page_850 = |&byte: &u8| match byte.checked_sub(0x80) {
        Some(letter) => OLD_LETTERS.chars().nth(letter.into()),
        None => Some(char::from(byte)),
    };
    let utf8 = str::from_utf8(bytes).ok().map(Cow::from);
    utf8.or_else(|| bytes.iter().map(in_code_page_850).collect())
        .unwrap_or_else(|| WINDOWS_1252.decode_without_bom_handling(bytes).0)
}

/// The `count` bits of `number` from bit `first` up.
fn bits(number: u32, first: u32, count: u32) -> usize {
    (number >> first) as usize % (1 << count)
}

fn not_a_symbol(symbol: char) -> String {
    match symbol {
        char::REPLACEMENT_CHARACTER => {
            "the symbols were lost when the text was saved as UTF-8; use the original file".into()
        }
        _ => format!("{symbol:?} is not a symbol of a 2048verse replay"),
    }
}

/// The higher bits are the move's time.
fn new_tile(symbols: &[char]) -> Result<NewTile, String> {
    let mut number = 0;
    for &symbol in symbols {
        number = number << 7 | new_value(symbol).ok_or_else(|| not_a_symbol(symbol))?;
    }
    if symbols.len() < SYMBOLS_PER_TILE {
        return Err("the replay is cut off in the middle of it".into());
    }
    let exponent = match bits(number, 2, 2) {
        0 => 1,
        1 => 2,
        _ => return Err("the new tile is neither a 2 nor a 4".into()),
    };
    let after = [Up, Down, Left, Right][bits(number, 0, 2)];
    Ok(NewTile { after, column: bits(number, 4, 3), row: bits(number, 7, 3), exponent })
}

fn new_value(symbol: char) -> Option<u32> {
    let (first, value_of_first) = match symbol {
        '0'..='9' => ('0', 0),
        'a'..='z' => ('a', 10),
        'A'..='Z' => ('A', 36),
        'À'..='ÿ' => ('À', 62),
        '¤' => ('¤', 126),
        '¾' => ('¾', 127),
        _ => return None,
    };
    Some(u32::from(symbol) - u32::from(first) + value_of_first)
}

fn old_tile(symbol: char) -> Result<NewTile, String> {
    let number = match symbol {
        ' '..='~' => u32::from(symbol) - u32::from(' '),
        _ => {
            let letter = OLD_LETTERS.chars().position(|letter| letter == symbol);
            OLD_ASCII_SYMBOLS + letter.ok_or_else(|| not_a_symbol(symbol))? as u32
        }
    };
    Ok(NewTile {
        row: bits(number, 0, 2),
        column: bits(number, 2, 2),
        exponent: 1 + bits(number, 4, 1) as u8,
        after: [Up, Right, Down, Left][bits(number, 5, 2)],
    })
}
