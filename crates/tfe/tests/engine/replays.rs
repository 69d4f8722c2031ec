//! Games from elsewhere. Each form is written here from its description, and read back.

use tfe::grid::{Grid, Rules, Size};
use tfe::replays::{GameReader, PlayedGame, UndoableGame, read};
use tfe::run::Run;
use tfe::{Direction, GameRng, Transcript};

use crate::folder::Folder;

const SAVED_GAME: &str = include_str!("../fixtures/game-1.json");

fn random_game(size: &str, seed: u64, start: Option<Grid>) -> UndoableGame {
    let mut game = UndoableGame::new(size.parse::<Size>().unwrap().into(), seed, start);
    let mut rng = GameRng::new(seed, 1);
    while game.transcript().moves().len() < 300 && !game.transcript().is_over() {
        let _ = game.step(Direction::ALL[rng.next_u32() as usize % 4]);
    }
    game
}

/// The move before each new tile, and the tile's row, column and exponent.
fn new_tiles(game: &Transcript<Grid>) -> Vec<(Direction, u32, u32, u32)> {
    let start = game.start();
    let starting = start.exponents().iter().enumerate().filter(|&(_, &exponent)| exponent > 0);
    let starting = starting.map(|(cell, &exponent)| (Direction::Up, cell, exponent));
    let later = game.moves().iter().map(|played| (played.direction, played.cell, played.exponent));
    let columns = start.size().columns();
    let placed = |(way, cell, exponent)| {
        (way, (cell / columns) as u32, (cell % columns) as u32, u32::from(exponent))
    };
    starting.chain(later).map(placed).collect()
}

fn code_of(direction: Direction, letters: &str) -> u32 {
    letters.find(direction.letter()).unwrap() as u32
}

fn new_verse(game: &Transcript<Grid>) -> String {
    let ranges = ['0'..='9', 'a'..='z', 'A'..='Z', 'À'..='ÿ', '¤'..='¤', '¾'..='¾'];
    let symbols = Vec::from_iter(ranges.into_iter().flatten());
    let mut text = format!("{}-1_", game.start().size());
    for (time, (way, row, column, exponent)) in (0..).zip(new_tiles(game)) {
        let number = code_of(way, "udlr") | (exponent - 1) << 2 | column << 4 | row << 7;
        let number = (number | (time * 97 % 2048) << 10) as usize;
        text.extend([14, 7, 0].map(|shift| symbols[(number >> shift) % 128]));
    }
    text
}

fn old_verse(game: &Transcript<Grid>) -> String {
    let symbols = Vec::from_iter((' '..='~').chain("ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒá".chars()));
    let symbol = |(way, row, column, exponent): (Direction, u32, u32, u32)| {
        symbols[(row | column << 2 | (exponent - 1) << 4 | code_of(way, "urdl") << 5) as usize]
    };
    new_tiles(game).into_iter().map(symbol).collect()
}

fn boards(game: &Transcript<Grid>) -> Vec<Grid> {
    [game.start()].into_iter().chain(game.moves().iter().map(|played| played.board)).collect()
}

fn lines(game: &Transcript<Grid>) -> Vec<String> {
    Vec::from_iter(boards(game).iter().map(Grid::to_hex))
}

fn fault(text: impl AsRef<[u8]>) -> String {
    read(text.as_ref()).unwrap_err().to_string()
}

#[test]
fn the_new_verse_form_is_read_on_any_size_and_in_each_encoding() {
    for size in ["4x4", "2x4", "3x3", "3x4", "6x5"] {
        let game = random_game(size, 1, None);
        let text = new_verse(game.transcript());
        let latin1 = Vec::from_iter(text.chars().map(|symbol| symbol as u8));
        let utf16 = format!("\u{feff}{text}\r\n");
        let utf16 = Vec::from_iter(utf16.encode_utf16().flat_map(u16::to_le_bytes));
        for bytes in [latin1, utf16, format!("\u{feff}{text}\n").into_bytes()] {
            assert_eq!(read(&bytes).unwrap(), PlayedGame::from(game.clone()));
        }
    }
}

#[test]
fn the_old_verse_form_is_read_with_each_prefix() {
    for (size, prefix) in
        [("4x4", "replay_"), ("4x4", "replay:"), ("4x4", ""), ("3x3", "replay_3x3")]
    {
        for seed in 0..30 {
            let game = random_game(size, seed, None);
            let text = format!("{prefix}{}\r\n", old_verse(game.transcript()));
            assert_eq!(read(text.as_bytes()).unwrap(), PlayedGame::from(game), "{text}");
        }
    }
}

#[test]
fn spaces_after_the_old_verse_form_are_no_moves() {
    let text = "replay_&!åoïlîoìeèa";
    let game = read(text.as_bytes()).unwrap();
    assert_eq!(game.transcript.moves().len(), 10);
    assert_eq!(read(format!("{text}  \n \n").as_bytes()).unwrap(), game);
    assert!(fault(format!("{text}  a")).starts_with("move 11"));
}

