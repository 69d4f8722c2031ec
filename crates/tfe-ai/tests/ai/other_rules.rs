//! Learning, playing and judging on other boards than 4x4.

use std::ops::ControlFlow;
use std::path::Path;

use tfe::files::IfExists;
use tfe::grid::{Grid, GridGame, GridStrategy, GridTurn, Rules, Size};
use tfe::run::Run;
use tfe::{GameRng, Symmetry};
use tfe_ai::judge::{Basis, Judge, TableCache};
use tfe_ai::ntuple::{Budget, GridNetwork, Network, Settings, Training};
use tfe_ai::search::BatchSearch;
use tfe_ai::{Spec, expert};
use tfe_solve::{Formation, Problem, Solver};

use crate::refereed::{NEVER, in_points};

fn rules(size: &str, spawns: &str) -> Rules {
    Rules::new(size.parse().unwrap(), spawns.parse().unwrap())
}

fn usual(size: &str) -> Rules {
    size.parse::<Size>().unwrap().into()
}

fn mean(spec: &str, rules: Rules, games: u64) -> f64 {
    let spec = spec.parse::<Spec>().unwrap().under(rules).unwrap();
    Run::with_rules(games, rules).seed(1).play_with(|| spec.player()).unwrap().score.mean
}

fn train(path: &Path, games: u64, change: impl FnOnce(&mut Settings)) -> Result<String, String> {
    let mut settings = Settings::default();
    (settings.budget, settings.seed, settings.threads) =
        (Some(Budget::Games(games)), Some(1), Some(1));
    change(&mut settings);
    let training =
        Training::new(path, IfExists::Resume, settings).map_err(|error| error.to_string())?;
    training.run(|_| ControlFlow::Continue(())).unwrap();
    Ok(format!("ntuple:weights={}", path.display()))
}

#[test]
fn the_expert_plays_small_boards_either_way_up() {
    for (size, least) in
        [("2x4", 2400.0), ("4x2", 2400.0), ("3x3", 5000.0), ("3x4", 33_000.0), ("4x3", 33_000.0)]
    {
        let found = mean("expert:effort=1", usual(size), 200);
        assert!(found > least, "{size}: {found}");
    }
    for other in [usual("2x3"), usual("5x5"), rules("3x3", "2:1")] {
        assert!("expert".parse::<Spec>().unwrap().under(other).is_err(), "{other}");
    }
}

/// The one place where the whole method can be held to the truth. 2x4 is solved in a moment.
#[test]
fn the_networks_chances_are_near_the_exact_ones() {
    let rules = usual("2x4");
    let (mut network, mut exact) =
        (Judge::new(rules), Judge::new(rules).solving(TableCache::default(), 2));
    let (mut errors, mut rng) = (Vec::new(), GameRng::new(1, 0));
    for index in 0..20 {
        let mut game = GridGame::new(rules, 1, index);
        while !game.is_over() && game.board().largest_tile() < 256 {
            let [ours, truth] =
                [&mut network, &mut exact].map(|judge| judge.advise(game.board(), &NEVER).unwrap());
            assert_eq!(
                (ours.basis(), truth.basis(), ours.target),
                (Basis::Estimated, Basis::Exact, truth.target)
            );
            let pairs = ours.chances().into_iter().zip(truth.chances());
            errors.extend(pairs.filter_map(|(ours, truth)| Some(f64::from(ours? - truth?).abs())));
            let lapse = game.legal_moves().choose(&mut rng).filter(|_| rng.below(20) == 0);
            game.step(lapse.or(ours.best()).unwrap()).unwrap();
        }
    }
    let [mean, high] = in_points(errors);
    assert!(mean < 8.0 && high < 14.0, "{mean}, {high}");
}

#[test]
fn n_tuples_learn_under_any_rules_and_their_file_names_them() {
    let folder = tempfile::tempdir().unwrap();
    for (number, own, games) in
        [(1, usual("3x3"), 3000), (2, usual("2x5"), 1000), (3, rules("4x2", "2:0.5,8:0.5"), 3000)]
    {
        let path = folder.path().join(number.to_string());
        let spec = train(&path, games, |settings| {
            (settings.size, settings.spawns) = (Some(own.size), Some(own.spawns));
            settings.patterns = (number == 2).then(|| "0156,1267,0123".to_owned());
        });
        let spec = spec.unwrap();
        let [plain, deeper, greedy] = [spec.clone(), format!("{spec},depth=2"), "greedy".into()]
            .map(|spec| mean(&spec, own, 100));
        assert!(plain > 2.0 * greedy && deeper > plain, "{own}: {greedy}, {plain}, {deeper}");

        let spec: Spec = spec.parse().unwrap();
        assert_eq!(spec.rules(), Some(own));
        assert!(
            spec.clone()
                .under(Rules::default())
                .unwrap_err()
                .to_string()
                .contains("was trained for")
        );
        assert!(Run::new(1).play_with(|| spec.player()).is_err() && Network::load(&path).is_err());
        assert!(spec.warning_under(Rules::new(own.size, "4:1".parse().unwrap())).is_some());
        let resized = train(&path, 1, |settings| settings.size = Some(Size::STANDARD));
        assert!(resized.unwrap_err().contains("not 4x4"));
    }
}

