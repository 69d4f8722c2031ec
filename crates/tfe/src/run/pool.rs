//! Shares games out among threads, while the calling thread reports progress and takes delivery.

use std::ops::Range;
use std::panic::resume_unwind;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, SyncSender, TryRecvError, sync_channel};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use super::error::Failure;
use super::options::{OutputResult, Progress, Run};
use crate::grid::AnyBoard;
use crate::stats::Outcome;

/// How long finished games and a wish to cancel may wait.
const TICK: Duration = Duration::from_millis(10);

/// Finished games that may be on their way to the calling thread. Beyond that, workers wait.
const BACKLOG: u64 = 1 << 16;

/// Finished games on their way to a file.
#[cfg_attr(not(feature = "files"), expect(dead_code))]
pub(crate) struct Delivery<'a, B> {
    pub games: &'a [Outcome<B>],
    pub seconds: f64,
    pub backend: &'static str,
}

pub(crate) type Store<'a, B> = &'a mut dyn FnMut(Delivery<B>) -> OutputResult;

type Job<'a, B, T> = &'a (dyn Fn(&Worker<B>, &mut T) -> Result<(), Failure> + Sync);

/// The games to play, and how to hand them out.
pub(super) struct Work {
    /// Ascending, with no overlap.
    pub pending: Vec<Range<u64>>,
    /// The most games that a worker takes at once.
    pub portion: u64,
    pub backend: &'static str,
}

struct Shared {
    /// Descending, so that the next games are at the end.
    pending: Mutex<Vec<Range<u64>>>,
    portion: u64,
    finished: AtomicU64,
    working: AtomicUsize,
    caller: Thread,
    cancelled: Padded<AtomicBool>,
}

/// Workers read the flag at every move, so it must not share a cache line with what they write.
#[repr(align(128))]
struct Padded<T>(T);

/// A worker's side of the pool.
pub(super) struct Worker<'a, B> {
    shared: &'a Shared,
    outbox: Option<SyncSender<Vec<Outcome<B>>>>,
}

impl<B> Worker<'_, B> {
    /// The next game to play.
    pub fn claim_one(&self) -> Option<u64> {
        self.claim_range(1).map(|range| range.start)
    }

    /// The next games to play, ascending. They fill a portion even if they lie far apart, as the
    /// gaps of a resumed run may.
    pub fn claim_portion(&self) -> Option<Vec<u64>> {
        let mut games = Vec::new();
        while let room @ 1.. = self.shared.portion - games.len() as u64
            && let Some(range) = self.claim_range(room)
        {
            games.extend(range);
        }
        Some(games).filter(|games| !games.is_empty())
    }

    fn claim_range(&self, at_most: u64) -> Option<Range<u64>> {
        let mut pending =
            self.shared.pending.lock().ok().filter(|_| !self.cancelled().load(Relaxed))?;
        let range = pending.last_mut()?;
        let claimed = range.start..range.end.min(range.start.saturating_add(at_most));
        range.start = claimed.end;
        pending.pop_if(|range| range.is_empty());
        Some(claimed)
    }

    pub fn cancelled(&self) -> &AtomicBool {
        &self.shared.cancelled.0
    }

    pub fn wants_outcomes(&self) -> bool {
        self.outbox.is_some()
    }

    pub fn finish(&self, games: u64, outcomes: impl FnOnce() -> Vec<Outcome<B>>) {
        self.shared.finished.fetch_add(games, Relaxed);
        if let Some(outbox) = &self.outbox {
            if games > 1 {
                self.shared.caller.unpark();
            }
            // The receiver is gone only if the run has failed, and then the flag is set.
            let _ = outbox.send(outcomes());
        }
    }
}

impl<B> Drop for Worker<'_, B> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.cancelled().store(true, Relaxed);
        }
        self.outbox = None;
        self.shared.working.fetch_sub(1, Relaxed);
        self.shared.caller.unpark();
    }
}

/// Stops the workers however the calling thread leaves, by a panic in a callback too.
struct StopOnExit<'a>(&'a AtomicBool);

impl Drop for StopOnExit<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

