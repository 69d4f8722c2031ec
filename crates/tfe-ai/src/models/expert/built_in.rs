//! The networks that need no set-up, each unpacked when it is first needed.

use std::io;
use std::sync::{Arc, Mutex, OnceLock};

use tfe::grid::{Rules, Spawns};

use super::file::Stored;
#[cfg(tfe_supplied_weights)]
use super::supplied::file;
use super::{Network, Weights};
use crate::arena::Arena;

/// The rows and columns of each network. It also plays its board turned upright.
pub(super) const SIZES: [[usize; 2]; 4] = [[4, 4], [3, 4], [3, 3], [2, 4]];

#[cfg(not(tfe_supplied_weights))]
fn file(number: usize) -> io::Result<&'static [u8]> {
    use tfe_small_weights::{EXPERT_2X4, EXPERT_3X3, EXPERT_3X4};
    Ok([tfe_weights::EXPERT, EXPERT_3X4, EXPERT_3X3, EXPERT_2X4][number])
}

/// Any chance of a 4 will do on 4x4, and on the others only the usual one.
pub(super) fn number_for(rules: Rules) -> Option<usize> {
    let knows_tiles = rules.as_standard().is_some() || rules.spawns == Spawns::default();
    let sides = Arena::of(rules).filter(|_| knows_tiles)?.frame.sides();
    SIZES.iter().position(|&size| size == sides)
}

pub(crate) fn plays(rules: Rules) -> bool {
    number_for(rules).is_some()
}

/// `None` if no network [`plays`] these `rules`. Only a lack of memory is an error.
pub(crate) fn built_in(rules: Rules) -> io::Result<Option<&'static Arc<Weights>>> {
    /// Lying, and upright.
    static WEIGHTS: [[OnceLock<Arc<Weights>>; 2]; SIZES.len()] =
        [const { [OnceLock::new(), OnceLock::new()] }; SIZES.len()];
    static UNPACKING: Mutex<()> = Mutex::new(());
    let Some(number) = number_for(rules) else { return Ok(None) };
    let unpacked = &WEIGHTS[number][usize::from(rules.size.rows() > rules.size.columns())];
    if unpacked.get().is_none() {
        let _one_thread_at_a_time = UNPACKING.lock();
        if unpacked.get().is_none() {
            let mut weights = Stored::of(file(number)?)?.weights()?;
            weights.network.shape.arena = Arena::of(rules.size.into()).expect("its size fits");
            unpacked.get_or_init(|| Arc::new(weights));
        }
    }
    Ok(unpacked.get())
}

/// That of 4x4, for work that cannot fail, and whose caller has had [`built_in`] report a lack of memory.
pub(crate) fn built_in_network() -> &'static Network {
    static NETWORK: OnceLock<&Network> = OnceLock::new();
    NETWORK.get_or_init(|| {
        let weights = built_in(Rules::default()).ok().flatten();
        &weights.expect("there is memory for the expert's network").network
    })
}

/// Of all the networks together.
pub(crate) fn checksum() -> u32 {
    let files = (0..SIZES.len()).filter_map(|number| Stored::of(file(number).ok()?).ok());
    files.fold(0, |all, stored| all ^ stored.checksum)
}
