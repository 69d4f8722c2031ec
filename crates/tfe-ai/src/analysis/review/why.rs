//! Why a move is a mistake, from what the judge finds after each new tile.

use std::fmt;
use std::sync::atomic::AtomicBool;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use tfe::grid::{Grid, Rules};
use tfe::notation::{WALL, write_walls};
use tfe::strategy::StrategyError;
use tfe::{Direction, GameRng, Spawn};

use super::Step;
use crate::judge::Judge;

/// So many moves of each line are shown.
const LINE_LENGTH: usize = 4;

/// Tiles below this exponent are easily made again, and easily moved.
const LEAST_NOTABLE: u8 = 4;

/// So many of the largest tiles have places to keep.
const TILES_WITH_PLACES: usize = 3;

/// A kind of mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    /// A new tile can end the game at once.
    SuddenDeath,
    /// The move pulls a large tile out of its place.
    OutOfPlace,
    /// A new tile can force a move that does.
    ForcedOut,
    /// Two tiles that could have merged are parted.
    LostMerge,
    /// It leaves fewer empty cells.
    Crowding,
    /// It is none of those, and leaves the small tiles worse placed for what comes.
    BadOrder,
}

impl Kind {
    /// As a habit, for people.
    pub const fn text(self) -> &'static str {
        match self {
            Self::SuddenDeath => "risking the end on the next tile",
            Self::OutOfPlace => "pulling a large tile out of place",
            Self::ForcedOut => "letting a new tile force a large one out of place",
            Self::LostMerge => "parting tiles that could merge",
            Self::Crowding => "leaving less room",
            Self::BadOrder => "leaving the small tiles badly placed",
        }
    }
}

/// The worst new tile after a move.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Blow {
    cell: u8,
    exponent: u8,
    /// Of this tile, or of any that does about as much harm.
    chance: f32,
    is_one_of_several: bool,
    /// The outlook after it, and the best move then.
    outlook: f32,
    reply: Option<Direction>,
}

/// Some moves, each with the cell and the exponent of its new tile.
type Line = [Option<(Direction, u8, u8)>; LINE_LENGTH];

/// The reason for a mistake. `Display` gives it in one sentence. It serialises to the keys `why`,
/// `kind` and `lines`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Why {
    kind: Kind,
    board: Grid,
    played: Direction,
    best: Direction,
    blow: Blow,
    /// The outlook after the best move's worst tile, if the outlooks after single tiles are chances
    /// that agree with the verdict. Those at a glance may not, where games gave the verdict.
    worst_for_best: Option<f32>,
    /// After the played move, and after the best.
    lines: [Line; 2],
}

struct Asker<'a> {
    judge: &'a mut Judge,
    step: &'a Step,
    rules: Rules,
    cancelled: &'a AtomicBool,
}

impl Asker<'_> {
    /// The outlook for the step's goal on `board`, and the best move there.
    fn ask(&mut self, board: Grid) -> Result<(f32, Option<Direction>), StrategyError> {
        let found = self.judge.assess(board, None, self.cancelled)?;
        let is_made =
            self.step.basis.is_chance() && self.step.aim.is_some_and(|goal| goal.is_made_on(board));
        Ok((
            if is_made { 1.0 } else { found.map_or(0.0, |found| found.outlook()) },
            found.map(|found| found.best),
        ))
    }

    /// A tile is the worse the more it takes off the mean, so a likely one goes before a rare one.
    fn blow(&mut self, first: Direction) -> Result<Blow, StrategyError> {
        let spawns = self.rules.spawns;
        let mut blows = Vec::new();
        for Spawn { board, cell, exponent, probability, .. } in
            self.step.played_on.slide(first).board.spawns(&spawns)
        {
            let (outlook, reply) = self.ask(board)?;
            let (cell, chance) = (cell as u8, probability as f32);
            blows.push(Blow { cell, exponent, chance, is_one_of_several: false, outlook, reply });
        }
        let highest = blows.iter().map(|blow| blow.outlook).fold(self.step.outlook, f32::max);
        let harm = |blow: &Blow| blow.chance * (highest - blow.outlook);
        let worst = *blows
            .iter()
            .max_by(|one, other| harm(one).total_cmp(&harm(other)))
            .ok_or("a move left no empty cell")?;
        let is_as_bad = |blow: &&Blow| match worst.reply {
            None => blow.reply.is_none(),
            Some(_) => blow.outlook <= worst.outlook,
        };
        let chance: f32 = blows.iter().filter(is_as_bad).map(|blow| blow.chance).sum();
        Ok(Blow { chance, is_one_of_several: chance > worst.chance, ..worst })
    }

    /// `first` with its worst tile, and then the best moves with tiles at random.
    fn line(&mut self, first: Direction, blow: Blow) -> Result<Line, StrategyError> {
        let (mut line, mut rng) = (Line::default(), GameRng::new(0, 0));
        line[0] = Some((first, blow.cell, blow.exponent));
        let mut board = with_tile(self.step.played_on.slide(first).board, blow.cell, blow.exponent);
        for made in &mut line[1..] {
            let Some(direction) = self.ask(board)?.1 else { break };
            let slid = board.slide(direction).board;
            board = slid.spawn(&self.rules.spawns, &mut rng);
            let new = (0..)
                .zip(board.exponents())
                .find(|&(cell, exponent)| slid.exponents()[usize::from(cell)] != *exponent);
            *made = new.map(|(cell, &exponent)| (direction, cell, exponent));
        }
        Ok(line)
    }
}

