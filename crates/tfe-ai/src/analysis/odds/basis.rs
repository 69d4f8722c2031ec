//! Where odds come from. Programs may cast this and the judge's basis to numbers, which differ.

use crate::judge;

/// Where the chances in [`Odds`](super::Odds) come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Basis {
    /// Every position that matters was solved, so they are those of perfect play.
    Exact,
    /// The likely positions were solved, and games followed that solution.
    Solved,
    /// The expert played games, as the goal is too far off to solve, or solving did no better.
    Played,
    /// The expert's estimate, before any game has been played.
    Estimated,
}

impl Basis {
    /// As in JSON.
    pub const fn name(self) -> &'static str {
        self.for_the_judge().name()
    }

    const fn for_the_judge(self) -> judge::Basis {
        match self {
            Self::Exact => judge::Basis::Exact,
            Self::Solved => judge::Basis::Solved,
            Self::Played => judge::Basis::Played,
            Self::Estimated => judge::Basis::Estimated,
        }
    }
}

impl From<Basis> for judge::Basis {
    fn from(basis: Basis) -> Self {
        basis.for_the_judge()
    }
}
