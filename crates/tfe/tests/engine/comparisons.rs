//! Comparisons: verdicts on a tile, the time for a move, and their records.

use std::fs;
use std::time::Duration;

use tfe::Direction::{Down, Left, Right, Up};
use tfe::records::{self, IfExists, Merged, Recorder, Settings};
use tfe::run::{Contender, Run};
use tfe::stats::{Comparison, Shard, Verdict};
use tfe::strategy::{Greedy, Priority, Random, Turn};

use crate::folder::Folder;

fn run() -> Run<'static> {
    Run::new(40).seed(1)
}

/// Two of them share a name.
fn contenders() -> [Contender<'static>; 3] {
    [
        Contender::new("greedy", Greedy).label("bold"),
        Contender::new("simple", Random),
        Contender::new("simple", Priority::new(&[Left, Down])).fingerprint(Some("a".into())),
    ]
}

fn record(folder: &Folder, name: &str, if_exists: IfExists, run: Run) -> Comparison {
    Recorder::new(folder.path(name), if_exists).unwrap().compare(run, &contenders()).unwrap()
}

/// All but the times.
fn figures(comparison: &Comparison) -> String {
    let sides = comparison.strategies.iter().map(|summary| (&summary.plan, &summary.digest));
    format!(
        "{:?}",
        (Vec::from_iter(sides), &comparison.differences, comparison.tile, &comparison.rates)
    )
}

#[test]
fn a_comparison_cut_anywhere_resumes_without_playing_a_game_twice() {
    let folder = Folder::new();
    let whole = figures(&record(&folder, "a.jsonl", IfExists::Fail, run()));
    assert_eq!(whole, figures(&run().compare(&contenders()).unwrap()));
    let text = fs::read_to_string(folder.path("a.jsonl")).unwrap();
    let rows = || text.split_inclusive('\n');
    for kept in [
        rows().take(1).collect::<String>(),
        rows().take(50).collect(),
        rows().rev().step_by(2).collect(),
    ] {
        fs::write(folder.path("a.jsonl"), kept + "{\"tfe_re").unwrap();
        assert_eq!(figures(&record(&folder, "a.jsonl", IfExists::Resume, run())), whole);
        assert_eq!(figures(&records::compare(&[folder.path("a.jsonl")]).unwrap()), whole);
    }
    let stored = Settings::read(folder.path("a.jsonl")).unwrap().unwrap().contenders.unwrap();
    assert_eq!(Vec::from_iter(stored.iter().map(|plan| plan.name())), ["bold", "simple", "simple"]);

    let fewer = Recorder::new(folder.path("a.jsonl"), IfExists::Resume)
        .unwrap()
        .compare(run(), &contenders()[..2]);
    assert!(fewer.unwrap_err().to_string().contains("number of strategies is 3, not 2"));
}

#[test]
fn its_shards_merge_into_the_whole() {
    let folder = Folder::new();
    let paths = [2, 1].map(|number| {
        let name = format!("{number}.jsonl");
        record(&folder, &name, IfExists::Fail, run().shard(Shard::new(number, 2).unwrap()));
        folder.path(&name)
    });
    let whole = figures(&run().compare(&contenders()).unwrap());
    assert_eq!(figures(&Merged::read(&paths).unwrap().comparison.unwrap()), whole);
    assert_eq!(figures(&records::compare(&paths).unwrap()), whole);
    let fault = Merged::read(&paths[..1]).unwrap_err().to_string();
    assert!(fault.contains("bold: shard 1/2 is missing"), "{fault}");
}

#[test]
fn finished_runs_compare_as_if_played_together() {
    let folder = Folder::new();
    let random = Recorder::new(folder.path("random.jsonl"), IfExists::Fail).unwrap();
    random.play_with(run().name("random"), || Random).unwrap();
    for number in [1, 2] {
        let shard = Shard::new(number, 2).unwrap();
        folder.text_of(&format!("{number}.jsonl"), run().name("greedy").shard(shard));
    }
    folder.text_of("other.jsonl", run().name("greedy").seed(2));
    let compare = |names: &[&str]| {
        records::compare(&Vec::from_iter(names.iter().map(|name| folder.path(name))))
            .map_err(|error| error.to_string())
    };
    let together =
        run().compare(&[Contender::new("greedy", Greedy), Contender::new("random", Random)]);
    let apart = compare(&["2.jsonl", "random.jsonl", "1.jsonl"]).unwrap();
    assert_eq!(figures(&apart), figures(&together.unwrap()));
    assert!(apart.seconds_per_move.iter().all(Option::is_some));

    assert_eq!(compare(&["random.jsonl", "random.jsonl"]).unwrap().differences[0].mean, 0.0);
    for (names, cause) in [
        (
            &["random.jsonl", "other.jsonl"][..],
            "greedy did not play the same games as random: its seed is 2, not 1",
        ),
        (&["random.jsonl", "1.jsonl"], "greedy: shard 2/2 is missing"),
        (&["1.jsonl", "2.jsonl"], "two strategies or more"),
    ] {
        let fault = compare(names).unwrap_err();
        assert!(fault.contains(cause), "{fault}");
    }
}