/// What the workers left behind.
pub(super) struct PoolResult<T> {
    pub totals: Vec<T>,
    pub seconds: f64,
    pub failure: Option<Failure>,
}

impl<B: AnyBoard> Run<'_, B> {
    /// Runs `job` on each thread, with totals of its own that outlive a failure.
    #[inline(never)] // Other crates then use this crate's copy.
    pub(super) fn spread<T: Default + Send>(
        &mut self,
        mut work: Work,
        store: Option<Store<B>>,
        job: Job<B, T>,
    ) -> PoolResult<T> {
        work.pending.retain(|range| !range.is_empty());
        work.pending.reverse();
        let left: u64 = work.pending.iter().map(|range| range.end - range.start).sum();
        let threads = left.div_ceil(work.portion).min(self.threads.get() as u64);
        let planned = self.schedule.plan.games();
        let shared = &Shared {
            pending: Mutex::new(work.pending),
            portion: work.portion,
            finished: AtomicU64::new(planned.end - planned.start - left),
            working: AtomicUsize::new(threads as usize),
            caller: thread::current(),
            cancelled: Padded(AtomicBool::new(false)),
        };
        let backlog = if self.keep_moves { BACKLOG / 16 } else { BACKLOG };
        let (outbox, inbox) = sync_channel((backlog / work.portion).max(1) as usize);
        let outbox = (store.is_some() || self.on_game.is_some()).then_some(outbox);
        let started = Instant::now();
        thread::scope(|scope| {
            let stop = StopOnExit(&shared.cancelled.0);
            let start = move |_| {
                let worker = Worker { shared, outbox: outbox.clone() };
                thread::Builder::new().spawn_scoped(scope, move || {
                    let mut totals = T::default();
                    let result = job(&worker, &mut totals);
                    worker.cancelled().fetch_or(result.is_err(), Relaxed);
                    (totals, result.err())
                })
            };
            let workers: Result<Vec<_>, _> = (0..threads).map(start).collect();
            let (workers, mut failure) = match workers {
                Ok(workers) => {
                    let watched = self.watch(shared, inbox, store, started, work.backend);
                    (workers, watched.err().map(Failure::Output))
                }
                Err(refusal) => (Vec::new(), Some(Failure::Thread(refusal))),
            };
            drop(stop);
            let mut all = Vec::new();
            for worker in workers {
                let (totals, fault) = worker.join().unwrap_or_else(|panic| resume_unwind(panic));
                all.push(totals);
                failure = failure.or(fault);
            }
            PoolResult { totals: all, seconds: started.elapsed().as_secs_f64(), failure }
        })
    }

    /// Serves the callbacks until every worker has left.
    #[inline(never)] // Other crates then use this crate's copy.
    fn watch(
        &mut self,
        shared: &Shared,
        inbox: Receiver<Vec<Outcome<B>>>,
        mut store: Option<Store<B>>,
        started: Instant,
        backend: &'static str,
    ) -> OutputResult {
        let planned = self.schedule.plan.games();
        let mut games = Vec::new();
        loop {
            let mut last = Err(TryRecvError::Empty);
            while (games.len() as u64) < BACKLOG {
                last = inbox.try_recv().map(|batch| games.extend(batch));
                if last.is_err() {
                    break;
                }
            }
            let drained = last == Err(TryRecvError::Disconnected);
            if let Some(store) = store.as_mut().filter(|_| !games.is_empty()) {
                store(Delivery {
                    games: &games,
                    seconds: started.elapsed().as_secs_f64(),
                    backend,
                })?;
            }
            if let Some(receive) = &mut self.on_game {
                games.iter().for_each(receive);
            }
            let done = drained && shared.working.load(Relaxed) == 0;
            let progress = Progress {
                finished: shared.finished.load(Relaxed),
                total: planned.end - planned.start,
            };
            if self.on_progress.as_mut().is_some_and(|report| report(progress).is_break()) {
                shared.cancelled.0.store(true, Relaxed);
            }
            if done {
                return Ok(());
            }
            if last.is_err() {
                thread::park_timeout(TICK);
            }
            games.clear();
        }
    }
}
