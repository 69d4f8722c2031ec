//! Shares a layer's work among threads.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::SolveError;

/// Compiles `work` for each instruction set and runs the best. Counting bits takes one instruction
/// there, and a dozen in a plain build. Whatever it calls must be `#[inline(always)]` to gain.
macro_rules! with_best_instructions {
    ($work:expr) => {
        fearless_simd::dispatch!(fearless_simd::Level::new(), _simd => $work)
    };
}
pub(super) use with_best_instructions;

/// With 0 `threads`, one for each core. The pool is the work's own, as rayon's global one would
/// not survive a fork.
pub(crate) fn pool(threads: usize) -> Result<ThreadPool, SolveError> {
    let refused =
        |error| SolveError::Invalid(format!("cannot start a thread ({error}); ask for fewer"));
    ThreadPoolBuilder::new().num_threads(threads).build().map_err(refused)
}

pub(crate) struct Workers<'a> {
    pub pool: &'a ThreadPool,
    pub cancelled: &'a AtomicBool,
}

impl Workers<'_> {
    /// Does `work` on each task. Every thread has a state of its own, and all are returned.
    pub fn share_out<Task: Send, State: Send>(
        &self,
        tasks: Vec<Task>,
        new_state: impl Fn() -> State + Sync,
        work: impl Fn(&mut State, Task) + Sync,
    ) -> Result<Vec<State>, SolveError> {
        let tasks = Mutex::new(tasks.into_iter());
        let next_task = || tasks.lock().ok()?.next().filter(|_| !self.is_cancelled());
        let states = self.pool.broadcast(|_| {
            let mut state = new_state();
            while let Some(task) = next_task() {
                work(&mut state, task);
            }
            state
        });
        if self.is_cancelled() { Err(SolveError::Cancelled) } else { Ok(states) }
    }

    pub fn for_each<Task: Send>(
        &self,
        tasks: Vec<Task>,
        work: impl Fn(Task) + Sync,
    ) -> Result<(), SolveError> {
        self.share_out(tasks, || (), |(), task| work(task)).map(drop)
    }

    fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }
}
