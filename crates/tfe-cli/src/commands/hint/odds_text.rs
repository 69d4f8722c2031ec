//! Odds in words.

use tfe::{Board, Direction};
use tfe_ai::odds::{Basis, MoveOdds, Odds};

use crate::move_value;
use crate::numbers::whole;

/// Games are lost where so many tiles from 128 up wait to be merged, or so few cells are empty.
const LARGE_EXPONENT: u8 = 7;
const MANY_LARGE_TILES: usize = 5;
const FEW_EMPTY_CELLS: u32 = 2;

/// A pointer to `--target`, on a board where the odds are much surer than a hint.
pub fn invitation(board: Board) -> Option<&'static str> {
    let large = board.exponents().iter().filter(|&&exponent| exponent >= LARGE_EXPONENT).count();
    (large >= MANY_LARGE_TILES || board.count_empty() <= FEW_EMPTY_CELLS).then_some(
        "this board is crowded: --target next measures each move's chance of the next big tile",
    )
}

fn chance(odds: &Odds, of_move: MoveOdds) -> String {
    move_value::chance(of_move.chance, odds.basis.into())
}

/// Rounded down, so that it stays true.
fn bound(of_move: MoveOdds) -> String {
    format!("{:.1}%", (1000.0 * of_move.at_least).floor() / 10.0)
}

/// One line on the best move.
pub fn headline(odds: &Odds) -> String {
    let Some((best, Some(of_best))) = odds.best().map(|best| (best, odds.moves[best as usize]))
    else {
        return String::new();
    };
    format!(
        "so far: {best} reaches {} in {}, at least {}",
        odds.target,
        chance(odds, of_best),
        bound(of_best)
    )
}

/// A row for each move, and where the figures come from.
pub fn in_full(odds: &Odds) -> String {
    let row = |direction: Direction| match odds.moves[direction as usize] {
        None => format!("  {direction:5} {:>9}", "illegal"),
        Some(of_move) if odds.is_exact() => format!("  {direction:5} {:>9}", chance(odds, of_move)),
        Some(of_move) => {
            format!("  {direction:5} {:>9}   at least {:>6}", chance(odds, of_move), bound(of_move))
        }
    };
    let rows = Direction::ALL.map(row).join("\n");
    format!("chance of reaching {}:\n{rows}\n{}", odds.target, basis(odds))
}

fn basis(odds: &Odds) -> String {
    let games = whole(odds.games);
    let measured = odds.ci95.map(|bounds| {
        let [low, high] = bounds.map(|bound| 100.0 * bound);
        format!("(95% interval of the best move: {low:.1}% to {high:.1}%)")
    });
    let source = match (odds.basis, measured) {
        (Basis::Exact, _) => return "exact: these are the chances under perfect play".to_owned(),
        (Basis::Played, Some(measured)) => {
            format!("estimated from {games} played games of the expert {measured}")
        }
        (_, Some(measured)) => {
            format!("estimated from {games} games that follow the solution {measured}")
        }
        (_, None) => "estimated by the solver".to_owned(),
    };
    let proof = match odds.positions {
        0 => "nothing is proven so far ahead".to_owned(),
        positions => format!("the bounds are proven by {} solved positions", whole(positions)),
    };
    let advice =
        if odds.partial { "PARTIAL: stopped early" } else { "a larger --budget does better" };
    format!("{source}\n{proof}; {advice}")
}

/// What follows a board's chances in a list.
pub fn in_brief(odds: &Odds) -> String {
    let best = odds.best().and_then(|best| odds.moves[best as usize]);
    match (odds.basis, best) {
        (Basis::Exact, _) | (_, None) => format!("{}, exact", odds.target),
        (Basis::Played, _) => format!("{}, from {} played games", odds.target, whole(odds.games)),
        (_, Some(best)) => format!("{}, at least {}", odds.target, bound(best)),
    }
}
