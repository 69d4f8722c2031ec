//! The game in the terminal, with what the autoplayer needs to go back in it.

use std::mem;

use tfe::grid::{Grid, GridGame};
use tfe::replays::UndoableGame;
use tfe::{Direction, GameRng, IllegalMove};

#[derive(Clone)]
pub(super) struct Position {
    pub game: GridGame,
    /// The autoplayer's stream, so that left alone it plays game 0 of `tfe run` with this seed.
    pub player: GameRng,
}

pub struct History {
    played: UndoableGame,
    /// The autoplayer's stream at the start, and after each move.
    player: Vec<GameRng>,
    /// The last game that was given up for a retry.
    abandoned: Option<UndoableGame>,
}

impl History {
    pub fn new(played: UndoableGame) -> Self {
        let positions = played.transcript().moves().len() + 1;
        Self { player: vec![GameRng::new(played.seed(), 0); positions], played, abandoned: None }
    }

    pub fn played(&self) -> &UndoableGame {
        &self.played
    }

    /// Whether the game is a retry that is still without a move.
    pub fn is_fresh_retry(&self) -> bool {
        self.abandoned.is_some() && self.game().moves() == 0
    }

    /// The game now, or the one before a fresh retry.
    pub(super) fn last_with_moves(&self) -> &UndoableGame {
        self.abandoned.as_ref().filter(|_| self.is_fresh_retry()).unwrap_or(&self.played)
    }

    pub fn game(&self) -> &GridGame {
        self.played.game()
    }

    pub(super) fn position(&self) -> Position {
        Position { game: self.game().clone(), player: self.player[self.player.len() - 1].clone() }
    }

    /// `player` is the autoplayer's stream after it chose this move, if it did.
    pub fn step(
        &mut self,
        direction: Direction,
        player: Option<GameRng>,
    ) -> Result<(), IllegalMove<Grid>> {
        self.played.step(direction)?;
        self.player.push(player.unwrap_or_else(|| self.position().player));
        Ok(())
    }

    /// Takes back a move with its new tile, or else a retry.
    pub(super) fn undo(&mut self) -> bool {
        if self.played.undo().is_some() {
            self.player.pop();
            return true;
        }
        self.abandoned.take().map(|earlier| *self = Self::new(earlier)).is_some()
    }

    pub(super) fn retry(&mut self, seed: u64) {
        let mut fresh = self.played.clone();
        fresh.retry(seed);
        self.replace(fresh);
    }

    /// Gives the game up for a `fresh` one.
    pub(super) fn replace(&mut self, fresh: UndoableGame) {
        let before = mem::replace(self, Self::new(fresh));
        self.abandoned =
            if before.game().moves() > 0 { Some(before.played) } else { before.abandoned };
    }
}