#[test]
fn the_verdict_on_a_tile_comes_from_the_games_that_differ() {
    let pair = || [Contender::new("greedy", Greedy), Contender::new("random", Random)];
    let mut reached = Vec::new();
    let run = Run::new(200).seed(1).on_game(|game| reached.push(game.board.largest_tile() >= 256));
    let comparison = run.compare(&pair()).unwrap().with_tile(256);
    let share = |pattern: [bool; 2]| {
        (reached.chunks(2).filter(|&pair| pair == pattern).count() + 1) as f64 / 202.0
    };
    let (ahead, behind) = (share([true, false]), share([false, true]));
    let margin = 1.959964 * ((ahead + behind - (ahead - behind).powi(2)) / 202.0).sqrt();
    let (found, rates) =
        (&comparison.rates[0], [0, 1].map(|side| comparison.strategies[side].rate(256).0));
    assert!((found.rate - (rates[0] - rates[1])).abs() < 1e-12);
    assert!((found.ci95.unwrap()[0] - (ahead - behind - margin)).abs() < 1e-6);
    assert_eq!(found.verdict, Verdict::Better);
    assert_eq!(comparison.with_tile(65536).rates[0].verdict, Verdict::Inconclusive);
    assert_eq!(Run::new(5).until(512).compare(&pair()).unwrap().tile, Some(512));
}

#[test]
fn equal_strategies_seldom_get_a_verdict_on_the_tile_that_was_picked_for_them() {
    let mirrored = [[Left, Down, Right, Up], [Down, Left, Up, Right]];
    let pair = mirrored.map(|order| Contender::new("priority", Priority::new(&order)));
    let verdict =
        |seed| Run::new(30).seed(seed).threads(1).compare(&pair).unwrap().rates[0].verdict;
    let wrong = (0..200).filter(|&seed| verdict(seed) != Verdict::Inconclusive).count();
    assert!((2..=17).contains(&wrong), "{wrong} of 200, where 10 are due");
}

#[test]
fn each_strategy_has_its_own_clock() {
    let pause = Duration::from_millis(2);
    let slow = move |turn: &mut Turn| {
        std::thread::sleep(pause);
        turn.legal.iter().next().unwrap()
    };
    let mut games = Vec::new();
    let run = Run::new(2).seed(1).until(16).on_game(|game| games.push(game.clone()));
    let clocks = run
        .compare(&[Contender::new("slow", slow), Contender::new("fast", Greedy)])
        .unwrap()
        .seconds_per_move;
    assert!(clocks[0].unwrap() >= pause.as_secs_f64());
    let time = games[1].time.unwrap() + games[3].time.unwrap();
    assert_eq!(clocks[1], Some(time.as_secs_f64() / f64::from(games[1].moves + games[3].moves)));
}

#[test]
fn scores_of_unequal_number_get_no_verdict() {
    let summary = run().play(Greedy).unwrap();
    let comparison =
        Comparison::from_scores(vec![(summary.clone(), &[400, 404, 408]), (summary, &[4, 8])]);
    let difference = &comparison.differences[0];
    assert_eq!((difference.ci95, difference.verdict), (None, Verdict::Inconclusive));
    assert!(
        comparison
            .warnings
            .iter()
            .any(|warning| warning.contains("3 scores of custom cannot be paired"))
    );
}

#[test]
fn a_comparison_from_before_rows_had_places_merges() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1-comparison.jsonl");
    let merged = tfe::records::Merged::read(&[path]).unwrap().comparison.unwrap();
    let contenders = [Contender::new("random", Random), Contender::new("greedy", Greedy)];
    let played = Run::new(3).seed(1).compare(&contenders).unwrap();
    for (merged, played) in merged.strategies.iter().zip(&played.strategies) {
        assert_eq!((&merged.plan, &merged.digest), (&played.plan, &played.digest));
    }
    assert_eq!(merged.differences[0].ci95, played.differences[0].ci95);
}