#[test]
fn a_trained_network_gets_a_stage_that_starts_from_what_it_knew() {
    let folder = tempfile::tempdir().unwrap();
    let (path, own) = (folder.path().join("net"), usual("3x3"));
    let spec = train(&path, 3000, |settings| settings.size = Some(own.size)).unwrap();
    let before = mean(&spec, own, 300);
    train(&path, 1, |settings| settings.stages = Some(vec![128])).unwrap();
    assert!(mean(&spec, own, 300) > 0.9 * before);
    let changed = train(&path, 1, |settings| settings.stages = Some(vec![256]));
    assert!(changed.unwrap_err().contains("cannot change"));
}

#[test]
fn format_2_keeps_its_values() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-2.safetensors");
    let (network, board) =
        (GridNetwork::load(path, &[], None).unwrap(), Grid::from_hex("321/010").unwrap());
    let mut values = [0.0; 2];
    network.values(&[board, board.transform(Symmetry::HalfTurn)], &mut values);
    assert!(values.iter().all(|value| (value - 113.896).abs() < 0.01), "{values:?}");
}

#[test]
fn the_expert_learns_other_new_tiles_on_a_small_board() {
    let folder = tempfile::tempdir().unwrap();
    let (path, own) = (folder.path().join("expert"), rules("2x3", "2:0.7,8:0.3"));
    let mut settings = expert::Settings::default();
    (settings.size, settings.spawns) = (Some(own.size), Some(own.spawns));
    (settings.budget, settings.seed) = (Some(Budget::Games(30_000)), Some(1));
    let training = expert::Training::new(&path, IfExists::Fail, settings.clone()).unwrap();
    training.run(|_| ControlFlow::Continue(())).unwrap();
    let spec = format!("expert:weights={},effort=1", path.display());
    assert_eq!(spec.parse::<Spec>().unwrap().rules(), Some(own));
    assert!(mean(&spec, own, 500) > 1.3 * mean("greedy", own, 500));
    settings.size = Some(usual("5x5").size);
    assert!(expert::Training::new(folder.path().join("large"), IfExists::Fail, settings).is_err());
}

#[test]
fn search_on_grids_gives_the_values_of_the_packed_search() {
    let boards = Vec::from_iter(
        crate::refereed::positions().iter().step_by(20).map(|position| position.board),
    );
    let packed = Vec::from_iter(boards.iter().map(|&board| tfe::Board::try_from(board).unwrap()));
    let mut search = BatchSearch::new(3).prune(false).batch_size(500);
    let plain = search.values_on_grids(&boards, &Default::default(), |leaves, values| {
        values.iter_mut().zip(leaves).for_each(|(value, leaf)| *value = leaf.count_empty() as f32);
        Ok(())
    });
    let fast = search.values(&packed, Default::default(), |leaves, values| {
        values.iter_mut().zip(leaves).for_each(|(value, leaf)| *value = leaf.count_empty() as f32);
        Ok::<(), ()>(())
    });
    for (plain, fast) in plain.unwrap().concat().into_iter().zip(fast.unwrap().concat()) {
        assert_eq!(plain.is_some(), fast.is_some());
        assert!(
            (plain.unwrap_or(0.0) - fast.unwrap_or(0.0)).abs()
                <= 1e-4 * fast.unwrap_or(0.0).max(1.0)
        );
    }
}

#[test]
fn a_table_plays_many_games_at_once_as_it_plays_each_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (path, rules) = (folder.path().join("2x3"), usual("2x3"));
    let problem = Problem::score(Formation::whole_board(2, 3).unwrap()).unwrap();
    Solver::new(problem, &path, IfExists::Fail, 1).unwrap().run(&NEVER, |_| {}).unwrap();
    let spec: Spec = format!("table:path={}", path.display()).parse().unwrap();
    let spec = spec.under(rules).unwrap();
    assert!(spec.player().as_many().is_some());
    let alone = || {
        let mut player = spec.player();
        move |turn: &mut GridTurn| player.choose(turn).unwrap()
    };
    let run = || Run::with_rules(2000, rules).seed(1);
    let together = run().play_with(|| spec.player()).unwrap();
    assert_eq!(together.digest, run().play_with(alone).unwrap().digest);

    // The table has no tile so large, and the fault is that one game's.
    let starts = ["110/000", "120/000", "f10/000"].map(|hex| Grid::from_hex(hex).unwrap());
    let refused = run().threads(1).try_starts(starts).unwrap().play_with(|| spec.player());
    let message = refused.unwrap_err().to_string();
    assert!(message.contains("game 2") && message.contains("f10/000"), "{message}");
}
