//! How a run can fail.

use std::error::Error;
use std::io;

use crate::grid::Grid;
use crate::stats::Summary;
use crate::strategy::StrategyError;
use crate::{Board, IllegalMove};

/// A run that stopped early through a fault. Cancelling is not one.
#[derive(Debug, thiserror::Error)]
#[error("{failure}")]
#[non_exhaustive]
pub struct RunError<B = Board> {
    /// What went wrong.
    pub failure: Failure,
    /// For each strategy, the games that had finished.
    pub finished: Vec<Summary<B>>,
}

/// The cause of a [`RunError`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Failure {
    /// A strategy chose a move that changes nothing.
    #[error("game {index}, move {number}: {strategy} chose an illegal move: {illegal}")]
    #[non_exhaustive]
    IllegalMove {
        /// The strategy's name.
        strategy: String,
        /// The game.
        index: u64,
        /// The move's number in the game, from 1.
        number: u32,
        /// The board and the direction.
        illegal: IllegalMove,
    },
    /// A strategy returned an error.
    #[error("game {index}, move {number}: {strategy}: {error}")]
    #[non_exhaustive]
    Strategy {
        /// The strategy's name.
        strategy: String,
        /// The game.
        index: u64,
        /// The move's number in the game, from 1.
        number: u32,
        /// What it returned.
        error: StrategyError,
    },
    /// The games could not be handed over or stored.
    #[error(transparent)]
    Output(Box<dyn Error + Send + Sync>),
    /// The system refused a thread.
    #[error("cannot start a thread ({0}); ask for fewer")]
    Thread(io::Error),
    /// As [`IllegalMove`](Self::IllegalMove), on a board that only a [`Grid`] can hold.
    #[error("game {index}, move {number}: {strategy} chose an illegal move: {illegal}")]
    #[non_exhaustive]
    IllegalGridMove {
        /// The strategy's name.
        strategy: String,
        /// The game.
        index: u64,
        /// The move's number in the game, from 1.
        number: u32,
        /// The board and the direction.
        illegal: IllegalMove<Grid>,
    },
}

impl Failure {
    #[cold]
    pub(super) fn illegal(
        strategy: String,
        index: u64,
        number: u32,
        illegal: IllegalMove<Grid>,
    ) -> Self {
        match illegal.board.try_into() {
            Ok(board) => {
                let illegal = IllegalMove { board, direction: illegal.direction };
                Self::IllegalMove { strategy, index, number, illegal }
            }
            Err(_) => Self::IllegalGridMove { strategy, index, number, illegal },
        }
    }
}
