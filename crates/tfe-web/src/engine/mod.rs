//! The worker's module: everything that thinks.

mod advice;
mod odds;
mod review;

use serde::Deserialize;
use serde_json::Value;

use crate::Result;
use crate::position::Position;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    Hint { position: Position },
    Play { saved: String, count: usize, strategy: Option<String> },
    Odds { position: Position, target: Option<u32>, budget: u64 },
    Review { size: String, exponents: bool },
    Judge { position: Position, played: String, board: String },
}

pub fn answer(request: Request, file: &[u8]) -> Result<Value> {
    match request {
        Request::Hint { position } => advice::hint(&position),
        Request::Play { saved, count, strategy } => advice::play(&saved, count, strategy),
        Request::Odds { position, target, budget } => odds::odds(&position, target, budget),
        Request::Review { size, exponents } => review::review(file, &size, exponents),
        Request::Judge { position, played, board } => review::judge(&position, &played, &board),
    }
}
