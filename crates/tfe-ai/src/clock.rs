//! The only place where search and odds look at the clock.

use std::time::Duration;

#[derive(Clone, Copy)]
pub(crate) struct Stopwatch {
    #[cfg(feature = "clock")]
    started: std::time::Instant,
}

#[cfg(feature = "clock")]
impl Stopwatch {
    pub fn start() -> Self {
        Self { started: std::time::Instant::now() }
    }

    pub fn elapsed(self) -> Duration {
        self.started.elapsed()
    }
}

/// With no clock, the only way to keep a limit on time is to stop at once.
#[cfg(not(feature = "clock"))]
impl Stopwatch {
    pub fn start() -> Self {
        Self {}
    }

    pub fn elapsed(self) -> Duration {
        Duration::MAX
    }
}

/// When a search must stop, if ever.
pub(crate) struct Deadline(Option<(Stopwatch, Duration)>);

impl Deadline {
    pub fn after(time: Option<Duration>) -> Self {
        Self(time.map(|time| (Stopwatch::start(), time)))
    }

    pub fn has_passed(&self) -> bool {
        self.0.is_some_and(|(stopwatch, time)| stopwatch.elapsed() >= time)
    }
}
