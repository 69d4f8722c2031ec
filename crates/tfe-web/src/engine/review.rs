//! The review of a game, or of one move.

use std::mem::replace;
use std::sync::atomic::AtomicBool;

use serde_json::{Value, json};
use tfe::Transcript;
use tfe::grid::{Grid, Size};
use tfe::replays::{GameReader, PlayedGame};
use tfe_ai::review::{Overview, Reviewer, read_game};

use crate::position::Position;
use crate::{Result, abi};

/// More than any 4x4 game has. A review takes a tab about a kilobyte a move.
const MOST_MOVES: usize = 100_000;

/// `size` and `exponents` describe a list of boards.
pub fn review(file: &[u8], size: &str, exponents: bool) -> Result<Value> {
    let never = AtomicBool::new(false);
    let reader = GameReader::new().rules(size.parse::<Size>()?.into()).exponents(exponents);
    let game = read_game(&reader, file, &never)?;
    if game.transcript.moves().len() > MOST_MOVES {
        return Err(format!("the page reviews up to {MOST_MOVES} moves; use tfe review").into());
    }
    let review = Reviewer::new().review(&game, &never, |share| abi::send("progress", share))?;
    let mut whole = json!(review);
    whole["position"] = json!(Position::of(review.board, game.rules));
    whole["scales"] =
        review.steps.iter().map(|step| (step.basis.name(), step.basis.text())).collect();
    whole["luck"] = json!(review.luck_in_words());
    whole["largest"] = review.board.largest_tile().into();
    let points = game.transcript.moves().iter().map(|made| made.points);
    whole["scores"] =
        points.scan(0, |score, points| Some(replace(score, *score + points))).collect();
    let mut overview = Overview::default();
    overview.add(String::new(), review);
    let habits = overview.habits().into_iter();
    whole["habits"] = habits
        .map(|habit| json!({ "text": habit.kind.text(), "count": habit.count, "cost": habit.cost }))
        .collect();
    Ok(whole)
}

/// The move from `position` that led to `board`.
pub fn judge(position: &Position, played: &str, board: &str) -> Result<Value> {
    let (before, rules) = position.parse()?;
    let mut transcript = Transcript::new(before);
    transcript.push_board(played.parse()?, Grid::from_hex(board)?)?;
    let game = PlayedGame::new(rules, transcript);
    let review = Reviewer::new().review(&game, &AtomicBool::new(false), |_| {})?;
    Ok(json!({ "step": review.steps[0], "stage": review.stages.first() }))
}
