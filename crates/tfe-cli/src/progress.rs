//! The progress bar.

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::{HumanDuration, ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use tfe::run::Progress;

use crate::interrupts;
use crate::numbers::whole;

/// Short runs show no bar.
const BAR_DELAY: Duration = Duration::from_millis(500);
/// Short work writes no progress to a log.
const LOG_DELAY: Duration = Duration::from_secs(1);
const STEPS: f64 = 10_000.0;

/// A progress bar that appears on a terminal once work has lasted a while. It passes on Ctrl-C.
pub struct Watcher {
    interrupted: &'static AtomicBool,
    bar: ProgressBar,
    quiet: bool,
    /// When it first heard of progress, and how much was done by then, as after a resume.
    start: Option<(Instant, f64)>,
    tenths_logged: u32,
}

impl Watcher {
    pub fn new(quiet: bool) -> Result<Self> {
        let style = ProgressStyle::with_template("{wide_bar} {prefix}\n{wide_msg}")?;
        let bar = ProgressBar::with_draw_target(Some(STEPS as u64), ProgressDrawTarget::hidden());
        let bar = bar.with_style(style).with_finish(ProgressFinish::AndClear);
        Ok(Self { interrupted: interrupts::catch()?, bar, quiet, start: None, tenths_logged: 0 })
    }

    /// Shows that this `share` is done. `words` gives what goes beside the bar and below it.
    pub fn show(
        &mut self,
        share: f64,
        words: impl FnOnce() -> (String, String),
    ) -> ControlFlow<()> {
        let (started, before) = *self.start.get_or_insert_with(|| (Instant::now(), share));
        let interrupted = self.interrupted.load(Ordering::Relaxed);
        if !self.quiet && started.elapsed() > BAR_DELAY {
            if self.bar.is_hidden() {
                self.bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            let seconds = started.elapsed().as_secs_f64() * (1.0 - share) / (share - before);
            let left = Duration::try_from_secs_f64(seconds)
                .map(|left| format!(", {} left", HumanDuration(left)));
            let (beside, below) = words();
            self.bar.set_prefix(beside + &left.unwrap_or_default());
            self.bar.set_message(if interrupted { "stopping".to_owned() } else { below });
            self.bar.set_position((share * STEPS) as u64);
        }
        if interrupted { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Like [`show`](Self::show), but a log, which gets no bar, gets a line for each tenth.
    pub fn show_or_log(&mut self, share: f64, doing: impl Fn() -> String) -> ControlFlow<()> {
        let done = || format!("{:.0}%", 100.0 * share);
        let flow = self.show(share, || (done(), doing()));
        let tenths = (10.0 * share) as u32;
        let has_lasted = self.start.is_some_and(|(started, _)| started.elapsed() > LOG_DELAY);
        if !self.quiet && tenths > self.tenths_logged && has_lasted && !io::stderr().is_terminal() {
            writeln!(io::stderr(), "{}: {}", done(), doing()).ok();
            self.tenths_logged = tenths;
        }
        flow
    }
}

/// A run's progress callback.
pub fn of_games(quiet: bool) -> Result<impl FnMut(Progress) -> ControlFlow<()>> {
    let mut watcher = Watcher::new(quiet)?;
    Ok(move |Progress { finished, total, .. }| {
        let words = || (format!("{} of {} games", whole(finished), whole(total)), String::new());
        watcher.show(finished as f64 / total as f64, words)
    })
}
