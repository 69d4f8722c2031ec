//! The chance of a goal, with no discount.
//!
//! Two more sets of heads tell the chance of the next two *milestones*. Each later one counts with
//! the share of games in which the expert made a milestone of its kind.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use tfe::{Bitboard, Board};

use super::head::{Head, leaks};
use super::network::Network;
use super::vectors::load;
use crate::models::logistic;
use crate::search::downgrade;

/// A milestone is a multiple of this. It is made when the tiles have merged into that sum.
pub(crate) const MILESTONE: u32 = 256;

/// By how many large tiles stand before a milestone, and whether it merges any of them.
pub(crate) const KINDS: usize = 2 * (MOST_STANDING + 1);

/// With so many, hardly a game gets through.
const MOST_STANDING: usize = 8;

/// Keeps the log-odds of a risk finite.
const LEAST_RISK: f32 = 1e-7;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Chances {
    /// What to add to the log-odds of the searched risk, for those of missing the next milestone,
    /// and for those of missing it or the one after. Each has as many heads as the network.
    pub heads: [Vec<Head>; 2],
    /// The chance of each kind of milestone, from the one before.
    pub passing: [f32; KINDS],
}

impl Chances {
    /// They take the risk for the chance of missing.
    pub fn unlearned(heads: usize) -> Self {
        Self { heads: [(); 2].map(|()| vec![Head::ZERO; heads]), passing: [1.0; KINDS] }
    }

    /// The chance of the milestone `goal`, from an afterstate in which search found this `risk`.
    pub fn of_goal(&self, network: &Network, afterstate: Board, risk: f32, goal: u32) -> f32 {
        let [misses_next, misses_either] = self.of_missing(network, downgrade(afterstate), risk);
        let next = next_milestone(afterstate);
        if goal <= next {
            return 1.0 - misses_next;
        }
        // Tiles that have yet to merge can hold the next milestone far behind the sum.
        let second = (next + 1).max(afterstate.tile_sum()).next_multiple_of(MILESTONE);
        let later = (second + MILESTONE..=goal).step_by(MILESTONE as usize);
        let passing_later: f32 = later.map(|milestone| self.passing[kind(milestone)]).product();
        (1.0 - misses_either.max(misses_next)) * passing_later
    }

    /// The chance of missing the next milestone, and of missing it or the one after.
    pub fn of_missing(&self, network: &Network, afterstate: Bitboard, risk: f32) -> [f32; 2] {
        let additions = dispatch!(Level::new(), simd => self.additions(simd, network, afterstate));
        additions.map(|addition| logistic(log_odds(risk) + addition))
    }

    #[inline(always)]
    fn additions<S: Simd>(&self, simd: S, network: &Network, afterstate: Bitboard) -> [f32; 2] {
        let (head, inputs) = network.inputs(simd, afterstate);
        let leaks = load(simd, leaks(network.shape.leak));
        let [next, either] = &self.heads;
        let terms = Head::terms(simd, [&next[head], &either[head]], &[inputs; 2], leaks);
        terms.map(|terms| terms.to_array().iter().sum())
    }
}

pub(crate) fn log_odds(risk: f32) -> f32 {
    libm::logf((risk + LEAST_RISK) / (1.0 - risk + LEAST_RISK))
}

/// The first that `board` has not made.
pub(crate) fn next_milestone(board: Board) -> u32 {
    let tiles = board.grid();
    let sum_from =
        |least: u32| tiles.as_flattened().iter().filter(|&&tile| tile >= least).sum::<u32>();
    let sizes = (MILESTONE.ilog2()..=board.largest_tile().max(MILESTONE).ilog2() + 1)
        .map(|exponent| 1 << exponent);
    sizes.map(|tile| sum_from(tile) + tile).fold(u32::MAX, u32::min)
}

/// Where `milestone` is in [`Chances::passing`].
pub(crate) fn kind(milestone: u32) -> usize {
    let before = milestone / MILESTONE - 1;
    2 * (before.count_ones() as usize).min(MOST_STANDING) + before as usize % 2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_milestone_waits_for_its_merges() {
        for (hex, milestone) in [
            ("0000000000000011", 256),
            ("7700000000000011", 256),
            ("8700000000000011", 512),
            ("edcb789a00000011", 32768),
            ("c00c000000000098", 8192),
            ("e0a0000000a00098", 18432),
            ("g000000000000011", 65792),
        ] {
            assert_eq!(next_milestone(Board::from_hex(hex).unwrap()), milestone, "{hex}");
        }
    }
}
