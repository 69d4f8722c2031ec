//! The expert's model: a network for a board's risk, and the chances that stand on it.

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
pub mod vectors;

use std::io;
use std::sync::{Arc, Mutex, OnceLock};

pub(crate) use file::Weights;
pub(crate) use network::Network;

/// Raise this with any change to the search that changes a move. Then the games of two releases
/// never mix. A test pins the games to the fingerprint.
const REVISION: u32 = 2;

/// Unpacks the weights when they are first needed. Only a lack of memory is an error.
pub fn built_in() -> io::Result<&'static Arc<Weights>> {
    static WEIGHTS: OnceLock<Arc<Weights>> = OnceLock::new();
    static UNPACKING: Mutex<()> = Mutex::new(());
    if let Some(weights) = WEIGHTS.get() {
        return Ok(weights);
    }
    let _one_thread_at_a_time = UNPACKING.lock();
    if let Some(weights) = WEIGHTS.get() {
        return Ok(weights);
    }
    let weights = file::Stored::of(tfe_weights::EXPERT)?.weights()?;
    Ok(WEIGHTS.get_or_init(|| Arc::new(weights)))
}

/// For work that cannot fail, and whose caller has had [`built_in`] report a lack of memory.
pub fn built_in_network() -> &'static Network {
    &built_in().expect("there is memory for the expert's network").network
}

/// Tells this release's expert, with the weights that have this `checksum`, from any other.
pub fn fingerprint(checksum: u32) -> String {
    let mut hasher = crc32fast::Hasher::new_with_initial(REVISION);
    hasher.update(&checksum.to_le_bytes());
    format!("{:08x}", hasher.finalize())
}
