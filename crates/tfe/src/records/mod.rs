//! Games on disk, one row each, as `docs/formats.md` describes (feature `files`).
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
#[cfg(feature = "files")]
pub mod grids;
mod json;
#[cfg(feature = "files")]
mod merge;
mod reader;
mod record;
#[cfg(feature = "files")]
mod recorder;
#[cfg(feature = "files")]
mod resume;
mod rounding;
mod row;
#[cfg(feature = "files")]
mod settings;
#[cfg(feature = "files")]
mod shards;
#[cfg(feature = "files")]
mod sorter;
#[cfg(feature = "files")]
mod writer;

pub use error::{Problem, RecordError};
pub use find::find;
pub(crate) use find::find_in_text;
#[cfg(feature = "files")]
pub use merge::{Merged, compare, load, merge};
pub use reader::Reader;
pub use record::Record;
#[cfg(feature = "files")]
pub use recorder::Recorder;
#[cfg(feature = "files")]
pub use settings::Settings;

#[cfg(feature = "files")]
pub use crate::files::IfExists;
