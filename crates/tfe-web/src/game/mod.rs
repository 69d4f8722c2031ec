//! The page's own module: one game, and boards laid out for drawing.

mod scene;
mod slides;

use std::cell::RefCell;

use serde::Deserialize;
use serde_json::{Value, json};
use tfe::grid::{Grid, Rules, Size};
use tfe::replays::UndoableGame;

use crate::Result;
use crate::position::Position;
use scene::scene;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    Sizes {},
    Describe { position: Position },
    Edit { position: Position, cell: usize, tile: u32 },
    Clear { position: Position },
    Start { seed: String, size: String },
    StartFrom { seed: String, position: Position },
    Load { saved: String },
    Step { moves: Vec<String> },
    Undo { count: usize },
}

thread_local! {
    static GAME: RefCell<UndoableGame> = RefCell::new(UndoableGame::new(Rules::default(), 0, None));
}

pub fn answer(request: Request, _file: &[u8]) -> Result<Value> {
    match request {
        Request::Sizes {} => Ok(Size::all().map(|size| size.to_string()).collect()),
        Request::Describe { position } => {
            position.parse().map(|(board, rules)| scene(board, rules))
        }
        Request::Edit { position, cell, tile } => edit(&position, cell, tile),
        Request::Clear { position } => {
            position.parse().map(|(_, rules)| scene(Grid::empty(rules.size), rules))
        }
        Request::Start { seed, size } => {
            replace(UndoableGame::new(size.parse::<Size>()?.into(), parse_seed(&seed)?, None))
        }
        Request::StartFrom { seed, position } => {
            let (board, rules) = position.parse()?;
            replace(UndoableGame::new(rules, parse_seed(&seed)?, Some(board)))
        }
        Request::Load { saved } => replace(UndoableGame::from_json(&saved)?),
        Request::Step { moves } => GAME.with_borrow_mut(|game| {
            for name in moves {
                game.step(name.parse()?)?;
            }
            Ok(state(game))
        }),
        Request::Undo { count } => GAME.with_borrow_mut(|game| {
            (0..count).map_while(|_| game.undo()).for_each(drop);
            Ok(state(game))
        }),
    }
}

fn edit(position: &Position, cell: usize, tile: u32) -> Result<Value> {
    let (board, rules) = position.parse()?;
    let mut exponents = board.exponents().to_vec();
    *exponents.get_mut(cell).ok_or("the board has no such cell")? =
        tile.checked_ilog2().unwrap_or(0) as u8;
    Ok(scene(Grid::from_exponents(rules.size, &exponents)?, rules))
}

fn parse_seed(text: &str) -> Result<u64> {
    text.parse().map_err(|_| format!("a seed is a whole number from 0 to {}", u64::MAX).into())
}

fn replace(game: UndoableGame) -> Result<Value> {
    let state = state(&game);
    GAME.set(game);
    Ok(state)
}

fn state(game: &UndoableGame) -> Value {
    let now = game.game();
    json!({
        "scene": scene(now.board(), now.rules()),
        "score": now.score(),
        "moves": now.moves(),
        // As text, since JavaScript rounds large numbers.
        "seed": game.seed().to_string(),
        "last": game.transcript().moves().last().map(|made| made.direction.name()),
        "from_board": game.start().is_some(),
        "saved": game.to_json(),
    })
}
