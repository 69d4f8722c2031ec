//! One stored game, and the checks that it must pass.

use std::borrow::Cow;
use std::mem;
use std::time::Duration;

use super::error::Problem;
use super::json;
use super::rounding::{exact_seed, looks_rounded, rounded_from};
use super::row::{LATEST_FORMAT, Place, Row, STARTS_FORMAT};
use crate::board::exact::tile_value;
use crate::grid::any_game::State;
use crate::grid::{AnyBoard, Grid, GridError, Rules};
use crate::run::Replay;
use crate::stats::{Outcome, Plan, Starts, difference};
use crate::{Board, Direction, FourChance};

/// One stored game, with the run that it belongs to.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Record<B = Board> {
    /// The run.
    pub plan: Plan,
    /// The game.
    pub outcome: Outcome<B>,
    pub(super) backend: String,
    /// The time that its shard had been playing for.
    pub(super) seconds: f64,
    /// Its strategy's place, if the row says that it is from a comparison.
    pub(super) place: Option<Place>,
    /// Whether the seed may not be the one that was written.
    pub(super) seed_is_doubtful: bool,
}

impl<B: AnyBoard> Record<B> {
    /// The game, to play again.
    pub fn replay<'a>(&self) -> Replay<'a, B> {
        Replay::of(&self.plan, &self.outcome)
    }

    /// Whether a player with this [fingerprint](crate::run::Run::fingerprint) may be the one that
    /// played. Where either is unknown, it may.
    pub fn accepts(&self, fingerprint: Option<&str>) -> bool {
        agree(self.plan.fingerprint.as_deref(), fingerprint)
    }

    #[inline(never)] // Other crates then use this crate's copy.
    pub(super) fn parse(line: &[u8]) -> Result<Self, Problem> {
        let mut row = json::parse(line)?;
        let plan = bare_plan(&mut row).map_err(Problem::Invalid)?;
        // Files hold millions of standard games, which are checked far faster on a `Board`.
        match &plan.other_rules {
            None => Self::checked::<Board>(&mut row, plan),
            Some(rules) if B::IS_STANDARD => return Err(Problem::OtherRules(rules.to_string())),
            Some(_) => Self::checked::<Grid>(&mut row, plan),
        }
        .map_err(Problem::Invalid)
    }

    fn checked<Checked: AnyBoard>(row: &mut Row, mut plan: Plan) -> Result<Self, String> {
        let mut start = None;
        if row.tfe_record >= STARTS_FORMAT {
            plan.until = row.until;
            (start, plan.starts) = start_of::<Checked>(row, &plan)?.unzip();
        }
        (plan.shard, plan.save_at) = (row.shard, row.save_at);
        plan.label = row.label.take().map(Cow::into_owned);
        plan.fingerprint = row.fingerprint.take().map(Cow::into_owned);
        plan.max_moves = row.max_moves.filter(|_| row.tfe_record == LATEST_FORMAT);
        let board: Checked = board(&row.board, &plan)?;
        let saved = row.saved.take().flatten().filter(|_| row.save_at.is_some());
        let outcome = Outcome {
            move_list: row.move_list.as_deref().map(directions).transpose()?,
            saved: saved.map(|hex| self::board(&hex, &plan)).transpose()?,
            time: row.game_seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()),
            ..Outcome::unchecked(row.index, State { board, score: row.score, moves: row.moves })
        };
        let outcome = outcome.completed(&plan, start.filter(|start| start.top_exponent() > 0));
        outcome.check(&plan)?;
        if row.largest_tile != tile_value(board.top_exponent()) {
            return Err(format!("the board's largest tile is not {}", row.largest_tile));
        }
        let place =
            row.contender.zip(row.contenders).map(|(number, total)| Place { number, total });
        Ok(Self {
            seed_is_doubtful: row.seed_hex.is_none() && looks_rounded(plan.seed),
            plan,
            outcome: outcome.recast(),
            backend: mem::take(&mut row.backend).into_owned(),
            seconds: row.seconds,
            place: place.filter(|place| (1..=place.total).contains(&place.number)),
        })
    }

    /// How this record's run differs from `expected`, leaving aside which of its shards each is.
    pub(super) fn other_run(&self, expected: &Plan) -> Option<Problem> {
        let found = &self.plan;
        let difference = if found.strategy != expected.strategy {
            format!("its strategy is {:?}, not {:?}", found.strategy, expected.strategy)
        } else if let (Some(found), Some(expected)) = (&found.fingerprint, &expected.fingerprint)
            && found != expected
        {
            format!(
                "the player's weights or code have changed: its fingerprint is {found:?}, not {expected:?}"
            )
        } else if let Some(problem) =
            rounded_from(found.seed, expected.seed).filter(|_| self.seed_is_doubtful)
        {
            return Some(problem);
        } else {
            let shards = |plan: &Plan| Some(plan.shard.total());
            found
                .other_games(expected)
                .or_else(|| difference("sum to save boards at", found.save_at, expected.save_at))
                .or_else(|| difference("number of shards", shards(found), shards(expected)))?
        };
        Some(Problem::OtherRun(difference))
    }
}

/// Whether two things are equal, as far as they are known.
pub(super) fn agree<T: PartialEq>(first: Option<T>, second: Option<T>) -> bool {
    first.zip(second).is_none_or(|(first, second)| first == second)
}

/// The row's strategy, seed, rules and count.
fn bare_plan(row: &mut Row) -> Result<Plan, String> {
    let strategy = mem::take(&mut row.strategy).into_owned();
    let seed = row.seed_hex.as_ref().map_or(Ok(row.seed), |hex| exact_seed(row.seed, hex))?;
    if row.tfe_record < LATEST_FORMAT {
        let chance = FourChance::new(row.four_chance).map_err(|error| error.to_string())?;
        return Ok(Plan::standard(strategy, seed, chance, row.count));
    }
    let (Some(size), Some(spawns), Some(_)) = (&row.size, &row.spawns, row.max_moves) else {
        return Err("format 3 needs size, spawns and max_moves".to_owned());
    };
    let read =
        || Ok(Plan::new(strategy, seed, Rules::new(size.parse()?, spawns.parse()?), row.count));
    read().map_err(|error: GridError| error.to_string())
}

/// The game's own start, and the list that it is from.
fn start_of<B: AnyBoard>(row: &Row, plan: &Plan) -> Result<Option<(B, Starts)>, String> {
    let (start, count, digest) = match (&row.start, row.starts, &row.starts_digest) {
        (None, None, None) => return Ok(None),
        (Some(start), Some(count @ 1..), Some(digest)) => (board(start, plan)?, count, digest),
        _ => return Err("start, starts and starts_digest must stand together".to_owned()),
    };
    let digest = u64::from_str_radix(digest.trim_start_matches("0x"), 16)
        .map_err(|_| "its starts_digest is not 16 hex digits")?;
    Ok(Some((start, Starts::new(count, digest, start))))
}

fn board<B: AnyBoard>(hex: &str, plan: &Plan) -> Result<B, String> {
    if let Some(Ok(packed)) = B::IS_STANDARD.then(|| Board::from_hex(hex)) {
        return Ok(B::of_packed(packed));
    }
    let fitting = Grid::from_hex(hex).and_then(|grid| plan.rules().check(grid).map(|()| grid));
    fitting.map(B::of).map_err(|error| error.to_string())
}

fn directions(letters: &str) -> Result<Vec<Direction>, String> {
    let read =
        |letter| Direction::from_letter(letter).ok_or_else(|| format!("{letter:?} is not a move"));
    letters.chars().map(read).collect()
}
