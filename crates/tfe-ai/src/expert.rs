//! The strongest player: a learned estimate of the risk of losing, and a search that goes where
//! that estimate is in doubt. `docs/expert.md` has the design.
//!
//! It is the strategy `expert` of a [`Spec`](crate::Spec). This module builds its optional tables.

pub use crate::training::expert::teaching::teach;
#[cfg(feature = "tables")]
pub use crate::training::expert_tables::{BuiltTables, TablesBuilder};
