//! What a search for odds found.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use tfe::Direction;

use super::Basis;

/// Bounds this close count as exact. Rounding over a few hundred layers can come to as much.
const EXACT_WITHIN: f64 = 5e-7;

/// Each move's chance of reaching a tile.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Odds {
    /// The tile to reach.
    pub target: u32,
    /// In the order of [`Direction::ALL`]; `None` where illegal.
    pub moves: [Option<MoveOdds>; 4],
    /// Where the best move's chance comes from; [`Basis::Exact`] only if all moves' do.
    pub basis: Basis,
    /// How many games measured the best move's chance. Each other move has games of its own.
    pub games: u64,
    /// The 95% interval of that chance.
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
    #[serde(skip)]
    pub(super) basis: Basis,
    #[serde(skip)]
    pub(super) games: u64,
    #[serde(skip)]
    pub(super) ci95: Option<[f64; 2]>,
}

impl MoveOdds {
    pub(super) fn estimated(chance: f64) -> Self {
        Self { chance, at_least: 0.0, at_most: 1.0, basis: Basis::Estimated, games: 0, ci95: None }
    }

    pub(super) fn solved(chance: f64, at_least: f64, at_most: f64) -> Self {
        let odds = Self { at_least, at_most, basis: Basis::Solved, ..Self::estimated(chance) };
        odds.within(odds)
    }

    /// Whether the bounds meet.
    pub(super) fn is_exact(self) -> bool {
        self.at_most - self.at_least <= EXACT_WITHIN
    }

    /// These odds with the bounds of `proven`, and moved to lie between them.
    pub(super) fn within(self, proven: Self) -> Self {
        let Self { at_least, at_most, .. } = proven;
        let highest = if proven.is_exact() { at_least } else { at_most };
        let bounded = |chance: f64| chance.min(highest).max(at_least);
        let ci95 = self.ci95.map(|bounds| bounds.map(bounded));
        Self { chance: bounded(self.chance), at_least, at_most, ci95, ..self }
    }
}

impl Odds {
    pub(super) fn new(target: u32, moves: [Option<MoveOdds>; 4], positions: usize) -> Self {
        let (basis, positions) = (Basis::Exact, positions as u64);
        let exact = Self { target, moves, basis, games: 0, ci95: None, positions, partial: false };
        match exact.best().and_then(|best| moves[best as usize]) {
            Some(best) if !moves.into_iter().flatten().all(MoveOdds::is_exact) => {
                Self { basis: best.basis, games: best.games, ci95: best.ci95, ..exact }
            }
            _ => exact,
        }
    }

    /// For each move, the way to play on that is sure of more, within the solution's bounds. The
    /// higher of two estimates would often be the one from few lucky games.
    pub(super) fn of_the_surer(
        target: u32,
        by_solution: [Option<MoveOdds>; 4],
        by_expert: [Option<MoveOdds>; 4],
        positions: usize,
    ) -> Self {
        let low_end = |odds: MoveOdds| odds.ci95.map_or(odds.chance, |[low, _]| low);
        let surer = |way: usize| {
            let solved = by_solution[way]?;
            let played = by_expert[way]?;
            let is_surer = low_end(played) >= low_end(solved) && !solved.is_exact();
            Some(if is_surer { played.within(solved) } else { solved })
        };
        Self::new(target, std::array::from_fn(surer), positions)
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
