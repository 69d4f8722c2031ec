//! A fast, exact 2048 engine.

#![forbid(unsafe_code)]

#[cfg(feature = "batch")]
pub mod batch;
mod bitboard;
mod board;
mod direction;
mod draw;
mod game;
mod moves;
mod nibbles;
mod rng;
mod rule;
mod seeded;
mod spawn;
mod symmetry;
mod tables;
mod unseeded;

pub use bitboard::Bitboard;
pub use board::{Board, BoardError};
pub use direction::{Direction, ParseDirectionError};
pub use game::Game;
pub use moves::{Afterstate, Moves};
pub use rng::GameRng;
pub use seeded::{IllegalMove, SeededGame};
pub use spawn::{FourChance, FourChanceError, Spawn};
pub use symmetry::Symmetry;
pub use unseeded::random_seed;
