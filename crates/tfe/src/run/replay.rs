//! One game of a run, played again.

use std::sync::atomic::{AtomicBool, Ordering};

use super::any_strategy::AnyStrategy;
use super::schedule::Schedule;
use crate::grid::any_board::hex;
use crate::grid::any_game::{AnyGame, State};
use crate::grid::{AnyBoard, Grid, GridTurn};
use crate::stats::{Outcome, Plan};
use crate::strategy::StrategyError;
use crate::{Board, Direction, GameRng, PlayedMove, Transcript};

static NEVER: AtomicBool = AtomicBool::new(false);

/// Plays one game again: by its list of moves if it has one, and otherwise by a strategy. Every move
/// is checked against the rules, and the end against what was recorded.
///
/// ```
/// use tfe::run::Run;
/// use tfe::strategy::Greedy;
///
/// let run = Run::new(100).seed(1);
/// let schedule = run.schedule().clone();
/// let best = run.play(Greedy)?.best.unwrap();
/// let transcript = schedule.replay(best.index).with_strategy(Greedy).finish()?;
/// assert_eq!(transcript.score(), best.score);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Replay<'a, B: AnyBoard = Board> {
    plan: Plan,
    index: u64,
    recorded: Option<Outcome<B>>,
    strategy: Option<Box<dyn AnyStrategy<B> + 'a>>,
    cancelled: &'a AtomicBool,
    game: B::Game,
    player: GameRng,
    /// The player's stream before each move that the strategy chose.
    earlier_streams: Vec<GameRng>,
    transcript: Transcript<B>,
}

/// Why a [`Replay`] stopped.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// There is neither a list of moves nor a strategy.
    #[error("the game has no list of moves, so its strategy must play it again")]
    NeedsStrategy,
    /// The strategy failed, or a move is illegal.
    #[error("game {index}, move {number}: {error}")]
    #[non_exhaustive]
    Move {
        /// The game.
        index: u64,
        /// The move's number in the game, from 1.
        number: u32,
        /// The cause.
        error: StrategyError,
    },
    /// The game did not end as recorded.
    #[error("{0}")]
    Differs(String),
    /// The flag of [`Replay::cancel_on`] was set.
    #[error("the replay was cancelled")]
    Cancelled,
}

impl<B: AnyBoard> Schedule<B> {
    /// Game `index`, for a strategy to play again.
    pub fn replay<'a>(&self, index: u64) -> Replay<'a, B> {
        Replay::new(self.plan(), index, self.start(index))
    }
}

impl<'a, B: AnyBoard> Replay<'a, B> {
    fn new(plan: &Plan, index: u64, start: Option<B>) -> Self {
        let game = plan.game(index, start);
        Self {
            plan: plan.clone(),
            index,
            recorded: None,
            strategy: None,
            cancelled: &NEVER,
            transcript: Transcript::new(game.state().board),
            game,
            player: GameRng::new(plan.seed, index),
            earlier_streams: Vec::new(),
        }
    }

    pub(crate) fn of(plan: &Plan, recorded: &Outcome<B>) -> Self {
        Self { recorded: Some(recorded.clone()), ..Self::new(plan, recorded.index, recorded.start) }
    }

    /// Whether the game has no list of moves to follow.
    pub fn needs_strategy(&self) -> bool {
        self.move_list().is_none()
    }

    /// Who plays, unless there is a list of moves.
    pub fn with_strategy(self, strategy: impl AnyStrategy<B> + 'a) -> Self {
        self.with_boxed(Box::new(strategy))
    }

    pub(crate) fn with_boxed(mut self, mut strategy: Box<dyn AnyStrategy<B> + 'a>) -> Self {
        if self.needs_strategy() {
            strategy.announce_game(self.index);
            self.strategy = Some(strategy);
        }
        self
    }

    /// Stops with [`ReplayError::Cancelled`] once `flag` is set.
    pub fn cancel_on(mut self, flag: &'a AtomicBool) -> Self {
        self.cancelled = flag;
        self
    }

    /// Makes the next move, or gives `None` at the end.
    pub fn step(&mut self) -> Result<Option<PlayedMove<B>>, ReplayError> {
        let State { board, moves, .. } = self.game.state();
        let is_finished = self.plan.stops_on(board, moves) || board.moves().is_empty();
        let choice = if is_finished { None } else { self.choose()? };
        // A player that saw the flag may have answered anything.
        if self.cancelled.load(Ordering::Relaxed) {
            return Err(ReplayError::Cancelled);
        }
        let Some(choice) = choice else { return self.check_end().map(|()| None) };
        let (index, number) = (self.index, moves + 1);
        let played = choice.and_then(|direction| {
            self.game.make(direction)?;
            Ok(self.transcript.push_board(direction, self.game.state().board)?)
        });
        played.map(Some).map_err(|error| ReplayError::Move { index, number, error })
    }

    /// Makes all the moves that are left.
    pub fn finish(mut self) -> Result<Transcript<B>, ReplayError> {
        while self.step()?.is_some() {}
        Ok(self.transcript)
    }

    /// The game so far.
    pub fn transcript(&self) -> &Transcript<B> {
        &self.transcript
    }

    /// Hands `ask` the game and the player's stream before move `number`.
    fn before_move<T>(
        &mut self,
        number: usize,
        ask: impl FnOnce(&B::Game, &mut GameRng, &AtomicBool) -> T,
    ) -> Option<T> {
        let earlier = number.checked_sub(1)?;
        let played = self.transcript.moves().get(earlier)?;
        let mut stream = self.earlier_streams.get(earlier).cloned();
        let (score, moves) = (played.score - played.points, earlier as u32);
        let game = self.game.at(State { board: played.before, score, moves });
        Some(ask(&game, stream.as_mut().unwrap_or(&mut self.player), self.cancelled))
    }

    fn move_list(&self) -> Option<&[Direction]> {
        self.recorded.as_ref()?.move_list.as_deref()
    }

    /// `None` once the list of moves is used up.
    fn choose(&mut self) -> Result<Option<Result<Direction, StrategyError>>, ReplayError> {
        if let Some(list) = self.move_list() {
            return Ok(list.get(self.game.state().moves as usize).copied().map(Ok));
        }
        let strategy = self.strategy.as_mut().ok_or(ReplayError::NeedsStrategy)?;
        self.earlier_streams.push(self.player.clone());
        Ok(strategy.pick(&self.game, &mut self.player, self.cancelled))
    }

    fn check_end(&self) -> Result<(), ReplayError> {
        let describe = |game: &Outcome<B>| {
            format!("{} points, {} moves and board {}", game.score, game.moves, hex(game.board))
        };
        let replayed = describe(&Outcome::unchecked(self.index, self.game.state()));
        match self.recorded.as_ref().map(describe) {
            Some(recorded) if recorded != replayed => Err(ReplayError::Differs(format!(
                "the replay ends with {replayed}, but the record has {recorded}"
            ))),
            _ => Ok(()),
        }
    }
}

impl Replay<'_, Grid> {
    /// Hands `ask` the turn in which move `number` was made, counting from 1, such as for a hint.
    /// `None` if there is no such move yet.
    ///
    /// If a strategy chose the move, the turn's random stream is as it found it. Under a list of
    /// moves the stream carries on from the last question.
    pub fn at_grid_move<T>(
        &mut self,
        number: usize,
        ask: impl FnOnce(&mut GridTurn) -> T,
    ) -> Option<T> {
        self.before_move(number, |game, rng, cancelled| {
            ask(&mut GridTurn::new(game, rng, cancelled))
        })
    }
}
