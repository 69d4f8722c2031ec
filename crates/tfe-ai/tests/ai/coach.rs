//! Reasons, accuracy, luck, many games and regret.

use tfe::files::IfExists;
use tfe::grid::Rules;
use tfe::replays::{GameReader, UndoableGame};
use tfe::run::Run;
use tfe::{Direction, FourChance};
use tfe_ai::Spec;
use tfe_ai::review::{Kind, RegretMeter, Review, Reviewer, Survey};
use tfe_solve::{Formation, Problem, Solver};

use crate::refereed::NEVER;
use crate::review::{play_on, review, start};

fn game_of(spec: &str, seed: u64, moves: usize) -> UndoableGame {
    let mut game = UndoableGame::new(Rules::default(), seed, None);
    play_on(&mut game, spec, moves);
    game
}

fn of_one_move(hex: &str, played: Direction) -> Review {
    let mut game = start(hex, 1);
    game.step(played).unwrap();
    review(&game)
}

#[test]
fn a_reason_names_the_tile_that_ends_the_game_and_its_chance() {
    let step = of_one_move("2421453127531321", Direction::Down).mistakes[0];
    let (why, slid) =
        (step.why.unwrap(), tfe::Board::try_from(step.board).unwrap().slide(Direction::Down));
    let deadly =
        slid.board.spawns(FourChance::STANDARD).filter(|new| new.board.legal_moves().is_empty());
    let chance = format!("({:.0}% likely)", 100.0 * deadly.map(|new| new.probability).sum::<f64>());
    assert_eq!(why.kind(), Kind::SuddenDeath);
    assert!(why.to_string().contains(&chance), "{why}");
    assert!(why.lines()[0][0].1.legal_moves().is_empty());
}

#[test]
fn a_beginners_ruinous_move_is_listed_with_lines_that_keep_the_rules() {
    let step = of_one_move("a987123400120001", Direction::Down).mistakes[0];
    let why = step.why.unwrap();
    assert!(why.kind() == Kind::OutOfPlace && why.to_string().contains("the 1024"), "{why}");
    for (line, first) in why.lines().into_iter().zip([step.played, step.best]) {
        assert_eq!((line.len(), line[0].0), (4, first));
        let mut game = tfe::Transcript::new(step.board);
        line.into_iter().for_each(|(way, board)| _ = game.push_board(way, board).unwrap());
    }
}

#[test]
fn accuracy_ranks_players_as_their_scores_do() {
    let late_game = |spec, seed| {
        let mut game = start("dcba000000000011", seed);
        play_on(&mut game, spec, 450);
        game
    };
    let accuracy =
        |spec| (0..4).map(|seed| review(&late_game(spec, seed)).accuracy).sum::<f64>() / 4.0;
    let all =
        ["random", "expectimax:depth=1", "expectimax:depth=3", "expert:effort=100"].map(accuracy);
    assert!(all.is_sorted() && all[0] < 0.2 && all[3] > 0.97, "{all:?}");
    assert!(review(&game_of("random", 1, 12)).accuracy > 0.9, "nothing is at stake in an opening");
}

#[test]
fn luck_is_even_over_many_games_and_never_overstated() {
    let luck = |seed| {
        let mut game = start("110/000", seed);
        play_on(&mut game, "greedy", 1000);
        game
    };
    let reviewer = Reviewer::new();
    let all = (0..300).map(|seed| reviewer.review(&luck(seed).into(), &NEVER, |_| {}).unwrap());
    let all = Vec::from_iter(all.map(|review| review.luckier_than.unwrap()));
    // Games that end at the same move count half, so the figures crowd toward the middle.
    let mean = all.iter().sum::<f64>() / 300.0;
    let [low, high] =
        [0.0..0.25, 0.75..1.1].map(|end| all.iter().filter(|luck| end.contains(*luck)).count());
    assert!((mean - 0.5).abs() < 0.06 && low < 90 && high < 90, "{mean}, {low}, {high}");
}

#[test]
fn a_survey_adds_games_up_and_skips_what_is_none() {
    let folder = tempfile::tempdir().unwrap();
    let games = [(2, "random"), (10, "greedy")].map(|(number, spec)| {
        let game = game_of(spec, 1, 1000);
        std::fs::write(folder.path().join(format!("game-{number}.json")), game.to_json()).unwrap();
        review(&game)
    });
    std::fs::write(folder.path().join("notes.txt"), "nothing").unwrap();
    let mut survey = Survey::new(Reviewer::new(), GameReader::new(), &NEVER);
    survey.add_path(folder.path(), &mut |_, _| {}).unwrap();
    let overview = survey.finish().unwrap();
    assert_eq!(overview.games()[0].review.score, games[0].score);
    assert_eq!(overview.accuracy().mean, (games[0].accuracy + games[1].accuracy) / 2.0);
    let counted: usize = overview.habits().iter().map(|habit| habit.count).sum();
    assert_eq!(counted, games[0].mistakes.len() + games[1].mistakes.len());
    assert!(overview.habits().is_sorted_by(|one, other| one.cost >= other.cost));
    assert!(matches!(overview.skipped(), [only] if only.contains("notes.txt")));
}

#[test]
fn regret_by_a_table_and_the_mean_score_come_to_the_optimum() {
    let folder = tempfile::tempdir().unwrap();
    let (path, problem) =
        (folder.path().join("2x3"), Problem::score(Formation::whole_board(2, 3).unwrap()));
    let table = Solver::new(problem.unwrap(), &path, IfExists::Fail, 1)
        .unwrap()
        .run(&NEVER, |_| {})
        .unwrap();
    let (rules, perfect) = (table.problem().rules(), format!("table:path={}", path.display()));
    let measure = |spec: &str| {
        let meter = RegretMeter::new(perfect.parse().unwrap(), rules).unwrap();
        let player = spec.parse::<Spec>().unwrap().under(rules).unwrap();
        let summary =
            Run::with_rules(20_000, rules).seed(1).play_with(|| meter.watch(player.player()));
        (summary.unwrap().score.mean, meter.regret().total.mean)
    };
    let (mean, regret) = measure("greedy");
    assert!(
        regret > 50.0 && (mean + regret - table.start().unwrap()).abs() < 4.0,
        "{mean} + {regret}"
    );
    assert_eq!(measure(&perfect).1, 0.0);
}
