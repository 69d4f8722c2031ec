//! The settings of a run.

use std::error::Error;
use std::num::NonZero;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::thread;

use super::schedule::Schedule;
use crate::batch::Backend;
use crate::grid::{AnyBoard, Grid, GridError, Rules};
use crate::stats::{Outcome, Plan, Shard};
use crate::{Board, FourChance, random_seed};

pub(super) type OnProgress<'a> = Box<dyn FnMut(Progress) -> ControlFlow<()> + 'a>;
pub(crate) type OutputResult = Result<(), Box<dyn Error + Send + Sync>>;
type OnGame<'a, B> = Box<dyn FnMut(&Outcome<B>) + 'a>;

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
pub struct Run<'a, B = Board> {
    pub(crate) schedule: Schedule<B>,
    pub(super) threads: NonZero<usize>,
    pub(super) backend: Backend,
    pub(crate) keep_moves: bool,
    pub(super) on_progress: Option<OnProgress<'a>>,
    pub(super) on_game: Option<OnGame<'a, B>>,
}

impl Run<'_> {
    /// `count` games with a fresh seed, on all cores.
    pub fn new(count: u64) -> Self {
        Self::under(Rules::default(), count)
    }

    /// The chance that a new tile is a 4.
    pub fn four_chance(mut self, chance: FourChance) -> Self {
        self.schedule.plan.four_chance = chance;
        self
    }

    /// Starts the games on these boards in turn, with no new tile and a score of 0.
    /// An empty board, like an empty list, stands for a new game.
    pub fn starts(self, boards: impl IntoIterator<Item = Board>) -> Self {
        self.starting_on(boards)
    }
}

impl Run<'_, Grid> {
    /// Like [`new`](Run::new), under any rules, for a [`GridStrategy`](crate::grid::GridStrategy).
    /// Unless they are standard, games are cut off after [a million moves](Self::max_moves).
    ///
    /// ```
    /// use tfe::grid::{GridTurn, Rules, Size};
    /// use tfe::run::Run;
    ///
    /// let first_legal = |turn: &mut GridTurn| turn.legal.iter().next().unwrap();
    /// let summary = Run::with_rules(100, Rules::from(Size::new(3, 5)?)).play(first_legal)?;
    /// println!("{}", summary.best.unwrap().board);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_rules(count: u64, rules: Rules) -> Self {
        Self::under(rules, count)
    }

    /// Like [`starts`](Run::starts). It fails if a board does not [fit the rules](Rules::check).
    pub fn try_starts(self, boards: impl IntoIterator<Item = Grid>) -> Result<Self, GridError> {
        let run = self.starting_on(boards);
        let rules = run.schedule.plan.rules();
        run.schedule.starts().iter().try_for_each(|&board| rules.check(board))?;
        Ok(run)
    }
}

impl<'a, B: AnyBoard> Run<'a, B> {
    fn starting_on(mut self, boards: impl IntoIterator<Item = B>) -> Self {
        // Leaving out the boards that no game takes lets a run's records give the list back.
        let used = usize::try_from(self.schedule.plan.count).unwrap_or(usize::MAX);
        self.schedule = Schedule::new(self.schedule.plan, boards.into_iter().take(used).collect());
        self
    }

    fn under(rules: Rules, count: u64) -> Self {
        let plan = Plan::new("custom".to_owned(), random_seed(), rules, count);
        Self {
            schedule: Schedule::new(plan, Arc::default()),
            threads: thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN),
            backend: Backend::default(),
            keep_moves: false,
            on_progress: None,
            on_game: None,
        }
    }

    /// Fixes the games: the same seed and strategy give the same ones, however they are run.
    pub fn seed(mut self, seed: u64) -> Self {
        self.schedule.plan.seed = seed;
        self
    }

    /// The strategy's name in the summary and in records.
    pub fn name(mut self, name: impl Into<String>) -> Self {
        self.schedule.plan.strategy = name.into();
        self
    }

    /// What tables call the strategy, in place of its name.
    pub fn label(mut self, label: impl Into<String>) -> Self {
        self.schedule.plan.label = Some(label.into());
        self
    }

    /// Any text that changes with what plays, such as a checksum of its weights. Records whose
    /// fingerprints differ never merge or resume.
    pub fn fingerprint(mut self, fingerprint: Option<String>) -> Self {
        self.schedule.plan.fingerprint = fingerprint;
        self
    }

    /// Cuts each game off after so many moves. It then counts with its score so far, and the
    /// summary says how many did.
    pub fn max_moves(mut self, moves: u32) -> Self {
        self.schedule.plan.max_moves = Some(moves);
        self
    }

    /// Ends each game as soon as `tile`, or a larger one, stands.
    pub fn until(mut self, tile: u32) -> Self {
        self.schedule.plan.until = Some(tile.checked_next_power_of_two().unwrap_or(tile));
        self
    }

    /// Has each [`Outcome`] keep the game's first board whose tiles add up to `sum` or more.
    /// [`SavedBoards`](super::SavedBoards) gathers them.
    pub fn save_at(mut self, sum: u32) -> Self {
        self.schedule.plan.save_at = Some(sum);
        self
    }

    /// Plays only this slice of the games.
    pub fn shard(mut self, shard: Shard) -> Self {
        self.schedule.plan.shard = shard;
        self
    }

    /// How many games to play at once; 0 leaves it as it is, which at first is one for each core.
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
    pub fn on_game(mut self, receive: impl FnMut(&Outcome<B>) + 'a) -> Self {
        self.on_game = Some(Box::new(receive));
        self
    }

    /// The games that are set up so far.
    pub fn schedule(&self) -> &Schedule<B> {
        &self.schedule
    }
}
