//! What a player gives the catalogue: its name and keys, and the steps from text to play.
//!
//! Options become a [`Loader`] with no file touched. That reads any files and gives a [`Maker`],
//! which makes as many players as are needed.

use std::panic::RefUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use tfe::FourChance;
#[cfg(feature = "tables")]
use tfe_solve::SolvedTable;

use super::SpecError;
use super::options::{KeyHelp, Options};
use crate::models::expert::Weights;
use crate::{Adviser, GridAdviser};

pub(crate) struct Entry {
    pub name: &'static str,
    pub about: &'static str,
    pub syntax: Syntax,
    /// Whether it plays every size, with any new tiles.
    pub plays_any_rules: bool,
}

impl Entry {
    /// How lists of strategies show it.
    pub(super) fn form(&self) -> String {
        match self.syntax {
            Syntax::Keys(..) => self.name.to_owned(),
            Syntax::Command(_) => format!("{}:COMMAND", self.name),
        }
    }
}

/// What follows the colon, and how it is read.
pub(crate) enum Syntax {
    Keys(&'static [KeyHelp], fn(&Options) -> Result<Loader, SpecError>),
    /// A command to run, taken whole.
    #[cfg_attr(not(feature = "bots"), expect(dead_code))]
    Command(fn(&str) -> Result<Loader, SpecError>),
}

/// What the caller, and not the spec's text, decides about a player.
#[derive(Clone, Copy)]
pub(crate) struct Setup {
    /// How many threads one move may use; at least 1.
    pub threads: usize,
    #[cfg_attr(not(feature = "bots"), expect(dead_code))]
    pub bot_timeout: Duration,
}

/// What a closure must be for a `Spec` to cross threads and `catch_unwind`.
pub(crate) trait Shareable: Send + Sync + RefUnwindSafe + 'static {}
impl<T: Send + Sync + RefUnwindSafe + 'static> Shareable for T {}

#[derive(Clone)]
pub(crate) struct Loader(
    pub(super) Arc<dyn Fn() -> Result<Maker, SpecError> + Send + Sync + RefUnwindSafe>,
);

impl Loader {
    pub fn new(load: impl Fn() -> Result<Maker, SpecError> + Shareable) -> Self {
        Self(Arc::new(load))
    }

    /// For a player that has no files, and whose games are promised.
    pub fn built_in(
        make: impl Fn(Setup) -> Adviser + Shareable,
        make_for_grids: impl Fn(Setup) -> GridAdviser + Shareable,
    ) -> Self {
        let maker = Maker::new(make, || None).for_grids(make_for_grids);
        Self::new(move || Ok(maker.clone()))
    }
}

type Make<T> = Arc<dyn Fn(Setup) -> T + Send + Sync + RefUnwindSafe>;

#[derive(Clone)]
pub(crate) struct Maker {
    pub(super) make: Make<Adviser>,
    /// For other rules than the standard ones.
    pub(super) make_for_grids: Option<Make<GridAdviser>>,
    pub(super) fingerprint: Arc<dyn Fn() -> Option<String> + Send + Sync + RefUnwindSafe>,
    #[cfg(feature = "tables")]
    pub(super) table: Option<Arc<SolvedTable>>,
    /// The expert's, whose chances go with its values.
    pub expert_weights: Option<Arc<Weights>>,
    /// The chance of a 4 that it learned under, if its file tells.
    pub learned_four_chance: Option<FourChance>,
}

impl Maker {
    pub fn new(
        make: impl Fn(Setup) -> Adviser + Shareable,
        fingerprint: impl Fn() -> Option<String> + Shareable,
    ) -> Self {
        let (make, fingerprint) = (Arc::new(make), Arc::new(fingerprint));
        Self {
            make,
            make_for_grids: None,
            fingerprint,
            #[cfg(feature = "tables")]
            table: None,
            expert_weights: None,
            learned_four_chance: None,
        }
    }

    pub fn for_grids(self, make: impl Fn(Setup) -> GridAdviser + Shareable) -> Self {
        Self { make_for_grids: Some(Arc::new(make)), ..self }
    }

    /// For the player of `table`, which knows only its rules.
    #[cfg(feature = "tables")]
    pub fn of_table(self, table: Arc<SolvedTable>) -> Self {
        Self { table: Some(table), ..self }
    }
}
