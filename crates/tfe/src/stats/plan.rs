//! Which games a run consists of.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::digest;
use crate::board::exact::tile_value;
use crate::grid::any_game::AnyGame;
use crate::grid::{AnyBoard, Grid, GridGame, Rules};
use crate::{Board, FourChance};

/// Everything that decides a run's games. Equal plans give equal digests.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Plan {
    /// The strategy's name in summaries and records.
    pub strategy: String,
    /// The seed that all games share.
    pub seed: u64,
    /// The chance that a new tile is a 4.
    #[serde(serialize_with = "as_probability")]
    pub four_chance: FourChance,
    /// The games of the whole run, numbered from 0.
    pub count: u64,
    /// The slice of them to play.
    pub shard: Shard,
    /// What tables call the strategy, in place of its name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// Tells apart players of one name, such as two sets of weights at one path.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fingerprint: Option<String>,
    /// The boards that the games start on; `None` for new games.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub starts: Option<Starts>,
    /// A game ends as soon as this tile, or a larger one, stands.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub until: Option<u32>,
    /// The sum of tiles at which each game's board is [saved](super::Outcome::saved).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub save_at: Option<u32>,
    /// The size and the new tiles, unless they are [standard](Rules::as_standard).
    /// [`rules`](Self::rules) gives them either way.
    #[serde(flatten)]
    pub other_rules: Option<Rules>,
    /// A game is [cut off](super::Outcome::cut_off) after so many moves. Under other rules than
    /// the standard ones there always is such a limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_moves: Option<u32>,
}

fn as_probability<S: Serializer>(chance: &FourChance, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f64(chance.probability())
}

impl Plan {
    /// The cut-off under other rules than the standard ones, unless another is set.
    pub const DEFAULT_MAX_MOVES: u32 = 1_000_000;

    /// A whole run of new games, each played to its end.
    pub(crate) fn new(strategy: String, seed: u64, rules: Rules, count: u64) -> Self {
        let other_rules = rules.as_standard().is_none().then_some(rules);
        let max_moves = other_rules.map(|_| Self::DEFAULT_MAX_MOVES);
        let chance = rules.spawns.chance_of_a_four();
        Self { other_rules, max_moves, ..Self::standard(strategy, seed, chance, count) }
    }

    /// The same under standard rules.
    #[inline]
    pub(crate) fn standard(
        strategy: String,
        seed: u64,
        four_chance: FourChance,
        count: u64,
    ) -> Self {
        Self {
            strategy,
            seed,
            four_chance,
            count,
            shard: Shard::WHOLE,
            label: None,
            fingerprint: None,
            starts: None,
            until: None,
            save_at: None,
            other_rules: None,
            max_moves: None,
        }
    }

    /// What to call the strategy: its label, or else its name. Either may come from a file, so
    /// control characters are escaped.
    pub fn name(&self) -> String {
        printable(self.label.as_ref().unwrap_or(&self.strategy))
    }

    /// The indices of the games to play.
    pub fn games(&self) -> Range<u64> {
        self.shard.slice_of(self.count)
    }

    /// The size and the new tiles.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.other_rules.unwrap_or_else(|| self.four_chance.into())
    }

    /// Game `index` before its first move.
    #[inline(always)]
    pub(crate) fn game<B: AnyBoard>(&self, index: u64, start: Option<B>) -> B::Game {
        B::Game::begun(self.seed, index, start, self.four_chance, self.other_rules.as_ref())
    }

    /// Whether anything depends on the boards before a game's last.
    pub(crate) fn looks_at_boards(&self) -> bool {
        self.until.is_some() || self.save_at.is_some()
    }

    /// Whether `board` holds the tile to play until.
    #[inline]
    pub(crate) fn is_reached_on(&self, board: impl AnyBoard) -> bool {
        self.until.is_some_and(|tile| tile_value(board.top_exponent()) >= tile)
    }

    /// Whether a game that has come so far may go no further.
    #[inline]
    pub(crate) fn is_at_cut_off(&self, board: impl AnyBoard, moves: u32) -> bool {
        /// The largest board full of tiles below this stays under the limit, and is not added up.
        const LARGE_EXPONENT: u8 = 22;
        let is_at_limit =
            || board.top_exponent() >= LARGE_EXPONENT && board.sum() >= GridGame::TILE_SUM_LIMIT;
        self.max_moves.is_some_and(|most| moves >= most || is_at_limit())
    }

    /// Whether such a game is finished, even if it has a move left.
    #[inline]
    pub(crate) fn stops_on(&self, board: impl AnyBoard, moves: u32) -> bool {
        self.is_reached_on(board) || self.is_at_cut_off(board, moves)
    }

    /// Whether `board` has come far enough to be saved.
    pub(crate) fn saves(&self, board: impl AnyBoard) -> bool {
        self.save_at.is_some_and(|sum| board.sum() >= sum)
    }

    /// How the whole run's games differ from those of `expected`, whoever plays them.
    pub(crate) fn other_games(&self, expected: &Self) -> Option<String> {
        let chance = |plan: &Self| Some(plan.four_chance.probability());
        let other_rules = || {
            let [found, expected] = [self, expected].map(Self::rules);
            difference("size", Some(found.size), Some(expected.size)).or_else(|| {
                difference("rule for new tiles", Some(found.spawns), Some(expected.spawns))
            })
        };
        (self.other_rules != expected.other_rules)
            .then(other_rules)
            .flatten()
            .or_else(|| difference("seed", Some(self.seed), Some(expected.seed)))
            .or_else(|| difference("count", Some(self.count), Some(expected.count)))
            .or_else(|| difference("chance of a 4", chance(self), chance(expected)))
            .or_else(|| difference("start", self.starts.as_ref(), expected.starts.as_ref()))
            .or_else(|| difference("tile to play until", self.until, expected.until))
            .or_else(|| difference("limit on moves", self.max_moves, expected.max_moves))
    }

    /// Checks that all of `plans` hold the very same games.
    pub(crate) fn same_games<'a>(mut plans: impl Iterator<Item = &'a Self>) -> Result<(), String> {
        let Some(first) = plans.next() else { return Ok(()) };
        plans.try_for_each(|plan| {
            let other_shard = || difference("shard", Some(plan.shard), Some(first.shard));
            plan.other_games(first).or_else(other_shard).map_or(Ok(()), |difference| {
                let (name, first) = (plan.name(), first.name());
                Err(format!("{name} did not play the same games as {first}: {difference}"))
            })
        })
    }
}

