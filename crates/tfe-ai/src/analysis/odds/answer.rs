//! What a search for odds found.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use tfe::Direction;

/// Each move's chance of reaching a tile.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Odds {
    /// The tile to reach.
    pub target: u32,
    /// In the order of [`Direction::ALL`]; `None` where illegal.
    pub moves: [Option<MoveOdds>; 4],
    /// Where the chances come from.
    pub basis: Basis,
    /// How many games were played to measure the best move's chance.
    pub games: u64,
    /// The 95% interval of the share of those games that reached the target.
    pub ci95: Option<[f64; 2]>,
    /// How many positions stand behind the proven bounds.
    pub positions: u64,
    /// Whether the search was cancelled before its budget was spent.
    pub partial: bool,
}

/// One legal move in [`Odds`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MoveOdds {
    /// The best estimate of reaching the target after this move, from 0 to 1.
    pub chance: f64,
    /// A proven lower bound: there is a way to play on that reaches it at least this often.
    pub at_least: f64,
    /// A proven upper bound, which is nearly always 1 until it is exact.
    #[serde(skip)]
    pub(super) at_most: f64,
}

impl MoveOdds {
    pub(super) const CERTAIN: Self = Self { chance: 1.0, at_least: 1.0, at_most: 1.0 };

    /// The same bounds, with the chance nearest to this one that lies between them.
    pub(super) fn with_chance(self, chance: f64) -> Self {
        Self { chance: chance.min(self.at_most).max(self.at_least), ..self }
    }
}

/// Where the chances in [`Odds`] come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Basis {
    /// Every position that matters was solved, so they are those of perfect play.
    Exact,
    /// The likely positions were solved, and games followed that solution.
    Solved,
    /// Games were played by a quick search, as the target is too far off to solve, or is easy.
    Played,
}

impl Basis {
    /// `exact`, `solved` or `played`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::Solved => "solved",
            Self::Played => "played",
        }
    }
}

impl Odds {
    pub(super) fn new(target: u32, moves: [Option<MoveOdds>; 4], basis: Basis) -> Self {
        Self { target, moves, basis, games: 0, ci95: None, positions: 0, partial: false }
    }

    /// The move with the highest chance, and among equals the one with the highest bound.
    pub fn best(&self) -> Option<Direction> {
        let rated = Direction::ALL.into_iter().zip(self.moves);
        let rated =
            rated.filter_map(|(direction, odds)| Some((direction, (odds?.chance, odds?.at_least))));
        rated.reduce(|best, other| if other.1 > best.1 { other } else { best }).map(|best| best.0)
    }

    /// Whether the chances are those of perfect play.
    pub fn is_exact(&self) -> bool {
        self.basis == Basis::Exact
    }
}

/// All but the moves, which a [`Hint`](crate::Hint) shows among its own.
impl Serialize for Odds {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("target", &self.target)?;
        map.serialize_entry("exact", &self.is_exact())?;
        map.serialize_entry("basis", self.basis.name())?;
        map.serialize_entry("games", &self.games)?;
        map.serialize_entry("ci95", &self.ci95)?;
        map.serialize_entry("positions", &self.positions)?;
        map.serialize_entry("partial", &self.partial)?;
        map.end()
    }
}
