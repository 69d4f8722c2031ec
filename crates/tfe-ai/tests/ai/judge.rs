//! The judge, the odds, reviews and played games, held to each other.

use tfe::grid::{Grid, Rules};
use tfe::replays::UndoableGame;
use tfe::run::Run;
use tfe::{Board, Direction, FourChance, GameRng};
use tfe_ai::Spec;
use tfe_ai::judge::{Advice, Basis, Judge, TableCache};
use tfe_ai::odds::{Budget, OddsSearch};
use tfe_ai::review::Reviewer;

use crate::refereed::{NEVER, in_points, listed_mistakes, positions, quick_errors};

fn advise(hex: &str) -> Advice {
    let board = Grid::from_hex(hex).unwrap();
    Judge::new(board.size().into()).advise(board, &NEVER).unwrap()
}

#[test]
fn advice_odds_and_reviews_give_the_chance_that_games_then_have() {
    let expert: Spec = "expert:effort=300".parse().unwrap();
    // The expert's own endgame, a snake three wide, and a tile out of its corner.
    for hex in ["edcb789a12000010", "fedc89ab76000012", "edc89ab712100010", "1a92865735241310"] {
        let (advice, board) = (advise(hex), Board::from_hex(hex).unwrap());
        let (target, best) = (advice.target.unwrap(), advice.best().unwrap());
        let run = Run::new(400).seed(5).starts([board]).until(target);
        let (played, _) = run.play_with(|| expert.player()).unwrap().rate(target);
        let estimate = f64::from(advice.chances()[best as usize].unwrap());
        // The network has seen least of the last stretch, and is up to ten points too hopeful there.
        let tolerance = if target == 65536 { 0.12 } else { 0.06 };
        assert!((estimate - played).abs() < tolerance, "{hex}: {estimate}, but {played} in play");

        let search = OddsSearch::new(target).unwrap().budget(Budget::Positions(500_000));
        let odds = *search.run(board, &NEVER, |_, _| {}).unwrap().odds();
        let measured = odds.moves[best as usize].unwrap().chance;
        assert!((measured - played).abs() < 0.08, "{hex}: odds of {measured}, but {played}");

        let mut game = UndoableGame::new(Rules::default(), 1, Some(board.into()));
        game.step(best).unwrap();
        let step = Reviewer::new().review(&game.into(), &NEVER, |_| {}).unwrap().steps[0];
        assert_eq!((step.goal, step.best, step.outlooks), (Some(target), best, advice.chances()));
    }
}

#[test]
fn no_chance_is_above_that_of_surviving_the_next_tile() {
    assert!(advise("2421453127531321").chances()[Direction::Down as usize] <= Some(0.1));
    let (mut judge, mut rng) = (Judge::new(Rules::default()), GameRng::new(1, 0));
    let mut dangers = 0;
    for _ in 0..300 {
        let board = Board::from_exponents([(); 16].map(|()| 1 + rng.below(8) as u8)).unwrap();
        let chances = judge.advise(board.into(), &NEVER).unwrap().chances();
        for (chance, after) in chances.into_iter().zip(board.afterstates()) {
            assert_eq!(chance.is_some(), after.is_some());
            let Some((chance, after)) = chance.zip(after) else { continue };
            let alive = after.board.spawns(FourChance::STANDARD);
            let alive = alive.filter(|new| !new.board.legal_moves().is_empty());
            let survival: f64 = alive.map(|new| new.probability).sum();
            assert!(f64::from(chance) <= survival + 1e-6, "{board:?}");
            dangers += usize::from(survival < 0.95);
        }
    }
    assert!(dangers > 20, "{dangers}");
}

#[test]
fn a_goal_that_the_board_cannot_make_gets_no_chance() {
    let advice = advise("54/30");
    assert_eq!((advice.target, advice.basis(), advice.chances()), (None, Basis::Rough, [None; 4]));
    assert!(advice.best().is_some());
}

#[test]
fn goals_beyond_the_next_two_milestones_keep_their_chance() {
    for (hex, target, plausible) in
        [("e000000000000011", 32768, 0.7..0.9), ("fedc00ab00000011", 65536, 0.03..0.2)]
    {
        let advice = advise(hex);
        let chance = advice.chances()[advice.best().unwrap() as usize].unwrap();
        assert!(advice.target == Some(target) && plausible.contains(&chance), "{hex}: {advice:?}");
    }
}

#[test]
fn chances_agree_with_the_referee() {
    let all = positions();
    assert!(all.len() >= 500 && all.iter().any(|position| position.source == "people"));
    let [mean, high] = in_points(quick_errors(all.iter()));
    assert!(mean < 2.0 && high < 9.0, "{mean}, {high}");
    let mistakes = listed_mistakes(all.iter().step_by(10));
    let [mean, _] = in_points(mistakes.iter().flat_map(|&(errors, _)| errors).collect());
    let no_worse = mistakes.iter().filter(|&&(_, loss)| loss <= 0.0).count();
    assert!(
        mean < 3.5 && 20 * no_worse < mistakes.len(),
        "{mean}, {no_worse} of {}",
        mistakes.len()
    );
}

#[test]
fn walls_never_merge_and_a_goal_lies_among_them() {
    let board = tfe::notation::read_walls(Grid::from_hex("01201334ffffffff").unwrap());
    let hint = Judge::new(Rules::default()).hint(board, &NEVER).unwrap();
    let left = hint.moves[Direction::Left as usize].unwrap();
    assert_eq!((left.board.to_hex().as_str(), left.points), ("12001440ffffffff", 16));
    assert_eq!(hint.advice.unwrap().target, Some(256));
}

#[test]
fn a_cache_keeps_a_table_and_solves_it_only_once() {
    use std::sync::atomic::{AtomicU32, Ordering};
    static SOLVED: AtomicU32 = AtomicU32::new(0);
    let (folder, board) = (tempfile::tempdir().unwrap(), Grid::from_hex("7654/1210").unwrap());
    let advise_in = |folder: std::path::PathBuf| {
        let cache =
            TableCache::in_folder(folder).announced(|_| _ = SOLVED.fetch_add(1, Ordering::Relaxed));
        let advice =
            Judge::new(board.size().into()).solving(cache, 2).advise(board, &NEVER).unwrap();
        (advice, SOLVED.load(Ordering::Relaxed))
    };
    let (exact, solved) = advise_in(folder.path().into());
    assert_eq!((exact.basis(), solved), (Basis::Exact, 1));
    assert_eq!(advise_in(folder.path().into()), (exact, 1));
    let file = folder.path().read_dir().unwrap().next().unwrap().unwrap().path();
    std::fs::write(&file, "damaged").unwrap();
    assert_eq!(advise_in(folder.path().into()), (exact, 2));
    assert_eq!(advise_in(file.join("no folder")), (exact, 3));
}

#[test]
fn a_move_that_wrecks_the_last_stretch_has_next_to_no_chance() {
    let chances = advise("fedc89ab70000012").chances();
    assert!(chances[Direction::Down as usize] < Some(0.05), "{chances:?}");
}
