//! Training between two checkpoints: workers learn, while the calling thread counts their games.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::learner::lesson;
use super::tally::Tally;
use crate::models::ntuple::error::NetworkError;
use crate::models::ntuple::history::{History, Leg};
use crate::models::ntuple::recipe::Budget;
use crate::models::ntuple::tables::Tables;

/// Games that a worker takes at once. Training only ever pauses between such batches, so where it
/// pauses does not change what one thread learns.
const BATCH: u64 = 50;

/// Fewer games than this make no point of the curve, unless they are the only ones.
const SMALLEST_SAMPLE: u64 = 100;

const TICK: Duration = Duration::from_millis(50);

/// The history, and the games that are not yet part of its curve.
pub(super) struct Progress {
    pub history: History,
    pub recent: Tally,
}

impl Progress {
    pub fn leg(&mut self) -> &mut Leg {
        self.history.legs.last_mut().expect("a training has a leg")
    }

    fn enter(&mut self, batch: &Tally) -> Result<(), NetworkError> {
        self.leg().games += batch.games;
        self.history.games += batch.games;
        self.history.moves += batch.moves;
        self.recent.absorb(batch);
        if batch.exploded {
            let sign = "the values grew beyond any score".to_owned();
            return Err(NetworkError::Diverged { games: self.history.games, sign });
        }
        // Points grow further apart, so that the curve of a long training stays small.
        if self.recent.games >= (self.history.games / 100).max(1000) {
            self.close_point();
        }
        Ok(())
    }

    pub fn close_point(&mut self) {
        let needed = if self.history.curve.is_empty() { 1 } else { SMALLEST_SAMPLE };
        if self.recent.games >= needed {
            let point = std::mem::take(&mut self.recent).point(&self.history);
            self.history.curve.push(point);
        }
    }
}

/// Trains until the budget is spent or `length` has passed, or until `watch` breaks, as then does this.
pub(super) fn train(
    tables: &Tables,
    progress: &mut Progress,
    threads: usize,
    length: Duration,
    watch: &mut dyn FnMut(&History) -> ControlFlow<()>,
) -> Result<ControlFlow<()>, NetworkError> {
    let (leg, seconds_before) = (progress.leg().clone(), progress.history.seconds);
    let earlier_games = progress.history.games - leg.games;
    let (next, stop, started) = (AtomicU64::new(leg.games), AtomicBool::new(false), Instant::now());
    let (outbox, inbox) = mpsc::channel();
    let work = |outbox: mpsc::Sender<Tally>| {
        let mut learn = lesson(tables, leg.recipe, leg.seed);
        loop {
            let games = next.fetch_add(BATCH, Relaxed);
            let now = Leg { games, seconds: leg.seconds + started.elapsed().as_secs_f64(), ..leg };
            let end = match leg.budget {
                _ if now.spent() >= 1.0 => break,
                Budget::Games(limit) => limit.min(games + BATCH),
                Budget::Time(_) => games + BATCH,
            };
            let batch =
                learn(earlier_games + games..earlier_games + end, leg.recipe.rate(now.spent()));
            if outbox.send(batch).is_err() || stop.load(Relaxed) || started.elapsed() >= length {
                break;
            }
        }
    };
    thread::scope(|scope| {
        // However this closure ends, dropping the inbox stops the workers.
        let inbox = inbox;
        for outbox in vec![outbox; threads] {
            thread::Builder::new().spawn_scoped(scope, || work(outbox)).map_err(|refusal| {
                NetworkError::Invalid(format!("cannot start a thread ({refusal}); ask for fewer"))
            })?;
        }
        loop {
            let received = inbox.recv_timeout(TICK);
            let seconds = started.elapsed().as_secs_f64();
            (progress.leg().seconds, progress.history.seconds) =
                (leg.seconds + seconds, seconds_before + seconds);
            match received {
                Ok(batch) => progress.enter(&batch)?,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
            stop.fetch_or(watch(&progress.history).is_break(), Relaxed);
        }
        Ok(if stop.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    })
}
