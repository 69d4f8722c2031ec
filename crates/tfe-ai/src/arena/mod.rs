//! The rules of a game whose boards fit a [`Bitboard`], as search and learning play by them.

mod frame;

use serde::{Deserialize, Serialize};
use tfe::grid::{Grid, Rules};
use tfe::{Bitboard, Board, FourChance, GameRng};

use crate::search::downgrade;
pub(crate) use frame::Frame;
#[cfg(feature = "networks")]
pub(crate) use frame::HIGHEST_PACKED;

/// New tiles go up to 64. With larger ones a few moves would jump a whole stage of the game.
const MOST_KINDS: usize = 6;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "NamedRules", into = "NamedRules")]
pub(crate) struct Arena {
    pub rules: Rules,
    pub frame: Frame,
    /// Unless larger tiles appear too.
    four_chance: Option<FourChance>,
    /// The exponent and the chance of each new tile, from the smallest up.
    pub tiles: Vec<(u8, f32)>,
}

impl Arena {
    /// `None` for a side above four, or new tiles above 64.
    pub fn of(rules: Rules) -> Option<Self> {
        let kind = |(tile, chance): (u32, f64)| (tile.ilog2() as u8, chance as f32);
        let tiles = Vec::from_iter(rules.spawns.tiles().map(kind));
        let fits = tiles.iter().all(|&(exponent, _)| usize::from(exponent) <= MOST_KINDS);
        let (frame, four_chance) = (Frame::of(rules.size)?, rules.spawns.four_chance());
        fits.then_some(Self { rules, frame, four_chance, tiles })
    }

    pub fn standard(four_chance: FourChance) -> Self {
        Self::of(four_chance.into()).expect("the standard rules fit")
    }

    pub fn is_default(&self) -> bool {
        self.rules == Rules::default()
    }

    /// As [`Rules::as_standard`].
    #[inline(always)]
    pub fn as_standard(&self) -> Option<FourChance> {
        self.four_chance.filter(|_| self.frame.is_full())
    }

    #[inline(always)]
    pub fn empty_cells(&self, board: Bitboard) -> impl Iterator<Item = u64> + use<> {
        self.frame.toggle_outside(board).empty_cells()
    }

    #[inline(always)]
    pub fn spawn(&self, afterstate: Bitboard, rng: &mut GameRng) -> Bitboard {
        let frame = &self.frame;
        match self.four_chance {
            Some(chance) => {
                frame.toggle_outside(frame.toggle_outside(afterstate).spawn(chance, rng))
            }
            None => frame.pack(frame.unpack(afterstate).spawn(&self.rules.spawns, rng)),
        }
    }
}

/// The same for a [`Board`], which under standard rules holds tiles above 32768 too.
impl Arena {
    pub fn board_of(&self, grid: Grid) -> Board {
        let exact = self.as_standard().and_then(|_| grid.try_into().ok());
        exact.unwrap_or_else(|| self.frame.pack(grid).into())
    }

    /// `None` for an illegal move.
    pub fn moves(&self, board: Board) -> [Option<Board>; 4] {
        if self.as_standard().is_some() {
            return board.afterstates().map(|after| Some(after?.board));
        }
        let slides = self.frame.slides(downgrade(board));
        slides.map(|after| Some(after.board.into()).filter(|&after| after != board))
    }

    pub fn room_on(&self, board: Board) -> u32 {
        self.frame.toggle_outside(downgrade(board)).count_empty()
    }

    pub fn with_new_tile(&self, afterstate: Board, rng: &mut GameRng) -> Board {
        match self.as_standard() {
            Some(chance) => afterstate.spawn(chance, rng),
            None => self.spawn(downgrade(afterstate), rng).into(),
        }
    }

    /// Each board that a new tile can make, with its chance.
    pub fn outcomes(&self, afterstate: Board) -> Vec<(Board, f64)> {
        if let Some(chance) = self.as_standard() {
            return afterstate.spawns(chance).map(|new| (new.board, new.probability)).collect();
        }
        let (packed, room) = (downgrade(afterstate), f64::from(self.room_on(afterstate)));
        let outcome = move |cell: u64, &(exponent, chance): &(u8, f32)| {
            (Bitboard(packed.0 | (cell * u64::from(exponent))).into(), f64::from(chance) / room)
        };
        let in_cell = |cell| self.tiles.iter().map(move |tile| outcome(cell, tile));
        self.empty_cells(packed).flat_map(in_cell).collect()
    }
}

impl Default for Arena {
    fn default() -> Self {
        Self::standard(FourChance::STANDARD)
    }
}

/// As a file has them.
#[derive(Serialize, Deserialize)]
struct NamedRules {
    size: String,
    spawns: String,
}

impl From<Arena> for NamedRules {
    fn from(Arena { rules, .. }: Arena) -> Self {
        Self { size: rules.size.to_string(), spawns: rules.spawns.to_string() }
    }
}

impl TryFrom<NamedRules> for Arena {
    type Error = &'static str;

    fn try_from(NamedRules { size, spawns }: NamedRules) -> Result<Self, Self::Error> {
        let rules = size.parse().ok().zip(spawns.parse().ok());
        rules.and_then(|(size, spawns)| Self::of(Rules::new(size, spawns))).ok_or("unknown rules")
    }
}
