//! A fast, exact 2048 engine.

#![forbid(unsafe_code)]

#[cfg(feature = "batch")]
pub mod batch;
mod bitboard;
mod board;
mod direction;
mod draw;
mod game;
#[cfg(feature = "batch")]
mod implied;
mod moves;
mod nibbles;
#[cfg(feature = "files")]
pub mod records;
mod rng;
mod rule;
#[cfg(feature = "run")]
pub mod run;
mod seeded;
mod spawn;
#[cfg(feature = "run")]
pub mod stats;
#[cfg(feature = "run")]
pub mod strategy;
mod symmetry;
mod tables;
#[cfg(feature = "files")]
mod text;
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
