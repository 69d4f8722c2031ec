//! The expert's tables: what the network still gets wrong, learned on the user's machine.

pub mod corrections;
mod first_network;
pub mod sections;

use std::io;
use std::path::Path;
use std::sync::Arc;

use super::expert::Network;
use super::expert::file::{Stored, damaged};
use corrections::Corrected;
use sections::{Kind, Reader};

pub const FILE: Kind = Kind { mark: b"tfe expert\r\n", name: "a file of the expert's tables" };

/// 268 MB of corrections. Their checkpoint is four times that, and is on disk twice while it is replaced.
pub const MOST_SLOTS: usize = 1 << 27;
const FEWEST_SLOTS: usize = 1 << 8;

/// Above what any network packs to.
pub const MOST_NETWORK_BYTES: usize = 32 << 20;

/// A file of tables, loaded.
pub(crate) struct Tables {
    pub model: Corrected,
    /// How long it was learned for.
    pub rounds: u64,
    pub checksum: u32,
}

impl Tables {
    /// The file holds the network that it corrects, so it outlives a change of the built-in one.
    pub fn load(path: &Path) -> io::Result<Self> {
        let mut reader = Reader::open(path, &FILE)?;
        let version = reader.version;
        let rounds = reader.section::<u64>(1)?.first().copied().unwrap_or(0);
        let packed = reader.section::<u8>(MOST_NETWORK_BYTES)?;
        let corrections = reader.section::<i16>(MOST_SLOTS)?;
        let checksum = reader.finish()?;
        let network = unpack(version, &packed, corrections.len())?;
        Ok(Self { model: Corrected { network, corrections }, rounds, checksum })
    }
}

/// The network of a file of this `version` that has so many `slots` of corrections.
pub fn unpack(version: u32, packed: &[u8], slots: usize) -> io::Result<Arc<Network>> {
    if !slots.is_power_of_two() || slots < FEWEST_SLOTS {
        return Err(damaged("it is damaged: it has an impossible number of corrections"));
    }
    Ok(Arc::new(match version {
        1 => first_network::read(packed)?,
        _ => Stored::of(packed)?.weights()?.network,
    }))
}

pub fn ensure_same_rounds(stored: u64, asked: u64) -> io::Result<()> {
    if stored == asked {
        Ok(())
    } else {
        Err(damaged(format!("it is of {stored} rounds, not {asked}")))
    }
}
