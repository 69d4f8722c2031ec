//! Search from many boards at once, against the search from one.

use std::collections::HashSet;
use std::convert::Infallible;
use std::sync::atomic::AtomicBool;

use tfe::strategy::{Strategy, Turn};
use tfe::{Bitboard, Board, FourChance, GameRng, SeededGame};
use tfe_ai::search::{BatchSearch, Expectimax, Limits, Objective, downgrade};

/// Unrelated values for different boards, so that one in the wrong place shows.
fn noise(afterstate: Bitboard) -> f32 {
    GameRng::new(afterstate.0, 0).below(100_000) as f32 / 97.0 - 200.0
}

fn judge(afterstates: &[Bitboard], values: &mut [f32]) -> Result<(), Infallible> {
    values.iter_mut().zip(afterstates).for_each(|(value, &board)| *value = noise(board));
    Ok(())
}

/// Every eighth board of a random game back from its dead end, and some that no game reaches.
fn boards() -> Vec<Board> {
    let (mut game, mut rng) = (SeededGame::new(1, 0), GameRng::new(1, 0));
    let mut boards = Vec::new();
    while let Some(direction) = game.legal_moves().choose(&mut rng) {
        game.step(direction).unwrap();
        boards.push(game.board());
    }
    let odd = [
        "1212_2121_1212_2120",
        "hh12_5421_3232_2320",
        "gfed_9abc_8765_1234",
        "ff12_5421_3232_2323",
    ];
    let odd = odd.map(|text| Board::from_hex(text).unwrap());
    boards.into_iter().rev().step_by(8).chain(odd).chain(odd).collect()
}

#[test]
fn values_equal_those_of_expectimax_to_the_bit() {
    let mut survival = Objective::default();
    (survival.per_point, survival.per_move) = (0.25, 1.0);
    (survival.game_over, survival.discount) = (-5000.0, 0.9);
    let cases = [(Objective::default(), 0.1, 8192), (survival, 0.7, 64), (survival, 0.0, 500)];
    for (objective, chance, batch_size) in cases {
        let chance = FourChance::new(chance).unwrap();
        for (depth, prune) in (1..=4).flat_map(|depth| [(depth, true), (depth, false)]) {
            let mut boards = boards();
            boards.retain(|board| depth < 4 || board.count_empty() < 4);
            let mut limits = Limits::depth(depth);
            limits.prune = prune;
            let mut single = Expectimax::new(objective.with_values(noise), limits);
            let expected = boards.iter().map(|&board| {
                let game = SeededGame::from_board(board, 0, 0, chance);
                single.values(&Turn::new(&game, &mut GameRng::new(0, 0), &AtomicBool::new(false)))
            });
            let mut search =
                BatchSearch::new(depth).prune(prune).objective(objective).batch_size(batch_size);
            let found = search.values(&boards, chance, judge).unwrap();
            assert_eq!(found, Vec::from_iter(expected), "depth {depth}, prune {prune}");
        }
    }
}

#[test]
fn batches_are_distinct_and_nearly_full() {
    let mut sizes = Vec::new();
    let count = |afterstates: &[Bitboard], _: &mut [f32]| {
        assert_eq!(HashSet::<_>::from_iter(afterstates).len(), afterstates.len());
        sizes.push(afterstates.len());
        Ok::<(), Infallible>(())
    };
    BatchSearch::new(3).batch_size(2000).values(&boards(), FourChance::STANDARD, count).unwrap();
    let full = sizes.iter().filter(|size| (1900..=2000).contains(*size)).count();
    assert!(full > 3 && full + 1 >= sizes.len() && !sizes.contains(&0), "{sizes:?}");
}

#[test]
fn an_error_ends_the_search_and_no_value_outlives_a_call() {
    let (boards, chance) = (boards(), FourChance::STANDARD);
    let mut search = BatchSearch::new(3).batch_size(500);
    let expected = search.values(&boards, chance, judge).unwrap();
    for calls_allowed in [0, 3, usize::MAX] {
        let mut calls = 0;
        let other = search.values(&boards, chance, |_, values| {
            calls += 1;
            values.fill(7.0);
            if calls > calls_allowed { Err(calls) } else { Ok(()) }
        });
        assert_eq!(other.as_ref().err(), calls_allowed.checked_add(1).as_ref());
        assert_ne!(other.as_ref(), Ok(&expected));
        assert_eq!(search.values(&boards, chance, judge).unwrap(), expected);
    }
}

#[test]
fn an_objective_lets_a_function_go_below_zero() {
    let risks_the_game = |board: Board, game_over: f32| {
        let mut objective = Objective::default();
        (objective.per_point, objective.game_over) = (0.0, game_over);
        let mut player = Expectimax::new(objective.with_values(|_| -10.0), Limits::depth(2));
        let game = SeededGame::from_board(board, 0, 0, FourChance::STANDARD);
        let (mut rng, cancelled) = (GameRng::new(0, 0), AtomicBool::new(false));
        let after =
            board.slide(player.choose(&mut Turn::new(&game, &mut rng, &cancelled)).unwrap());
        after.board.spawns(FourChance::STANDARD).any(|spawn| spawn.board.legal_moves().is_empty())
    };
    // Left loses whatever comes; up brings two 256s side by side.
    let board = Board::from_hex("0567_3894_8453_9abc").unwrap();
    assert_eq!([0.0, -100.0].map(|game_over| risks_the_game(board, game_over)), [true, false]);
}

#[test]
fn every_board_has_a_downgraded_one() {
    for (real, packed) in [
        ("fedb_0000_0000_0012", 0xfedb_0000_0000_0012),
        ("gedb_0000_0000_0012", 0xfedb_0000_0000_0012),
        ("gfed_9abc_8765_1234", 0xffed_9abc_8765_1234),
    ] {
        assert_eq!(downgrade(Board::from_hex(real).unwrap()), Bitboard(packed));
    }
}
