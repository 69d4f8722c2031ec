//! The strongest player: a learned estimate of the risk of losing, and a search that goes where
//! that estimate is in doubt. `docs/expert.md` has the design.
//!
//! It is the strategy `expert` of a [`Spec`](crate::Spec). This module builds its optional tables.

mod learning;
mod network;
mod risk;
mod teaching;

use std::sync::{Arc, LazyLock};

use network::Network;
pub use teaching::teach;

static PACKED_NETWORK: &[u8] = include_bytes!("network/built_in.bin");

fn built_in() -> &'static Arc<Network> {
    static NETWORK: LazyLock<Arc<Network>> = LazyLock::new(|| {
        Arc::new(Network::unpack(PACKED_NETWORK).expect("the built-in network fits the patterns"))
    });
    &NETWORK
}
