//! Values of many boards and whole trajectories, against single hints and runs.

use std::sync::atomic::AtomicBool;

use tfe::run::Run;
use tfe::strategy::Turn;
use tfe::{Board, FourChance, GameRng, SeededGame};
use tfe_ai::{Spec, Trajectories, Trajectory};

static GO_ON: AtomicBool = AtomicBool::new(false);
static STOP: AtomicBool = AtomicBool::new(true);

fn spec(text: &str) -> Spec {
    text.parse().unwrap()
}

fn chunks(mut games: Trajectories) -> Vec<Vec<Trajectory>> {
    std::iter::from_fn(|| Some(games.next_chunk(&GO_ON).unwrap()).filter(|chunk| !chunk.is_empty()))
        .collect()
}

fn known(values: [f32; 4]) -> [Option<f32>; 4] {
    values.map(|value| Some(value).filter(|value| !value.is_nan()))
}

#[test]
fn move_values_are_those_of_single_hints() {
    let game = &chunks(Trajectories::new(&spec("random"), &Run::new(1).seed(1)))[0][0];
    let boards = Vec::from_iter(game.steps.iter().map(|step| step.board).chain([game.last]));
    let chance = FourChance::new(0.3).unwrap();
    for spec in ["expectimax:depth=2", "montecarlo:rollouts=3"].map(spec) {
        let mut values = vec![[0.0; 4]; boards.len()];
        spec.move_values(&boards, chance, 3, &GO_ON, &mut values).unwrap();
        let mut adviser = spec.adviser(1);
        for (&board, values) in boards.iter().zip(values) {
            let game = SeededGame::from_board(board, 0, 0, chance);
            let hint = adviser.hint(&mut Turn::new(&game, &mut GameRng::new(0, 0), &GO_ON));
            assert_eq!(known(values), hint.unwrap().moves.map(|rated| rated?.value));
        }
    }
    let refusal = |text, cancelled, room: &mut [[f32; 4]]| {
        spec(text).move_values(&boards[..1], chance, 2, cancelled, room).unwrap_err().to_string()
    };
    assert!(refusal("random", &GO_ON, &mut [[0.0; 4]]).contains("has no values"));
    assert!(refusal("greedy", &GO_ON, &mut []).contains("room for 0"));
    assert!(refusal("greedy", &STOP, &mut [[0.0; 4]]).contains("cancelled"));
    spec("greedy").move_values(&[], chance, 2, &GO_ON, &mut []).unwrap();
}

#[test]
fn trajectories_are_the_games_of_a_run() {
    let start = Board::from_hex("7650_0000_0000_0011").unwrap();
    let whole = || Run::new(6).seed(5).four_chance(FourChance::new(0.2).unwrap());
    for text in ["random", "greedy", "montecarlo:rollouts=2"] {
        for run in [whole(), whole().starts([start]).until(256)] {
            let (spec, mut outcomes) = (spec(text), Vec::new());
            let games = chunks(Trajectories::new(&spec, &run)).concat();
            let run = run.threads(1).keep_moves(true).on_game(|game| outcomes.push(game.clone()));
            run.play_with(|| spec.player()).unwrap();
            assert_eq!(games.len(), outcomes.len());
            for (game, outcome) in games.iter().zip(outcomes) {
                let score: u32 = game.steps.iter().map(|step| step.points).sum();
                assert_eq!(
                    (game.index, game.last, score),
                    (outcome.index, outcome.board, outcome.score)
                );
                assert!(
                    game.steps.iter().map(|step| step.direction).eq(outcome.move_list.unwrap())
                );
                for step in game.steps.iter().filter(|_| text == "greedy") {
                    let points = step.board.afterstates().map(|after| Some(after?.points as f32));
                    assert_eq!(known(step.values), points);
                }
            }
        }
    }
}

#[test]
fn chunks_are_bounded_and_depend_on_neither_threads_nor_a_cancellation() {
    let [alone, shared] = [1, 5].map(|threads| {
        let games = Trajectories::new(&spec("greedy"), &Run::new(40).seed(1));
        let mut games = games.threads(threads).chunk_moves(1000);
        assert!(games.next_chunk(&STOP).is_err());
        let sizes =
            |chunk: Vec<Trajectory>| chunk.iter().map(|game| game.steps.len() + 1).collect();
        chunks(games).into_iter().map(sizes).collect::<Vec<Vec<usize>>>()
    });
    assert_eq!((alone.concat().len(), &alone), (40, &shared));
    for chunk in &alone[..alone.len() - 1] {
        let total: usize = chunk.iter().sum();
        assert!(total >= 1000 && total - chunk[chunk.len() - 1] < 1000, "{chunk:?}");
    }
}
