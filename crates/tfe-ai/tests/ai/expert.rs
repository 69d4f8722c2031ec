//! The strategy `expert`, and its tables.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use tfe::files::IfExists;
use tfe::run::Run;
use tfe::strategy::Turn;
use tfe::{Board, Direction, FourChance, GameRng, SeededGame, Symmetry};
use tfe_ai::expert::TablesBuilder;
use tfe_ai::{Adviser, Hint, Spec, Unit};

static NEVER: AtomicBool = AtomicBool::new(false);

fn game_on(board: &str, four_chance: f64) -> SeededGame {
    SeededGame::from_board(
        Board::from_hex(board).unwrap(),
        1,
        0,
        FourChance::new(four_chance).unwrap(),
    )
}

fn ask(adviser: &mut Adviser, game: &SeededGame) -> Hint {
    adviser.hint(&mut Turn::new(game, &mut GameRng::new(0, 0), &NEVER)).unwrap()
}

fn adviser(spec: &str) -> Adviser {
    spec.parse::<Spec>().unwrap().adviser(1)
}

fn values(spec: &str) -> [Option<f32>; 4] {
    ask(&mut adviser(spec), &game_on("edc2_9ab1_1210_0010", 0.1)).moves.map(|rated| rated?.value)
}

fn with_tables(path: &Path) -> String {
    format!("expert:tables={}", path.display())
}

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

/// If the digest changes and the fingerprint does not, raise `REVISION` in `models/expert/mod.rs`.
#[test]
fn games_are_pinned_to_the_fingerprint_and_alike_on_any_threads() {
    let spec: Spec = "expert:effort=50".parse().unwrap();
    let run = |threads| Run::new(4).seed(1).until(8192).threads(threads);
    let [alone, shared] = [4, 1].map(|threads| run(threads).play_with(|| spec.player()).unwrap());
    assert_eq!(alone.digest, shared.digest);
    assert_eq!(
        (spec.fingerprint().unwrap().as_str(), alone.digest.as_str()),
        ("d0672aa1", "adfaa996c1843df5")
    );
}

/// The last stretches to 32768 decide most games, and search must show there.
#[test]
fn search_wins_the_last_stretches_far_more_often() {
    let wins = |spec: &str| {
        let (spec, start) = (spec.parse::<Spec>().unwrap(), Board::from_hex("edcb000000000011"));
        let run = Run::new(600).seed(1).starts([start.unwrap()]).until(32768);
        run.play_with(|| spec.player()).unwrap().rate(32768).0
    };
    let [searching, plain] = ["expert:effort=100", "expert:effort=1"].map(wins);
    assert!(searching > 0.77 && searching > plain + 0.06, "{searching}, {plain}");
}

#[test]
fn all_eight_forms_of_a_board_get_the_same_values() {
    let (mut expert, mut rng) = (adviser("expert:effort=100"), GameRng::new(2, 0));
    let random = (0..200).map(|_| format!("{:016x}", rng.next_u64() & rng.next_u64()));
    for hex in random.chain(["1271b712c903da00".to_owned()]) {
        let board = Board::from_hex(&hex).unwrap();
        let mut values = |turn: Symmetry| {
            let hint = ask(&mut expert, &game_on(&board.transform(turn).to_hex(), 0.1));
            Direction::ALL
                .map(|way| hint.moves[turn.direction(way) as usize].map(|rated| rated.value))
        };
        let all = Symmetry::ALL.map(&mut values);
        assert!(all.iter().all(|values| *values == all[0]), "{hex}: {all:?}");
    }
}

#[test]
fn every_legal_move_of_any_board_gets_a_chance() {
    let (mut expert, mut rng) = (adviser("expert:effort=100"), GameRng::new(1, 0));
    for case in 0..500 {
        let (empty_cells, tiles) = (case % 8, [3, 11, 17][case as usize % 3]);
        let cells = [(); 16]
            .map(|()| if rng.below(16) < empty_cells { 0 } else { 17 - rng.below(tiles) as u8 });
        let board = Board::from_exponents(cells).unwrap();
        let hint =
            ask(&mut expert, &game_on(&board.to_hex(), [0.1, 0.0, 1.0, 0.5][case as usize % 4]));
        for (direction, rated) in Direction::ALL.into_iter().zip(hint.moves) {
            let chance = rated.map(|rated| (0.0..=1.0).contains(&rated.value.unwrap()));
            assert_eq!(
                chance,
                board.legal_moves().contains(direction).then_some(true),
                "{board:?}"
            );
        }
        assert!(hint.meaning.is_none_or(|meaning| meaning.unit == Unit::Probability));
    }
}

#[test]
fn play_goes_on_past_65536_and_at_other_chances_of_a_four() {
    let mut expert = adviser("expert:effort=200");
    for (board, four_chance) in [
        ("ff12_5421_0032_0023", 0.1),
        ("hgf1_0000_0000_0001", 0.1),
        ("1000_0000_0000_0001", 0.0),
        ("1000_0000_0000_0001", 0.5),
    ] {
        let mut game = game_on(board, four_chance);
        for _ in 0..400 {
            let best = ask(&mut expert, &game).best.unwrap_or_else(|| panic!("lost from {board}"));
            game.step(best).unwrap();
        }
        assert!(board.starts_with('1') || game.board().largest_tile() >= 65536);
    }
}

