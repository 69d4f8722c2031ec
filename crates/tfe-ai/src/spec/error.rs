//! Why some text is no spec.

/// Text that names no strategy. The message lists what would be valid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SpecError(pub(super) String);
