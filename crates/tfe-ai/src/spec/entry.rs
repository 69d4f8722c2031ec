//! What a player gives the catalogue: its name and keys, and the steps from text to play.
//!
//! Options become a [`Loader`] with no file touched. That reads any files and gives a [`Maker`],
//! which makes as many players as are needed.

use std::panic::RefUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use tfe::FourChance;

use super::SpecError;
use super::options::{KeyHelp, Options};
use crate::Adviser;

pub(crate) struct Entry {
    pub name: &'static str,
    pub about: &'static str,
    pub syntax: Syntax,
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
    pub fn built_in(make: impl Fn(Setup) -> Adviser + Shareable) -> Self {
        let maker = Maker::new(make, || None);
        Self::new(move || Ok(maker.clone()))
    }
}

#[derive(Clone)]
pub(crate) struct Maker {
    pub(super) make: Arc<dyn Fn(Setup) -> Adviser + Send + Sync + RefUnwindSafe>,
    pub(super) fingerprint: Arc<dyn Fn() -> Option<String> + Send + Sync + RefUnwindSafe>,
    pub(super) four_chance: Option<FourChance>,
}

impl Maker {
    pub fn new(
        make: impl Fn(Setup) -> Adviser + Shareable,
        fingerprint: impl Fn() -> Option<String> + Shareable,
    ) -> Self {
        Self { make: Arc::new(make), fingerprint: Arc::new(fingerprint), four_chance: None }
    }

    /// For a player that knows only one chance of a 4.
    #[cfg(feature = "tables")]
    pub fn made_for(self, four_chance: Option<FourChance>) -> Self {
        Self { four_chance, ..self }
    }
}
