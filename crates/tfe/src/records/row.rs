//! One line of a record file, and the checks that it must pass.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::error::Problem;
use crate::game::implied::implied_score;
use crate::stats::{Outcome, Plan, Shard};
use crate::{Board, Direction, FourChance};

/// The format that this release writes, and the latest that it reads.
const FORMAT: u32 = 1;

/// How every written row begins.
pub(super) const OPENING: &[u8] = br#"{"tfe_record":"#;

/// No game scores more: this is every cell full, from 131072 down, built from 2s.
const TOP_SCORE: u32 = 3_932_164;

/// One stored game, with the run that it belongs to.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Record {
    /// The run.
    pub plan: Plan,
    /// The game.
    pub outcome: Outcome,
    pub(super) backend: String,
    /// The time that its shard had been playing for.
    pub(super) seconds: f64,
}

/// Every row names its run, so that a file is nothing but games, and survives sorting and joining.
#[derive(Serialize, Deserialize)]
pub(super) struct Row<'a> {
    tfe_record: u32,
    index: u64,
    score: u32,
    moves: u32,
    largest_tile: u32,
    #[serde(borrow)]
    board: Cow<'a, str>,
    #[serde(borrow)]
    pub strategy: Cow<'a, str>,
    seed: u64,
    four_chance: f64,
    count: u64,
    shard: Shard,
    #[serde(borrow)]
    backend: Cow<'a, str>,
    seconds: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    move_list: Option<String>,
}

impl<'a> Row<'a> {
    pub fn new(plan: &'a Plan, game: &Outcome, backend: &'a str, seconds: f64) -> Self {
        let letters = |list: &Vec<Direction>| list.iter().map(|way| way.letter()).collect();
        Self {
            tfe_record: FORMAT,
            index: game.index,
            score: game.score,
            moves: game.moves,
            largest_tile: game.board.largest_tile(),
            // Without the prefix, pandas and spreadsheets take most boards for numbers and round them.
            board: ["0x", &game.board.to_hex()].concat().into(),
            strategy: plan.strategy.as_str().into(),
            seed: plan.seed,
            four_chance: plan.four_chance.probability(),
            count: plan.count,
            shard: plan.shard,
            backend: backend.into(),
            seconds: (seconds * 1e4).ceil() / 1e4,
            move_list: game.move_list.as_ref().map(letters),
        }
    }
}

impl Record {
    pub(super) fn parse(line: &[u8]) -> Result<Self, Problem> {
        #[derive(Deserialize)]
        struct Versioned {
            tfe_record: u32,
        }
        let row: Row =
            serde_json::from_slice(line).map_err(|error| match serde_json::from_slice(line) {
                Ok(Versioned { tfe_record }) if tfe_record > FORMAT => Problem::Newer(tfe_record),
                _ if line.starts_with(b"tfe_record") => Problem::ExportOnly,
                _ => Problem::Invalid(error.to_string().replace(" at line 1 column", " at column")),
            })?;
        if row.tfe_record > FORMAT {
            return Err(Problem::Newer(row.tfe_record));
        }
        Self::checked(row).map_err(Problem::Invalid)
    }

    fn checked(row: Row) -> Result<Self, String> {
        let Row { index, score, moves, seed, count, shard, seconds, .. } = row;
        let board = Board::from_hex(&row.board).map_err(|error| error.to_string())?;
        let four_chance = FourChance::new(row.four_chance).map_err(|error| error.to_string())?;
        let plan = Plan { shard, ..Plan::new(row.strategy.into_owned(), seed, four_chance, count) };
        let move_list = row.move_list.map(|letters| {
            let read =
                |letter| Direction::from_letter(letter).ok_or(format!("{letter:?} is not a move"));
            letters.chars().map(read).collect::<Result<Vec<_>, _>>()
        });
        let move_list = move_list.transpose()?;
        // The two starting tiles count like the spawns of two more moves.
        let implied = implied_score(board, moves.wrapping_add(2));
        let fault = if !plan.games().contains(&index) {
            format!("game {index} is not in shard {shard} of {count} games")
        } else if score > TOP_SCORE || moves > TOP_SCORE || score != implied {
            format!("no game ends on this board with {score} points after {moves} moves")
        } else if row.largest_tile != board.largest_tile() {
            format!("the board's largest tile is not {}", row.largest_tile)
        } else if board == Board::EMPTY || !board.legal_moves().is_empty() {
            "the board is not that of a finished game".to_owned()
        } else if move_list.as_ref().is_some_and(|list| list.len() != moves as usize) {
            format!("the list does not hold {moves} moves")
        } else {
            let outcome = Outcome {
                move_list,
                ..Outcome::new(index, score, moves, board).ok_or("no game has this score")?
            };
            return Ok(Self { plan, outcome, backend: row.backend.into_owned(), seconds });
        };
        Err(fault)
    }

    /// How this record's run differs from `expected`, leaving aside which of its shards each is.
    pub(super) fn other_run(&self, expected: &Plan) -> Option<Problem> {
        let found = &self.plan;
        let chances = [found, expected].map(|plan| plan.four_chance.probability());
        let difference = if found.strategy != expected.strategy {
            format!("its strategy is {:?}, not {:?}", found.strategy, expected.strategy)
        } else if found.seed != expected.seed {
            format!("its seed is {}, not {}", found.seed, expected.seed)
        } else if found.count != expected.count {
            format!("its count is {}, not {}", found.count, expected.count)
        } else if chances[0] != chances[1] {
            format!("its chance of a 4 is {}, not {}", chances[0], chances[1])
        } else if found.shard.total() != expected.shard.total() {
            format!(
                "its number of shards is {}, not {}",
                found.shard.total(),
                expected.shard.total()
            )
        } else {
            return None;
        };
        Some(Problem::OtherRun(difference))
    }
}
