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
//!
//! [`Spec::under`] gives the same players for other sizes and other new tiles.
//!
//! Strategies, specs, hints, search and odds need nothing of the system, and build for
//! `wasm32-unknown-unknown` with no features. These are all on by default:
//!
//! | Feature | Adds |
//! |---|---|
//! | `threads` | several threads for one hint; without it, asking for them changes nothing |
//! | `clock` | limits on a search's time |
//! | `networks` | the module `ntuple` and the strategy of that name, which need files |
//! | `data` | `Trajectories` and `Spec::move_values`, which need threads |
//! | `tables` | the strategy `table` and the expert's tables, which need files |
//! | `bots` | the strategy `exec`, which needs processes |
//! | `review` | the module `review`, which needs nothing of the system |

#![deny(unsafe_code)]

mod analysis;
mod arena;
mod clock;
#[cfg(feature = "data")]
mod data;
pub mod expert;
mod models;
#[cfg(feature = "networks")]
pub mod ntuple;
mod pages;
mod players;
mod prefetch;
mod rating;
pub mod search;
mod spec;
mod threads;
mod training;

#[cfg(feature = "review")]
pub use analysis::review;
pub use analysis::{judge, odds};
#[cfg(feature = "data")]
pub use data::{Step, Trajectories, Trajectory};
pub use models::survival::Survival;
pub use rating::{Adviser, ByRating, GridAdviser, Hint, Meaning, RatedMove, Rater, Rating, Unit};
pub use spec::options::parse_count;
pub use spec::{GridSpec, ParsedSpec, Spec, SpecError};
pub use training::survival::tune;