impl Why {
    pub(super) fn find(
        judge: &mut Judge,
        step: &Step,
        rules: Rules,
        cancelled: &AtomicBool,
    ) -> Result<Self, StrategyError> {
        let (mut asker, Step { played_on: board, played, best, .. }) =
            (Asker { judge, step, rules, cancelled }, *step);
        let (blow, blow_to_best) = (asker.blow(played)?, asker.blow(best)?);
        let [slid, slid_best] = [played, best].map(|direction| board.slide(direction).board);
        let is_deadlier = blow_to_best.reply.is_some() || blow_to_best.chance < blow.chance;
        let kind = if blow.reply.is_none() && is_deadlier {
            Kind::SuddenDeath
        } else if displaced(board, played) > displaced(board, best) {
            Kind::OutOfPlace
        } else if forced_out(slid, blow)
            > forced_out(slid_best, blow_to_best).max(displaced(board, best))
        {
            Kind::ForcedOut
        } else if lost_merge(board, played, best).is_some() {
            Kind::LostMerge
        } else if slid.count_empty() < slid_best.count_empty() {
            Kind::Crowding
        } else {
            Kind::BadOrder
        };
        let agrees =
            blow.outlook <= step.outlook - step.loss && blow_to_best.outlook <= step.outlook;
        let worst_for_best = (step.basis.is_chance() && agrees).then_some(blow_to_best.outlook);
        let lines = [asker.line(played, blow)?, asker.line(best, blow_to_best)?];
        Ok(Self { kind, board, played, best, blow, worst_for_best, lines })
    }

    /// What kind of mistake it is.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// How the game may go on after the played move, and after the best: a few moves, each with the
    /// board after its new tile. The first of those tiles is the one that does most harm.
    pub fn lines(&self) -> [Vec<(Direction, Grid)>; 2] {
        let make = |board: &mut Grid, (direction, cell, exponent)| {
            *board = with_tile(board.slide(direction).board, cell, exponent);
            Some((direction, write_walls(*board)))
        };
        self.lines.map(|line| line.into_iter().flatten().scan(self.board, make).collect())
    }

    /// Such as "a 2 in row 1, column 4 (45% likely)".
    fn the_tile(&self) -> String {
        let Blow { cell, exponent, chance, is_one_of_several, .. } = self.blow;
        let (cell, columns) = (usize::from(cell), self.board.size().columns());
        let (row, column, tile) = (cell / columns + 1, cell % columns + 1, 1 << exponent);
        let others = if is_one_of_several { " or as bad a tile" } else { "" };
        format!("a {tile} in row {row}, column {column}{others} ({:.0}% likely)", 100.0 * chance)
    }

    fn its_harm(&self) -> String {
        let slid = self.board.slide(self.played).board;
        let after = with_tile(slid, self.blow.cell, self.blow.exponent);
        let harm = match (self.worst_for_best, self.blow.reply) {
            (Some(_), _) => format!("leaves a chance of {}", at_most(self.blow.outlook)),
            (_, None) => "ends the game".to_owned(),
            (_, Some(reply)) if after.legal_moves().len() == 1 => {
                format!("leaves {reply} as the only move")
            }
            _ if after.count_empty() == 0 => "fills the board".to_owned(),
            _ => "does most harm".to_owned(),
        };
        format!("{} {harm}", self.the_tile())
    }
}

