//! The worker's module: everything that thinks, or that is too large to hold up the first move.

mod advice;
mod drill;
mod odds;
mod review;

use serde::Deserialize;
use serde_json::Value;
use tfe::grid::Size;
use tfe::notation::BoardReader;

use crate::Result;
use crate::position::Position;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    #[cfg(tfe_supplied_weights)]
    Supply {},
    Read {
        text: String,
        size: String,
        exponents: bool,
    },
    Line {
        position: Position,
        first: String,
    },
    Worst {
        position: Position,
        played: String,
    },
    Drill {
        position: Position,
        seed: u32,
    },
    Hint {
        position: Position,
    },
    Play {
        saved: String,
        count: usize,
        strategy: Option<String>,
    },
    Odds {
        position: Position,
        target: Option<u32>,
        budget: u64,
    },
    Review {
        size: String,
        exponents: bool,
    },
    Judge {
        position: Position,
        played: String,
        board: String,
    },
}

pub fn answer(request: Request, file: &[u8]) -> Result<Value> {
    match request {
        #[cfg(tfe_supplied_weights)]
        Request::Supply {} => Ok(tfe_ai::expert::supply(file.to_vec())?.into()),
        Request::Read { text, size, exponents } => read(&text, &size, exponents),
        Request::Line { position, first } => advice::line(&position, &first),
        Request::Worst { position, played } => drill::worst_tile(&position, &played),
        Request::Drill { position, seed } => drill::random_position(&position, seed),
        Request::Hint { position } => advice::hint(&position),
        Request::Play { saved, count, strategy } => advice::play(&saved, count, strategy),
        Request::Odds { position, target, budget } => odds::odds(&position, target, budget),
        Request::Review { size, exponents } => review::review(file, &size, exponents),
        Request::Judge { position, played, board } => review::judge(&position, &played, &board),
    }
}

fn read(text: &str, size: &str, exponents: bool) -> Result<Value> {
    let rules = size.parse::<Size>()?.into();
    let board = BoardReader::new().exponents(exponents).parse_grid(text, rules)?;
    Ok(serde_json::to_value(Position::of(board, rules))?)
}
