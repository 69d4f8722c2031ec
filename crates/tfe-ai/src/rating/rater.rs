//! The one way to rate moves, and the player that follows from it.

use tfe::strategy::{Strategy, StrategyError, Turn};
use tfe::{Board, Direction};

use super::any_turn::AnyTurn;
use super::values::{Meaning, Rating};

/// Gives each move a value. [`ByRating`] plays by one, and an [`Adviser`](crate::Adviser) hints by
/// it. [`Expectimax`](crate::search::Expectimax) is one, over any evaluator.
///
/// ```
/// use tfe::run::Run;
/// use tfe::strategy::{StrategyError, Turn};
/// use tfe_ai::{ByRating, Meaning, Rater, Rating, Unit};
///
/// struct Room;
///
/// impl Rater for Room {
///     fn meaning(&self) -> Meaning {
///         Meaning::new("room", Unit::Other, "the cells that the move leaves empty")
///     }
///
///     fn rate(&mut self, turn: &mut Turn) -> Result<Rating, StrategyError> {
///         let afterstates = turn.board.afterstates();
///         let values = afterstates.map(|after| Some(after?.board.count_empty() as f32));
///         Ok(Rating::new(values, self.meaning()))
///     }
/// }
///
/// let summary = Run::new(100).seed(1).play_with(|| ByRating(Room))?;
/// assert!(summary.score.mean > 2000.0);
/// # Ok::<(), tfe::run::RunError>(())
/// ```
pub trait Rater {
    /// What the values usually mean. Each [`Rating`] says what its own do.
    fn meaning(&self) -> Meaning;

    /// Rates the moves of `turn`, of which at least one is legal.
    ///
    /// Where just one is, a player is not asked, and a hint asks with a copy of `turn.rng`. So a
    /// game that follows the hints is the player's game.
    fn rate(&mut self, turn: &mut Turn) -> Result<Rating, StrategyError>;

    /// The only legal move, or else the [best](Rating::best). Replace this only by a faster way to
    /// the same move, with the same draws from `turn.rng`.
    fn best_move(&mut self, turn: &mut Turn) -> Result<Direction, StrategyError> {
        turn.forced_or_best(|turn| self.rate(turn))
    }

    /// See [`Strategy::new_game`].
    fn begin_game(&mut self, _index: u64) {}

    /// See `Strategy::choose_in_each`.
    #[doc(hidden)]
    fn best_move_in_each(&mut self, _boards: &[Board], _moves: &mut [Option<Direction>]) -> bool {
        false
    }
}

/// The player that takes a [`Rater`]'s best move.
#[derive(Clone, Copy, Debug)]
pub struct ByRating<R>(pub R);

impl<R: Rater> Strategy for ByRating<R> {
    #[inline]
    fn choose(&mut self, turn: &mut Turn) -> Result<Direction, StrategyError> {
        self.0.best_move(turn)
    }

    fn new_game(&mut self, index: u64) {
        self.0.begin_game(index);
    }

    fn choose_in_each(&mut self, boards: &[Board], moves: &mut [Option<Direction>]) -> bool {
        self.0.best_move_in_each(boards, moves)
    }
}
