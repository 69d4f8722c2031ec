//! The strongest player: a learned estimate of the risk of losing, and a search that goes where
//! that estimate is in doubt. `docs/expert.md` has the design.
//!
//! It is the strategy `expert` of a [`Spec`](crate::Spec). This module builds its optional tables.

mod learning;
mod network;
mod player;
mod risk;
mod search;
#[cfg(feature = "tables")]
mod tables;
mod teaching;

use std::sync::{Arc, LazyLock};

use network::Network;
pub(crate) use player::Expert;
#[cfg(feature = "review")]
pub(crate) use risk::DISCOUNT;
#[cfg(feature = "tables")]
pub(crate) use tables::Tables;
#[cfg(feature = "tables")]
pub use tables::{BuiltTables, TablesBuilder};
pub use teaching::teach;

/// Raise this with any change to the search or to learning that changes a move. Then the games of
/// two releases never mix. A test pins the games to the fingerprint.
const REVISION: u32 = 1;

static PACKED_NETWORK: &[u8] = include_bytes!("network/built_in.bin");

fn built_in() -> &'static Arc<Network> {
    static NETWORK: LazyLock<Arc<Network>> = LazyLock::new(|| {
        Arc::new(Network::unpack(PACKED_NETWORK).expect("the built-in network fits the patterns"))
    });
    &NETWORK
}

/// Tells this release's expert from one that plays otherwise.
pub(crate) fn fingerprint() -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(REVISION);
    hasher.update(PACKED_NETWORK);
    hasher.finalize()
}
