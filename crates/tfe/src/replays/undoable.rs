//! A game for a person to play.

use std::io::Read;

use serde::{Deserialize, Serialize};

use super::reader::INPUT_LIMIT;
use super::{GameError, PlayedGame};
use crate::files::text::decoded;
use crate::grid::{Grid, GridGame, Rules};
use crate::notation::other_form;
use crate::{Direction, GameRng, IllegalMove, PlayedMove, Transcript};

const FORMAT: u32 = 1;

/// Game 0 of a seed, which can be taken back, tried again and saved.
///
/// ```
/// use tfe::replays::UndoableGame;
///
/// let mut game = UndoableGame::new(Default::default(), 1, None);
/// game.step(game.game().legal_moves().iter().next().unwrap())?;
/// assert_eq!(UndoableGame::from_json(&game.to_json())?, game);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct UndoableGame {
    seed: u64,
    start: Option<Grid>,
    game: GridGame,
    transcript: Transcript<Grid>,
    /// The stream of new tiles before each move.
    earlier_streams: Vec<GameRng>,
}

#[derive(Serialize, Deserialize)]
struct Saved {
    tfe_game: u32,
    size: String,
    spawns: String,
    /// As text, since JavaScript and jq round large numbers.
    seed: String,
    start: Option<String>,
    moves: String,
}

/// What a file of any format has.
#[derive(Deserialize)]
struct Mark {
    tfe_game: u32,
}

impl UndoableGame {
    /// A game on `start`, which must fit `rules`. With none, or an empty one, it gets two new tiles.
    pub fn new(rules: Rules, seed: u64, start: Option<Grid>) -> Self {
        let start = start.filter(|board| board.largest_tile() > 0);
        let game = match start {
            Some(board) => GridGame::from_board(board, seed, 0, rules.spawns),
            None => GridGame::new(rules, seed, 0),
        };
        let transcript = Transcript::new(game.board());
        Self { seed, start, game, transcript, earlier_streams: Vec::new() }
    }

    /// Slides the tiles and adds a new one. An illegal move changes nothing.
    pub fn step(&mut self, direction: Direction) -> Result<PlayedMove<Grid>, IllegalMove<Grid>> {
        let stream = self.game.stream.clone();
        self.game.step(direction)?;
        self.earlier_streams.push(stream);
        let played = self.transcript.push_board(direction, self.game.board());
        Ok(played.expect("a seeded game keeps the rules"))
    }

    /// Takes back the last move, if there is one. The same move then brings the same tile again.
    pub fn undo(&mut self) -> Option<PlayedMove<Grid>> {
        self.game.stream = self.earlier_streams.pop()?;
        let played = self.transcript.pop()?;
        (self.game.board, self.game.score) = (played.before, self.transcript.score());
        self.game.moves -= 1;
        Some(played)
    }

    /// Starts again on the first board, with the new tiles of `seed`.
    pub fn retry(&mut self, seed: u64) {
        *self = Self::new(self.game.rules(), seed, Some(self.transcript.start()));
    }

    /// The game as it stands.
    pub fn game(&self) -> &GridGame {
        &self.game
    }

    /// The moves so far.
    pub fn transcript(&self) -> &Transcript<Grid> {
        &self.transcript
    }

    /// The seed of the new tiles.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The board that it was given, if any.
    pub fn start(&self) -> Option<Grid> {
        self.start
    }

    /// A [letter](Direction::letter) for each move.
    pub fn letters(&self) -> String {
        self.transcript.moves().iter().map(|played| played.direction.letter()).collect()
    }

    /// The game as one line of JSON, which `docs/formats.md` describes.
    pub fn to_json(&self) -> String {
        let rules = self.game.rules();
        let saved = Saved {
            tfe_game: FORMAT,
            size: rules.size.to_string(),
            spawns: rules.spawns.to_string(),
            seed: self.seed.to_string(),
            start: self.start.map(|board| board.to_hex()),
            moves: self.letters(),
        };
        serde_json::to_string(&saved).expect("text and numbers are valid JSON")
    }

    /// [`from_json`](Self::from_json) for a file, which an editor may have saved.
    pub fn read(source: impl Read) -> Result<Self, GameError> {
        let mut bytes = Vec::new();
        decoded(source).take(INPUT_LIMIT).read_to_end(&mut bytes).map_err(GameError::of)?;
        let text = String::from_utf8_lossy(&bytes);
        if text.contains("tfe_game") {
            return Self::from_json(&text);
        }
        let what = other_form(&bytes)
            .map_or("it has no tfe_game key".into(), |what| format!("this is {what}"));
        Err(GameError(format!("not a saved game: {what}")))
    }

    /// Reads what [`to_json`](Self::to_json) wrote, and makes its moves again.
    pub fn from_json(text: &str) -> Result<Self, GameError> {
        let damaged = |error: serde_json::Error| match error.is_eof() {
            true => GameError("not a saved game: it is cut off".into()),
            false => GameError(format!("not a saved game: {error}")),
        };
        let Mark { tfe_game: format } = serde_json::from_str(text).map_err(damaged)?;
        if format > FORMAT {
            return Err(GameError(format!(
                "the game has format {format}, which needs a newer tfe"
            )));
        }
        let saved: Saved = serde_json::from_str(text).map_err(damaged)?;
        GameError::unless_short_enough(saved.moves.len())?;
        let mut game = saved.before_its_moves()?;
        for (number, letter) in (1..).zip(saved.moves.chars()) {
            let broken = |cause: String| GameError(format!("move {number}: {cause}"));
            let direction = Direction::from_letter(letter)
                .ok_or_else(|| broken(format!("{letter:?} is not l, r, u or d")))?;
            game.step(direction).map_err(|error| broken(error.to_string()))?;
        }
        Ok(game)
    }
}

impl Saved {
    fn before_its_moves(&self) -> Result<UndoableGame, GameError> {
        let size = self.size.parse().map_err(GameError::of)?;
        let rules = Rules::new(size, self.spawns.parse().map_err(GameError::of)?);
        let no_seed = |_| GameError(format!("a seed is a whole number from 0 to {}", u64::MAX));
        let seed = self.seed.parse().map_err(no_seed)?;
        let start = self.start.as_deref().map(Grid::from_hex).transpose().map_err(GameError::of)?;
        start.map(|board| rules.check(board)).transpose().map_err(GameError::of)?;
        Ok(UndoableGame::new(rules, seed, start))
    }
}

impl From<UndoableGame> for PlayedGame {
    fn from(game: UndoableGame) -> Self {
        Self::new(game.game.rules(), game.transcript)
    }
}
