//! When a search stops.

use std::time::Duration;

use tfe::Bitboard;

/// Bounds on the search for one move. Where several are set, the first one reached ends it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// How many of the player's moves to look at; 1 is greedy. At most [`MAX_DEPTH`](Self::MAX_DEPTH).
    pub depth: u8,
    /// About how many boards to judge in the hardest positions; easier ones get a share of that.
    pub nodes: Option<u64>,
    /// How long to think. Unlike the others, this makes games depend on the machine.
    pub time: Option<Duration>,
    /// Whether unlikely spawns are followed less deeply than likely ones.
    pub prune: bool,
}

impl Limits {
    /// The deepest search.
    pub const MAX_DEPTH: u8 = 24;

    /// A fixed depth, with pruning.
    pub const fn depth(depth: u8) -> Self {
        Self { depth, nodes: None, time: None, prune: true }
    }

    /// A reproducible budget of work, with pruning.
    pub const fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::depth(Self::MAX_DEPTH) }
    }

    /// A budget of time, with pruning.
    pub const fn time(time: Duration) -> Self {
        Self { time: Some(time), ..Self::depth(Self::MAX_DEPTH) }
    }

    /// The share of `nodes` for this board. Games are lost when many large tiles wait to be merged,
    /// so the budget halves for each one fewer than a crowded board has.
    pub(super) fn nodes_for(&self, board: Bitboard) -> Option<u64> {
        const CROWDED: usize = 7;
        const LARGE: u8 = 6;
        let large = board.exponents().iter().filter(|&&exponent| exponent >= LARGE).count();
        self.nodes.map(|nodes| nodes >> CROWDED.saturating_sub(large).min(4))
    }

    /// Enough table entries for such a search, but few enough to stay in the cache.
    pub(super) fn table_bits(&self) -> u32 {
        let by_nodes = self.nodes.map_or(u32::MAX, |nodes| nodes.max(1).ilog2().saturating_sub(2));
        let by_time = self.time.map_or(u32::MAX, |time| time.as_micros().max(1).ilog2() + 4);
        (3 * u32::from(self.depth)).min(by_nodes).min(by_time).clamp(8, 20)
    }
}