#[test]
fn a_cancelled_search_still_gives_a_legal_move() {
    let (game, cancelled) = (game_on("edc2_9ab1_1210_0010", 0.1), AtomicBool::new(true));
    let mut rng = GameRng::new(0, 0);
    let hint =
        adviser("expert:effort=1e7").hint(&mut Turn::new(&game, &mut rng, &cancelled)).unwrap();
    assert_eq!(hint.moves.map(|rated| rated?.value), values("expert:effort=1"));
}

#[test]
fn tables_are_the_same_after_stops_and_on_any_threads() {
    let folder = tempfile::tempdir().unwrap();
    let [whole, stopped] = ["whole", "stopped"].map(|name| folder.path().join(name));
    let built = TablesBuilder::new(&whole).rounds(6).threads(1).build(&NEVER, |_| {}).unwrap();

    let builder = TablesBuilder::new(&stopped).rounds(6).threads(2);
    let resumed = builder.clone().if_exists(IfExists::Resume);
    for stop_at in [0.3, 0.6] {
        let cancelled = AtomicBool::new(false);
        let progress = |share| cancelled.store(share > stop_at, Ordering::Relaxed);
        assert_eq!(resumed.build(&cancelled, progress).unwrap(), None);
    }
    assert_eq!(builder.build(&NEVER, |_| {}).unwrap_err().kind(), ErrorKind::AlreadyExists);
    let other_rounds = || resumed.clone().rounds(7).build(&NEVER, |_| {}).unwrap_err().to_string();
    assert!(other_rounds().ends_with("stopped.work: it is of 6 rounds, not 7"));

    let mut rounds_played = 0;
    for _ in 0..2 {
        assert_eq!(resumed.build(&NEVER, |_| rounds_played += 1).unwrap(), built);
    }
    assert_eq!(rounds_played, 2);
    assert!(other_rounds().ends_with("stopped: it is of 6 rounds, not 7"));
    assert!(fs::read(&whole).unwrap() == fs::read(&stopped).unwrap());
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);

    let fingerprint = with_tables(&whole).parse::<Spec>().unwrap().fingerprint().unwrap();
    assert!(fingerprint.ends_with(&built.unwrap().checksum));
    assert_ne!(values(&with_tables(&whole)), values("expert"));
}

#[test]
fn files_of_version_1_keep_opening() {
    let spec = with_tables(&fixture("expert-v1.tables"));
    let stored = [0.7998509, 0.86772346, 0.81741565, 0.71812826];
    for (found, stored) in values(&format!("{spec},effort=1")).into_iter().zip(stored) {
        assert!((found.unwrap() - stored).abs() < 1e-6, "{found:?}, not {stored}");
    }

    let folder = tempfile::tempdir().unwrap();
    fs::copy(fixture("expert-v1.tables.work"), folder.path().join("tables.work")).unwrap();
    let builder =
        TablesBuilder::new(folder.path().join("tables")).rounds(4).if_exists(IfExists::Resume);
    let mut shares = Vec::new();
    assert!(builder.build(&NEVER, |share| shares.push(share)).unwrap().is_some());
    assert_eq!(shares, [0.75, 1.0]);
    assert!(values(&with_tables(&folder.path().join("tables")))[0] > Some(0.5));
}

#[test]
fn files_of_version_2_keep_opening() {
    let found = values(&format!("{},effort=1", with_tables(&fixture("expert-v2.tables"))));
    assert_eq!(found, [0.88543236, 0.8878983, 0.89005053, 0.8976039].map(Some));

    let folder = tempfile::tempdir().unwrap();
    fs::copy(fixture("expert-v2.tables.work"), folder.path().join("tables.work")).unwrap();
    let builder =
        TablesBuilder::new(folder.path().join("tables")).rounds(2).if_exists(IfExists::Resume);
    let mut shares = Vec::new();
    assert!(builder.build(&NEVER, |share| shares.push(share)).unwrap().is_some());
    assert_eq!(shares, [1.0]);
}

#[test]
fn missing_or_damaged_tables_get_the_cause_and_the_command() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tables");
    let message = || with_tables(&path).parse::<Spec>().unwrap_err().to_string();
    assert!(message().contains("tfe expert-tables --out ") && message().ends_with("--resume"));

    let good = fs::read(fixture("expert-v1.tables")).unwrap();
    let with_byte_flipped = |at: usize| {
        let mut bytes = good.clone();
        bytes[at] ^= 2;
        bytes
    };
    for (bytes, cause) in [
        (Vec::new(), "not a file of the expert's tables"),
        (fs::read(fixture("expert-v1.tables.work")).unwrap(), "not a file of the expert's tables"),
        (with_byte_flipped(12), "format version 3"),
        (with_byte_flipped(38), "impossible length"),
        (with_byte_flipped(good.len() / 2), "checksum"),
        (with_byte_flipped(good.len() - 9), "checksum"),
        ([&good[..], b"\n"].concat(), "checksum"),
        (good[..good.len() - 100].to_vec(), "cut short"),
    ] {
        fs::write(&path, bytes).unwrap();
        assert!(
            message().contains(cause) && message().contains("tfe expert-tables"),
            "{}",
            message()
        );
    }
}
