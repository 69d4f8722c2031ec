//! The two binary replays of 2048EndgameTablebase: of a game, and of one endgame among walls.
//!
//! Both write a wall, the padding of a smaller board, and any tile from 32768 up as `f`.

use super::{GameError, PlayedGame};
use crate::grid::Grid;
use crate::notation::{read_walls, unpadded, write_walls};
use crate::{Bitboard, Board, Direction, Transcript};

pub(super) const FORM: &str = "a replay of 2048EndgameTablebase";

const BOARD: usize = size_of::<u64>();

/// A board, the score, and the move that led to them: from 1 to 4, or 0 at the start.
const GAME_ENTRY: usize = BOARD + 5;

/// A board, a byte with its move and the new tile, and four chances. The last entry is only a mark.
const ENDGAME_ENTRY: usize = BOARD + 17;
const END_MARK: u8 = 88;

/// So many first entries tell a form, even of a file that is cut off.
const TELLING_ENTRIES: usize = 4;

const LARGEST_WRITTEN: u8 = 15;

/// `None` if `bytes` are in neither form.
pub(super) fn games(bytes: &[u8]) -> Option<Result<Vec<PlayedGame>, String>> {
    let is_marked = bytes.len() > ENDGAME_ENTRY
        && bytes.len().is_multiple_of(ENDGAME_ENTRY)
        && bytes[bytes.len() - ENDGAME_ENTRY + BOARD] == END_MARK;
    // Every second byte of text in UTF-16 may be zero, so text is told by either half of the bytes.
    let is_printed = |first| {
        bytes
            .iter()
            .skip(first)
            .step_by(2)
            .take(TELLING_ENTRIES * ENDGAME_ENTRY)
            .all(|&byte| byte >= b'\t')
    };
    let is_text = is_printed(0) || is_printed(1);
    let boards = Vec::from_iter(bytes.chunks_exact(ENDGAME_ENTRY).take(2).map(board_of));
    let has_one_more_tile = matches!(boards[..], [first, second] if [2, 4].map(|tile| first.tile_sum() + tile).contains(&second.tile_sum()));
    let mut entries = bytes.chunks_exact(GAME_ENTRY).take(TELLING_ENTRIES);
    let is_game = entries.len() > 1
        && entries.all(|entry| {
            entry[GAME_ENTRY - 1] <= 4
                && entry[BOARD] % 4 == 0
                && board_of(entry).largest_tile() > 0
        });
    let is_one_move = is_marked && bytes.len() == 2 * ENDGAME_ENTRY;
    let game = match (is_text, is_one_move || has_one_more_tile, is_marked) {
        (false, true, true) => endgame(bytes),
        (false, _, _) if is_game => whole_game(bytes),
        (false, true, false) => Err(format!(
            "it is cut off in entry {}, before its end mark",
            bytes.len() / ENDGAME_ENTRY + 1
        )),
        _ => return None,
    };
    Some(game.map(|game| vec![game]))
}

fn board_of(entry: &[u8]) -> Grid {
    let packed = entry.first_chunk().expect("an entry begins with its board");
    Board::from(Bitboard(u64::from_le_bytes(*packed))).into()
}

fn whole_game(bytes: &[u8]) -> Result<PlayedGame, String> {
    if !bytes.len().is_multiple_of(GAME_ENTRY) {
        return Err(format!("it is cut off in entry {}", bytes.len() / GAME_ENTRY + 1));
    }
    let entries = bytes.chunks(GAME_ENTRY);
    GameError::unless_short_enough(entries.len() - 1).map_err(|error| error.0)?;
    let made = |(number, entry): (usize, &[u8])| {
        let direction = usize::from(entry[GAME_ENTRY - 1])
            .checked_sub(1)
            .and_then(|way| Direction::ALL.get(way));
        Ok((*direction.ok_or_else(|| format!("move {number} has no direction"))?, board_of(entry)))
    };
    let moves: Vec<_> = entries.enumerate().skip(1).map(made).collect::<Result<_, String>>()?;
    let start = board_of(bytes);
    let padded = || transcribe(unpadded(start)?, &moves, unpadded).ok();
    let among_walls = |fault| transcribe(read_walls(start), &moves, Some).or(Err(fault));
    padded().map_or_else(|| transcribe(start, &moves, Some).or_else(among_walls), Ok)
}

fn endgame(bytes: &[u8]) -> Result<PlayedGame, String> {
    let entries = Vec::from_iter(bytes[..bytes.len() - ENDGAME_ENTRY].chunks(ENDGAME_ENTRY));
    let direction = |entry: &[u8]| Direction::ALL[usize::from(entry[BOARD] >> 5) % 4];
    let moves =
        Vec::from_iter(entries.windows(2).map(|pair| (direction(pair[0]), board_of(pair[1]))));
    let (start, last) = (board_of(bytes), entries[entries.len() - 1]);
    let padded = unpadded(start).and_then(|small| transcribe(small, &moves, unpadded).ok());
    let mut game = padded.map_or_else(|| transcribe(read_walls(start), &moves, Some), Ok)?;
    // No board follows the last move, so only there does its own cell count.
    let cell = usize::from(last[BOARD] >> 1) % 16;
    let is_padding =
        |&other: &usize| start.size() != game.rules.size && start.cells[other] == LARGEST_WRITTEN;
    let cell = cell - (0..cell).filter(is_padding).count();
    let slid = game.transcript.board().slide(direction(last)).board;
    // The program does not always keep that cell, and any empty one serves to judge the move.
    let cell = [cell].into_iter().chain(0..16).find(|&cell| slid.exponents().get(cell) == Some(&0));
    game.transcript
        .push(direction(last), cell.unwrap_or(0), 1 + last[BOARD] % 2)
        .map_err(|error| error.to_string())?;
    Ok(game)
}

/// Each of `moves` has the board that it led to, of which `inner` is the part that is played on.
fn transcribe(
    start: Grid,
    moves: &[(Direction, Grid)],
    inner: fn(Grid) -> Option<Grid>,
) -> Result<PlayedGame, String> {
    let mut game = Transcript::new(start);
    for &(direction, written) in moves {
        let (slid, mut board) =
            (game.board().slide(direction).board, inner(written).unwrap_or(written));
        for (cell, &real) in board.cells.iter_mut().zip(&slid.cells) {
            *cell = if *cell == real.min(LARGEST_WRITTEN) { real } else { *cell };
        }
        let played = game.push_board(direction, board).map_err(|error| error.to_string())?;
        if played.exponent > 2 {
            let board = write_walls(played.board).to_hex();
            return Err(format!(
                "move {}: the new tile on {board} is neither a 2 nor a 4",
                game.moves().len()
            ));
        }
    }
    Ok(PlayedGame::new(start.size().into(), game))
}
