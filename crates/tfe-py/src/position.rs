//! What the array functions need of a board, so that each is written once and 4x4 keeps its tables.

use pyo3::prelude::*;
use tfe::grid::{Grid, Size, Spawns};
use tfe::{Afterstate, Board, Direction, FourChance, GameRng, Moves, Spawn};

use crate::convert::{self, Input};
use crate::rules;

pub trait Position: Copy + PartialEq + Send + Sync {
    /// Which new tiles appear.
    type Tiles: Sync;

    fn read_all(size: Size, exponents: &Input<u8>) -> PyResult<Vec<Self>>;
    fn write(self, cells: &mut Vec<u8>);
    fn slid(self, direction: Direction) -> Afterstate<Self>;
    fn moves(self) -> Moves;
    fn with_new_tile(self, tiles: &Self::Tiles, rng: &mut GameRng) -> Self;
    fn new_tiles(self, tiles: &Self::Tiles) -> impl Iterator<Item = Spawn<Self>>;
}

impl Position for Board {
    type Tiles = FourChance;

    fn read_all(_: Size, exponents: &Input<u8>) -> PyResult<Vec<Self>> {
        convert::boards(exponents)
    }

    #[inline]
    fn write(self, cells: &mut Vec<u8>) {
        cells.extend_from_slice(&self.exponents());
    }

    #[inline]
    fn slid(self, direction: Direction) -> Afterstate<Self> {
        self.slide(direction)
    }

    #[inline]
    fn moves(self) -> Moves {
        self.legal_moves()
    }

    #[inline]
    fn with_new_tile(self, chance: &FourChance, rng: &mut GameRng) -> Self {
        self.spawn(*chance, rng)
    }

    #[inline]
    fn new_tiles(self, chance: &FourChance) -> impl Iterator<Item = Spawn<Self>> {
        self.spawns(*chance)
    }
}

impl Position for Grid {
    type Tiles = Spawns;

    fn read_all(size: Size, exponents: &Input<u8>) -> PyResult<Vec<Self>> {
        rules::grids(size, exponents)
    }

    fn write(self, cells: &mut Vec<u8>) {
        cells.extend_from_slice(self.exponents());
    }

    fn slid(self, direction: Direction) -> Afterstate<Self> {
        self.slide(direction)
    }

    fn moves(self) -> Moves {
        self.legal_moves()
    }

    fn with_new_tile(self, spawns: &Spawns, rng: &mut GameRng) -> Self {
        self.spawn(spawns, rng)
    }

    fn new_tiles(self, spawns: &Spawns) -> impl Iterator<Item = Spawn<Self>> {
        self.spawns(spawns)
    }
}
