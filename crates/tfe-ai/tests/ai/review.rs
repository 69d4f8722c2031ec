//! Reviews of games whose mistakes are known.

use std::sync::atomic::AtomicBool;

use tfe::files::IfExists;
use tfe::grid::{Grid, GridTurn, Rules};
use tfe::replays::{GameReader, PlayedGame, UndoableGame};
use tfe::{Direction, GameRng};
use tfe_ai::Spec;
use tfe_ai::review::{Basis, Grade, Review, ReviewError, Reviewer, read_game};
use tfe_solve::{Formation, Problem, Solver};

static NEVER: AtomicBool = AtomicBool::new(false);

/// A 16384 in the making, with its chain in a snake.
const CROWDED: &str = "edc29ab112100010";

pub fn start(hex: &str, seed: u64) -> UndoableGame {
    let board = Grid::from_hex(hex).unwrap();
    UndoableGame::new(board.size().into(), seed, Some(board))
}

pub fn play_on(game: &mut UndoableGame, spec: &str, moves: usize) {
    let mut player = spec.parse::<Spec>().unwrap().under(game.game().rules()).unwrap().player();
    let mut rng = GameRng::new(game.seed(), 0);
    for _ in 0..moves {
        if !game.game().is_over() {
            let turn = &mut GridTurn::new(game.game(), &mut rng, &NEVER);
            game.step(player.choose(turn).unwrap()).unwrap();
        }
    }
}

fn try_review(game: &UndoableGame, spec: Option<&str>) -> Result<Review, ReviewError> {
    let reviewer = Reviewer::new().strategy(spec.map(|spec| spec.parse().unwrap())).threads(2);
    reviewer.review(&game.clone().into(), &NEVER, |_| {})
}

pub fn review(game: &UndoableGame) -> Review {
    try_review(game, None).unwrap()
}

/// A move that pulls the largest tile off the top edge, which no strong player makes by choice.
fn plant_blunder(game: &mut UndoableGame) -> usize {
    loop {
        let board = game.game().board();
        let leaves_edge = board.slide(Direction::Down).board.exponents()[0] == 0;
        if leaves_edge && board.legal_moves().len() > 2 {
            game.step(Direction::Down).unwrap();
            return game.transcript().moves().len();
        }
        assert!(!game.game().is_over());
        play_on(game, "expert:effort=300", 1);
    }
}

#[test]
fn a_planted_blunder_is_the_worst_mistake_and_a_strong_game_has_almost_none() {
    let (mut clean_moves, mut false_alarms) = (0, 0);
    for seed in 0..6 {
        let mut game = start(CROWDED, seed);
        // Another effort than the judge's, so that the two can disagree.
        play_on(&mut game, "expert:effort=300", 20);
        let mut clean = game.clone();
        play_on(&mut clean, "expert:effort=300", 200);
        let clean = review(&clean);
        assert!(clean.accuracy > 0.98, "{}", clean.accuracy);
        clean_moves += clean.moves;
        false_alarms += clean.mistakes.iter().filter(|step| step.grade >= Grade::Mistake).count();

        let planted = plant_blunder(&mut game);
        play_on(&mut game, "expert:effort=300", 50);
        let worst = review(&game).mistakes[0];
        assert_eq!((worst.number, worst.played), (planted, Direction::Down), "seed {seed}");
        assert_eq!((worst.grade, worst.goal), (Grade::Blunder, Some(32768)), "seed {seed}");
    }
    assert!(clean_moves > 1000 && false_alarms <= 1, "{false_alarms} in {clean_moves}");
}

#[test]
fn each_stage_adds_up_from_its_first_outlook_to_its_result() {
    for hex in ["aa00000000000001", "gfe0000000000001", "43/10/00"] {
        let mut game = start(hex, 1);
        play_on(&mut game, "greedy", 10_000);
        let review = review(&game);
        assert!(review.over && review.lost_by_moves > 0.0 && review.accuracy < 1.0);
        for stage in &review.stages {
            let end = f64::from(stage.outlook) - stage.lost_by_moves + stage.luck.unwrap();
            assert!((end - f64::from(stage.made)).abs() < 1e-4, "{hex}: {stage:?}");
        }
        let alone = Reviewer::new().review(&game.into(), &NEVER, |_| {});
        assert_eq!(alone.unwrap(), review);
    }
}

#[test]
fn a_small_board_gets_a_tables_losses_with_or_without_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("2x3.table");
    let problem = Problem::target(Formation::whole_board(2, 3).unwrap(), 32).unwrap();
    let table =
        Solver::new(problem, &path, IfExists::Fail, 1).unwrap().run(&NEVER, |_| {}).unwrap();
    let mut game = start("110/000", 2);
    play_on(&mut game, "random", 10);
    let given = try_review(&game, Some(&format!("table:path={}", path.display()))).unwrap();
    assert_eq!(given.steps, review(&game).steps);
    assert!(given.lost_by_moves > 0.0);
    for step in given.steps {
        let values = table.values_on_grid(step.board).unwrap();
        let loss = values.into_iter().flatten().fold(0.0, f64::max)
            - values[step.played as usize].unwrap();
        assert_eq!((step.basis, step.goal), (Basis::Exact, Some(32)));
        assert!((f64::from(step.loss) - loss).abs() < 1e-6);
    }
}

#[test]
fn other_sizes_and_judges_say_what_their_scale_is() {
    let mut game = start("65400/12300/00000", 3);
    play_on(&mut game, "random", 1000);
    let rough = review(&game);
    assert!(rough.steps.iter().all(|step| step.basis == Basis::Rough && step.outlook <= 1.0));
    assert!(!rough.mistakes.is_empty());
    let share = try_review(&game, Some("greedy")).unwrap();
    assert!(share.luck.is_none() && share.steps.iter().all(|step| step.basis == Basis::Share));
    let fault = |spec| try_review(&game, Some(spec)).unwrap_err().to_string();
    assert!(fault("random").contains("no values") && fault("expert").contains("knows 4x4"));
}

#[test]
fn a_record_is_played_again_but_never_by_a_command() {
    let row = include_str!("../../../tfe/tests/fixtures/format-1.jsonl").lines().next().unwrap();
    let mut row: serde_json::Value = serde_json::from_str(row).unwrap();
    let read =
        |row: &serde_json::Value| read_game(&GameReader::new(), row.to_string().as_bytes(), &NEVER);
    row.as_object_mut().unwrap().remove("move_list");
    assert_eq!(read(&row).unwrap().transcript.score(), row["score"]);
    row["strategy"] = "exec:false".into();
    assert!(read(&row).unwrap_err().to_string().contains("keep_moves"));
}

#[test]
fn a_review_can_be_stopped_and_needs_no_move() {
    let game = PlayedGame::from(UndoableGame::new(Rules::default(), 1, None));
    assert_eq!(Reviewer::new().review(&game, &NEVER, |_| {}).unwrap().accuracy, 1.0);
    assert_eq!(Reviewer::new().review(&game, &true.into(), |_| {}), Err(ReviewError::Cancelled));
}
