//! What a player gives the catalogue: its name and keys, and the steps from text to play.
//!
//! Options become a [`Loader`] with no file touched. That reads any files and gives a [`Maker`],
//! which makes as many players as are needed.

use std::panic::RefUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use tfe::grid::{Rules, Spawns};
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
    pub rules: Rules,
    #[cfg_attr(not(feature = "bots"), expect(dead_code))]
    pub bot_timeout: Duration,
}

/// What a closure must be for a `Spec` to cross threads and `catch_unwind`.
pub(crate) trait Shareable: Send + Sync + RefUnwindSafe + 'static {}
impl<T: Send + Sync + RefUnwindSafe + 'static> Shareable for T {}

type Call<In, Out> = Arc<dyn Fn(In) -> Out + Send + Sync + RefUnwindSafe>;

#[derive(Clone)]
pub(crate) struct Loader {
    pub(super) load: Call<(), Result<Maker, SpecError>>,
    /// Finds the maker's own rules, where that is much quicker than loading.
    pub(super) peek: Option<Call<(), Option<Rules>>>,
}

impl Loader {
    pub fn new(load: impl Fn() -> Result<Maker, SpecError> + Shareable) -> Self {
        Self { load: Arc::new(move |()| load()), peek: None }
    }

    #[cfg(feature = "networks")]
    pub fn peeking(self, peek: impl Fn() -> Option<Rules> + Shareable) -> Self {
        Self { peek: Some(Arc::new(move |()| peek())), ..self }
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

#[derive(Clone)]
pub(crate) struct Maker {
    pub(super) make: Call<Setup, Adviser>,
    /// For other rules than the standard ones.
    pub(super) make_for_grids: Option<Call<Setup, GridAdviser>>,
    pub(super) fingerprint: Arc<dyn Fn() -> Option<String> + Send + Sync + RefUnwindSafe>,
    #[cfg(feature = "tables")]
    #[cfg_attr(not(feature = "review"), expect(dead_code))]
    pub(super) table: Option<Arc<SolvedTable>>,
    /// The expert's, whose chances go with its values.
    pub expert_weights: Option<Arc<Weights>>,
    /// The new tiles that it learned under, if its file tells.
    pub learned_spawns: Option<Spawns>,
    /// The rules that its file names, which a run then has by default.
    pub own_rules: Option<Rules>,
    /// Says what it knows, as words after its name, if that is not some rules.
    pub(super) refusal: Option<Call<Rules, Option<String>>>,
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
            learned_spawns: None,
            own_rules: None,
            refusal: None,
        }
    }

    pub fn for_grids(self, make: impl Fn(Setup) -> GridAdviser + Shareable) -> Self {
        Self { make_for_grids: Some(Arc::new(make)), ..self }
    }

    pub fn refusing(self, refusal: impl Fn(Rules) -> Option<String> + Shareable) -> Self {
        Self { refusal: Some(Arc::new(refusal)), ..self }
    }

    /// For weights whose file names the rules that they `learned`. They play that size alone, and
    /// any new tiles that `can_play` allows.
    #[cfg(feature = "networks")]
    pub fn trained_for(self, learned: Rules, can_play: fn(Rules) -> bool) -> Self {
        let refusal = move |rules: Rules| {
            let fits = rules.size == learned.size && can_play(rules);
            (!fits).then(|| format!("was trained for {learned}"))
        };
        let (own_rules, learned_spawns) = (Some(learned), Some(learned.spawns));
        Self { own_rules, learned_spawns, ..self.refusing(refusal) }
    }

    /// For the player of `table`, which knows only its rules.
    #[cfg(feature = "tables")]
    pub fn of_table(self, table: Arc<SolvedTable>) -> Self {
        Self { own_rules: Some(table.problem().rules()), table: Some(table), ..self }
    }
}