#[test]
fn cells_named_by_row_and_column_must_be_in_order() {
    let table = |name: fn(usize) -> String| {
        let names = Vec::from_iter((0..16).map(name)).join(",");
        format!("{names},action\n2,2{0},left\n4,2{0},left\n", ",0".repeat(14))
    };
    let by_row = table(|cell| format!("{}-{}", cell / 4 + 1, cell % 4 + 1));
    let by_x_and_y = table(|cell| format!("x{}y{}", cell % 4, cell / 4));
    assert_eq!(read(by_row.as_bytes()).unwrap(), read(by_x_and_y.as_bytes()).unwrap());
    let backwards = table(|cell| format!("{}-{}", 4 - cell / 4, 4 - cell % 4));
    assert!(fault(&backwards).contains("order"), "{}", fault(&backwards));
}

#[test]
fn the_first_move_that_breaks_the_rules_is_named() {
    let game = random_game("4x4", 2, None);
    let mut symbols = Vec::from_iter(old_verse(game.transcript()).chars());
    symbols[2 + 40] = '€';
    assert!(fault(format!("replay_{}", String::from_iter(&symbols))).starts_with("move 41: '€'"));
    // Two tiles in the top row, and then a move up.
    assert!(fault("replay_ $#").starts_with("move 1"), "{}", fault("replay_ $#"));

    let mut cut = new_verse(game.transcript());
    cut.pop();
    let last = game.transcript().moves().len();
    assert!(fault(cut).starts_with(&format!("move {last}: the replay is cut off")));

    let mut list = lines(game.transcript());
    list.remove(7);
    assert!(fault(list.join("\n")).starts_with("move 7, to line 8: no move"));
}

#[test]
fn a_list_of_boards_gives_its_moves_past_65536_too() {
    let large = Grid::from_hex("gg21000000000000").unwrap();
    for (size, start) in [("4x4", None), ("4x4", Some(large)), ("3x4", None)] {
        let game = random_game(size, 3, start);
        let text = lines(game.transcript()).join("\r\n");
        let found = GameReader::new().rules(game.game().rules()).read(text.as_bytes()).unwrap();
        assert_eq!(boards(&found.transcript), boards(game.transcript()));
        for (position, played) in game.transcript().moves().iter().enumerate() {
            let possible = found.possible_moves(position);
            let is_possible = possible.is_some_and(|moves| moves.contains(played.direction));
            assert!(is_possible || found.transcript.moves()[position] == *played);
        }
    }
}

#[test]
fn a_table_of_transitions_gives_each_of_its_games() {
    let games = [4, 5].map(|seed| random_game("4x4", seed, None));
    let names = |name: &str| Vec::from_iter((0..16).map(|cell| format!("{name}{cell}"))).join(",");
    let tiles = |board: Grid| Vec::from_iter(board.tiles().map(|tile| tile.to_string())).join(",");
    let mut text = format!("{},action,{}\n", names("cell"), names("next"));
    for played in games.iter().flat_map(|game| game.transcript().moves()) {
        let action = code_of(played.direction, "urdl");
        text += &format!("{},{action},{}\n", tiles(played.before), tiles(played.board));
    }
    for (index, game) in (0..).zip(games) {
        let found = GameReader::new().index(Some(index)).read(text.as_bytes());
        assert_eq!(found.unwrap(), PlayedGame::from(game));
    }
}

#[test]
fn a_record_needs_its_moves_or_its_player() {
    let folder = Folder::new();
    let run = || Run::new(5).seed(1).name("greedy");
    let listed = read(folder.text_of("listed.jsonl", run().keep_moves(true)).as_bytes()).unwrap();
    let bare = folder.text_of("bare.jsonl", run());
    assert!(fault(&bare).contains("strategy"));
    let greedy = |_: &_| Ok(Box::new(tfe::strategy::Greedy) as _);
    let again = GameReader::new().read_with(bare.as_bytes(), &false.into(), greedy);
    assert_eq!(again.unwrap(), listed);
    assert_eq!(
        listed.transcript.score(),
        folder.merge(&["bare.jsonl"]).unwrap().best.unwrap().score
    );
}

#[test]
fn an_undone_move_leaves_no_trace() {
    let mut game = UndoableGame::new(Rules::default(), 6, None);
    assert_eq!(game.undo(), None);
    for played in random_game("4x4", 6, None).transcript().moves() {
        let before = game.clone();
        game.step(game.game().legal_moves().iter().last().unwrap()).unwrap();
        game.undo();
        assert_eq!(game, before);
        assert_eq!(game.step(played.direction).unwrap(), *played);
    }
    let start = game.transcript().start();
    game.retry(7);
    assert_eq!((game.game().board(), game.letters().as_str()), (start, ""));
    assert_eq!(UndoableGame::from_json(&game.to_json()).unwrap(), game);
}

#[test]
fn a_game_saved_in_format_1_opens() {
    let game = read(SAVED_GAME.as_bytes()).unwrap().transcript;
    assert_eq!((game.board().to_hex().as_str(), game.score()), ("1121001300300000", 36));
    assert!(fault(SAVED_GAME.replace(":1,", ":2,")).contains("needs a newer tfe"));
}

#[test]
fn what_is_no_game_is_refused_with_its_cause() {
    assert!(fault("").starts_with("no game found"));
    assert!(fault("1100000000000000").contains("one board"));
    assert!(fault("9x9-1_000000").contains("6x6"));
    let endless = GameReader::new().read(std::io::repeat(b'0')).unwrap_err();
    assert!(endless.to_string().contains("16 MiB"));
}
