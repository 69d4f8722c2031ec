//! Hints, and the computer's own moves.

use std::cell::RefCell;
use std::sync::atomic::AtomicBool;

use serde_json::{Value, json};
use tfe::grid::{Grid, GridGame, GridTurn, Rules};
use tfe::replays::UndoableGame;
use tfe::{Direction, GameRng};
use tfe_ai::judge::{Assessment, Judge};
use tfe_ai::{GridAdviser, Hint, Spec};

use crate::Result;
use crate::position::Position;

thread_local! {
    /// The last adviser, with its strategy and rules. Making one allocates its tables.
    static KEPT: RefCell<Option<((String, Rules), GridAdviser)>> = const { RefCell::new(None) };
}

/// So many moves of the best line are shown.
const LINE_LENGTH: usize = 6;

/// `None` if the game is over.
pub fn assess(judge: &mut Judge, board: Grid) -> Result<Option<Assessment>> {
    Ok(judge.advise(board, &AtomicBool::new(false)).map_err(|error| error.to_string())?.assessment)
}

pub fn hint(position: &Position) -> Result<Value> {
    let (board, rules) = position.parse()?;
    let Some(assessment) = assess(&mut Judge::new(rules), board)? else { return Ok(Value::Null) };
    let outlooks = Direction::ALL.map(Direction::name).into_iter().zip(assessment.outlooks);
    Ok(json!({
        "best": assessment.best.name(),
        "outlooks": Value::from_iter(outlooks),
        "goal": assessment.goal,
        "goal_name": assessment.goal_name(),
        "meaning": assessment.text(),
    }))
}

/// The move `first` and then the best ones, each with the board after a new tile at random.
pub fn line(position: &Position, first: &str) -> Result<Value> {
    let (board, rules) = position.parse()?;
    let (mut game, mut judge) =
        (GridGame::from_board(board, 0, 0, rules.spawns), Judge::new(rules));
    let (mut line, mut next) = (Vec::new(), Some(first.parse::<Direction>()?));
    while let Some(direction) = next.filter(|_| line.len() < LINE_LENGTH) {
        game.step(direction)?;
        line.push(json!({ "move": direction.name(), "board": game.board() }));
        next = assess(&mut judge, game.board())?.map(|assessment| assessment.best);
    }
    Ok(line.into())
}

/// The next `count` moves of a saved game, or as many as it lasts.
pub fn play(saved: &str, count: usize, strategy: Option<String>) -> Result<Value> {
    let mut game = UndoableGame::from_json(saved)?.game().clone();
    let strategy = strategy.unwrap_or_else(|| Spec::strongest(game.rules()).to_string());
    let mut moves = Vec::new();
    while moves.len() < count
        && let Some(best) = advise(&game, &strategy)?.best
    {
        game.step(best)?;
        moves.push(best.name());
    }
    Ok(moves.into())
}

fn advise(game: &GridGame, strategy: &str) -> Result<Hint<Grid>> {
    let wanted = (strategy.to_owned(), game.rules());
    let mut adviser = match KEPT.take() {
        Some((kept, adviser)) if kept == wanted => adviser,
        _ => strategy.parse::<Spec>()?.under(game.rules())?.adviser(1),
    };
    // Neither of the strongest players draws from its stream, and the page stops work by ending the worker.
    let (mut rng, cancelled) = (GameRng::new(0, 0), AtomicBool::new(false));
    let hint = adviser.hint(&mut GridTurn::new(game, &mut rng, &cancelled));
    // One that fails may have been made before its network was supplied.
    let hint = hint.map_err(|error| error.to_string())?;
    KEPT.set(Some((wanted, adviser)));
    Ok(hint)
}
