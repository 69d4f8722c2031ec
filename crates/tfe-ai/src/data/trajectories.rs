//! A run's games, move by move and with the strategy's values.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

use tfe::grid::Grid;
use tfe::run::{Run, Schedule};
use tfe::strategy::StrategyError;
use tfe::{Board, Direction, GameRng};

use super::rated::Rated;
use super::{CANCELLED, values_of};
use crate::{GridSpec, Spec, SpecError, threads};

/// About 10 MB, and over a dozen games of the strongest players, so that threads seldom wait.
const DEFAULT_CHUNK_MOVES: usize = 1 << 18;

/// One move of a [`Trajectory`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Step<B = Board> {
    /// The board before it.
    pub board: B,
    /// The strategy's choice.
    pub direction: Direction,
    /// What that scored.
    pub points: u32,
    /// The strategy's values in the order of [`Direction::ALL`], with NaN where a move is illegal
    /// or has none.
    pub values: [f32; 4],
}

/// One whole game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trajectory<B = Board> {
    /// Its index in the run.
    pub index: u64,
    /// Its moves.
    pub steps: Vec<Step<B>>,
    /// The board that it ended on.
    pub last: B,
}

impl<B> Trajectory<B> {
    /// Counts the last board too, so that games with no move also fill a chunk.
    fn size(&self) -> usize {
        self.steps.len() + 1
    }
}

/// Plays the games of a [`Run`] a chunk at a time, so that any number fit in memory.
///
/// ```
/// use std::sync::atomic::AtomicBool;
/// use tfe::run::Run;
/// use tfe_ai::Trajectories;
///
/// let mut games = Trajectories::new(&"greedy".parse()?, &Run::new(100).seed(1)).chunk_moves(5000);
/// let first = games.next_chunk(&AtomicBool::new(false))?;
/// assert!(first.len() < 100 && first[0].steps.len() > 50);
/// # Ok::<(), Box<dyn std::error::Error + Send + Sync>>(())
/// ```
pub struct Trajectories<B: Rated = Board> {
    spec: GridSpec,
    schedule: Schedule<B>,
    threads: usize,
    chunk_moves: usize,
    /// One for each thread that has had work.
    advisers: Vec<B::Adviser>,
    /// Games that are played and not yet handed out, in order.
    ready: VecDeque<Trajectory<B>>,
    /// The first game that is still to play.
    next: u64,
}

impl Trajectories {
    /// The games that `run` would have `spec` play, on all cores.
    pub fn new(spec: &Spec, run: &Run) -> Self {
        let rules = run.schedule().plan().rules();
        Self::of(GridSpec { spec: spec.clone(), rules }, run)
    }
}

impl Trajectories<Grid> {
    /// As [`new`](Trajectories::new), under any rules that `spec` can play.
    pub fn on_grid(spec: &Spec, run: &Run<Grid>) -> Result<Self, SpecError> {
        Ok(Self::of(spec.clone().under(run.schedule().plan().rules())?, run))
    }
}

impl<B: Rated> Trajectories<B> {
    fn of(spec: GridSpec, run: &Run<B>) -> Self {
        let schedule = run.schedule().clone();
        Self {
            spec,
            threads: threads::useful(usize::MAX),
            chunk_moves: DEFAULT_CHUNK_MOVES,
            advisers: Vec::new(),
            ready: VecDeque::new(),
            next: schedule.plan().games().start,
            schedule,
        }
    }

    /// How many games to play at once; 0 leaves it at the number of cores. No chunk depends on it.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: if threads == 0 { self.threads } else { threads }, ..self }
    }

    /// A chunk ends with the game that brings it to so many boards; 2¹⁸ by default. Memory holds
    /// one chunk, and one more game for each thread.
    #[must_use]
    pub fn chunk_moves(self, moves: usize) -> Self {
        Self { chunk_moves: moves.max(1), ..self }
    }

    /// The next games in the order of their indices; none once all are given. After an error,
    /// which setting `cancelled` also causes, the next call starts on the same games again.
    pub fn next_chunk(
        &mut self,
        cancelled: &AtomicBool,
    ) -> Result<Vec<Trajectory<B>>, StrategyError> {
        self.play_ahead(cancelled)?;
        let (mut chunk, mut size) = (Vec::new(), 0);
        while size < self.chunk_moves
            && let Some(game) = self.ready.pop_front()
        {
            size += game.size();
            chunk.push(game);
        }
        Ok(chunk)
    }

    /// Plays until a chunk is ready, or the run is over.
    fn play_ahead(&mut self, cancelled: &AtomicBool) -> Result<(), StrategyError> {
        let (schedule, wanted) = (&self.schedule, self.chunk_moves);
        let end = schedule.plan().games().end;
        let threads = (end - self.next).min(self.threads as u64) as usize;
        self.advisers.resize_with(threads, || B::adviser(&self.spec).0);
        let size = AtomicUsize::new(self.ready.iter().map(Trajectory::size).sum());
        let (next, failed) = (AtomicU64::new(self.next), AtomicBool::new(false));
        let claim = || {
            let is_needed = size.load(Relaxed) < wanted && !failed.load(Relaxed);
            is_needed.then(|| next.fetch_add(1, Relaxed)).filter(|&index| index < end)
        };
        let shares = threads::share(&mut self.advisers, |adviser| {
            let games = std::iter::from_fn(claim).map(|index| {
                play(adviser, schedule, index, cancelled)
                    .inspect(|game| _ = size.fetch_add(game.size(), Relaxed))
                    .inspect_err(|_| failed.store(true, Relaxed))
            });
            games.collect::<Result<Vec<_>, _>>()
        });
        let mut games = Vec::new();
        for share in shares {
            games.extend(share?);
        }
        games.sort_unstable_by_key(|game| game.index);
        self.next += games.len() as u64;
        self.ready.extend(games);
        Ok(())
    }
}

fn play<B: Rated>(
    adviser: &mut B::Adviser,
    schedule: &Schedule<B>,
    index: u64,
    cancelled: &AtomicBool,
) -> Result<Trajectory<B>, StrategyError> {
    let mut game = schedule.game(index);
    let (mut rng, mut steps) = (GameRng::new(schedule.plan().seed, index), Vec::new());
    B::begin(adviser, index);
    while !schedule.is_finished(&game) {
        let hint = B::hint(adviser, &game, &mut rng, cancelled);
        if cancelled.load(Relaxed) {
            return Err(CANCELLED.into());
        }
        let hint =
            hint.map_err(|error| format!("game {index}, move {}: {error}", steps.len() + 1))?;
        let Some(direction) = hint.best else { break };
        let points = B::step(&mut game, direction)?;
        steps.push(Step { board: hint.board, direction, points, values: values_of(&hint) });
    }
    steps.shrink_to_fit();
    Ok(Trajectory { index, steps, last: B::of_game(&game) })
}
