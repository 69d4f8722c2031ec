//! A spec together with the rules that it is to play under.

use tfe::grid::{GridStrategy, Rules};

use super::{Spec, SpecError};
use crate::GridAdviser;
use crate::players::CATALOGUE;

/// A [`Spec`] that is known to fit some rules. Under the standard ones it is as fast as the spec
/// itself, and plays the same games.
///
/// ```
/// use tfe::grid::{Rules, Size};
/// use tfe::run::Run;
///
/// let rules = Rules::from(Size::new(3, 3)?);
/// let search = "expectimax:depth=2".parse::<tfe_ai::Spec>()?.under(rules)?;
/// let summary = Run::with_rules(20, rules).seed(1).play_with(|| search.player())?;
/// assert!(summary.score.mean > 500.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct GridSpec {
    pub(crate) spec: Spec,
    pub(crate) rules: Rules,
}

impl Spec {
    /// This strategy under `rules`. If it cannot play those, the error names the strategies that can.
    pub fn under(self, rules: Rules) -> Result<GridSpec, SpecError> {
        let is_standard = rules.as_standard().is_some();
        let known = match self.rules() {
            _ if self.maker.refusal.is_some() => self.refusal(rules),
            // A table of a formation names another chance of a 4 itself, at its first move.
            Some(own) if own.as_standard().is_some() && is_standard => None,
            Some(own) => (own != rules).then(|| format!("was solved for {own}")),
            None if is_standard || self.parsed.entry.plays_any_rules => None,
            None => Some("knows only 4x4 with new 2s and 4s".to_owned()),
        };
        let Some(known) = known else { return Ok(GridSpec { spec: self, rules }) };
        let fitting =
            CATALOGUE.iter().filter(|entry| entry.plays_any_rules).map(|entry| entry.form());
        let fitting = Vec::from_iter(fitting).join(", ");
        Err(SpecError(format!("{self} {known}, and cannot play {rules}; these can: {fitting}")))
    }
}

impl GridSpec {
    /// The strategy.
    pub fn spec(&self) -> &Spec {
        &self.spec
    }

    /// As [`Spec::player`].
    pub fn player(&self) -> Box<dyn GridStrategy> {
        self.adviser(1).into_player()
    }

    /// As [`Spec::adviser`].
    pub fn adviser(&self, threads: usize) -> GridAdviser {
        match &self.spec.maker.make_for_grids {
            Some(make) if self.rules.as_standard().is_none() => {
                make(self.spec.setup(threads, self.rules))
            }
            _ => self.spec.adviser(threads).into(),
        }
    }
}
