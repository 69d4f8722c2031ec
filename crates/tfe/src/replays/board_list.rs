//! A game from its boards, one after each move.

use std::collections::{BTreeMap, HashMap};

use super::{GameError, PlayedGame};
use crate::grid::{Grid, Rules};
use crate::notation::{BoardList, BoardReader, MOVE_NAMES};
use crate::{Direction, Moves, Transcript};

/// One board of a game.
struct Entry<'a> {
    line: usize,
    board: Grid,
    /// The row's other columns.
    others: &'a [String],
}

/// The step from one entry to the next.
struct Change<'a> {
    from: &'a Entry<'a>,
    to: &'a Entry<'a>,
    /// The moves that can have made it.
    fitting: Moves,
}

pub(super) struct GameList<'a> {
    pub list: &'a BoardList<Grid>,
    pub reader: BoardReader,
    pub rules: Rules,
}

impl GameList<'_> {
    pub fn games(&self) -> Result<Vec<PlayedGame>, GameError> {
        self.entries_by_game()?
            .iter_mut()
            .map(|entries| self.transcribe_to_the_end(entries))
            .collect()
    }

    /// Game `index` of the list, counted from 0, or else the one that came furthest.
    pub fn game(&self, index: Option<u64>) -> Result<PlayedGame, GameError> {
        let mut games = self.entries_by_game()?;
        let sum = |game: &[Entry]| game.last().map(|entry| entry.board.tile_sum());
        let furthest = (0..games.len()).rev().max_by_key(|&game| sum(&games[game]));
        let chosen = index.unwrap_or(furthest.unwrap_or(0) as u64);
        let missing = || GameError(format!("the file holds no game with index {chosen}"));
        let entries = usize::try_from(chosen).ok().and_then(|chosen| games.get_mut(chosen));
        self.transcribe_to_the_end(entries.ok_or_else(missing)?)
    }

    fn transcribe_to_the_end(&self, entries: &mut Vec<Entry>) -> Result<PlayedGame, GameError> {
        let last = entries.last().and_then(|last| self.board_after(last));
        entries.extend(last);
        self.transcribe(entries)
    }

    /// A new game starts wherever the board falls back to its starting tiles.
    fn entries_by_game(&self) -> Result<Vec<Vec<Entry<'_>>>, GameError> {
        GameError::unless_short_enough(self.list.rows.len().saturating_sub(1))?;
        let mut games: Vec<Vec<Entry>> = Vec::new();
        for row in &self.list.rows {
            let faulty = |error| GameError(format!("line {}: {error}", row.line));
            let board = *row.board.as_ref().map_err(faulty)?;
            let entry = Entry { line: row.line, board, others: &row.others };
            let is_opening = board.tiles().filter(|&tile| tile > 0).count() <= 2;
            let starts_anew = |last: &Entry| is_opening && board.tile_sum() < last.board.tile_sum();
            match games.last_mut().filter(|game| !game.last().is_some_and(starts_anew)) {
                Some(game) => game.push(entry),
                None => games.push(vec![entry]),
            }
        }
        Ok(games)
    }

    /// In a table of transitions, a game's last board is only in the columns called `next`.
    fn board_after(&self, last: &Entry) -> Option<Entry<'static>> {
        let named = self.list.columns.iter().zip(last.others);
        let next = named.filter(|(name, _)| name.to_lowercase().contains("next"));
        let text = Vec::from_iter(next.map(|(_, text)| text.as_str())).join(",");
        let board = self.reader.parse_grid(&text, self.rules).ok()?;
        Some(Entry { line: last.line, board, others: &[] })
    }

    fn transcribe(&self, entries: &[Entry]) -> Result<PlayedGame, GameError> {
        // A repeated board is a key that moved nothing, which the game ignores.
        let pairs = entries.windows(2).filter(|pair| pair[0].board != pair[1].board);
        let changes = Vec::from_iter(pairs.map(|pair| self.change(&pair[0], &pair[1])));
        let named = self.named_moves(&changes);
        let mut game = PlayedGame::new(self.rules, Transcript::new(entries[0].board));
        for (position, change) in changes.iter().enumerate() {
            let direction = change.direction(named.get(&position).copied()).map_err(|cause| {
                GameError(format!("move {}, to line {}: {cause}", position + 1, change.to.line))
            })?;
            game.transcript.push_board(direction, change.to.board).map_err(GameError::of)?;
            if change.fitting.len() > 1 && !named.contains_key(&position) {
                game.open_moves.insert(position, change.fitting);
            }
        }
        Ok(game)
    }

    fn change<'a>(&self, from: &'a Entry, to: &'a Entry) -> Change<'a> {
        let leads_there = |&direction: &Direction| {
            let slid = from.board.slide(direction).board;
            slid.spawns(&self.rules.spawns).any(|spawn| spawn.board == to.board)
        };
        Change { from, to, fitting: from.board.legal_moves().iter().filter(leads_there).collect() }
    }

    /// What the column of moves says of each change. Some programs write a move beside the board
    /// that it was made on and some beside its result, so the reading that fits more often is taken.
    fn named_moves(&self, changes: &[Change]) -> BTreeMap<usize, Direction> {
        let called = |wanted: &&str| {
            self.list.columns.iter().position(|name| name.eq_ignore_ascii_case(wanted))
        };
        let Some(column) = MOVE_NAMES.iter().find_map(called) else { return BTreeMap::new() };
        let made_on = by_labels(changes, |change| change.from.others.get(column));
        let led_to = by_labels(changes, |change| change.to.others.get(column));
        let fits = |named: &BTreeMap<usize, Direction>| {
            named
                .iter()
                .filter(|&(&position, &way)| changes[position].fitting.contains(way))
                .count()
        };
        if fits(&led_to) > fits(&made_on) { led_to } else { made_on }
    }
}

/// Programs number the moves in many orders. So a label that is no direction's name means the move
/// that most often is the only one to fit its changes.
fn by_labels<'a>(
    changes: &[Change<'a>],
    label: impl Fn(&Change<'a>) -> Option<&'a String>,
) -> BTreeMap<usize, Direction> {
    let label = |change| label(change).filter(|label| !label.is_empty());
    let mut votes: HashMap<&String, [usize; 4]> = HashMap::new();
    for change in changes.iter().filter(|change| change.fitting.len() == 1) {
        if let Some((label, only)) = label(change).zip(change.fitting.iter().next()) {
            votes.entry(label).or_default()[only as usize] += 1;
        }
    }
    let meaning = |label: &String| {
        let elected = |votes: &[usize; 4]| {
            Direction::ALL.into_iter().max_by_key(|&direction| votes[direction as usize])
        };
        label.parse().ok().or_else(|| elected(votes.get(label)?))
    };
    let named = |(position, change)| Some((position, meaning(label(change)?)?));
    changes.iter().enumerate().filter_map(named).collect()
}

impl Change<'_> {
    fn direction(&self, named: Option<Direction>) -> Result<Direction, String> {
        let boards = || format!("{} to {}", self.from.board.to_hex(), self.to.board.to_hex());
        match (self.fitting.iter().next(), named) {
            (None, _) => Err(format!("no move with one new tile leads from {}", boards())),
            (Some(_), Some(named)) if self.fitting.contains(named) => Ok(named),
            (Some(fitting), Some(named)) => {
                Err(format!("the list says {named}, but {fitting} leads from {}", boards()))
            }
            (Some(fitting), None) => Ok(fitting),
        }
    }
}
