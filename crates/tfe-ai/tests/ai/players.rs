//! Search and Monte Carlo against plain versions of themselves.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use tfe::run::Run;
use tfe::strategy::{Strategy, Turn};
use tfe::{Bitboard, Board, Direction, FourChance, GameRng, SeededGame};
use tfe_ai::search::{Evaluator, Expectimax, Limits};
use tfe_ai::{Hint, Spec, Survival};

fn in_turn<T>(board: Board, chance: f64, ask: impl FnOnce(&mut Turn) -> T) -> T {
    let game = SeededGame::from_board(board, 0, 0, FourChance::new(chance).unwrap());
    ask(&mut Turn::new(&game, &mut GameRng::new(0, 0), &AtomicBool::new(false)))
}

fn hint(spec: &str, threads: usize, board: &str) -> Hint {
    let mut adviser = spec.parse::<Spec>().unwrap().adviser(threads);
    in_turn(Board::from_hex(board).unwrap(), 0.1, |turn| adviser.hint(turn).unwrap())
}

/// Open, crowded and nearly lost positions.
fn boards() -> [Board; 5] {
    [
        "1200_0000_0300_0001",
        "abce_9864_3453_2102",
        "7654_1234_2321_0112",
        "1212_2121_1212_2120",
        "3100_3000_3000_3000",
    ]
    .map(|text| Board::from_hex(text).unwrap())
}

/// Unrelated values for different boards, so that a wrong cached one shows; some are negative.
struct Noise;

impl Evaluator for Noise {
    fn value(&self, afterstate: Bitboard) -> f32 {
        GameRng::new(afterstate.0, 0).below(1000) as f32 - 200.0
    }

    fn game_over(&self) -> f32 {
        -5000.0
    }

    fn discount(&self) -> f32 {
        0.875
    }
}

fn naive(
    evaluator: &impl Evaluator,
    board: Bitboard,
    depth: u8,
    chance: FourChance,
    prune: bool,
) -> [Option<f64>; 4] {
    let future = |afterstate: Bitboard| {
        if depth == 1 {
            return f64::from(evaluator.value(afterstate));
        }
        let weighted = afterstate.spawns(chance).map(|spawn| {
            let skipped = if prune { (-spawn.probability.log(20.5)) as u8 } else { 0 };
            let values = naive(
                evaluator,
                spawn.board,
                (depth - 1).saturating_sub(skipped).max(1),
                chance,
                prune,
            );
            spawn.probability
                * values
                    .into_iter()
                    .flatten()
                    .reduce(f64::max)
                    .unwrap_or(evaluator.game_over().into())
        });
        weighted.sum()
    };
    board.afterstates().map(|after| {
        after.map(|after| {
            f64::from(evaluator.reward(after.points))
                + f64::from(evaluator.discount()) * future(after.board)
        })
    })
}

fn check_against_naive<E: Evaluator>(make: impl Fn() -> E, depth: u8, prune: bool) {
    let mut limits = Limits::depth(depth);
    limits.prune = prune;
    // One search serves all positions, so that anything left over from an earlier one would show.
    let mut search = Expectimax::new(make(), limits);
    for (board, chance) in
        boards().into_iter().flat_map(|board| [0.1, 0.0, 0.7].map(|chance| (board, chance)))
    {
        if depth > 3 && board.count_empty() > 4 {
            continue;
        }
        let found = in_turn(board, chance, |turn| search.values(turn));
        let expected = naive(
            &make(),
            board.to_bitboard().unwrap(),
            depth,
            FourChance::new(chance).unwrap(),
            prune,
        );
        for (found, expected) in found.into_iter().zip(expected) {
            assert_eq!(found.is_some(), expected.is_some());
            let gap = f64::from(found.unwrap_or(0.0)) - expected.unwrap_or(0.0);
            assert!(
                gap.abs() < 0.02,
                "{board:?}, depth {depth}, chance {chance}: {found:?}, {expected:?}"
            );
        }
    }
}

#[test]
fn without_pruning_values_equal_a_naive_search() {
    (1..=5).for_each(|depth| check_against_naive(|| Noise, depth, false));
    check_against_naive(Survival::default, 3, false);
}

#[test]
fn pruning_is_exactly_the_documented_rule() {
    (2..=5).for_each(|depth| check_against_naive(|| Noise, depth, true));
}

#[test]
fn threads_change_no_value() {
    for spec in ["expectimax:depth=6", "expectimax:nodes=1e6", "montecarlo:rollouts=3001"] {
        let board = "abce_9864_3453_2102";
        assert_eq!(hint(spec, 3, board), hint(spec, 1, board), "{spec}");
    }
}

