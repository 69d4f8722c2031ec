//! Reads a game, with the built-in players at hand for records.

use std::io::Read;
use std::sync::atomic::AtomicBool;

use tfe::grid::{Grid, GridStrategy};
use tfe::replays::{GameError, GameReader, PlayedGame, Record};
use tfe::strategy::StrategyError;

use crate::ParsedSpec;

/// Like [`GameReader::read`], but a record with no list of moves is played again by the built-in
/// strategy that it names, until `cancelled` is set. A command that a record names is never run.
pub fn read_game(
    reader: &GameReader,
    source: impl Read,
    cancelled: &AtomicBool,
) -> Result<PlayedGame, GameError> {
    reader.read_with(source, cancelled, player_of)
}

/// The same for [`GameReader::read_each`].
pub(super) fn read_games<E: From<GameError>>(
    reader: &GameReader,
    source: impl Read,
    cancelled: &AtomicBool,
    receive: impl FnMut(u64, PlayedGame) -> Result<(), E>,
) -> Result<(), E> {
    reader.read_each(source, cancelled, player_of, receive)
}

fn player_of(record: &Record<Grid>) -> Result<Box<dyn GridStrategy>, StrategyError> {
    let name = &record.plan.strategy;
    let missing = |cause: &str| {
        format!(
            "the record has no list of moves, and {cause}; record the game with the option keep_moves"
        )
    };
    let spec = name.parse::<ParsedSpec>().ok().filter(|spec| !spec.runs_a_command());
    let spec = spec.ok_or_else(|| missing(&format!("{name:?} is no built-in player")))?.load()?;
    if !record.accepts(spec.fingerprint().as_deref()) {
        return Err(missing("its player's weights or code have changed since").into());
    }
    Ok(spec.under(record.plan.rules())?.player())
}
