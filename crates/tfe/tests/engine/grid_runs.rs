//! Runs, statistics and records under other rules.

use std::fs;

use tfe::batch::Backend;
use tfe::grid::{Grid, GridStrategy, GridTurn, Rules, Standard};
use tfe::records::{self, IfExists, Recorder, grids};
use tfe::run::{Contender, Run};
use tfe::stats::{Outcome, Place, Shard, Summary};
use tfe::strategy::{Greedy, Priority, Random};
use tfe::{Direction, FourChance};

use crate::folder::Folder;
use crate::oracle::{self, all_rules};

fn rules(size: &str, spawns: &str) -> Rules {
    Rules::new(size.parse().unwrap(), spawns.parse().unwrap())
}

fn run<'a>(count: u64, rules: Rules) -> Run<'a, Grid> {
    Run::with_rules(count, rules).seed(1)
}

/// Random play that the kernel cannot take over.
fn by_chance(turn: &mut GridTurn) -> Direction {
    turn.legal.choose(turn.rng).unwrap()
}

fn games_of(
    run: Run<Grid>,
    strategy: impl GridStrategy + Clone + Sync,
) -> (Summary<Grid>, Vec<Outcome<Grid>>) {
    let mut games = Vec::new();
    let run: Run<Grid> = run;
    let summary = run.on_game(|game| games.push(game.clone())).play(strategy).unwrap();
    games.sort_by_key(|game| game.index);
    (summary, games)
}

fn without_time(summary: &Summary<Grid>) -> serde_json::Value {
    let mut json = serde_json::to_value(summary).unwrap();
    (json["seconds"], json["backend"]) = Default::default();
    json
}

#[test]
fn runs_play_the_oracles_games_and_count_those_cut_off() {
    for plain in all_rules().step_by(3) {
        let short = || run(8, plain.rules()).max_moves(90);
        let (summary, games) = games_of(short(), Random);
        assert_eq!(games, games_of(short(), by_chance).1);
        let mut cut_off = 0;
        for game in games {
            let expected = oracle::Game::under(&plain, None, 1, game.index).played_randomly_for(90);
            assert_eq!((game.board, game.score, game.moves), expected.grid_state());
            assert_eq!(game.cut_off, !expected.legal().is_empty());
            cut_off += u64::from(game.cut_off);
        }
        assert_eq!((summary.cut_off, summary.losses.games), (Some(cut_off), 8 - cut_off));
        assert_eq!(summary.warnings.iter().any(|text| text.contains("cut off")), cut_off > 0);
    }
}

#[test]
fn four_by_four_through_the_general_path_has_the_standard_summary() {
    let chance = FourChance::new(0.3).unwrap();
    let (standard, general) =
        (|| Run::new(300).seed(1).four_chance(chance), || run(300, chance.into()));
    let same = |general: Summary<Grid>, standard: Summary| {
        assert_eq!(without_time(&general), without_time(&standard.to_grid()));
    };
    let priority = Priority::new(&[Direction::Down]);
    same(general().play(by_chance).unwrap(), standard().play(Random).unwrap());
    same(general().play(Random).unwrap(), standard().play(Random).unwrap());
    same(general().play(Greedy).unwrap(), standard().play(Greedy).unwrap());
    same(general().play(priority).unwrap(), standard().play(priority).unwrap());
    same(
        general().play_with(|| Standard(Box::new(Greedy))).unwrap(),
        standard().play(Greedy).unwrap(),
    );
    // A limit that no game meets puts them on the kernel for grids.
    let limited = standard().max_moves(u32::MAX).play(Random).unwrap();
    assert_eq!(limited.digest, standard().play(Random).unwrap().digest);
}

#[test]
fn digests_are_pinned() {
    for (rules, digest) in [
        (rules("3x3", "2:0.9,4:0.1"), "0ca21844b4710b5d"),
        (rules("4x4", "2:0.8,4:0.15,8:0.05"), "8e8538a3b5c9bd62"),
        (rules("5x5", "2:0.9,4:0.1"), "29e5287080a6b401"),
    ] {
        for backend in Backend::available() {
            assert_eq!(run(100, rules).backend(backend).play(Random).unwrap().digest, digest);
        }
    }
}

#[test]
fn scores_in_the_billions_have_exact_statistics() {
    let (summary, games) = games_of(run(9, rules("6x6", "65536:1")), Random);
    let mut scores = Vec::from_iter(games.iter().map(|game| game.score));
    scores.sort_unstable();
    assert!(scores[0] > 1_000_000_000);
    assert_eq!(
        [summary.score.min, summary.score.median, summary.score.max],
        [scores[0], scores[4], scores[8]]
    );
    assert_eq!(summary.histogram.iter().map(|bin| bin.games).sum::<u64>(), 9);
    assert_eq!((summary.best.unwrap().score, summary.cut_off), (scores[8], Some(9)));
}

#[test]
fn the_largest_tiles_place_follows_the_size() {
    for (hex, place) in [
        ("12129/21212", Place::Corner),
        ("12921/21212", Place::Edge),
        ("121/292/121", Place::Middle),
    ] {
        let lost = Grid::from_hex(hex).unwrap();
        let summary = run(1, lost.size().into()).try_starts([lost]).unwrap().play(Greedy).unwrap();
        assert_eq!(summary.losses.final_boards[0].place, place);
    }
}

