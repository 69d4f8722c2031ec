//! One game, written here as each other program writes it, reads back the same.

use base64::Engine;
use serde_json::json;
use tfe::grid::Grid;
use tfe::replays::{self, GameReader, UndoableGame};
use tfe::{Board, Direction, GameRng, Transcript};

fn game() -> Transcript<Grid> {
    let (mut game, mut rng) = (UndoableGame::new(Default::default(), 3, None), GameRng::new(1, 0));
    for _ in 0..60 {
        game.step(game.game().legal_moves().choose(&mut rng).unwrap()).unwrap();
    }
    game.transcript().clone()
}

fn starting_tiles(game: &Transcript<Grid>) -> Vec<(u8, u8)> {
    (0..).zip(game.start().exponents().to_vec()).filter(|&(_, exponent)| exponent > 0).collect()
}

fn packed(board: Grid) -> [u8; 8] {
    Board::try_from(board).unwrap().to_bitboard().unwrap().0.to_le_bytes()
}

fn of_next(game: &Transcript<Grid>) -> Vec<u8> {
    let mut bytes = b"RPL1\x44\0\x02".to_vec();
    bytes.extend(
        starting_tiles(game).into_iter().map(|(cell, exponent)| cell | (exponent - 1) << 4),
    );
    for (number, made) in game.moves().iter().enumerate() {
        let record = [
            [3, 1, 0, 2][made.direction as usize]
                | (made.cell as u8) << 2
                | (made.exponent - 1) << 6,
            9,
        ];
        // One move is taken back and made again.
        let again = (number == 5).then_some([[0x80, 1], record]);
        bytes.extend([record].into_iter().chain(again.into_iter().flatten()).flatten());
    }
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

fn of_tablebase(game: &Transcript<Grid>) -> Vec<u8> {
    let (mut bytes, mut score) = ([&packed(game.start())[..], &[0; 5]].concat(), 0);
    for made in game.moves() {
        score += made.points;
        bytes.extend(
            [&packed(made.board)[..], &u32::to_le_bytes(score), &[made.direction as u8 + 1]]
                .concat(),
        );
    }
    bytes
}

fn of_endgame(game: &Transcript<Grid>) -> Vec<u8> {
    let entries = game.moves().iter().map(|made| {
        let action = (made.direction as u8) << 5 | (made.cell as u8) << 1 | (made.exponent - 1);
        [&packed(made.before)[..], &[action], &[1; 16]].concat()
    });
    entries.chain([[&[0; 8][..], &[88], &[0; 16]].concat()]).flatten().collect()
}

fn of_android(game: &Transcript<Grid>) -> Vec<u8> {
    let place = |cell: u8, piece: u8| json!({"moves": [{"first": {"piece": piece, "square": {"x": cell % 4, "y": cell / 4}}}]});
    let header = json!({"type": "org.andstatus.game2048:GameRecord:2", "finalBoard": {"pieces": game.board().exponents()}});
    let mut objects = vec![header];
    objects.extend(starting_tiles(game).into_iter().map(|(cell, exponent)| place(cell, exponent)));
    for made in game.moves() {
        objects
            .extend([json!({"ply": made.direction.name()}), place(made.cell as u8, made.exponent)]);
    }
    String::from_iter(objects.iter().map(ToString::to_string)).into()
}

fn of_framework(game: &Transcript<Grid>) -> Vec<u8> {
    let start =
        starting_tiles(game).into_iter().map(|(cell, exponent)| format!("{cell:X}{exponent}"));
    let moves = game.moves().iter().map(|made| {
        let letter = made.direction.letter().to_ascii_uppercase();
        format!("#{letter}[{}](2){:X}{}", made.points, made.cell, made.exponent)
    });
    format!("me:you@5|{}|me@9\n", String::from_iter(start.chain(moves))).into()
}

fn of_models(game: &Transcript<Grid>) -> Vec<u8> {
    let entry = |board: Grid, way: Direction| json!({"move": way.name(), "board": Vec::from_iter(board.exponents().chunks(4))});
    let entries = game.moves().iter().map(|made| entry(made.before, made.direction));
    let entries = Vec::from_iter(entries.chain([entry(game.board(), Direction::Up)]));
    json!({"a": entries[..3], "b": entries}).to_string().into()
}

fn forms(game: &Transcript<Grid>) -> [(&'static str, Vec<u8>); 7] {
    let text = base64::engine::general_purpose::STANDARD.encode(of_next(game));
    [
        ("2048-next", of_next(game)),
        ("2048-next", format!("REPLAY_v1RPL_B64_{text}\r\n").into()),
        ("2048EndgameTablebase", of_tablebase(game)),
        ("2048EndgameTablebase", of_endgame(game)),
        ("andstatus", of_android(game)),
        ("2048-Framework", of_framework(game)),
        ("", of_models(game)),
    ]
}

#[test]
fn every_form_gives_the_game() {
    let game = game();
    for (name, bytes) in forms(&game) {
        assert_eq!(replays::read(&bytes).map(|read| read.transcript), Ok(game.clone()), "{name}");
    }
    let chosen = GameReader::new().player(Some("a".into())).read(&of_models(&game)[..]).unwrap();
    assert_eq!(chosen.transcript.moves().len(), 2);
}

#[test]
fn a_file_that_is_cut_or_too_large_is_refused_by_the_name_of_its_form() {
    for (name, bytes) in forms(&game()) {
        let cut = replays::read(&bytes[..bytes.len() - 7]).unwrap_err().to_string();
        assert!(cut.contains(name), "{name}: {cut}");
        let large =
            replays::read(&bytes.repeat(1 + (17 << 20) / bytes.len())).unwrap_err().to_string();
        assert!(large.contains("too large") && large.contains(name), "{name}: {large}");
    }
}

/// `TFE_FUZZ_CASES` makes it a long run.
#[test]
fn no_damage_makes_a_reader_panic() {
    let cases = std::env::var("TFE_FUZZ_CASES").map_or(300, |count| count.parse().unwrap());
    let mut refused = 0;
    for (_, whole) in forms(&game()) {
        for case in 0..cases {
            let (mut bytes, mut rng) = (whole.clone(), GameRng::new(1, case));
            for _ in 0..=rng.below(4) {
                let (at, from) = (
                    rng.below(bytes.len() as u32) as usize,
                    rng.below(bytes.len() as u32) as usize,
                );
                match rng.below(4) {
                    0 => bytes[at] = rng.next_u32() as u8,
                    1 => bytes[at] = bytes[from],
                    2 => bytes.insert(at, bytes[from]),
                    _ => _ = bytes.drain(at.max(1)..from.clamp(at.max(1), at + 30)),
                }
            }
            // With a good checksum the damage gets past it.
            if let Some(body) = bytes.len().checked_sub(4).filter(|_| bytes.starts_with(b"RPL1")) {
                let checksum = crc32fast::hash(&bytes[..body]);
                bytes[body..].copy_from_slice(&checksum.to_le_bytes());
            }
            refused += u64::from(replays::read(&bytes).is_err());
        }
    }
    assert!(refused > 3 * cases, "{refused}");
}
