//! What an exact table answers: a formation, a goal and the chance of a 4.

pub(crate) mod cells;
mod formation;
mod named;
pub(crate) mod slide;

use std::fmt;

use serde::{Deserialize, Serialize};
use tfe::grid::{Rules, Size};
use tfe::{Bitboard, FourChance};

use crate::error::SolveError;
use cells::{Cells, WALL, tile_at};
pub use formation::Formation;

/// A new tile must not be the target, and the largest merge must stay below the wall's exponent.
const TARGETS: std::ops::RangeInclusive<u32> = 8..=8192;

/// A formation with a goal. Its table gives each afterstate's value under perfect play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Problem {
    formation: Formation,
    target: Option<u32>,
    four_chance: f64,
}

impl Problem {
    /// The chance of making `target`, a tile from 8 to 8192, without breaking the formation.
    ///
    /// On a whole board it may be a sum of such tiles, all different: 1536 is a 512 beside a 1024.
    pub fn target(formation: Formation, target: u32) -> Result<Self, SolveError> {
        Self::new(formation, Some(target))
    }

    /// The mean points still to come, on a [whole board](Formation::whole_board).
    pub fn score(formation: Formation) -> Result<Self, SolveError> {
        Self::new(formation, None)
    }

    fn new(formation: Formation, target: Option<u32>) -> Result<Self, SolveError> {
        let four_chance = FourChance::STANDARD.probability();
        Self { formation, target, four_chance }.checked().map(Self::played_out)
    }

    /// The same, but on a whole board with the cut-off beyond every sum that play can reach.
    pub(crate) fn played_out(mut self) -> Self {
        if let (Some(target), true) = (self.target, self.is_whole_board()) {
            // An undecided afterstate has an empty cell, and half the target at most in the others.
            let largest_undecided = (self.formation.free_cell_count() as u32 - 1) * target / 2;
            let beyond_play = (largest_undecided + 2).min(self.beyond_the_fullest_board());
            self.formation.widen_margin(beyond_play.saturating_sub(target));
        }
        self
    }

    pub(crate) fn is_whole_board(&self) -> bool {
        self.formation.walls() == 0
    }

    /// The fullest board of a game holds every tile from 4 up, once each.
    fn beyond_the_fullest_board(&self) -> u32 {
        4 << self.formation.free_cell_count()
    }

    /// Another chance of a 4 than the standard one.
    #[must_use]
    pub fn with_four_chance(self, chance: FourChance) -> Self {
        Self { four_chance: chance.probability(), ..self }
    }

    pub(crate) fn checked(self) -> Result<Self, SolveError> {
        let fault = match self.target {
            Some(tile) if !TARGETS.contains(&tile) || !tile.is_multiple_of(*TARGETS.start()) => {
                format!("a table's target is a tile from 8 to 8192, not {tile}")
            }
            Some(sum) if !sum.is_power_of_two() && !self.is_whole_board() => {
                format!("a formation's target is a tile from 8 to 8192, not {}", written(sum))
            }
            None if !self.is_whole_board() => "a formation needs a target".to_owned(),
            _ if self.formation.margin() > *TARGETS.end() / 2 => {
                "the margin is too wide".to_owned()
            }
            _ => match FourChance::new(self.four_chance) {
                Ok(_) => return Ok(self),
                Err(error) => error.to_string(),
            },
        };
        Err(SolveError::Invalid(fault))
    }

    /// Where the walls stand.
    pub fn formation(&self) -> &Formation {
        &self.formation
    }

    /// The tile to make or the sum of several, or `None` if the goal is the score.
    pub fn target_tile(&self) -> Option<u32> {
        self.target
    }

    /// The chance that a new tile is a 4.
    pub fn four_chance(&self) -> f64 {
        self.four_chance
    }

    /// The size of its board, and its new tiles.
    pub fn rules(&self) -> Rules {
        let (rows, columns) = self.formation.size();
        let size = Size::new(rows, columns).expect("a formation's size is checked");
        Rules::new(size, FourChance::new(self.four_chance).expect("the chance is checked").into())
    }

    /// Once the tiles other than walls add up to this, the target counts as missed. A whole board
    /// has no such rule: there it is a sum that no undecided game reaches.
    pub fn cut_off(&self) -> u32 {
        match self.target {
            Some(tile) => tile + self.formation.margin(),
            None => self.beyond_the_fullest_board(),
        }
    }

    /// The first layer whose afterstates are all won or lost. A layer is half the sum of the tiles.
    pub(crate) fn cut_off_layer(&self) -> usize {
        self.cut_off() as usize / 2
    }

    /// The last layer that a new tile can lead to.
    pub(crate) fn last_layer(&self) -> usize {
        self.cut_off_layer() + 1
    }

