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
mod find;
pub mod grids;
mod json;
mod merge;
mod reader;
mod record;
mod recorder;
mod resume;
mod rounding;
mod row;
mod settings;
mod shards;
mod sorter;
mod writer;

pub use error::{Problem, RecordError};
pub use find::find;
pub use merge::{Merged, compare, load, merge};
pub use reader::Reader;
pub use record::Record;
pub use recorder::Recorder;
pub use settings::Settings;

pub use crate::files::IfExists;
