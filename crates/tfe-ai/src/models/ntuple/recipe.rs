//! How a network learns, and for how long.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use tfe::FourChance;
use tfe::grid::Spawns;

use super::error::NetworkError;

/// The rule that sizes each weight's step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Method {
    /// Temporal differences: the same rate for every weight.
    Td,
    /// Temporal coherence: a weight slows down as its errors cancel out. Three times the memory.
    #[default]
    Tc,
}

/// When training stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Budget {
    /// After so many games.
    Games(u64),
    /// After so much time. The games then depend on the machine.
    Time(Duration),
}

impl Budget {
    /// The one that is given, or else the `last` one, or ten minutes.
    pub(crate) fn chosen(given: Option<Self>, last: Option<Self>) -> Result<Self, NetworkError> {
        match given.or(last).unwrap_or(Self::Time(Duration::from_secs(600))) {
            Self::Games(0) | Self::Time(Duration::ZERO) => {
                Err(NetworkError::Invalid("the budget must be above 0".into()))
            }
            budget => Ok(budget),
        }
    }

    /// How much of it so many games and seconds are.
    pub(crate) fn share(self, games: u64, seconds: f64) -> f64 {
        match self {
            Self::Games(all) => games as f64 / all as f64,
            Self::Time(time) => seconds / time.as_secs_f64(),
        }
    }
}

/// Everything that decides what is learned from the games.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Recipe {
    /// The rule for the steps.
    pub method: Method,
    /// The learning rate: the share of a board's error that one update removes.
    pub alpha: f32,
    /// The λ of TD(λ); 0 learns from the next board alone.
    pub lambda: f32,
    /// The value of every board in a new network.
    pub optimism: f32,
    /// The last share of the budget, over which the rate falls evenly to zero.
    pub decay: f32,
    /// How often a lost game is taken up again from its middle.
    pub restarts: u32,
    /// The chance that a new tile of its games is a 4. Files that do not say had the standard one.
    #[serde(default, with = "as_probability")]
    pub four_chance: FourChance,
    /// The new tiles of its games, if they were named. They are then a run's default too.
    #[serde(default, with = "as_text", skip_serializing_if = "Option::is_none")]
    pub spawns: Option<Spawns>,
    /// The shares of the budget at each of which the rate falls to a tenth.
    #[serde(default, skip_serializing_if = "has_none")]
    pub steps: [Option<f32>; MOST_STEPS],
}

/// After so many, nothing is learned any more.
pub(crate) const MOST_STEPS: usize = 4;
const RATE_AFTER_A_STEP: f32 = 0.1;

fn has_none(steps: &[Option<f32>; MOST_STEPS]) -> bool {
    steps.iter().all(Option::is_none)
}

mod as_text {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use tfe::grid::Spawns;

    pub fn serialize<S: Serializer>(spawns: &Option<Spawns>, to: S) -> Result<S::Ok, S::Error> {
        spawns.map(|spawns| spawns.to_string()).serialize(to)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Option<Spawns>, D::Error> {
        String::deserialize(from)?.parse().map(Some).map_err(D::Error::custom)
    }
}

mod as_probability {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};
    use tfe::FourChance;

    pub fn serialize<S: Serializer>(chance: &FourChance, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_f64(chance.probability())
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<FourChance, D::Error> {
        FourChance::new(f64::deserialize(from)?).map_err(D::Error::custom)
    }
}

impl Recipe {
    /// Plain TD(0), or the best recipe that we have measured for TC.
    pub(crate) fn of(method: Method) -> Self {
        let plain = Self {
            method,
            alpha: 0.1,
            lambda: 0.0,
            optimism: 0.0,
            decay: 0.0,
            restarts: 0,
            four_chance: FourChance::STANDARD,
            spawns: None,
            steps: [None; MOST_STEPS],
        };
        match method {
            Method::Td => plain,
            Method::Tc => Self { alpha: 1.0, lambda: 0.5, decay: 0.15, restarts: 10, ..plain },
        }
    }

    pub(crate) fn check(&self) -> Result<(), NetworkError> {
        let rules = [
            (self.alpha > 0.0 && self.alpha.is_finite(), "alpha must be above 0"),
            ((0.0..=1.0).contains(&self.lambda), "lambda must be from 0 to 1"),
            ((0.0..=4e6).contains(&self.optimism), "optimism must be from 0 to 4000000"),
            ((0.0..=1.0).contains(&self.decay), "decay must be from 0 to 1"),
            (self.restarts <= 100, "restarts must be from 0 to 100"),
            (
                self.steps.iter().flatten().all(|step| (0.0..1.0).contains(step)),
                "a step must be from 0 to below 1",
            ),
        ];
        match rules.into_iter().find(|(holds, _)| !holds) {
            Some((_, rule)) => Err(NetworkError::Invalid(rule.to_owned())),
            None => Ok(()),
        }
    }

    /// The learning rate once this share of the budget is spent.
    pub(crate) fn rate(&self, spent: f64) -> f32 {
        let left = (1.0 - spent).max(0.0) as f32;
        let taken = self.steps.into_iter().flatten().filter(|&step| spent as f32 >= step);
        let alpha = taken.fold(self.alpha, |alpha, _| alpha * RATE_AFTER_A_STEP);
        if left < self.decay { alpha * left / self.decay } else { alpha }
    }

    pub(crate) fn new_tiles(&self) -> Spawns {
        self.spawns.unwrap_or(self.four_chance.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rate_holds_and_then_falls_to_zero() {
        let recipe = Recipe { alpha: 0.5, decay: 0.5, ..Recipe::of(Method::Tc) };
        assert_eq!(
            [0.0, 0.5, 0.75, 1.0, 1.1].map(|spent| recipe.rate(spent)),
            [0.5, 0.5, 0.25, 0.0, 0.0]
        );
        assert_eq!(Recipe::of(Method::Td).rate(1.0), 0.1);
        let steps = [Some(0.5), Some(0.75), None, None];
        let stepped = Recipe { alpha: 100.0, steps, ..Recipe::of(Method::Td) };
        assert_eq!([0.4, 0.5, 0.8].map(|spent| stepped.rate(spent)), [100.0, 10.0, 1.0]);
    }
}
