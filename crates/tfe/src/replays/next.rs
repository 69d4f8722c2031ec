//! The replays of 2048-next: a header, records and a CRC-32, bare or in base64.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use super::PlayedGame;
use super::half_moves::HalfMoves;
use crate::Direction::{self, Down, Left, Right, Up};
use crate::grid::Size;

pub(super) const FORM: &str = "a replay of 2048-next";
pub(super) const MARK: &[u8] = b"RPL1";
pub(super) const TEXT_MARK: &[u8] = b"REPLAY_v1RPL_B64_";

const HAS_START_TIME: u8 = 1;
const HAS_LONG_STARTING_TILES: u8 = 8;
const DIRECTIONS: [Direction; 4] = [Up, Right, Down, Left];
const BITS_IN_A_CELL: usize = 5;

// The first bytes of records. Anything below the first is a short move.
const UNDO_ONE: u8 = 0x80;
const UNDO_SOME: u8 = 0x81;
const BOARD: u8 = 0x82;
const EXTENSION: u8 = 0x83;
const END: u8 = 0x84;
const LONG_MOVE: u8 = 0x85;

// The extensions that change the game.
const NAME_OF_RULES: u64 = 2;
const OTHER_NEW_TILE: u64 = 8;

/// `text` follows the [`TEXT_MARK`]. Mail and chat may have wrapped it.
pub(super) fn games_in_text(text: &[u8]) -> Result<Vec<PlayedGame>, String> {
    let symbols = Vec::from_iter(
        text.iter().copied().filter(|&byte| !byte.is_ascii_whitespace() && byte != b'='),
    );
    games(
        &STANDARD_NO_PAD
            .decode(symbols)
            .map_err(|error| format!("its base64 is damaged or cut off: {error}"))?,
    )
}

pub(super) fn games(bytes: &[u8]) -> Result<Vec<PlayedGame>, String> {
    let (content, checksum) = bytes.split_last_chunk().ok_or("it is cut off")?;
    if crc32fast::hash(content) != u32::from_le_bytes(*checksum) {
        return Err(format!(
            "the checksum after byte {} does not match, so it is damaged or cut off",
            content.len()
        ));
    }
    let mut rest = Rest(content.strip_prefix(MARK).ok_or("it does not begin with RPL1")?);
    let mut game = rest.header().map_err(|cause| format!("its header: {cause}"))?;
    while !rest.0.is_empty() {
        let place = content.len() - rest.0.len();
        rest.record(&mut game).map_err(|cause| format!("byte {place}: {cause}"))?;
    }
    game.games()
}

/// The bytes that are still to be read.
struct Rest<'a>(&'a [u8]);

impl<'a> Rest<'a> {
    fn take(&mut self, count: usize) -> Result<&'a [u8], String> {
        self.0.split_off(..count).ok_or_else(|| "it is cut off".into())
    }

    fn byte(&mut self) -> Result<u8, String> {
        Ok(self.take(1)?[0])
    }

    /// Seven bits a byte, the lowest first, until a byte whose top bit is clear.
    fn number(&mut self) -> Result<u64, String> {
        let mut number = 0;
        for shift in (0..u64::BITS).step_by(7) {
            let byte = self.byte()?;
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(number);
            }
        }
        Err("a number is too long".into())
    }

    fn count(&mut self) -> Result<usize, String> {
        self.number()?.try_into().map_err(|_| "a number is too large".into())
    }

    fn header(&mut self) -> Result<HalfMoves, String> {
        let (sides, flags, starting_tiles) =
            (usize::from(self.byte()?), self.byte()?, self.byte()?);
        let mut game =
            HalfMoves::new(Size::new(sides / 16, sides % 16).map_err(|error| error.to_string())?);
        if flags & HAS_START_TIME != 0 {
            self.number()?;
        }
        for _ in 0..starting_tiles {
            let (cell, is_four) = match flags & HAS_LONG_STARTING_TILES {
                0 => self.byte().map(|tile| (usize::from(tile % 16), tile & 0x10 != 0))?,
                _ => self.count().map(|tile| (tile / 2, tile % 2 == 1))?,
            };
            game.place(cell, 1 + u8::from(is_four))?;
        }
        Ok(game)
    }

    fn record(&mut self, game: &mut HalfMoves) -> Result<(), String> {
        match self.byte()? {
            short @ ..UNDO_ONE => {
                game.slide(DIRECTIONS[usize::from(short % 4)])?;
                game.place(usize::from(short / 4 % 16), 1 + short / 64)?;
            }
            LONG_MOVE => {
                let direction = DIRECTIONS.get(usize::from(self.byte()?));
                game.slide(*direction.ok_or("the move is diagonal")?)?;
                game.place(self.count()?, self.byte()?.saturating_add(1))?;
            }
            UNDO_ONE => game.undo()?,
            UNDO_SOME => (0..self.number()?).try_for_each(|_| game.undo())?,
            BOARD => return game.set_up(&self.board(game.size().cells())?),
            EXTENSION => return self.extension(),
            END => return Ok(()),
            other => return Err(format!("no record begins with {other:#x}")),
        }
        // Moves and undoing end with the time that they took.
        self.number().map(drop)
    }

    fn board(&mut self, cells: usize) -> Result<Vec<u8>, String> {
        let bytes = self.take((BITS_IN_A_CELL * cells).div_ceil(8))?;
        let bit = |place: usize| bytes[place / 8] >> (place % 8) & 1;
        let exponent = |cell| {
            (0..BITS_IN_A_CELL).map(|digit| bit(BITS_IN_A_CELL * cell + digit) << digit).sum()
        };
        Ok((0..cells).map(exponent).collect())
    }

    fn extension(&mut self) -> Result<(), String> {
        let (kind, length) = (self.number()?, self.count()?);
        match (kind, self.take(length)?) {
            (NAME_OF_RULES, name) if name != b"pow2" => {
                let name = String::from_utf8_lossy(&name[..name.len().min(20)]);
                Err(format!("its rules are {name:?}, and not those of 2048"))
            }
            (OTHER_NEW_TILE, _) => Err("a new tile is neither a 2 nor a 4".into()),
            _ => Ok(()),
        }
    }
}
