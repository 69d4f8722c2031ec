//! Tells the forms of a game apart.

use std::io::{Cursor, Read};
use std::sync::atomic::AtomicBool;

use super::board_list::GameList;
use super::verse::Verse;
use super::{GameError, PlayedGame, UndoableGame, android, episodes, model_logs, next, tablebase};
use crate::files::text::decoded;
use crate::grid::{Grid, GridStrategy, Rules};
use crate::notation::{BoardReader, NotationError, is_episode, other_form};
use crate::records::{self, Problem, Record, RecordError};
use crate::run::ReplayError;
use crate::strategy::StrategyError;

/// Records are read a line at a time, and may be larger.
pub(super) const INPUT_LIMIT: u64 = 16 << 20;

const TOO_LARGE: &str = "the input is too large: a file of games is at most 16 MiB";

const FORMS: &str = "a game is one saved by tfe play, records from tfe run, a list of boards, or a replay of \
                     2048verse, 2048-next, 2048EndgameTablebase, 2048-Framework or andstatus/game2048";

/// What a source holds.
enum Content<Records> {
    Games(Vec<PlayedGame>),
    /// The one that was asked for.
    Chosen(Box<PlayedGame>),
    Records(Records),
}

/// Reads a game in any form, with a [`GameReader`]'s defaults.
pub fn read(bytes: &[u8]) -> Result<PlayedGame, GameError> {
    GameReader::new().read(bytes)
}