/// Such as "its seed is 2, not 1", unless the two are equal.
pub(crate) fn difference<T: PartialEq + fmt::Display>(
    setting: &str,
    found: Option<T>,
    expected: Option<T>,
) -> Option<String> {
    let show = |value: Option<T>| value.map_or("none".to_owned(), |value| value.to_string());
    (found != expected).then(|| format!("its {setting} is {}, not {}", show(found), show(expected)))
}

/// `text` with nothing in it that a terminal would obey.
pub(crate) fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter.is_control() {
            true => shown.extend(letter.escape_default()),
            false => shown.push(letter),
        }
    }
    shown
}

/// Names the list of boards that a run's games start on, each taking the next in turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Starts {
    /// How many boards are used.
    pub count: u64,
    /// Sixteen hex digits that depend on the boards and their order.
    pub digest: String,
    /// The board, if there is only one and a `Board` can hold it.
    #[serde(skip)]
    pub board: Option<Board>,
    /// The board, if there is only one.
    #[serde(rename = "board", skip_serializing_if = "Option::is_none")]
    pub grid: Option<Grid>,
}

impl Starts {
    pub(crate) fn of(boards: &[impl AnyBoard]) -> Option<Self> {
        let digest = boards.iter().fold(0, |hash, &board| digest::with_board(hash, board));
        Some(Self::new(boards.len() as u64, digest, *boards.first()?))
    }

    pub(crate) fn new(count: u64, digest: u64, any_of_them: impl AnyBoard) -> Self {
        let grid: Option<Grid> = (count == 1).then(|| any_of_them.into());
        let board = grid.and_then(|grid| grid.try_into().ok());
        Self { count, digest: format!("{digest:016x}"), board, grid }
    }
}

impl fmt::Display for Starts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.grid {
            Some(board) => write!(f, "board {}", board.to_hex()),
            None => write!(f, "{} boards with digest {}", self.count, self.digest),
        }
    }
}

/// One of several equal slices of a run, written `I/N` and counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: u32,
    total: u32,
}

impl Shard {
    /// The whole run, `1/1`.
    pub const WHOLE: Self = Self { number: 1, total: 1 };

    /// Slice `number` of `total`.
    pub fn new(number: u32, total: u32) -> Result<Self, ShardError> {
        if (1..=total).contains(&number) { Ok(Self { number, total }) } else { Err(ShardError) }
    }

    /// Which slice this is, from 1.
    pub const fn number(self) -> u32 {
        self.number
    }

    /// How many slices there are.
    pub const fn total(self) -> u32 {
        self.total
    }

    /// The indices of its games in a run of `count`.
    pub fn slice_of(self, count: u64) -> Range<u64> {
        if self == Self::WHOLE {
            return 0..count;
        }
        let boundary = |slices: u32| {
            (u128::from(count) * u128::from(slices)).div_ceil(self.total.into()) as u64
        };
        boundary(self.number - 1)..boundary(self.number)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.total)
    }
}

impl FromStr for Shard {
    type Err = ShardError;

    fn from_str(text: &str) -> Result<Self, ShardError> {
        let (number, total) = text.split_once('/').ok_or(ShardError)?;
        let parse = |part: &str| part.trim().parse().map_err(|_| ShardError);
        Self::new(parse(number)?, parse(total)?)
    }
}

impl Serialize for Shard {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Shard {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

/// Numbers or text that name no shard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a shard is I/N with I from 1 to N, such as 2/8")]
#[non_exhaustive]
pub struct ShardError;
