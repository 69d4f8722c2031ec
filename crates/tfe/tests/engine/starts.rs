//! Runs from given boards and until a tile, and the boards that they save.

use std::fs;

use tfe::records::{self, IfExists, Reader, Settings};
use tfe::run::{Run, SavedBoards};
use tfe::stats::{Outcome, Shard};
use tfe::strategy::{Greedy, Random, Strategy};
use tfe::{Board, FourChance, GameRng, SeededGame};

use crate::folder::{Folder, run};

/// One that is roomy, one past 65536, one that is lost, and a new game.
fn boards() -> [Board; 4] {
    ["5432000000000001", "gfed000000001122", "1212212112122121", "0000000000000000"]
        .map(|hex| Board::from_hex(hex).unwrap())
}

fn games_of(run: Run, strategy: impl Strategy + Clone + Sync) -> Vec<Outcome> {
    let mut games = Vec::new();
    let run: Run = run;
    run.on_game(|game| games.push(game.clone())).play(strategy).unwrap();
    games.sort_by_key(|game| game.index);
    games
}

/// Every state of a random game, by a plain loop.
fn states(index: u64, until: u32) -> Vec<SeededGame> {
    let mut game = match index % 4 {
        3 => SeededGame::new(1, index),
        turn => SeededGame::from_board(boards()[turn as usize], 1, index, FourChance::STANDARD),
    };
    let (mut player, mut states) = (GameRng::new(1, index), vec![game.clone()]);
    while game.board().largest_tile() < until
        && let Some(direction) = game.legal_moves().choose(&mut player)
    {
        game.step(direction).unwrap();
        states.push(game.clone());
    }
    states
}

#[test]
fn games_take_the_boards_in_turn_and_end_at_the_tile() {
    let from_boards = || Run::new(200).seed(1).starts(boards());
    for (run, until) in [(from_boards(), u32::MAX), (from_boards().until(128), 128)] {
        let games = games_of(run, Random);
        assert_eq!(games.len(), 200);
        for game in games {
            let end = states(game.index, until).pop().unwrap();
            assert_eq!(
                (game.board, game.score, game.moves),
                (end.board(), end.score(), end.moves())
            );
            assert_eq!(game.start, boards()[..3].get(game.index as usize % 4).copied());
            assert_eq!(game.reached_until, end.board().largest_tile() >= until);
        }
    }
}

#[test]
fn the_first_board_at_the_sum_is_saved_and_reads_back() {
    let (mut saved, mut expected) = (SavedBoards::default(), Vec::new());
    for game in games_of(Run::new(100).seed(1).starts(boards()).save_at(250), Random).iter().rev() {
        saved.add(game);
        let mut passed = states(game.index, u32::MAX).into_iter().map(|state| state.board());
        expected
            .extend(passed.find(|board| board.grid().as_flattened().iter().sum::<u32>() >= 250));
    }
    expected.reverse();
    assert!((30..75).contains(&expected.len()), "some games come so far, and some do not");
    assert_eq!(Vec::from_iter(saved.boards()), expected);
    let lines = saved.to_string();
    assert!(lines.lines().map(|line| tfe::notation::parse_board(line).unwrap()).eq(expected));
}

fn experiment() -> Run<'static> {
    run().starts(boards()).until(256).save_at(200).label("bold")
}

#[test]
fn such_runs_shard_resume_and_replay() {
    let (folder, whole) = (Folder::new(), games_of(experiment(), Greedy));
    let shard = |number| experiment().shard(Shard::new(number, 2).unwrap());
    let first = folder.text_of("1.jsonl", shard(1));
    folder.text_of("2.jsonl", shard(2));
    assert!(first.lines().all(|row| row.starts_with("{\"tfe_record\":2,")));
    assert_eq!(Settings::read(folder.path("1.jsonl")).unwrap().unwrap().starts.unwrap(), boards());

    fs::write(folder.path("1.jsonl"), &first[..first.len() / 2]).unwrap();
    assert_eq!(Settings::read(folder.path("1.jsonl")).unwrap().unwrap().starts, None);
    for (other, cause) in [
        (shard(1).until(512), "tile to play until is 256, not 512"),
        (shard(1).starts(boards().into_iter().rev()), "its start is 4 boards with digest"),
        (shard(1).starts([]), ", not none"),
        (shard(1).save_at(100), "sum to save boards at is 200, not 100"),
    ] {
        let fault = folder.play("1.jsonl", IfExists::Resume, other).unwrap_err();
        assert!(fault.contains(cause), "{fault}");
    }
    folder.play("1.jsonl", IfExists::Resume, shard(1)).unwrap();

    let loaded =
        records::load(&[folder.path("2.jsonl"), folder.path("1.jsonl")]).unwrap().remove(0);
    assert_eq!(loaded.games(), whole);
    assert_eq!(loaded.schedule().plan(), experiment().schedule().plan());
    for record in Reader::open(folder.path("2.jsonl")).unwrap().map(Result::unwrap) {
        let transcript = record.replay().with_strategy(Greedy).finish().unwrap();
        assert_eq!(transcript.board(), whole[record.outcome.index as usize].board);
    }
}

#[test]
fn only_what_an_older_reader_would_misread_is_format_2() {
    let folder = Folder::new();
    let format = |run| folder.text_of("a.jsonl", run).as_bytes()["{\"tfe_record\":".len()];
    assert_eq!(format(run().label("x").fingerprint(Some("y".into())).save_at(64)), b'1');
    assert_eq!([format(run().until(64)), format(run().starts(boards()))], [b'2'; 2]);

    let table = folder.text_of("a.csv", experiment());
    let widths = Vec::from_iter(table.lines().map(|row| row.split(',').count()));
    assert_eq!(widths, [21; 13]);
}

#[test]
fn format_2_still_opens() {
    let fixture = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-2.jsonl");
    let stored = records::load(&[fixture]).unwrap().remove(0);
    let again = Run::new(4).seed(1).starts(boards()).until(128).save_at(100).keep_moves(true);
    assert_eq!(
        Reader::open(fixture).unwrap().next().unwrap().unwrap().plan.starts,
        again.schedule().plan().starts
    );
    assert_eq!(stored.games(), games_of(again, Greedy));
}