/// Reads games of at most a million moves, from at most 16 MiB or from records of any length.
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

    /// Whose game to take: from a comparison's records by strategy or label, or a model's from a log.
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
        match self.content(source, false)? {
            Content::Games(games) => self.one_of(games),
            Content::Chosen(game) => Ok(*game),
            Content::Records(text) => replayed(&self.record(text)?, cancelled, player_of),
        }
    }

    /// Like [`read_with`](Self::read_with), but hands every game in `source` to `receive`, with its
    /// index. If a player is set, only that one's are read.
    pub fn read_each<E: From<GameError>>(
        &self,
        source: impl Read,
        cancelled: &AtomicBool,
        mut player_of: impl FnMut(&Record<Grid>) -> Result<Box<dyn GridStrategy>, StrategyError>,
        mut receive: impl FnMut(u64, PlayedGame) -> Result<(), E>,
    ) -> Result<(), E> {
        let text = match self.content(source, true)? {
            Content::Games(games) => {
                return (0..).zip(games).try_for_each(|(index, game)| receive(index, game));
            }
            Content::Chosen(game) => return receive(self.index.unwrap_or(0), *game),
            Content::Records(text) => text,
        };
        let mut is_empty = true;
        for record in records::Reader::<Grid, _>::of_text(text) {
            let record = record.map_err(of_records)?;
            let (strategy, label) = (&record.plan.strategy, record.plan.label.as_ref());
            if self.player.as_ref().is_none_or(|wanted| wanted == strategy || Some(wanted) == label)
            {
                let game = replayed(&record, cancelled, &mut player_of)?;
                receive(
                    record.outcome.index,
                    PlayedGame { player: Some(label.unwrap_or(strategy).clone()), ..game },
                )?;
                is_empty = false;
            }
        }
        let problem =
            if self.player.is_some() { Problem::NoSuchStrategy } else { Problem::NoSuchGame(None) };
        if is_empty { Err(GameError::of(problem).into()) } else { Ok(()) }
    }

    /// Unless `all` games are wanted, a list of boards gives only the chosen one, whatever is wrong
    /// with the others.
    fn content<R: Read>(
        &self,
        mut source: R,
        all: bool,
    ) -> Result<Content<impl Read + use<R>>, GameError> {
        let opening = |source: &mut dyn Read| {
            let mut bytes = Vec::new();
            source
                .take(INPUT_LIMIT + 1)
                .read_to_end(&mut bytes)
                .map(|_| bytes)
                .map_err(GameError::of)
        };
        let raw = opening(&mut source)?;
        if raw.starts_with(next::MARK) {
            return in_form(next::FORM, &raw, next::games);
        }
        if let Some(games) = tablebase::games(&raw[..raw.len().min(INPUT_LIMIT as usize)]) {
            return in_form(tablebase::FORM, &raw, |_| games);
        }
        let mut source = decoded(Cursor::new(raw).chain(source));
        let text = opening(&mut source)?;
        if mentions(&text, "tfe_record") {
            return Ok(Content::Records(Cursor::new(text).chain(source)));
        }
        self.in_one_piece(&text, all)
    }

    /// The one with the chosen index, or else the first with the top score.
    fn one_of(&self, games: Vec<PlayedGame>) -> Result<PlayedGame, GameError> {
        let mut games = games.into_iter();
        let chosen = match self.index {
            Some(index) => usize::try_from(index).ok().and_then(|index| games.nth(index)),
            None => games.rev().max_by_key(|game| game.transcript.score()),
        };
        chosen.ok_or_else(|| GameError::of(Problem::NoSuchGame(self.index)))
    }

    fn record(&self, source: impl Read) -> Result<Record<Grid>, GameError> {
        records::find_in_text(source, self.index, self.player.as_deref()).map_err(of_records)
    }

    fn in_one_piece<R>(&self, bytes: &[u8], all: bool) -> Result<Content<R>, GameError> {
        let trimmed = bytes.trim_ascii_start();
        if let Some(base64) = trimmed.strip_prefix(next::TEXT_MARK) {
            return in_form(next::FORM, bytes, |_| next::games_in_text(base64));
        }
        if trimmed.starts_with(b"{") && android::MARKS.iter().any(|mark| mentions(bytes, mark)) {
            return in_form(android::FORM, bytes, android::games);
        }
        if is_episode(trimmed) {
            return in_form(episodes::FORM, bytes, episodes::games);
        }
        if bytes.len() as u64 > INPUT_LIMIT {
            return Err(unread_form(bytes).unwrap_or_else(|| GameError(TOO_LARGE.into())));
        }
        if let Some(verse) = Verse::with_prefix(bytes) {
            Ok(Content::Games(vec![verse.game()?]))
        } else if mentions(bytes, "tfe_game") {
            Ok(Content::Games(vec![
                UndoableGame::from_json(&String::from_utf8_lossy(bytes))?.into(),
            ]))
        } else if let Some(lists) = model_logs::lists(bytes) {
            in_form(model_logs::FORM, bytes, |_| self.games_of_models(lists))
        } else {
            let content = self.unmarked(bytes, Content::Games, |list| match all {
                true => list.games().map(Content::Games),
                false => list.game(self.index).map(Box::new).map(Content::Chosen),
            });
            content.map_err(|fault| unread_form(bytes).unwrap_or(fault))
        }
    }

    /// Such logs have tile values or exponents, and only one of the two readings keeps the rules.
    fn games_of_models(&self, lists: Vec<(String, String)>) -> Result<Vec<PlayedGame>, String> {
        let mut games = Vec::new();
        for (name, list) in lists
            .iter()
            .filter(|(name, _)| self.player.as_ref().is_none_or(|wanted| wanted == name))
        {
            let read = |reader: &Self| {
                reader.unmarked(list.as_bytes(), |games| games, |list| list.games())
            };
            let played =
                read(self).or_else(|fault| read(&self.clone().exponents(true)).or(Err(fault)));
            let played = played
                .map_err(|fault| format!("under {name:.40?}, with an entry for a line: {fault}"))?;
            games.extend(
                played.into_iter().map(|game| PlayedGame { player: Some(name.clone()), ..game }),
            );
        }
        if games.is_empty() { Err("it has no game of that player".into()) } else { Ok(games) }
    }

    /// A list of boards, or else the log of 2048league.
    fn unmarked<T>(
        &self,
        bytes: &[u8],
        of_log: fn(Vec<PlayedGame>) -> T,
        of_list: impl FnOnce(GameList) -> Result<T, GameError>,
    ) -> Result<T, GameError> {
        let log = Verse::without_prefix(bytes, self.rules.size).map(Verse::game);
        if let Some(Ok(game)) = log {
            return Ok(of_log(vec![game]));
        }
        let fault = match self.boards.read_grids(bytes, self.rules) {
            Ok(list) if !list.is_list => {
                return Err(GameError(
                    "this is one board and not a game; tfe hint rates it".into(),
                ));
            }
            Ok(list) if list.rows.iter().any(|row| row.board.is_ok()) => {
                return of_list(GameList { list: &list, reader: self.boards, rules: self.rules });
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

fn replayed(
    record: &Record<Grid>,
    cancelled: &AtomicBool,
    player_of: impl FnOnce(&Record<Grid>) -> Result<Box<dyn GridStrategy>, StrategyError>,
) -> Result<PlayedGame, GameError> {
    GameError::unless_short_enough(record.outcome.moves as usize)?;
    let mut replay = record.replay().cancel_on(cancelled);
    if replay.needs_strategy() {
        replay = replay.with_strategy(player_of(record).map_err(GameError::of)?);
    }
    Ok(PlayedGame::new(record.plan.rules(), replay.finish().map_err(GameError::of)?))
}

fn of_records(error: RecordError) -> GameError {
    match error {
        RecordError::File { problem: problem @ Problem::SeveralStrategies, .. } => {
            GameError(format!("{problem}; choose one with the option player"))
        }
        RecordError::File { line: Some(line), problem, .. } => {
            GameError(format!("line {line}: {problem}"))
        }
        RecordError::File { problem, .. } => GameError::of(problem),
        _ => GameError::of(error),
    }
}

/// What `read` makes of `bytes`, or else why they fail in the `form` that they have.
fn in_form<R>(
    form: &str,
    bytes: &[u8],
    read: impl FnOnce(&[u8]) -> Result<Vec<PlayedGame>, String>,
) -> Result<Content<R>, GameError> {
    let games = if bytes.len() as u64 > INPUT_LIMIT { Err(TOO_LARGE.into()) } else { read(bytes) };
    games.map(Content::Games).map_err(|cause| GameError(format!("as {form}: {cause}")))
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
