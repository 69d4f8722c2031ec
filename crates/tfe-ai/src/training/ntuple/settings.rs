//! What the user asks of a training, and how the rest is filled in.

use std::time::Duration;

use tfe::FourChance;
use tfe::grid::{Size, Spawns};

use crate::models::ntuple::error::NetworkError;
use crate::models::ntuple::history::Leg;
use crate::models::ntuple::recipe::{Budget, MOST_STEPS, Method, Recipe};
use crate::models::ntuple::shape::Shape;

/// Wishes for a training. What is `None` comes from the file that is resumed, or else is the best
/// choice that we have measured. [`Recipe`] explains the numbers.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// The patterns.
    pub shape: Option<Shape>,
    /// The same as text for [`Shape::on`], which is read once the size is known.
    pub patterns: Option<String>,
    /// The board; that of the patterns by default, or else 4x4.
    pub size: Option<Size>,
    /// Where further stages begin; see [`Shape::with_stages`]. A trained network can get more after
    /// its own, which start from what the last of those has learned.
    pub stages: Option<Vec<u32>>,
    /// Choosing [`Method::Td`] makes the rest default to plain TD(0) at a rate of 0.1.
    pub method: Option<Method>,
    /// See [`Recipe::alpha`].
    pub alpha: Option<f32>,
    /// See [`Recipe::lambda`].
    pub lambda: Option<f32>,
    /// See [`Recipe::optimism`].
    pub optimism: Option<f32>,
    /// See [`Recipe::decay`].
    pub decay: Option<f32>,
    /// See [`Recipe::restarts`].
    pub restarts: Option<u32>,
    /// See [`Recipe::four_chance`].
    pub four_chance: Option<FourChance>,
    /// See [`Recipe::spawns`].
    pub spawns: Option<Spawns>,
    /// See [`Recipe::steps`]; at most four.
    pub steps: Option<Vec<f32>>,
    /// Ten minutes by default. If it and the recipe are those of an unfinished training that is
    /// resumed, that one is finished; otherwise the budget comes on top.
    pub budget: Option<Budget>,
    /// With one thread and a budget of games, a seed fixes the weights.
    pub seed: Option<u64>,
    /// One for each core by default.
    pub threads: Option<usize>,
    /// The time between checkpoints; two minutes by default.
    pub checkpoint: Option<Duration>,
}

impl Settings {
    pub(super) fn shape_after(&self, stored: Option<&Shape>) -> Result<Shape, NetworkError> {
        let known = self.shape.as_ref().or(stored);
        let size = self.size.or(known.map(Shape::size)).unwrap_or_default();
        if let Some(other) = known.into_iter().chain(stored).find(|shape| shape.size != size) {
            return Err(NetworkError::Invalid(format!(
                "the network is for {}, not {size}",
                other.size
            )));
        }
        let shape = match &self.patterns {
            Some(text) => Shape::on(size, text)?,
            None => known.cloned().unwrap_or_else(|| Shape::usual(size)),
        };
        let own = Some(shape.stages()).filter(|stages| !stages.is_empty());
        let stages = self.stages.as_deref().or(own).or(stored.map(Shape::stages));
        let shape = shape.clone().with_stages(stages.unwrap_or_default())?;
        let grows_from = |stored: &Shape| {
            stored.patterns == shape.patterns && shape.stages.starts_with(&stored.stages)
        };
        match stored {
            Some(stored) if !grows_from(stored) => Err(NetworkError::Invalid(format!(
                "the file has the patterns {stored} and the stages {:?}, which cannot change; \
                 later stages can be added",
                stored.stages()
            ))),
            _ => Ok(shape),
        }
    }

    /// The leg to train next, or `None` to go on with the `last` one.
    pub(super) fn leg_after(
        &self,
        last: Option<&Leg>,
        has_weights: bool,
    ) -> Result<Option<Leg>, NetworkError> {
        let stored = last.map(|leg| leg.recipe);
        let method = self.method.or(stored.map(|recipe| recipe.method)).unwrap_or_default();
        let base = stored.filter(|recipe| recipe.method == method).unwrap_or(Recipe::of(method));
        // These belong to the network, so they outlast a change of method.
        let Recipe { optimism, four_chance, spawns, .. } = stored.unwrap_or(base);
        let spawns =
            self.spawns.or(spawns.map(|named| self.four_chance.map_or(named, Spawns::from)));
        let steps = match &self.steps {
            None => base.steps,
            Some(steps) if steps.len() <= MOST_STEPS => {
                std::array::from_fn(|at| steps.get(at).copied())
            }
            Some(_) => {
                return Err(NetworkError::Invalid(format!("give at most {MOST_STEPS} steps")));
            }
        };
        let recipe = Recipe {
            method,
            alpha: self.alpha.unwrap_or(base.alpha),
            lambda: self.lambda.unwrap_or(base.lambda),
            optimism: self.optimism.unwrap_or(optimism),
            decay: self.decay.unwrap_or(base.decay),
            restarts: self.restarts.unwrap_or(base.restarts),
            four_chance: spawns
                .and_then(|named| named.four_chance())
                .or(self.four_chance)
                .unwrap_or(four_chance),
            spawns,
            steps,
        };
        recipe.check()?;
        if has_weights && recipe.optimism != optimism {
            return Err(NetworkError::Invalid("optimism is for a new network only".into()));
        }
        let budget = Budget::chosen(self.budget, last.map(|leg| leg.budget))?;
        let seed = self.seed.or(last.map(|leg| leg.seed)).unwrap_or_else(tfe::random_seed);
        let goes_on = |leg: &Leg| {
            leg.spent() < 1.0 && (leg.recipe, leg.budget, leg.seed) == (recipe, budget, seed)
        };
        Ok((!last.is_some_and(goes_on)).then_some(Leg {
            recipe,
            budget,
            seed,
            games: 0,
            seconds: 0.0,
        }))
    }
}
