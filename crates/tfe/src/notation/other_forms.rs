//! Names the files that people hand in by mistake, in place of boards or of a game.

const SIGNATURES: [(&[u8], &str); 10] = [
    (b"\x89PNG", "an image"),
    (b"\xff\xd8\xff", "an image"),
    (b"GIF8", "an image"),
    (b"<svg", "an image"),
    (b"%PDF", "a PDF document"),
    (b"PK\x03\x04", "a ZIP archive or a spreadsheet's own file"),
    (b"\x1f\x8b", "a compressed file"),
    (b"REPLAY_v1RPL", NEXT),
    (b"RPL1", NEXT),
    (b"{\"tfe_game\"", "a whole saved game"),
];

const NEXT: &str = "a whole game from 2048-next";

/// Enough to hold a header, or the first moves.
const OPENING: usize = 1 << 16;

/// What `bytes` are, in words that can follow "this is". Ask only once reading them has failed.
pub(crate) fn other_form(bytes: &[u8]) -> Option<&'static str> {
    let opening = bytes[..bytes.len().min(OPENING)].trim_ascii_start();
    let text = String::from_utf8_lossy(opening);
    // Terminals' logs have escapes and bells, and a power cut leaves zeros at the end.
    let is_binary = text.trim_end_matches('\0').contains(|letter| letter < '\x07');
    Some(match SIGNATURES.iter().find(|(signature, _)| opening.starts_with(signature)) {
        Some((_, what)) => what,
        None if is_binary => binary(bytes),
        None if text.contains("org.andstatus.game2048") => "a whole game from andstatus/game2048",
        None if is_episode(opening) => "a list of whole games from 2048-Framework",
        None if is_verse(&text) => "a whole game from 2048verse",
        None => return None,
    })
}

fn binary(bytes: &[u8]) -> &'static str {
    /// A board, a score, and a move from 0 to 4.
    const GAME_ENTRY: usize = 13;
    /// A board, a move and four chances. The last entry has a mark in place of its move.
    const ENDGAME_ENTRY: usize = 25;
    const BOARD: usize = 8;
    const END_MARK: u8 = 88;
    let is_made_of = |entry: usize| bytes.len().is_multiple_of(entry);
    if is_made_of(ENDGAME_ENTRY) && bytes[bytes.len() - ENDGAME_ENTRY + BOARD] == END_MARK
        || is_made_of(GAME_ENTRY)
            && bytes.chunks(GAME_ENTRY).all(|entry| entry[GAME_ENTRY - 1] <= 4)
    {
        "a whole game from 2048EndgameTablebase"
    } else {
        "binary data, or text in UTF-16 without its byte order mark"
    }
}

/// Whether the first line is such as `tag@time|actions|tag@time`.
pub(crate) fn is_episode(bytes: &[u8]) -> bool {
    let opening = String::from_utf8_lossy(&bytes[..bytes.len().min(OPENING)]);
    let parts = Vec::from_iter(opening.lines().next().unwrap_or_default().split('|'));
    parts.len() > 1
        && parts[0].contains('@')
        && ["#U", "#R", "#D", "#L"].iter().any(|slide| parts[1].contains(slide))
}

/// Such as `replay_...` or `4x4-1_...`.
fn is_verse(text: &str) -> bool {
    text.starts_with("replay_")
        || matches!(text.as_bytes(), [b'2'..=b'9', b'x', b'2'..=b'9', b'-', ..])
}
