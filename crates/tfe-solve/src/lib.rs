//! Exact answers for [`tfe`]: tables of endgames under perfect play.
//!
//! ```
//! use std::sync::atomic::AtomicBool;
//!
//! use tfe::Board;
//! use tfe::files::IfExists;
//! use tfe_solve::{Problem, Solver};
//!
//! let folder = tempfile::tempdir()?;
//! let problem = Problem::target("44".parse()?, 32)?;
//! let solver = Solver::new(problem, folder.path().join("44.table"), IfExists::Fail, 0)?;
//! let table = solver.run(&AtomicBool::new(false), |_progress| {})?;
//! let [left, ..] = table.values(Board::from_hex("0012_0134_8765_9abc")?)?;
//! assert!(left > Some(0.9));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod error;
mod file;
mod passes;
mod problem;
mod slots;
mod solver;
mod table;

pub use error::SolveError;
pub use passes::{Needs, SolveProgress};
pub use problem::{Formation, Problem};
pub use solver::Solver;
pub use table::SolvedTable;