    /// The exponent of the largest tile in an undecided position.
    pub(crate) fn largest_exponent(&self) -> u8 {
        let by_sum = (2 * self.last_layer()).ilog2();
        let wins_anywhere = self.formation.target_cells == self.formation.cells();
        match self.target {
            Some(tile) if wins_anywhere => (tile - 1).ilog2() as u8,
            Some(_) => by_sum as u8,
            None => by_sum as u8 - 1,
        }
    }

    /// Values are solved as `u32`s, so that they are the same on every machine. This many make 1.
    pub(crate) fn units_per_value(&self) -> u32 {
        match self.target {
            Some(_) => u32::MAX,
            // Each point of the sum is scored once for every merge that it has been through.
            None => u32::MAX / (self.cut_off() * self.formation.free_cell_count() as u32),
        }
    }

    /// What a point of the game's score is worth toward the goal.
    pub(crate) fn units_per_point(&self) -> u32 {
        if self.target.is_some() { 0 } else { self.units_per_value() }
    }

    /// What `u32::MAX` stands for.
    pub(crate) fn value_of_largest_number(&self) -> f64 {
        f64::from(u32::MAX) / f64::from(self.units_per_value())
    }

    #[inline(always)]
    pub(crate) fn is_won(&self, afterstate: Bitboard) -> bool {
        self.progress(afterstate) >= self.progress_to_win()
    }

    /// How many of the target's smallest tile these tiles are worth, as far as they count toward it.
    #[inline(always)]
    pub(crate) fn progress(&self, tiles: Bitboard) -> u32 {
        let Some(target) = self.target else { return 0 };
        let smallest = target.trailing_zeros() as u8;
        if target.is_power_of_two() {
            return Cells::holding(tiles, smallest).meets(self.formation.target_cells).into();
        }
        tiles
            .exponents()
            .into_iter()
            .filter_map(|tile| Some(1 << tile.checked_sub(smallest)?))
            .sum()
    }

    #[inline(always)]
    pub(crate) fn progress_to_win(&self) -> u32 {
        self.target.map_or(1, |target| target >> target.trailing_zeros())
    }

    /// The afterstates whose mean value is quoted for the table, each with its weight.
    pub(crate) fn starts(&self) -> Vec<(Bitboard, f64)> {
        if !self.is_whole_board() {
            let walls_alone = self.formation.shapes[0].filled_with(WALL);
            return vec![(self.formation.quoted_start().unwrap_or(walls_alone), 1.0)];
        }
        // A new game's second tile comes like any other, so its first makes an afterstate.
        self.spawns(Bitboard(0)).map(|first| (first.board, first.probability)).collect()
    }

    /// The afterstates from which all of the table's positions can be reached.
    pub(crate) fn seeds(&self) -> impl Iterator<Item = Bitboard> {
        let walls_alone = self.formation.shapes.iter().map(|shape| shape.filled_with(WALL));
        self.starts().into_iter().map(|(start, _)| start).chain(walls_alone)
    }

    /// Each way in which the new tile can appear on `afterstate`, however unlikely.
    pub(crate) fn spawns(&self, afterstate: Bitboard) -> impl Iterator<Item = NewTile> + use<> {
        let empty = Cells(Cells::holding(afterstate, 0).0 & self.formation.cells().0);
        let (count, four_chance) = (empty.count() as f64, self.four_chance);
        empty.iter().flat_map(move |cell| {
            [(1, 1.0 - four_chance), (2, four_chance)].map(|(exponent, chance)| NewTile {
                board: Bitboard(afterstate.0 | tile_at(cell, exponent)),
                exponent,
                probability: chance / count,
            })
        })
    }
}

pub(crate) struct NewTile {
    /// With the tile on it.
    pub board: Bitboard,
    pub exponent: u8,
    pub probability: f64,
}

/// Half the sum of the tiles other than walls. Every move adds 1 or 2 to it.
pub(crate) fn layer_of(board: Bitboard) -> usize {
    let half_tile = |exponent: u8| if exponent == WALL { 0 } else { (1 << exponent) / 2 };
    board.exponents().into_iter().map(half_tile).sum()
}

/// Such as `1024+512`.
fn written(target: u32) -> String {
    let tiles =
        (0..u32::BITS).rev().map(|exponent| target & 1 << exponent).filter(|&tile| tile > 0);
    Vec::from_iter(tiles.map(|tile| tile.to_string())).join("+")
}

/// Such as "L3 to 512".
impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.target {
            Some(tile) => write!(f, "{} to {}", self.formation, written(tile))?,
            None => write!(f, "{} for the score", self.formation)?,
        }
        if self.four_chance != FourChance::STANDARD.probability() {
            write!(f, ", with a chance of a 4 of {}", self.four_chance)?;
        }
        Ok(())
    }
}
