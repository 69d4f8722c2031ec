//! How much work a search for odds may do, and how much of it is left.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::clock::Stopwatch;

/// How much work to put into the odds of one board. More gives better play and higher bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Budget {
    /// About the work of solving so many positions. The answer is the same on every machine.
    Positions(u64),
    /// As much as fits in this time. The answer depends on the machine.
    Time(Duration),
}

/// About five seconds on two cores.
impl Default for Budget {
    fn default() -> Self {
        Self::Positions(4_000_000)
    }
}

/// A modest thread's positions a second, which stands in until some work has been timed.
const ASSUMED_SPEED: f64 = 300_000.0;

/// Wider rounds are slower, and one that runs out of time is lost; so only this much is promised.
const TIME_MARGIN: f64 = 0.85;

/// Work shorter than this says little about the speed.
const SHORTEST_TIMING: f64 = 0.05;

/// Counts work in positions, whichever kind of budget it has.
pub(super) struct Meter<'a> {
    budget: Budget,
    cancelled: &'a AtomicBool,
    stopwatch: Stopwatch,
    spent: f64,
    /// In positions a second, by the latest work.
    speed: f64,
    /// What was spent, and the seconds, when the present kind of work began.
    timing_start: (f64, f64),
}

impl<'a> Meter<'a> {
    pub fn start(budget: Budget, threads: usize, cancelled: &'a AtomicBool) -> Self {
        let (stopwatch, speed) = (Stopwatch::start(), ASSUMED_SPEED * threads as f64);
        Self { budget, cancelled, stopwatch, spent: 0.0, speed, timing_start: (0.0, 0.0) }
    }

    /// From now on, the speed is that of the work that follows.
    pub fn start_timing(&mut self) {
        self.timing_start = (self.spent, self.seconds());
    }

    pub fn spend(&mut self, positions: f64) {
        self.spent += positions;
        let (spent_before, seconds_before) = self.timing_start;
        let seconds = self.seconds() - seconds_before;
        if seconds > SHORTEST_TIMING {
            self.speed = (self.spent - spent_before) / seconds;
        }
    }

    fn seconds(&self) -> f64 {
        self.stopwatch.elapsed().as_secs_f64()
    }

    /// The positions that can still be afforded.
    pub fn left(&self) -> f64 {
        self.left_up_to(1.0)
    }

    /// The positions that can be afforded until this `share` of the budget is used.
    pub fn left_up_to(&self, share: f64) -> f64 {
        let whole = match self.budget {
            Budget::Positions(positions) => positions as f64,
            Budget::Time(time) => time.as_secs_f64() * self.speed * TIME_MARGIN,
        };
        whole * (share - self.share_used()).max(0.0)
    }

    /// From 0 to 1.
    pub fn share_used(&self) -> f64 {
        let share = match self.budget {
            Budget::Positions(positions) => self.spent / positions as f64,
            Budget::Time(time) => self.seconds() / time.as_secs_f64(),
        };
        share.min(1.0)
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    /// Whether work that is under way must be given up.
    pub fn must_stop(&self) -> bool {
        self.is_cancelled()
            || matches!(self.budget, Budget::Time(time) if self.stopwatch.elapsed() >= time)
    }
}
