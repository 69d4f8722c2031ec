//! The expert's model: a network for a board's risk, and the chances that stand on it.

pub mod built_in;
pub mod chances;
pub mod file;
pub mod head;
pub mod network;
pub mod outline;
pub mod packing;
pub mod patterns;
pub mod risk;
pub mod rows;
pub mod shape;
#[cfg(tfe_supplied_weights)]
pub mod supplied;
pub mod vectors;

pub(crate) use built_in::{built_in, built_in_network};
pub(crate) use file::Weights;
pub(crate) use network::Network;

/// Raise this with any change to the search that changes a move. Then the games of two releases
/// never mix. A test pins the games to the fingerprint.
const REVISION: u32 = 3;

/// Tells this release's expert, with the weights that have this `checksum`, from any other.
pub fn fingerprint(checksum: u32) -> String {
    let mut hasher = crc32fast::Hasher::new_with_initial(REVISION);
    hasher.update(&checksum.to_le_bytes());
    format!("{:08x}", hasher.finalize())
}
