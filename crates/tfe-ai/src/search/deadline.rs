//! The only place where search looks at the clock.

use std::time::Duration;

/// When a search must stop, if ever.
#[cfg(feature = "clock")]
pub(super) struct Deadline(Option<std::time::Instant>);

#[cfg(feature = "clock")]
impl Deadline {
    pub fn after(time: Option<Duration>) -> Self {
        Self(time.and_then(|time| std::time::Instant::now().checked_add(time)))
    }

    pub fn has_passed(&self) -> bool {
        self.0.is_some_and(|deadline| std::time::Instant::now() >= deadline)
    }
}

/// With no clock, the only way to keep a limit on time is to stop at once.
#[cfg(not(feature = "clock"))]
pub(super) struct Deadline {
    is_set: bool,
}

#[cfg(not(feature = "clock"))]
impl Deadline {
    pub fn after(time: Option<Duration>) -> Self {
        Self { is_set: time.is_some() }
    }

    pub fn has_passed(&self) -> bool {
        self.is_set
    }
}
