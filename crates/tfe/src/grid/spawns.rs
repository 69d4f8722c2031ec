//! Which new tiles appear, and how one draw decides.

use std::fmt;
use std::str::FromStr;

use super::GridError;
use crate::FourChance;

/// New tiles go from 2 to 65536.
const KINDS: usize = 16;

/// How far from 1 the chances may add up, so that thirds can be written in decimals.
const TOLERANCE: f64 = 2e-6;

/// The chance of each new tile, written `2:0.8,4:0.15,8:0.05`. The default is `2:0.9,4:0.1`.
///
/// Games play the chances rounded to multiples of 1/65,536.
#[derive(Clone, Copy, PartialEq)]
pub struct Spawns {
    /// Of the 2, the 4, and so on.
    chances: [f64; KINDS],
    /// A 16-bit draw below the first makes at least a 4, below the second at least an 8, and so on.
    thresholds: [u32; KINDS - 1],
}

impl Spawns {
    pub(crate) const MAX_EXPONENT: u8 = KINDS as u8;

    /// Tiles from 2 to 65536, each with its chance. The chances must add up to 1.
    pub fn new(tiles: impl IntoIterator<Item = (u32, f64)>) -> Result<Self, GridError> {
        let mut chances = [None; KINDS];
        for (tile, chance) in tiles {
            if !tile.is_power_of_two() || !(2..=1 << KINDS).contains(&tile) {
                let fault = format!("a new tile is a power of two from 2 to 65536, not {tile}");
                return Err(GridError(fault));
            }
            if !(0.0..=1.0).contains(&chance) {
                let fault = format!("the chance of a {tile} must be from 0 to 1, not {chance}");
                return Err(GridError(fault));
            }
            if chances[tile.ilog2() as usize - 1].replace(chance.abs()).is_some() {
                return Err(GridError(format!("the new tile {tile} is given twice")));
            }
        }
        let mut chances = chances.map(Option::unwrap_or_default);
        let total: f64 = chances.iter().sum();
        if (total - 1.0).abs() > TOLERANCE {
            let total = without_noise(total);
            return Err(GridError(format!("the new tiles' chances add up to {total}, not 1")));
        }
        // The smallest tile takes what is left, so that a rule is the same however it was rounded.
        let smallest = chances.iter().take_while(|&&chance| chance == 0.0).count();
        chances[smallest] = remainder(&chances[smallest + 1..]);
        let threshold = |kind: usize| {
            let larger: f64 = chances[kind + 1..].iter().sum();
            (larger.min(1.0) * 65536.0 + 0.5) as u32
        };
        Ok(Self { chances, thresholds: std::array::from_fn(threshold) })
    }

    /// Each tile that can appear, with its chance, from the smallest up.
    pub fn tiles(&self) -> impl Iterator<Item = (u32, f64)> + Clone {
        let all = (1..).map(|exponent| 1 << exponent).zip(&self.chances);
        all.filter(|&(_, &chance)| chance > 0.0).map(|(tile, &chance)| (tile, chance))
    }

    /// The chance of a 4, if no larger tile appears.
    pub fn four_chance(&self) -> Option<FourChance> {
        self.chances[2..].iter().all(|&chance| chance == 0.0).then(|| self.chance_of_a_four())
    }

    pub(crate) fn chance_of_a_four(&self) -> FourChance {
        FourChance::new(self.chances[1]).expect("every chance is from 0 to 1")
    }

    /// A tile's exponent is 1, plus one for each of these that the low half of its draw is below.
    #[inline(always)]
    pub(crate) fn thresholds(&self) -> impl Iterator<Item = u32> {
        self.thresholds.iter().copied().take_while(|&threshold| threshold > 0)
    }

    #[inline]
    pub(super) fn exponent(&self, draw: u32) -> u8 {
        1 + self.thresholds().filter(|&threshold| draw & 0xFFFF < threshold).count() as u8
    }
}

fn remainder(others: &[f64]) -> f64 {
    without_noise(1.0 - others.iter().sum::<f64>()).max(0.0)
}

/// Gives 0.3, where 1 less 0.7 is 0.30000000000000004.
fn without_noise(chance: f64) -> f64 {
    (chance * 1e12).round() / 1e12
}

impl From<FourChance> for Spawns {
    fn from(chance: FourChance) -> Self {
        let mut spawns = Self { chances: [0.0; KINDS], thresholds: [0; KINDS - 1] };
        (spawns.chances[0], spawns.chances[1]) =
            (remainder(&[chance.probability()]), chance.probability());
        spawns.thresholds[0] = chance.threshold;
        spawns
    }
}

impl Default for Spawns {
    fn default() -> Self {
        FourChance::STANDARD.into()
    }
}

impl FromStr for Spawns {
    type Err = GridError;

    fn from_str(text: &str) -> Result<Self, GridError> {
        let pair = |part: &str| {
            let (tile, chance) = part.split_once([':', '='])?;
            Some((tile.trim().parse().ok()?, chance.trim().parse().ok()?))
        };
        let parts = text.split(',').filter(|part| !part.trim().is_empty());
        let form = "new tiles are written with their chances, such as 2:0.8,4:0.15,8:0.05";
        Self::new(parts.map(pair).collect::<Option<Vec<_>>>().ok_or(GridError(form.into()))?)
    }
}

impl fmt::Display for Spawns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pairs = self.tiles().map(|(tile, chance)| format!("{tile}:{chance}"));
        f.write_str(&Vec::from_iter(pairs).join(","))
    }
}

impl fmt::Debug for Spawns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
