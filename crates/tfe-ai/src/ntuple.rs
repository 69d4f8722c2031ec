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

pub use crate::models::ntuple::error::NetworkError;
pub use crate::models::ntuple::grid_network::GridNetwork;
pub use crate::models::ntuple::history::{History, Leg, Point};
pub use crate::models::ntuple::network::Network;
pub use crate::models::ntuple::recipe::{Budget, Method, Recipe};
pub use crate::models::ntuple::shape::Shape;
pub use crate::training::ntuple::{Settings, Trained, Training};
