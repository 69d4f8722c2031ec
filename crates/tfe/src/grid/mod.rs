//! Other boards than 4x4, and other new tiles than 2s and 4s.
//!
//! [`Grid`] and [`GridGame`] are the siblings of [`Board`](crate::Board) and
//! [`SeededGame`](crate::SeededGame). Under the standard [`Rules`] they play the very same games.
//!
//! ```
//! use tfe::grid::{GridGame, Rules};
//!
//! let rules = Rules::new("3x4".parse()?, "2:0.8,4:0.15,8:0.05".parse()?);
//! let mut game = GridGame::new(rules, 1, 0);
//! while let Some(direction) = game.legal_moves().iter().next() {
//!     game.step(direction)?;
//! }
//! println!("{}\n{} points", game.board(), game.score());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod any_board;
pub(crate) mod any_game;
mod board;
mod error;
mod game;
mod legal;
mod rules;
pub(crate) mod size;
mod spawns;
#[cfg(feature = "strategy")]
mod strategy;
mod text;

pub use any_board::AnyBoard;
pub use board::Grid;
pub use error::GridError;
pub use game::GridGame;
pub use rules::Rules;
pub use size::Size;
pub use spawns::Spawns;
#[cfg(feature = "strategy")]
pub use strategy::{GridStrategy, GridTurn, Standard};