#[test]
fn a_wrong_start_move_or_player_is_named() {
    let three = rules("3x3", "2:1");
    let start = run(1, three).try_starts([Grid::from_hex("12/34").unwrap()]).err().unwrap();
    assert_eq!(start.to_string(), "board 12/34 is 2x2, but the game is on 3x3");
    let illegal = run(1, three).play(|_: &mut GridTurn| Direction::Left).unwrap_err();
    assert!(illegal.to_string().contains("left is illegal on board "), "{illegal}");
    let player = run(1, three).play_with(|| Standard(Box::new(Greedy))).unwrap_err();
    assert!(player.to_string().contains("cannot play on 3x3"), "{player}");
}

fn fixture_run<'a>() -> Run<'a, Grid> {
    let starts = ["3210/0000/0001", "0000/0000/0000"].map(|hex| Grid::from_hex(hex).unwrap());
    let run = run(6, rules("3x4", "2:0.8,4:0.15,8:0.05")).name("greedy").max_moves(70);
    run.try_starts(starts).unwrap().save_at(64).keep_moves(true).threads(1)
}

fn record(
    folder: &Folder,
    name: &str,
    if_exists: IfExists,
    run: Run<Grid>,
) -> Result<Summary<Grid>, String> {
    let recorder = Recorder::new(folder.path(name), if_exists).unwrap();
    recorder.play_on_grid(run, || Greedy).map_err(|error| error.to_string())
}

#[test]
fn format_3_still_opens() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-3.jsonl");
    let (played, games) = games_of(fixture_run(), Greedy);
    assert_eq!(without_time(&grids::merge(&[path]).unwrap().summary), without_time(&played));
    assert_eq!(grids::load(&[path]).unwrap()[0].games(), games);
    assert!(matches!(played.cut_off, Some(1..6)));
    for record in grids::open(path).unwrap().map(Result::unwrap) {
        assert_eq!(record.replay().finish().unwrap().score(), record.outcome.score);
    }
    assert!(records::merge(&[path]).unwrap_err().to_string().contains("is on 3x4"));
}

#[test]
fn records_shard_and_resume_and_other_rules_never_merge() {
    let folder = Folder::new();
    let play = |name, rules, number| {
        let shard = run(20, rules).shard(Shard::new(number, 2).unwrap());
        record(&folder, name, IfExists::Resume, shard)
    };
    let merge = |other| grids::merge(&["a.jsonl", other].map(|name| folder.path(name)));
    let own = rules("2x4", "2:0.5,8:0.5");
    play("a.jsonl", own, 1).unwrap();
    let text = fs::read(folder.path("a.jsonl")).unwrap();
    fs::write(folder.path("a.jsonl"), &text[..text.len() / 2]).unwrap();
    play("a.jsonl", own, 1).unwrap();
    play("b.jsonl", own, 2).unwrap();
    assert_eq!(merge("b.jsonl").unwrap().summary.digest, run(20, own).play(Greedy).unwrap().digest);
    for (name, other, cause) in [
        ("c.jsonl", rules("4x2", "2:0.5,8:0.5"), "its size is"),
        ("d.jsonl", rules("2x4", "2:0.5,4:0.5"), "its rule for new tiles is"),
        ("e.jsonl", Rules::default(), "its size is"),
    ] {
        play(name, other, 2).unwrap();
        assert!(merge(name).unwrap_err().to_string().contains(cause));
        assert!(play("a.jsonl", other, 1).unwrap_err().contains(cause));
    }
    let long = run(1, own).max_moves(2_000_000).keep_moves(true);
    assert!(record(&folder, "f.jsonl", IfExists::Fail, long).unwrap_err().contains("a million"));
}

#[test]
fn a_recorded_comparison_reads_back() {
    let (folder, contenders) = (
        Folder::new(),
        [Contender::on_grid("greedy", || Greedy), Contender::on_grid("random", || Random)],
    );
    let recorder = Recorder::new(folder.path("both.jsonl"), IfExists::Fail).unwrap();
    let played = recorder.compare_on_grid(run(50, rules("3x3", "2:1")), &contenders).unwrap();
    let read = grids::compare(&[folder.path("both.jsonl")]).unwrap();
    assert_eq!(read.differences[0].ci95, played.differences[0].ci95);
}

#[test]
fn new_random_games_are_the_same_on_every_size_and_backend() {
    for (size, max_moves) in
        tfe::grid::Size::all().flat_map(|size| [(size, 1), (size, 23), (size, 400)])
    {
        let rules = Rules::new(size, "2:0.7,4:0.3".parse().unwrap());
        let play = |backend| {
            let summary =
                run(150, rules).max_moves(max_moves).backend(backend).play(tfe::strategy::Random);
            summary.map(|summary| (summary.digest, summary.cut_off)).unwrap()
        };
        let plain = play(tfe::batch::Backend::SCALAR);
        tfe::batch::Backend::available()
            .for_each(|backend| assert_eq!(play(backend), plain, "{size}, {backend:?}"));
    }
}
