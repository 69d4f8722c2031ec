//! Tells the forms of a game apart.

use std::io::{Cursor, Read};
use std::sync::atomic::AtomicBool;

use super::board_list::GameList;
use super::verse::Verse;
use super::{GameError, PlayedGame, UndoableGame};
use crate::files::text::decoded;
use crate::grid::{Grid, GridStrategy, Rules};
use crate::notation::{BoardReader, NotationError, other_form};
use crate::records::{self, Problem, Record, RecordError};
use crate::run::ReplayError;
use crate::strategy::StrategyError;

/// Records are read a line at a time, and may be larger.
pub(super) const INPUT_LIMIT: u64 = 16 << 20;

const FORMS: &str = "a game is a 2048verse replay, a game saved by tfe play, \
                     records from tfe run, or a list of boards";

/// Reads a game in any form, with a [`GameReader`]'s defaults.
pub fn read(bytes: &[u8]) -> Result<PlayedGame, GameError> {
    GameReader::new().read(bytes)
}

/// Reads one game, of at most a million moves, from at most 16 MiB or from records of any length.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct GameReader {
    rules: Rules,
    boards: BoardReader,
    index: Option<u64>,
    player: Option<String>,
}

impl GameReader {
    /// A reader of the best game in a file. Lists of boards are 4x4 tile values.
    pub fn new() -> Self {
        Self::default()
    }

    /// The rules of a list of boards. The other forms name their own.
    pub fn rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// See [`BoardReader::exponents`].
    pub fn exponents(self, exponents: bool) -> Self {
        Self { boards: self.boards.exponents(exponents), ..self }
    }

    /// Which game to take from records, or from a list of several games, where they count from 0.
    pub fn index(self, index: Option<u64>) -> Self {
        Self { index, ..self }
    }

    /// Whose game to take from the records of a comparison, by strategy or label.
    pub fn player(self, player: Option<String>) -> Self {
        Self { player, ..self }
    }

    /// The game in `source`. A record must have its list of moves.
    pub fn read(&self, source: impl Read) -> Result<PlayedGame, GameError> {
        self.read_with(source, &AtomicBool::new(false), |_| Err(ReplayError::NeedsStrategy.into()))
    }

    /// Like [`read`](Self::read). A record with no list of moves is played again, until `cancelled`
    /// is set, by the strategy that `player_of` gives for it.
    pub fn read_with(
        &self,
        source: impl Read,
        cancelled: &AtomicBool,
        player_of: impl FnOnce(&Record<Grid>) -> Result<Box<dyn GridStrategy>, StrategyError>,
    ) -> Result<PlayedGame, GameError> {
        let (mut source, mut bytes) = (decoded(source), Vec::new());
        source.by_ref().take(INPUT_LIMIT + 1).read_to_end(&mut bytes).map_err(GameError::of)?;
        if !mentions(&bytes, "tfe_record") {
            return self.in_one_piece(&bytes);
        }
        let record = self.record(Cursor::new(bytes).chain(source))?;
        GameError::unless_short_enough(record.outcome.moves as usize)?;
        let mut replay = record.replay().cancel_on(cancelled);
        if replay.needs_strategy() {
            replay = replay.with_strategy(player_of(&record).map_err(GameError::of)?);
        }
        Ok(PlayedGame::new(record.plan.rules(), replay.finish().map_err(GameError::of)?))
    }

    fn record(&self, source: impl Read) -> Result<Record<Grid>, GameError> {
        let found = records::find_in_text(source, self.index, self.player.as_deref());
        found.map_err(|error| match error {
            RecordError::File { problem: problem @ Problem::SeveralStrategies, .. } => {
                GameError(format!("{problem}; choose one with the option player"))
            }
            RecordError::File { line: Some(line), problem, .. } => {
                GameError(format!("line {line}: {problem}"))
            }
            RecordError::File { problem, .. } => GameError::of(problem),
            _ => GameError::of(error),
        })
    }

    fn in_one_piece(&self, bytes: &[u8]) -> Result<PlayedGame, GameError> {
        if bytes.len() as u64 > INPUT_LIMIT {
            let too_large = || GameError("the input is too large: a game is at most 16 MiB".into());
            return Err(unread_form(bytes).unwrap_or_else(too_large));
        }
        let only_game = if let Some(verse) = Verse::with_prefix(bytes) {
            verse.game()
        } else if mentions(bytes, "tfe_game") {
            UndoableGame::from_json(&String::from_utf8_lossy(bytes)).map(PlayedGame::from)
        } else {
            return self.unmarked(bytes).map_err(|fault| unread_form(bytes).unwrap_or(fault));
        };
        match self.index {
            Some(index @ 1..) => Err(GameError::of(Problem::NoSuchGame(Some(index)))),
            _ => only_game,
        }
    }

    /// A list of boards, or else the log of 2048league.
    fn unmarked(&self, bytes: &[u8]) -> Result<PlayedGame, GameError> {
        let log = Verse::without_prefix(bytes, self.rules.size).map(Verse::game);
        if let Some(Ok(game)) = log {
            return Ok(game);
        }
        let fault = match self.boards.read_grids(bytes, self.rules) {
            Ok(list) if !list.is_list => {
                return Err(GameError(
                    "this is one board and not a game; tfe hint rates it".into(),
                ));
            }
            Ok(list) if list.rows.iter().any(|row| row.board.is_ok()) => {
                return GameList { list: &list, reader: self.boards, rules: self.rules }
                    .game(self.index);
            }
            Ok(list) => list.rows.into_iter().find_map(|row| row.board.err()),
            Err(error) => Some(error),
        };
        Err(match (log, fault) {
            (Some(Err(error)), _) => {
                GameError(format!("no board found, and read as a 2048league log, {error}"))
            }
            (_, None | Some(NotationError::Empty)) => GameError(format!("no game found: {FORMS}")),
            (_, Some(fault)) => {
                GameError(format!("no game found: read as a list of boards, {fault}"))
            }
        })
    }
}

fn unread_form(bytes: &[u8]) -> Option<GameError> {
    other_form(bytes).map(|what| GameError(format!("this is {what}; {FORMS}")))
}

/// Whether the first lines of `bytes` hold `key`, which marks one of tfe's own formats.
fn mentions(bytes: &[u8], key: &str) -> bool {
    /// A row whose keys were sorted has its moves before its mark.
    const LONGEST_ROW: usize = 1 << 20;
    let opening = &bytes[..bytes.len().min(LONGEST_ROW)];
    opening.windows(key.len()).any(|window| window == key.as_bytes())
}
