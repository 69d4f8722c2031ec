//! Why something is no size, spawn rule or grid.

use std::fmt;

/// A size, a spawn rule or a grid that cannot be had. The message names the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GridError(pub(crate) String);

impl fmt::Display for GridError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for GridError {}
