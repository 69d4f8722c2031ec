//! Positions and new tiles to practise on.

use serde_json::{Value, json};
use tfe::GameRng;
use tfe::grid::{Grid, GridGame};
use tfe_ai::judge::Judge;

use super::advice::assess;
use crate::Result;
use crate::position::Position;

/// Enough moves for the small tiles to add up to 256.
const MOST_MOVES: u32 = 110;

/// Tiles from this exponent up make the formation.
const WALL_EXPONENT: u8 = 9;

/// Where good play may be some moves after `position`, with its large tiles still in their places.
pub fn random_position(position: &Position, seed: u32) -> Result<Value> {
    let (start, rules) = position.parse()?;
    let walls = |board: Grid| {
        let wall = |&exponent: &u8| if exponent >= WALL_EXPONENT { exponent } else { 0 };
        Vec::from_iter(board.exponents().iter().map(wall))
    };
    let mut game = GridGame::from_board(start, seed.into(), 0, rules.spawns);
    let (mut judge, mut chosen) = (Judge::new(rules), start);
    for _ in 0..=GameRng::new(seed.into(), 1).below(MOST_MOVES) {
        let Some(assessment) = assess(&mut judge, game.board())? else { break };
        game.step(assessment.best)?;
        if walls(game.board()) == walls(start) && game.legal_moves().len() > 1 {
            chosen = game.board();
        }
    }
    Ok(json!(Position::of(chosen, rules)))
}

/// The position after the move `played`, with the new tile that leaves the lowest chance.
pub fn worst_tile(position: &Position, played: &str) -> Result<Value> {
    let (board, rules) = position.parse()?;
    let (mut judge, mut outlooks) = (Judge::new(rules), Vec::new());
    for new in board.slide(played.parse()?).board.spawns(&rules.spawns) {
        let outlook = assess(&mut judge, new.board)?.map_or(-1.0, |found| found.outlook());
        outlooks.push((outlook, new.board));
    }
    let worst = outlooks.into_iter().min_by(|one, other| one.0.total_cmp(&other.0));
    Ok(json!(Position::of(worst.ok_or("that move is illegal")?.1, rules)))
}