impl fmt::Display for Why {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { board, played, best, blow, .. } = *self;
        let (tile, harm, slid) = (self.the_tile(), self.its_harm(), board.slide(played).board);
        match self.kind {
            Kind::SuddenDeath => write!(f, "After {played}, {tile} ends the game at once."),
            Kind::OutOfPlace => {
                let large = name(displaced(board, played));
                write!(f, "Moving {played} pulls {large} out of its place, and then {harm}.")
            }
            Kind::ForcedOut => {
                let (large, reply) = (name(forced_out(slid, blow)), blow.reply.unwrap_or(played));
                write!(
                    f,
                    "After {played}, {tile} leaves nothing better than {reply}, which pulls {large} out of its place."
                )
            }
            Kind::LostMerge => {
                let pair = 1 << lost_merge(board, played, best).unwrap_or_default();
                write!(
                    f,
                    "Moving {played} parts the two {pair}s that {best} merges, and then {harm}."
                )
            }
            Kind::Crowding => {
                let [room, best_room] =
                    [slid, board.slide(best).board].map(|after| after.count_empty());
                write!(
                    f,
                    "Moving {best} leaves {best_room} cells empty and {played} only {room}, where {harm}."
                )
            }
            Kind::BadOrder => match self.worst_for_best.filter(|&worst| worst > blow.outlook) {
                Some(worst) => write!(
                    f,
                    "After {played}, {harm}, while the most harmful tile after {best} leaves {}.",
                    at_most(worst)
                ),
                None => write!(
                    f,
                    "After {played} the small tiles lie worse than after {best}, and {harm}."
                ),
            },
        }
    }
}

impl Serialize for Why {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let moves = |line: Vec<(Direction, Grid)>| {
            let made = |(direction, board): (Direction, Grid)| serde_json::json!({ "move": direction.name(), "board": board });
            Vec::from_iter(line.into_iter().map(made))
        };
        let [played, best] = self.lines().map(moves);
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("why", &self.to_string())?;
        map.serialize_entry("kind", &self.kind)?;
        map.serialize_entry("lines", &serde_json::json!({ "played": played, "best": best }))?;
        map.end()
    }
}

/// With a further decimal where one would show a risk as none.
fn at_most(chance: f32) -> String {
    let decimals = if chance > 0.99 { 2 } else { 1 };
    format!("{:.decimals$}%", 100.0 * chance)
}

fn name(exponent: Option<u8>) -> String {
    exponent
        .filter(|&exponent| exponent != WALL)
        .map_or("a wall".into(), |exponent| format!("the {}", 1 << exponent))
}

fn with_tile(board: Grid, cell: u8, exponent: u8) -> Grid {
    let mut exponents = board.exponents().to_vec();
    exponents[usize::from(cell)] = exponent;
    Grid::from_exponents(board.size(), &exponents).expect("a new tile fits the board")
}

fn count(board: Grid, exponent: u8) -> usize {
    board.exponents().iter().filter(|&&other| other == exponent).count()
}

/// The largest of the largest tiles that leaves the edge or the corner where it stood, and not to merge.
fn displaced(board: Grid, direction: Direction) -> Option<u8> {
    let (slid, size) = (board.slide(direction).board, board.size());
    let edges = |cell: usize| {
        let (row, column) = (cell / size.columns(), cell % size.columns());
        [column == 0, column + 1 == size.columns(), row == 0, row + 1 == size.rows()]
    };
    // Directions come in pairs, and a move leaves the edge of its opposite.
    let edge_left_behind = direction as usize ^ 1;
    let mut tiles = Vec::from_iter(board.exponents().iter().copied().zip(0..));
    tiles.sort_unstable();
    let mut largest = tiles.into_iter().rev().take(TILES_WITH_PLACES);
    let leaves = |&(exponent, cell): &(u8, usize)| {
        exponent >= LEAST_NOTABLE
            && edges(cell)[edge_left_behind]
            && slid.exponents()[cell] == 0
            && count(slid, exponent) >= count(board, exponent)
    };
    largest.find(leaves).map(|(exponent, _)| exponent)
}

fn forced_out(slid: Grid, blow: Blow) -> Option<u8> {
    displaced(with_tile(slid, blow.cell, blow.exponent), blow.reply?)
}

/// The largest pair that `best` merges, and that neither `played` nor any move after it does.
fn lost_merge(board: Grid, played: Direction, best: Direction) -> Option<u8> {
    let at_least =
        |board: Grid, exponent: u8| board.tiles().filter(|&tile| tile > 1 << exponent).sum::<u32>();
    let merges = |after: Grid, exponent| at_least(after, exponent) > at_least(board, exponent);
    let (slid, slid_best) = (board.slide(played).board, board.slide(best).board);
    let is_lost = |&exponent: &u8| {
        merges(slid_best, exponent)
            && !Direction::ALL.into_iter().any(|next| merges(slid.slide(next).board, exponent))
    };
    (LEAST_NOTABLE - 1..WALL).rev().find(is_lost)
}
