//! The settings of a run.

use std::error::Error;
use std::num::NonZero;
use std::ops::ControlFlow;
use std::thread;

use crate::batch::Backend;
use crate::stats::{Outcome, Plan, Shard};
use crate::{FourChance, random_seed};

pub(super) type OnProgress<'a> = Box<dyn FnMut(Progress) -> ControlFlow<()> + 'a>;
pub(crate) type OutputResult = Result<(), Box<dyn Error + Send + Sync>>;
type OnGame<'a> = Box<dyn FnMut(&Outcome) + 'a>;

/// How far a run has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// Games finished.
    pub finished: u64,
    /// Games planned.
    pub total: u64,
}

/// Games to play, and how. Set it up, then call [`play`](Self::play) or [`compare`](Self::compare).
#[must_use]
pub struct Run<'a> {
    pub(crate) plan: Plan,
    pub(super) threads: NonZero<usize>,
    pub(super) backend: Backend,
    pub(crate) keep_moves: bool,
    pub(super) on_progress: Option<OnProgress<'a>>,
    pub(super) on_game: Option<OnGame<'a>>,
}

impl<'a> Run<'a> {
    /// `count` games with a fresh seed, on all cores.
    pub fn new(count: u64) -> Self {
        Self {
            plan: Plan::new("custom".to_owned(), random_seed(), FourChance::STANDARD, count),
            threads: thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN),
            backend: Backend::default(),
            keep_moves: false,
            on_progress: None,
            on_game: None,
        }
    }

    /// Fixes the games: the same seed and strategy give the same ones, however they are run.
    pub fn seed(mut self, seed: u64) -> Self {
        self.plan.seed = seed;
        self
    }

    /// The strategy's name in the summary and in records.
    pub fn name(mut self, name: impl Into<String>) -> Self {
        self.plan.strategy = name.into();
        self
    }

    /// What tables call the strategy, in place of its name.
    pub fn label(mut self, label: impl Into<String>) -> Self {
        self.plan.label = Some(label.into());
        self
    }

    /// Any text that changes with what plays, such as a checksum of its weights. Records whose
    /// fingerprints differ never merge or resume.
    pub fn fingerprint(mut self, fingerprint: Option<String>) -> Self {
        self.plan.fingerprint = fingerprint;
        self
    }

    /// The chance that a new tile is a 4.
    pub fn four_chance(mut self, chance: FourChance) -> Self {
        self.plan.four_chance = chance;
        self
    }

    /// Plays only this slice of the games.
    pub fn shard(mut self, shard: Shard) -> Self {
        self.plan.shard = shard;
        self
    }

    /// How many games to play at once; 0 leaves it at the number of cores.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = NonZero::new(threads).unwrap_or(self.threads);
        self
    }

    /// The instruction set for random play. It changes the speed and nothing else.
    pub fn backend(mut self, backend: Backend) -> Self {
        self.backend = backend;
        self
    }

    /// Whether each [`Outcome`] carries its list of moves.
    pub fn keep_moves(mut self, keep: bool) -> Self {
        self.keep_moves = keep;
        self
    }

    /// Calls `report` on the calling thread many times a second. Returning `Break` cancels the run,
    /// whose summary is then marked as partial.
    pub fn on_progress(mut self, report: impl FnMut(Progress) -> ControlFlow<()> + 'a) -> Self {
        self.on_progress = Some(Box::new(report));
        self
    }

    /// Calls `receive` on the calling thread with each finished game, in no fixed order.
    /// In a comparison, the strategies' games of one index arrive together, in their order.
    pub fn on_game(mut self, receive: impl FnMut(&Outcome) + 'a) -> Self {
        self.on_game = Some(Box::new(receive));
        self
    }
}
