//! Players for [`tfe`], and the text that names them.
//!
//! ```
//! use tfe::run::Run;
//! use tfe_ai::Spec;
//!
//! let spec: Spec = "priority:order=ldru".parse()?;
//! let summary = Run::new(100).seed(1).play_with(|| spec.player())?;
//! assert!(summary.score.mean > 2000.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod ntuple;
mod players;
mod rating;
pub mod search;
mod spec;
mod survival;

pub use rating::hint::{Adviser, Hint, RatedMove};
pub use spec::{Spec, SpecError};
pub use survival::{Survival, tune};
