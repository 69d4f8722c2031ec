//! Why a file holds no game.

use std::fmt::Display;

/// A game that cannot be read. The message names the cause, and the first move that breaks the rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct GameError(pub(super) String);

/// Keeps a game's transcript to about 100 MB.
const MOST_MOVES: usize = 1_000_000;

impl GameError {
    pub(super) fn of(cause: impl Display) -> Self {
        Self(cause.to_string())
    }

    pub(super) fn unless_short_enough(moves: usize) -> Result<(), Self> {
        match moves {
            ..=MOST_MOVES => Ok(()),
            _ => Err(Self(format!("a game has at most a million moves, but this has {moves}"))),
        }
    }
}
