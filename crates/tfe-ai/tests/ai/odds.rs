//! Odds: exact where they say so, honest where they do not, and reproducible.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};

use tfe::run::Run;
use tfe::{Board, FourChance};
use tfe_ai::odds::{Basis, Budget, MoveOdds, Odds, OddsSearch, Solution};

fn board(hex: &str) -> Board {
    Board::from_hex(hex).unwrap()
}

fn solve(search: OddsSearch, hex: &str, positions: u64) -> Solution {
    let search = search.budget(Budget::Positions(positions));
    search.run(board(hex), &AtomicBool::new(false), |_, _| {}).unwrap()
}

fn best(odds: &Odds) -> MoveOdds {
    odds.moves[odds.best().unwrap() as usize].unwrap()
}

/// The definition, as a recursion over the whole game.
fn plain(
    afterstate: Board,
    target: u32,
    chance: FourChance,
    known: &mut HashMap<Board, f64>,
) -> f64 {
    if afterstate.largest_tile() >= target {
        return 1.0;
    }
    if let Some(&value) = known.get(&afterstate) {
        return value;
    }
    let mut value = 0.0;
    for spawn in afterstate.spawns(chance) {
        let moves = spawn.board.afterstates().into_iter().flatten().map(|after| after.board);
        let can_win = moves.clone().any(|after| after.largest_tile() >= target);
        let best = if can_win {
            1.0
        } else {
            moves.map(|after| plain(after, target, chance, known)).fold(0.0, f64::max)
        };
        value += spawn.probability * best;
    }
    known.insert(afterstate, value);
    value
}

#[test]
fn small_endgames_are_exact_and_equal_the_definition() {
    let mut undecided = 0;
    for (hex, target, four_chance) in [
        ("bffc_5768_1e01_0da9", 65536, 0.1),
        ("f01d_c5e7_6f90_a28b", 65536, 0.0),
        ("g01d_c5e7_6g90_a28b", 131072, 0.1),
        ("7d0c_g159_bg08_e16a", 131072, 0.1),
        ("08g7_cg3b_065a_d19e", 131072, 0.5),
        ("2200_0000_0000_0000", 8, 0.1),
    ] {
        let chance = FourChance::new(four_chance).unwrap();
        let solution = solve(OddsSearch::new(target).unwrap().four_chance(chance), hex, 1_200_000);
        let odds = solution.odds();
        assert!(odds.is_exact(), "{hex}: {odds:?}");
        let mut known = HashMap::new();
        for (found, after) in odds.moves.into_iter().zip(board(hex).afterstates()) {
            assert_eq!(found.is_some(), after.is_some());
            let Some((found, after)) = found.zip(after) else { continue };
            let expected = plain(after.board, target, chance, &mut known);
            assert!(
                (found.chance - expected).abs() < 1e-6 && found.at_least == found.chance,
                "{hex}: {found:?}, not {expected}"
            );
            undecided += usize::from(0.001 < expected && expected < 0.999);
        }
    }
    assert!(undecided >= 4);
}

#[test]
fn playing_a_solution_wins_as_often_as_it_says() {
    for (hex, target) in [("fedc_89ab_7600_0012", 65536), ("dcba_6789_5000_0012", 16384)] {
        let solution = solve(OddsSearch::new(target).unwrap().threads(2), hex, 1_200_000);
        let best = best(solution.odds());
        let run = Run::new(4000).seed(77).starts([board(hex)]).until(target);
        let (rate, [_, highest]) = run.play_with(|| solution.player()).unwrap().rate(target);
        assert!(solution.odds().games > 0 && solution.odds().positions > 0);
        assert!(
            0.5 * rate < best.at_least && best.at_least <= highest,
            "{hex}: {best:?}, but {rate}"
        );
        assert!((best.chance - rate).abs() < 0.03, "{hex}: {best:?}, but {rate}");
    }
}

#[test]
fn threads_change_nothing_and_the_memory_limit_narrows_the_search() {
    let search = OddsSearch::next_tile();
    let odds = |search| *solve(search, "fedc_89ab_7000_0012", 1_500_000).odds();
    let alone = odds(search);
    assert_eq!(alone, odds(search.threads(2)));
    assert!(odds(search.threads(2).memory(0)).positions < alone.positions / 2);
}

#[test]
fn the_smallest_budget_still_proves_a_near_target() {
    let odds = *solve(OddsSearch::next_tile(), "ff12_0000_0000_0000", 1).odds();
    assert_eq!((odds.best(), best(&odds).at_least), (Some(tfe::Direction::Left), 1.0));
}

#[test]
fn a_far_target_is_estimated_from_games() {
    let odds = *solve(OddsSearch::new(2048).unwrap(), "1100_0000_0000_0000", 200_000).odds();
    let [low, high] = odds.ci95.unwrap();
    assert_eq!((odds.basis, best(&odds).at_least), (Basis::Played, 0.0));
    assert!(
        odds.games >= 16 && 0.7 < low && low <= best(&odds).chance && best(&odds).chance <= high
    );
}

#[test]
fn a_cancelled_search_gives_what_it_has() {
    let (search, cancelled) =
        (OddsSearch::next_tile().budget(Budget::Positions(5_000_000)), AtomicBool::new(false));
    let stop_once_proven =
        |_, so_far: &Odds| cancelled.store(best(so_far).at_least > 0.0, Ordering::Relaxed);
    let solution = search.run(board("fedc_89ab_7000_0012"), &cancelled, stop_once_proven).unwrap();
    assert!(solution.odds().partial && best(solution.odds()).at_least > 0.0);
    assert!(search.run(board("fedc_89ab_7000_0012"), &cancelled, |_, _| {}).is_none());
}

#[test]
fn settled_boards_need_no_search() {
    let odds = |hex| *solve(OddsSearch::new(64).unwrap(), hex, 1).odds();
    assert!(odds("1212_2121_1212_2121").best().is_none());
    assert!(
        odds("7000_0000_0000_0000").is_exact()
            && best(&odds("7000_0000_0000_0000")).at_least == 1.0
    );
    assert!([0, 4, 100, 262_144].into_iter().all(|target| OddsSearch::new(target).is_err()));
}

#[test]
fn both_kinds_of_basis_keep_their_released_numbers() {
    use tfe_ai::review::Basis::{Estimated, Exact, Rough, Share};
    assert_eq!([Exact, Estimated, Rough, Share].map(|basis| basis as u8), [0, 1, 2, 3]);
    assert_eq!([Basis::Exact, Basis::Solved, Basis::Played].map(|basis| basis as u8), [0, 1, 2]);
}
