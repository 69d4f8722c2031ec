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
//! [`grid`] has their siblings for other sizes and other new tiles.
//!
//! | Feature | Adds the modules |
//! |---|---|
//! | `batch` | `batch`: many games at once in vector registers |
//! | `strategy` | `strategy`: what a player is |
//! | `notation` | `notation`: boards as people write them |
//! | `run` | `batch`, `strategy`, `run` and `stats`: how good a strategy is |
//! | `replays` | all of those, and `replays`: games that people played |
//! | `files` | all of those, and `records` and `files`: games on disk, and output files |
//!
//! All but `files` build for `wasm32-unknown-unknown`, where only a `Run` cannot be played.

#![forbid(unsafe_code)]

#[cfg(feature = "batch")]
pub mod batch;
mod board;
mod classic;
#[cfg(feature = "notation")]
pub mod files;
mod game;
pub mod grid;
#[cfg(feature = "notation")]
pub mod notation;
mod random;
#[cfg(feature = "files")]
pub mod records;
#[cfg(all(feature = "replays", not(feature = "files")))]
#[expect(dead_code, unused_imports, reason = "replays only read records")]
mod records;
#[cfg(feature = "replays")]
pub mod replays;
#[cfg(feature = "run")]
pub mod run;
#[cfg(feature = "run")]
pub mod stats;
#[cfg(feature = "strategy")]
pub mod strategy;

pub use board::bitboard::Bitboard;
pub use board::direction::{Direction, ParseDirectionError};
pub use board::exact::{Board, BoardError};
pub use board::moves::{Afterstate, Moves};
pub use board::spawn::{FourChance, FourChanceError, Spawn};
pub use board::symmetry::Symmetry;
pub use classic::game::Game;
pub use game::seeded::{IllegalMove, SeededGame};
pub use game::transcript::{PlayedMove, Transcript, TranscriptError};
pub use random::stream::GameRng;
pub use random::unseeded::random_seed;
