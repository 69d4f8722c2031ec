//! Runs: the same games however they are played, and clean stops.

use std::ops::ControlFlow;
use std::sync::Barrier;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};

use tfe::Direction::{Down, Left, Right, Up};
use tfe::batch::Backend;
use tfe::run::{Failure, Run};
use tfe::stats::Shard;
use tfe::strategy::{Greedy, Priority, Random, Strategy, StrategyError, Turn};
use tfe::{Board, Direction, FourChance, GameRng, SeededGame};

use crate::oracle;

fn any_move(turn: &mut Turn) -> Direction {
    turn.legal.choose(turn.rng).unwrap()
}

#[test]
fn digests_are_pinned() {
    let run = || Run::new(1000).seed(1);
    let digests = [
        run().play(Random),
        run().four_chance(FourChance::new(0.5).unwrap()).play(Random),
        run().play(Greedy),
        run().play(Priority::new(&[Left, Down, Right, Up])),
    ];
    assert_eq!(
        digests.map(|summary| summary.unwrap().digest),
        ["34e1970277a5c309", "ad280e667aa0a48f", "3e86abac2a8dc8b7", "c5a79515d7390e14"]
    );
}

#[test]
fn threads_and_back_ends_change_nothing() {
    let plain = Run::new(5000).seed(2).threads(1).play(any_move).unwrap();
    for (backend, threads) in Backend::available().zip([3, 1, 2].into_iter().cycle()) {
        let fast = Run::new(5000).seed(2).threads(threads).backend(backend).play(Random).unwrap();
        assert_eq!(fast.backend, backend.name());
        assert_eq!(
            (&fast.digest, &fast.score, &fast.best),
            (&plain.digest, &plain.score, &plain.best)
        );
    }
}

#[test]
fn greedy_and_priority_play_their_own_games_on_every_kernel() {
    // Few kinds of tile on a board, large ones too, make close calls between rows and columns.
    let mut rng = GameRng::new(1, 0);
    let starts = Vec::from_iter((0..3000).map(|_| {
        let kinds = [0, 1 + rng.below(16), 1 + rng.below(15), 1 + rng.below(13), 1 + rng.below(13)];
        let exponent = |_| (kinds[rng.below(5) as usize]).saturating_sub(rng.below(4) / 3) as u8;
        Board::from_exponents(std::array::from_fn(exponent)).unwrap()
    }));
    fn check(strategy: impl Strategy + Copy + Sync, starts: &[Board]) {
        let run = || Run::new(3000).seed(2).starts(starts.to_vec());
        let plain = run().play(|turn: &mut Turn| { strategy }.choose(turn).unwrap()).unwrap();
        for backend in Backend::available() {
            let fast = run().backend(backend).play(strategy).unwrap();
            assert_eq!((&*fast.backend, &fast.digest), (backend.name(), &plain.digest));
        }
    }
    for starts in [&starts[..], &[]] {
        check(Greedy, starts);
        check(Priority::new(&[Down, Right, Left, Up]), starts);
    }
}

#[test]
fn random_play_scores_what_it_does_in_the_original_game() {
    let summary = Run::new(1_000_000).seed(3).play(Random).unwrap();
    assert!((summary.score.mean - 1094.9).abs() < 2.0, "{:?}", summary.score);
    assert!((summary.score.sd.unwrap() - 534.0).abs() < 3.0);
    assert!((summary.moves as f64 / 1e6 - 118.4).abs() < 0.2);
    assert!(
        (summary.reached[&128] - 0.556).abs() < 0.004
            && (summary.reached[&256] - 0.078).abs() < 0.002
    );
}

#[test]
fn greedy_takes_the_first_of_the_best_scoring_moves() {
    let plain = |turn: &mut Turn| {
        let points =
            |&way: &Direction| std::cmp::Reverse(oracle::slide(turn.board.exponents(), way).1);
        turn.legal.iter().min_by_key(points).unwrap()
    };
    assert_eq!(
        Run::new(200).seed(4).play(plain).unwrap().digest,
        Run::new(200).seed(4).play(Greedy).unwrap().digest
    );
}

#[test]
fn a_closures_state_stays_within_one_game() {
    let mut calls = 0;
    let counting = move |turn: &mut Turn| {
        assert_eq!(calls, turn.moves);
        calls += 1;
        any_move(turn)
    };
    assert_eq!(Run::new(50).threads(2).play(counting).unwrap().games, 50);
}

