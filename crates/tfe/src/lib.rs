//! A fast, exact 2048 engine.
//!
//! [`Game`] plays on a board packed into one `u64`:
//!
//! ```
//! use tfe::{Direction, Game};
//!
//! let game = Game::play(|_board, failed| Direction::sample_without(failed));
//! println!("{:016x} scores {}", game.board, Game::score(game.board));
//! ```
//!
//! [`SeededGame`] is the original game on an exact [`Board`], and can be reproduced:
//!
//! ```
//! let mut game = tfe::SeededGame::new(1, 0);
//! while let Some(direction) = game.legal_moves().iter().next() {
//!     game.step(direction)?;
//! }
//! println!("{}\n{} points", game.board(), game.score());
//! # Ok::<(), tfe::IllegalMove>(())
//! ```
//!
//! | Feature | Adds the modules |
//! |---|---|
//! | `batch` | `batch`: many games at once in vector registers |
//! | `run` | those, and `strategy`, `run` and `stats`: how good a strategy is |
//! | `files` | those, and `records` and `notation`: games on disk, boards as people write them |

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
pub mod notation;
#[cfg(feature = "files")]
pub mod records;
mod rng;
mod rule;
#[cfg(feature = "run")]
pub mod run;
#[cfg(feature = "run")]
mod saved;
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
