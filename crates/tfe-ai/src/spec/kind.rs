//! What a spec says, once it is parsed.

use std::time::Duration;

use tfe::strategy::Priority;

use crate::ntuple::Network;
use crate::search::Limits;

#[derive(Clone)]
pub(super) enum Kind {
    Random,
    Greedy,
    Priority(Priority),
    Expectimax(Limits),
    MonteCarlo { rollouts: u64 },
    NTuple(Network, Limits),
    Exec { command: Vec<String>, timeout: Duration },
}
