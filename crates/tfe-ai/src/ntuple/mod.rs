//! N-tuple networks: players that learn a table of weights from their own games.
//!
//! ```
//! use std::ops::ControlFlow;
//! use tfe::files::IfExists;
//! use tfe::run::Run;
//! use tfe_ai::ntuple::{Budget, Network, Settings, Training};
//! use tfe_ai::search::{Expectimax, Limits};
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("net.safetensors");
//! let mut settings = Settings::default();
//! settings.shape = Some("5x4".parse()?);
//! settings.budget = Some(Budget::Games(500));
//! Training::new(&path, IfExists::Fail, settings)?.run(|_| ControlFlow::Continue(()))?;
//!
//! let network = Network::load(&path)?;
//! let summary = Run::new(20).play_with(|| Expectimax::new(network.clone(), Limits::depth(1)))?;
//! assert!(summary.score.mean > 3000.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod file;
mod history;
mod index;
mod layout;
mod memory;
mod network;
mod reads;
mod recipe;
mod shape;
mod slots;
mod tables;
mod train;

pub use error::NetworkError;
pub use history::{History, Leg, Point};
pub use network::Network;
pub use recipe::{Budget, Method, Recipe};
pub use shape::Shape;
pub use train::{Settings, Trained, Training};