#[test]
fn the_node_budget_bounds_the_work_and_goes_to_hard_positions() {
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
    let judged = |board: &str| {
        let calls = AtomicU64::new(0);
        let counting = |_: Bitboard| {
            calls.fetch_add(1, Relaxed);
            0.0
        };
        in_turn(Board::from_hex(board).unwrap(), 0.1, |turn| {
            Expectimax::new(counting, Limits::nodes(400_000)).values(turn)
        });
        calls.into_inner()
    };
    let (easy, hard) = (judged("5432_1210_0100_0000"), judged("abce_9876_0121_0010"));
    assert!(easy > 100 && 3 * easy < hard && hard < 400_000, "{easy}, {hard}");
}

#[test]
fn a_time_limit_or_a_cancellation_ends_an_endless_search_with_a_legal_move() {
    let board = boards()[4];
    let mut timed = Expectimax::new(Noise, Limits::time(Duration::from_millis(5)));
    assert!(board.legal_moves().contains(in_turn(board, 0.1, |turn| timed.choose(turn)).unwrap()));
    let game = SeededGame::from_board(board, 0, 0, FourChance::STANDARD);
    let (mut rng, cancelled) = (GameRng::new(0, 0), AtomicBool::new(true));
    let choice = Expectimax::new(Noise, Limits::depth(24))
        .threads(2)
        .choose(&mut Turn::new(&game, &mut rng, &cancelled));
    assert!(board.legal_moves().contains(choice.unwrap()));
}

#[test]
fn play_goes_on_past_32768() {
    let crowning = hint("expectimax", 1, "ff12_5421_3232_2323");
    let merged = crowning.moves[crowning.best.unwrap() as usize].unwrap();
    assert_eq!((merged.points, merged.board.largest_tile()), (65536, 65536));

    let mut game = SeededGame::from_board(
        Board::from_hex("hgf1_0000_0000_0001").unwrap(),
        1,
        0,
        FourChance::STANDARD,
    );
    let mut player = "expectimax:depth=3".parse::<Spec>().unwrap().player();
    for _ in 0..500 {
        game.step(in_turn(game.board(), 0.1, |turn| player.choose(turn)).unwrap()).unwrap();
    }
}

#[test]
fn monte_carlo_values_are_the_mean_of_plain_random_games() {
    let board = boards()[2];
    let seed = GameRng::new(0, 0).next_u64();
    let rollout = |after: Board, index| {
        let mut player = GameRng::new(seed, index);
        let mut game = SeededGame::from_board(
            after.spawn(FourChance::STANDARD, &mut player),
            seed,
            index,
            FourChance::STANDARD,
        );
        while let Some(direction) = game.legal_moves().choose(&mut player) {
            game.step(direction).unwrap();
        }
        game.score()
    };
    let mean = |after: tfe::Afterstate<Board>| {
        after.points as f32
            + (0..128).map(|index| rollout(after.board, index)).sum::<u32>() as f32 / 128.0
    };
    let found = hint("montecarlo:rollouts=128", 1, &board.to_hex()).moves.map(|rated| rated?.value);
    assert_eq!(found, board.afterstates().map(|after| after.map(mean)));
}

#[test]
fn games_are_pinned_and_do_not_depend_on_the_games_before() {
    let specs = [
        "expectimax:depth=1",
        "expectimax:depth=2",
        "expectimax:nodes=4000",
        "montecarlo:rollouts=10",
    ];
    let [alone, shared] = [4, 1].map(|threads| {
        specs.map(|text| {
            let spec: Spec = text.parse().unwrap();
            Run::new(4).seed(1).threads(threads).play_with(|| spec.player()).unwrap().digest
        })
    });
    assert_eq!(alone, shared);
    assert_eq!(
        alone,
        ["8747cda7c328a6d6", "f065c37a25885e4f", "97f1968be213b22d", "ae156b98adf14f92"]
    );
}

#[test]
fn the_built_in_evaluator_is_strong_even_without_search() {
    let summary = Run::new(100)
        .seed(1)
        .play_with(|| Expectimax::new(Survival::default(), Limits::depth(1)))
        .unwrap();
    assert!(summary.score.mean > 100_000.0, "{:?}", summary.score);
}

#[test]
fn a_dead_board_and_a_strategy_without_values_get_answers() {
    let dead = hint("expectimax", 1, "1212_2121_1212_2121");
    assert_eq!((dead.best, dead.moves), (None, [None; 4]));
    let listed = hint("priority", 1, "3100_3000_3000_3000");
    assert_eq!(
        (listed.best, listed.moves[3].map(|rated| (rated.points, rated.value))),
        (Some(Direction::Down), Some((32, None)))
    );
}

#[test]
fn a_faulty_spec_gets_what_would_be_valid() {
    for (text, cause) in [
        ("expectimax:deep=3", "expectimax takes nodes="),
        ("expectimax:depth=0", "from 1 to 24"),
        ("expectimax:depth=2,depth=3", "given twice"),
        ("expectimax:3", "is not key=value"),
        ("expectimax:time=5", "with its unit"),
        ("montecarlo:rollouts=-1", "from 1 to 1e9"),
        ("exec:python3 'bot.py", "balanced quotes"),
        (&"x".repeat(5000), "at most 4096 bytes"),
    ] {
        let message = text.parse::<Spec>().unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