#[test]
fn a_seed_and_the_moves_replay_a_game_whatever_the_player_drew() {
    let wasteful = |turn: &mut Turn| {
        turn.rng.next_u64();
        any_move(turn)
    };
    let mut outcomes = Vec::new();
    Run::new(20)
        .seed(5)
        .keep_moves(true)
        .on_game(|game| outcomes.push(game.clone()))
        .play(wasteful)
        .unwrap();
    assert_eq!(outcomes.len(), 20);
    for outcome in outcomes {
        let mut game = SeededGame::new(5, outcome.index);
        for &direction in outcome.move_list.as_ref().unwrap() {
            game.step(direction).unwrap();
        }
        assert_eq!(oracle::state_of(&game), (outcome.board, outcome.score, outcome.moves));
    }
}

#[test]
fn shards_cover_each_game_once() {
    for (count, total) in [(10, 3), (2, 5), (4099, 2)] {
        let mut indices = Vec::new();
        for number in 1..=total {
            let run = Run::new(count).shard(Shard::new(number, total).unwrap());
            assert!(!run.on_game(|game| indices.push(game.index)).play(Random).unwrap().partial);
        }
        indices.sort();
        assert!(indices.into_iter().eq(0..count));
    }
    assert!(["0/3", "4/3", "1", "1/0", "a/b"].iter().all(|text| text.parse::<Shard>().is_err()));
}

#[test]
fn an_illegal_move_names_the_game_the_board_and_the_move() {
    let error =
        Run::new(10).seed(1).threads(1).name("lefty").play(|_: &mut Turn| Left).unwrap_err();
    let mut game = SeededGame::new(1, 0);
    while game.step(Left).is_ok() {}
    let (number, board) = (game.moves() + 1, game.board().to_hex());
    assert!(matches!(error.failure, Failure::IllegalMove { index: 0, .. }));
    let expected = format!(
        "game 0, move {number}: lefty chose an illegal move: left is illegal on board {board}"
    );
    assert_eq!(error.to_string(), expected);
}

/// Plays randomly, but calls a hook at the start of each game.
#[derive(Clone)]
struct Hooked<F>(F, u64);

impl<F: Fn(u64) -> Result<(), StrategyError>> Strategy for Hooked<F> {
    fn choose(&mut self, turn: &mut Turn) -> Result<Direction, StrategyError> {
        if turn.moves == 0 {
            self.0(self.1)?;
        }
        Ok(any_move(turn))
    }

    fn new_game(&mut self, index: u64) {
        self.1 = index;
    }
}

#[test]
fn a_failure_keeps_the_finished_games() {
    let failing = Hooked(|index| if index == 7 { Err("out of ideas".into()) } else { Ok(()) }, 0);
    let error = Run::new(100).seed(1).threads(1).play(failing).unwrap_err();
    assert_eq!(error.to_string(), "game 7, move 1: custom: out of ideas");
    assert_eq!(error.finished[0].digest, Run::new(7).seed(1).play(Random).unwrap().digest);
    assert!(error.finished[0].partial);
}

#[test]
fn one_stuck_game_holds_up_no_other() {
    let (started, barrier) = (AtomicU64::new(0), Barrier::new(2));
    // Game 0 goes on only once all the others have started, which they must do on the other thread.
    let hook = |index| {
        if index == 0 || started.fetch_add(1, SeqCst) == 98 {
            barrier.wait();
        }
        Ok(())
    };
    assert_eq!(Run::new(100).threads(2).play(Hooked(hook, 0)).unwrap().games, 100);
}

#[test]
fn cancelling_gives_a_partial_summary_of_whole_games() {
    let mut delivered = 0;
    let enough = |progress: tfe::run::Progress| {
        if progress.finished > 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let summary =
        Run::new(1 << 50).on_progress(enough).on_game(|_| delivered += 1).play(Random).unwrap();
    assert!(summary.partial && summary.games > 0);
    assert_eq!(summary.games, delivered);

    let thinking = AtomicBool::new(false);
    let endless = |turn: &mut Turn| {
        thinking.store(true, SeqCst);
        while !turn.is_cancelled() {
            std::thread::yield_now();
        }
        Left
    };
    let stop =
        |_| if thinking.load(SeqCst) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    let nothing = Run::new(5).on_progress(stop).play(endless).unwrap();
    assert_eq!((nothing.games, nothing.partial, nothing.best), (0, true, None));
}

#[test]
#[should_panic(expected = "strategy's own message")]
fn a_panic_stops_the_other_threads_and_reaches_the_caller() {
    let hook = |index| if index == 3 { panic!("strategy's own message") } else { Ok(()) };
    Run::new(1 << 50).threads(2).play(Hooked(hook, 0)).ok();
}
