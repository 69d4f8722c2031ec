//! Games on disk, one row each, as `docs/records.md` describes (feature `files`).
//!
//! ```
//! use tfe::records::{self, IfExists, Recorder};
//! use tfe::run::Run;
//! use tfe::strategy::Greedy;
//!
//! let folder = tempfile::tempdir()?;
//! let path = folder.path().join("games.jsonl");
//! let played = Recorder::new(&path, IfExists::Fail)?.play_with(Run::new(100).seed(1), || Greedy)?;
//! assert_eq!(records::merge(&[path])?.digest, played.digest);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod merge;
mod reader;
mod recorder;
mod resume;
mod row;
mod writer;

pub use error::{Problem, RecordError};
pub use merge::merge;
pub use reader::Reader;
pub use recorder::Recorder;
pub use row::Record;

pub use crate::files::IfExists;
