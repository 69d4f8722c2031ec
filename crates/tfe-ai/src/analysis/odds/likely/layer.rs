//! The kept afterstates with one sum of tiles.

use super::guide::{Exchange, Guide};
use super::position::Position;

/// What is known of the chance to reach the target.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Worth {
    /// With a guess for each position that was left out.
    pub estimate: f32,
    /// With each of those lost.
    pub at_least: f32,
    /// With each of those won.
    pub at_most: f32,
}

impl Worth {
    pub const LOST: Self = Self { estimate: 0.0, at_least: 0.0, at_most: 0.0 };
    pub const WON: Self = Self { estimate: 1.0, at_least: 1.0, at_most: 1.0 };

    /// The worth of a choice between the two.
    #[inline(always)]
    pub fn or(self, other: Self) -> Self {
        let larger = |a: f32, b: f32| if a > b { a } else { b };
        Self {
            estimate: larger(self.estimate, other.estimate),
            at_least: larger(self.at_least, other.at_least),
            at_most: larger(self.at_most, other.at_most),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Node<P> {
    pub afterstate: P,
    pub worth: Worth,
}

/// An entry of the index is a node's number, under these few bits of its hash. They settle most
/// look-ups of absent boards without a visit to the nodes.
const TAG_BITS: u32 = 8;
const NUMBER_BITS: u32 = 32 - TAG_BITS;
const VACANT: u32 = u32::MAX;

/// The most nodes that a layer can number.
pub(super) const WIDEST: usize = (1 << NUMBER_BITS) - 1;

/// Half of the index stays vacant, which keeps its searches short.
const ENTRIES_PER_NODE: usize = 2;

/// So many nodes set a layer's exchange.
const SAMPLE: usize = 64;

pub(super) struct Layer<P> {
    /// Ascending, so that neighbours lead to the same boards.
    pub nodes: Vec<Node<P>>,
    index: Vec<u32>,
    /// Nodes that are spread as play is. Most of the others lie at the edge of what is solved.
    sample: Vec<usize>,
    /// It is known once the nodes are valued.
    pub exchange: Exchange,
}

impl<P: Position> Layer<P> {
    pub const BYTES_PER_NODE: usize = size_of::<Node<P>>() + ENTRIES_PER_NODE * size_of::<u32>();

    /// `flows` has the chance of meeting each node.
    pub fn new(nodes: Vec<Node<P>>, flows: &[f32]) -> Self {
        let index = vec![VACANT; ENTRIES_PER_NODE * nodes.len() + 1];
        let mut layer =
            Self { nodes, index, sample: sample(flows), exchange: Exchange::NO_WIN_IN_SIGHT };
        for number in 0..layer.nodes.len() {
            let (mut place, tag) = layer.home_of(layer.nodes[number].afterstate);
            while layer.index[place] != VACANT {
                place = layer.after(place);
            }
            layer.index[place] = tag << NUMBER_BITS | number as u32;
        }
        layer
    }

    pub fn set_worths(&mut self, worths: impl Iterator<Item = Worth>, guide: &mut Guide) {
        self.nodes.iter_mut().zip(worths).for_each(|(node, worth)| node.worth = worth);
        let sample = self.sample.iter().map(|&number| self.nodes[number]);
        let estimates = Vec::from_iter(sample.clone().map(|node| node.worth.estimate));
        let guesses = guide.guesses(sample.map(|node| node.afterstate));
        self.exchange = Exchange::between(&guesses, &estimates);
    }

    /// Where the search for a board begins, and its tag.
    #[inline(always)]
    fn home_of(&self, afterstate: P) -> (usize, u32) {
        let hash = afterstate.scrambled();
        let place = ((hash >> 32) * self.index.len() as u64) >> 32;
        (place as usize, hash as u32 >> NUMBER_BITS)
    }

    #[inline(always)]
    fn after(&self, place: usize) -> usize {
        if place + 1 == self.index.len() { 0 } else { place + 1 }
    }

    #[inline(always)]
    pub fn worth_of(&self, afterstate: P) -> Option<Worth> {
        let (mut place, tag) = self.home_of(afterstate);
        loop {
            let entry = self.index[place];
            if entry == VACANT {
                return None;
            }
            if entry >> NUMBER_BITS == tag {
                let node = &self.nodes[entry as usize & WIDEST];
                if node.afterstate == afterstate {
                    return Some(node.worth);
                }
            }
            place = self.after(place);
        }
    }
}

/// The nodes at even steps through the total flow. A likely one may come several times.
fn sample(flows: &[f32]) -> Vec<usize> {
    let step = flows.iter().sum::<f32>() / SAMPLE as f32;
    let (mut sample, mut passed) = (Vec::with_capacity(SAMPLE), 0.0);
    for (number, flow) in flows.iter().enumerate() {
        passed += flow;
        while sample.len() < SAMPLE && passed > (sample.len() as f32 + 0.5) * step {
            sample.push(number);
        }
    }
    sample
}
