//! The progress bar and Ctrl-C.

use std::ops::ControlFlow;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tfe::run::Progress;

/// Short runs show no bar.
const BAR_DELAY: Duration = Duration::from_millis(500);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on, Ctrl-C and its kin set the returned flag and no longer end the process.
pub fn catch_interrupts() -> Result<&'static AtomicBool> {
    ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed))
        .context("cannot catch Ctrl-C")?;
    Ok(&INTERRUPTED)
}

/// The shells' code for Ctrl-C if the work was cut short.
pub fn exit_code(partial: bool) -> ExitCode {
    ExitCode::from(if partial { 130 } else { 0 })
}

/// A run's progress callback: it draws the bar, on a terminal only, and cancels on Ctrl-C.
pub fn watcher(quiet: bool) -> Result<impl FnMut(Progress) -> ControlFlow<()>> {
    let interrupted = catch_interrupts()?;
    let style =
        ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} games, {eta} left")?;
    let started = Instant::now();
    let mut bar = None;
    Ok(move |progress: Progress| {
        if !quiet && started.elapsed() > BAR_DELAY {
            let bar = bar.get_or_insert_with(|| {
                let bar = ProgressBar::new(progress.total).with_style(style.clone());
                let bar =
                    bar.with_finish(ProgressFinish::AndClear).with_position(progress.finished);
                bar.reset_eta();
                bar
            });
            bar.set_position(progress.finished);
        }
        if interrupted.load(Ordering::Relaxed) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    })
}
