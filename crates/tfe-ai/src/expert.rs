//! The strongest player: a learned estimate of the risk of losing, and a search that goes where
//! that estimate is in doubt. `docs/expert.md` has the design.
//!
//! It is the strategy `expert` of a [`Spec`](crate::Spec). This module trains weights for it.
//!
//! ```no_run
//! use std::ops::ControlFlow;
//! use tfe::files::IfExists;
//! use tfe_ai::expert::{Settings, Training};
//!
//! let training = Training::new("expert.safetensors", IfExists::Resume, Settings::default())?;
//! training.run(|_history| ControlFlow::Continue(()))?;
//! let spec: tfe_ai::Spec = "expert:weights=expert.safetensors".parse()?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use crate::analysis::appraiser::Appraiser;
#[cfg(tfe_supplied_weights)]
pub use crate::models::expert::supplied::{missed, supply};
#[cfg(feature = "networks")]
pub use crate::training::expert::history::{History, Leg};
#[cfg(feature = "networks")]
pub use crate::training::expert::run::{Settings, Trained, Training};
pub use crate::training::expert::teaching::teach;
#[cfg(feature = "tables")]
pub use crate::training::expert_tables::{BuiltTables, TablesBuilder};
