//! Fills in `tests/fixtures/referee.csv`, which the judge's chances are held to. After each move of
//! each board the expert plays whole games to the goal. Their luck is taken out, which makes them
//! less noisy and, whatever the network believes, no less true.

use std::fs;

use tfe::grid::{Grid, Rules};
use tfe::{Direction, GameRng};

use super::{Attempt, Forecast, Goal};
use crate::arena::Arena;
use crate::models::expert::built_in;
use crate::search::expert::Care;
use crate::threads;

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/referee.csv");
const HEADER: &str = "source,board,left,right,up,down,left_error,right_error,up_error,down_error";

/// The judge's own games have the seed 0.
const SEED: u64 = 2025;

/// Games go on until the standard error is this small, or until about a second's work is spent.
const SMALL_ERROR: f64 = 0.004;
const MOST_BOARDS_JUDGED: usize = 20_000_000;
const FEWEST_GAMES: u32 = 24;

/// The chance after `first`, and its standard error.
fn referee(forecast: &Forecast, start: Grid, first: Direction) -> [f64; 2] {
    let (board, mut playout) = (forecast.arena.board_of(start), forecast.playout());
    let plan = |now| Some(((now == board).then_some(first), Care::MEASURING));
    let (mut sum, mut squares) = (0.0, 0.0);
    for games in 1.. {
        let mut attempt = Attempt { board, rng: GameRng::new(SEED, games.into()), luck: 0.0 };
        let end = forecast.play_on(&mut playout, &mut attempt, u32::MAX, &plan).unwrap();
        let (result, count) = (f64::from(end - attempt.luck), f64::from(games));
        (sum, squares) = (sum + result, squares + result * result);
        let error = ((squares / count - (sum / count).powi(2)).max(0.0) / (count - 1.0)).sqrt();
        if games >= FEWEST_GAMES
            && (error < SMALL_ERROR || playout.boards_judged > MOST_BOARDS_JUDGED)
        {
            return [(sum / count).clamp(0.0, 1.0), error];
        }
    }
    unreachable!()
}

#[test]
#[ignore = "takes half an hour, and is needed only when the expert changes"]
fn fill_in_the_referees_figures() {
    let (text, arena) = (fs::read_to_string(PATH).unwrap(), Arena::default());
    let weights = built_in(Rules::default()).unwrap().unwrap();
    let rows = Vec::from_iter(text.lines().skip(1));
    let rows = threads::in_order(&mut vec![(); threads::useful(usize::MAX)], &rows, |(), row| {
        let cells = Vec::from_iter(row.split(','));
        let board = Grid::from_hex(cells[1]).unwrap();
        let forecast =
            Forecast::new(weights, Goal::of(board, arena.rules).unwrap(), &arena).unwrap();
        let figures = Direction::ALL
            .map(|way| board.legal_moves().contains(way).then(|| referee(&forecast, board, way)));
        let column = |side: usize| {
            figures
                .map(|of_move| of_move.map_or(String::new(), |found| format!("{:.4}", found[side])))
        };
        format!("{},{},{},{}\n", cells[0], cells[1], column(0).join(","), column(1).join(","))
    });
    fs::write(PATH, format!("{HEADER}\n{}", rows.concat())).unwrap();
}
