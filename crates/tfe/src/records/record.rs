//! One stored game, and the checks that it must pass.

use std::borrow::Cow;
use std::time::Duration;

use super::error::Problem;
use super::json;
use super::rounding::{exact_seed, looks_rounded, rounded_from};
use super::row::{LATEST_FORMAT, Place, Row, STARTS_FORMAT};
use crate::grid::any_game::State;
use crate::grid::{AnyBoard, Grid, GridError, Rules};
use crate::run::Replay;
use crate::stats::{Outcome, Plan, Starts, difference, printable};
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

    pub(super) fn parse(line: &[u8]) -> Result<Self, Problem> {
        let row = json::parse(line)?;
        let rules = rules_of(&row).map_err(Problem::Invalid)?;
        if B::IS_STANDARD && rules.as_standard().is_none() {
            return Err(Problem::OtherRules(rules.to_string()));
        }
        Self::checked(row, rules).map_err(Problem::Invalid)
    }

    fn checked(mut row: Row, rules: Rules) -> Result<Self, String> {
        let given =
            if row.tfe_record >= STARTS_FORMAT { Given::of(&row)? } else { Given::default() };
        let seed = row.seed_hex.as_ref().map_or(Ok(row.seed), |hex| exact_seed(row.seed, hex))?;
        let plan = Plan {
            shard: row.shard,
            label: row.label.take().map(Cow::into_owned),
            fingerprint: row.fingerprint.take().map(Cow::into_owned),
            starts: given.starts,
            until: given.until,
            save_at: row.save_at,
            max_moves: row.max_moves.filter(|_| row.tfe_record == LATEST_FORMAT),
            ..Plan::new(std::mem::take(&mut row.strategy).into_owned(), seed, rules, row.count)
        };
        let board = board(&row.board)?;
        let saved = row.saved.flatten().filter(|_| row.save_at.is_some());
        let outcome = Outcome {
            move_list: row.move_list.as_deref().map(directions).transpose()?,
            saved: saved.as_deref().map(self::board).transpose()?,
            time: row.game_seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()),
            ..Outcome::unchecked(row.index, State { board, score: row.score, moves: row.moves })
        };
        let outcome = outcome.completed(&plan, given.start);
        outcome.check(&plan)?;
        if row.largest_tile != board.largest_tile() {
            return Err(format!("the board's largest tile is not {}", row.largest_tile));
        }
        let place =
            row.contender.zip(row.contenders).map(|(number, total)| Place { number, total });
        Ok(Self {
            plan,
            outcome: outcome.recast(),
            backend: printable(&row.backend),
            seconds: row.seconds,
            place: place.filter(|place| (1..=place.total).contains(&place.number)),
            seed_is_doubtful: row.seed_hex.is_none() && looks_rounded(seed),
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

fn rules_of(row: &Row) -> Result<Rules, String> {
    if row.tfe_record < LATEST_FORMAT {
        return FourChance::new(row.four_chance)
            .map(Rules::from)
            .map_err(|error| error.to_string());
    }
    let (Some(size), Some(spawns), Some(_)) = (&row.size, &row.spawns, row.max_moves) else {
        return Err("format 3 needs size, spawns and max_moves".to_owned());
    };
    let read = || Ok(Rules::new(size.parse()?, spawns.parse()?));
    read().map_err(|error: GridError| error.to_string())
}

/// What format 2 adds.
#[derive(Default)]
struct Given {
    start: Option<Grid>,
    starts: Option<Starts>,
    until: Option<u32>,
}

impl Given {
    fn of(row: &Row) -> Result<Self, String> {
        let (start, count, digest) = match (&row.start, row.starts, &row.starts_digest) {
            (None, None, None) => return Ok(Self { until: row.until, ..Self::default() }),
            (Some(start), Some(count @ 1..), Some(digest)) => (board(start)?, count, digest),
            _ => return Err("start, starts and starts_digest must stand together".to_owned()),
        };
        let digest = u64::from_str_radix(digest.trim_start_matches("0x"), 16)
            .map_err(|_| "its starts_digest is not 16 hex digits")?;
        let starts = Starts::new(count, digest, start);
        let start = Some(start).filter(|start| start.largest_tile() > 0);
        Ok(Self { start, starts: Some(starts), until: row.until })
    }
}

fn board(hex: &str) -> Result<Grid, String> {
    Grid::from_hex(hex).map_err(|error| error.to_string())
}

fn directions(letters: &str) -> Result<Vec<Direction>, String> {
    let read =
        |letter| Direction::from_letter(letter).ok_or_else(|| format!("{letter:?} is not a move"));
    letters.chars().map(read).collect()
}
