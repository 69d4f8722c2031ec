//! Work that is done the same by any number of threads, so that one that cannot start is no fault.

use std::sync::atomic::{AtomicUsize, Ordering};

/// How many of the `wanted` threads can speed up work that only computes.
#[cfg(feature = "threads")]
pub(crate) fn useful(wanted: usize) -> usize {
    match wanted {
        0 | 1 => 1,
        _ => std::thread::available_parallelism().map_or(wanted, |cores| wanted.min(cores.get())),
    }
}

#[cfg(not(feature = "threads"))]
pub(crate) fn useful(_wanted: usize) -> usize {
    1
}

/// Calls `work` once for the first of `workers` on this thread, and for each other one whose thread
/// starts. Each call must take tasks from a common store until none is left.
#[cfg(feature = "threads")]
pub(crate) fn share<W: Send, T: Send>(
    workers: &mut [W],
    work: impl Fn(&mut W) -> T + Sync,
) -> Vec<T> {
    let Some((own, others)) = workers.split_first_mut() else { return Vec::new() };
    std::thread::scope(|scope| {
        let work = &work;
        let started: Vec<_> = others
            .iter_mut()
            .map_while(|other| {
                std::thread::Builder::new().spawn_scoped(scope, move || work(other)).ok()
            })
            .collect();
        let mut results = vec![work(own)];
        for thread in started {
            results.push(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    })
}

#[cfg(not(feature = "threads"))]
pub(crate) fn share<W, T>(workers: &mut [W], work: impl Fn(&mut W) -> T) -> Vec<T> {
    workers.iter_mut().take(1).map(work).collect()
}

/// The results of `work` for each of `tasks`, in their order, whichever of the `workers` did them.
pub(crate) fn in_order<W: Send, Task: Sync, T: Send>(
    workers: &mut [W],
    tasks: &[Task],
    work: impl Fn(&mut W, &Task) -> T + Sync,
) -> Vec<T> {
    let next = AtomicUsize::new(0);
    // A thread that would do just one task is not worth starting.
    let busy = workers.len().min(tasks.len().div_ceil(2));
    let shares = share(&mut workers[..busy], |worker| {
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let done = numbers.map_while(|number| Some((number, work(worker, tasks.get(number)?))));
        done.collect::<Vec<_>>()
    });
    let mut results = Vec::from_iter(shares.into_iter().flatten());
    results.sort_by_key(|&(number, _)| number);
    results.into_iter().map(|(_, result)| result).collect()
}
