//! Boards, and games in progress with their random state, through serde.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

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
