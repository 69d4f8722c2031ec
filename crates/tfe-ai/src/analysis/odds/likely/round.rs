//! What the two passes of one round have in common.

use std::ops::ControlFlow;

use tfe::Board;

use crate::analysis::odds::target::Target;

/// Layers past the first that could hold the target. Play that needs more is left to the expert.
const SPARE_LAYERS: usize = 100;

/// How many nodes make one task for a thread. It must not depend on the number of threads, as it
/// sets the order in which flows are added up.
pub(super) const NODES_PER_TASK: usize = 256;

/// Hears of the work done, in positions, after each layer, and says whether to go on.
pub(in crate::analysis::odds) type OnWork<'a> = &'a mut dyn FnMut(f64) -> ControlFlow<()>;

/// How far ahead the target lies, in layers.
#[derive(Clone, Copy)]
pub(in crate::analysis::odds) struct Horizon {
    /// Before this one, the tiles do not add up to the target.
    pub first_win: usize,
    /// How many to solve at most.
    pub layers: usize,
}

impl Horizon {
    pub fn of(start: Board, target: Target) -> Self {
        let first_win = target.layers_from(start);
        Self { first_win, layers: first_win + SPARE_LAYERS }
    }
}

pub(super) struct Round {
    pub target: Target,
    pub horizon: Horizon,
    /// The most afterstates that a layer keeps.
    pub width: usize,
    /// The relative loss at which the policy gives a move an eighth of the best one's flow.
    pub softness: f32,
}
