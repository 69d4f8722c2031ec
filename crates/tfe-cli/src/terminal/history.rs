//! A game that can be taken back.

use tfe::grid::{Grid, GridGame, Rules};
use tfe::{Direction, GameRng, IllegalMove, Transcript};

/// What, with the moves, decides a game.
#[derive(Clone, Copy)]
pub struct Start {
    pub seed: u64,
    /// `None` for the usual two tiles.
    pub board: Option<Grid>,
    pub rules: Rules,
}

#[derive(Clone)]
pub(super) struct Position {
    pub game: GridGame,
    /// The autoplayer's stream, so that left alone it plays game 0 of `tfe run` with this seed.
    pub player: GameRng,
}

pub struct History {
    start: Start,
    now: Position,
    /// The position before each move of the transcript.
    past: Vec<Position>,
    transcript: Transcript<Grid>,
}

impl History {
    pub fn new(start: Start) -> Self {
        let Start { seed, board, rules } = start;
        let game = match board.filter(|board| board.largest_tile() > 0) {
            Some(board) => GridGame::from_board(board, seed, 0, rules.spawns),
            None => GridGame::new(rules, seed, 0),
        };
        let transcript = Transcript::new(game.board());
        Self {
            start,
            now: Position { game, player: GameRng::new(seed, 0) },
            past: Vec::new(),
            transcript,
        }
    }

    pub fn start(&self) -> Start {
        self.start
    }

    pub fn game(&self) -> &GridGame {
        &self.now.game
    }

    pub(super) fn position(&self) -> &Position {
        &self.now
    }

    /// `player` is the autoplayer's stream after it chose this move, if it did.
    pub fn step(
        &mut self,
        direction: Direction,
        player: Option<GameRng>,
    ) -> Result<(), IllegalMove<Grid>> {
        let before = self.now.clone();
        self.now.game.step(direction)?;
        self.now.player = player.unwrap_or(before.player.clone());
        self.past.push(before);
        self.transcript
            .push_board(direction, self.now.game.board())
            .expect("a seeded game keeps the rules");
        Ok(())
    }

    /// The spawns go back too, so the same move brings the same tile again.
    pub(super) fn undo(&mut self) -> bool {
        self.transcript.pop();
        self.past.pop().map(|before| self.now = before).is_some()
    }

    pub fn letters(&self) -> String {
        self.transcript.moves().iter().map(|played| played.direction.letter()).collect()
    }
}
