//! Boards, and games in progress with their random state, through serde.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::grid::{Grid, GridGame, Rules, Size, Spawns};
use crate::{Board, FourChance, GameRng, SeededGame};

/// As [`Board::to_hex`] writes it.
impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_hex())
    }
}

#[derive(Serialize, Deserialize)]
struct Saved {
    board: String,
    score: u32,
    moves: u32,
    four_chance: f64,
    spawns: [u32; 2],
}

impl Serialize for SeededGame {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let &Self { board, score, moves, chance, spawns: GameRng(spawns) } = self;
        Saved { board: board.to_hex(), score, moves, four_chance: chance.probability(), spawns }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for SeededGame {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Saved { board, score, moves, four_chance, spawns } = Saved::deserialize(deserializer)?;
        let board = Board::from_hex(&board).map_err(de::Error::custom)?;
        let chance = FourChance::new(four_chance).map_err(de::Error::custom)?;
        Ok(Self { board, score, moves, chance, spawns: GameRng(spawns) })
    }
}

/// As [`Grid::to_hex`] writes it.
impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_hex())
    }
}

#[derive(Serialize, Deserialize)]
struct RulesAsText {
    size: String,
    spawns: String,
}

/// As `{"size": "3x3", "spawns": "2:0.9,4:0.1"}`.
impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        RulesAsText { size: self.size.to_string(), spawns: self.spawns.to_string() }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let RulesAsText { size, spawns } = RulesAsText::deserialize(deserializer)?;
        let size: Size = size.parse().map_err(de::Error::custom)?;
        Ok(Self::new(size, spawns.parse().map_err(de::Error::custom)?))
    }
}

/// A game with 2s and 4s alone has the form of a [`SeededGame`].
#[derive(Serialize, Deserialize)]
struct SavedOnGrid {
    #[serde(flatten)]
    common: Saved,
    #[serde(skip_serializing_if = "Option::is_none")]
    new_tiles: Option<String>,
}

impl Serialize for GridGame {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let &Self { board, score, moves, spawns: tiles, stream: GameRng(spawns) } = self;
        let four_chance = tiles.chance_of_a_four().probability();
        let common = Saved { board: board.to_hex(), score, moves, four_chance, spawns };
        let new_tiles = tiles.four_chance().is_none().then(|| tiles.to_string());
        SavedOnGrid { common, new_tiles }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for GridGame {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let SavedOnGrid { common, new_tiles } = SavedOnGrid::deserialize(deserializer)?;
        let Saved { board, score, moves, four_chance, spawns: stream } = common;
        let board = Grid::from_hex(&board).map_err(de::Error::custom)?;
        let spawns: Spawns = match new_tiles {
            Some(text) => text.parse().map_err(de::Error::custom)?,
            None => FourChance::new(four_chance).map_err(de::Error::custom)?.into(),
        };
        Ok(Self { board, score, moves, spawns, stream: GameRng(stream) })
    }
}
