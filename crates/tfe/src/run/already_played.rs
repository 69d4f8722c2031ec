//! Where a run stands before it starts or resumes.

use std::collections::HashMap;
use std::ops::Range;

use crate::stats::{Outcome, Plan, Scoreboard};

pub(crate) struct AlreadyPlayed<B> {
    /// The games that every strategy has finished.
    pub scoreboard: Scoreboard,
    pub seconds: f64,
    /// All other games, ascending.
    pub pending: Vec<Range<u64>>,
    /// By index, the pending games that some of the strategies have finished, with a place for each.
    pub unpaired: HashMap<u64, Vec<Option<Outcome<B>>>>,
}

impl<B> AlreadyPlayed<B> {
    pub fn nothing(plan: &Plan, strategies: usize) -> Self {
        Self {
            scoreboard: Scoreboard::new(strategies),
            seconds: 0.0,
            pending: Vec::from([plan.games()]),
            unpaired: HashMap::new(),
        }
    }
}
