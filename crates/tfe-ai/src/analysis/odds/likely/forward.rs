//! The pass forward: each layer keeps the afterstates that most of the wins would pass through.

use rustc_hash::FxHashMap;

use super::guide::Guide;
use super::layer::{Layer, Node, Worth};
use super::position::Position;
use super::round::{NODES_PER_TASK, OnWork, Round};
use crate::threads::in_order;

/// Arrivals are added up in so many separate maps, which threads can fill side by side.
const SHARDS: usize = 8;

/// Added to every value, so that where all are 0 the likeliest positions are still kept.
const LEAST_VALUE: f32 = 1e-4;

/// An arrival below this share of the last layer's threshold is dropped at once. It would take
/// twenty like it to matter.
const FLOOR_SHARE: f32 = 0.05;

/// Once wins have drained the flow, layers narrow: together, what is dropped for being below this
/// (divided by the width) cannot move a bound.
const NEGLIGIBLE: f32 = 1e-5;

/// The share of a round's work that this pass takes.
pub(super) const FORWARD_SHARE: f64 = 0.6;

/// Tasks that it takes to keep one more thread busy with adding up.
const TASKS_PER_ADDER: usize = 4;

/// An afterstate that might be kept.
#[derive(Clone, Copy)]
struct Candidate<P> {
    afterstate: P,
    /// The chance that the soft policy comes here: all of it, or what one parent sends.
    flow: f32,
    /// From 0 to about 1: a share of the layer's best in the last round, or else the guide's guess.
    value: f32,
}

impl<P> Candidate<P> {
    /// What leaving it out would cost.
    #[inline(always)]
    fn importance(&self) -> f32 {
        self.flow * self.value
    }
}

/// Some nodes of one layer with their flows, and the tile that leads to the layer being made.
struct Parents<'a, P> {
    nodes: &'a [Node<P>],
    flows: &'a [f32],
    exponent: u8,
    chance: f32,
}

/// A board that is to move: its flow, and how many legal moves it has.
struct Choice {
    flow: f32,
    moves: usize,
}

impl Round {
    /// The layers that follow from `roots`, steered by the values of the `earlier` round.
    /// `None` if told to stop.
    pub fn forward<P: Position>(
        &self,
        roots: &[P],
        earlier: &[Layer<P>],
        guides: &mut [Guide],
        on_work: OnWork,
    ) -> Option<Vec<Layer<P>>> {
        let root = |&afterstate: &P| Candidate { afterstate, flow: 1.0, value: 1.0 };
        let (first, flows) = into_layer(roots.iter().map(root).collect());
        let mut layers = vec![first];
        // Those of the last layer, and of the one before it.
        let mut flows = [flows, Vec::new()];
        // The importance that the last layer asked of its nodes.
        let mut threshold = 0.0;
        let mut is_whole = true;
        while layers.len() < self.horizon.layers && flows.iter().any(|flows| !flows.is_empty()) {
            let number = layers.len();
            if number <= self.horizon.first_win {
                threshold *= restore(&mut flows);
            }
            let mut tasks = Vec::new();
            for (exponent, chance) in self.target.new_tiles() {
                let back = usize::from(exponent);
                let nodes = layers[number.saturating_sub(back)].nodes.chunks(NODES_PER_TASK);
                let parents =
                    |(nodes, flows)| Parents { nodes, flows, exponent, chance: chance as f32 };
                tasks.extend(nodes.zip(flows[back - 1].chunks(NODES_PER_TASK)).map(parents));
            }
            let floor = threshold * FLOOR_SHARE;
            let arrivals = in_order(guides, &tasks, |guide, parents| {
                self.send_on(parents, earlier.get(number), floor, guide)
            });
            let busy = guides.len().min(tasks.len().div_ceil(TASKS_PER_ADDER)).max(1);
            let shards: [usize; SHARDS] = std::array::from_fn(|shard| shard);
            let mut candidates =
                in_order(&mut guides[..busy], &shards, |_, &shard| add_up(&arrivals, shard))
                    .concat();
            // While everything fits it is all kept, which is how a small endgame gets exact values.
            is_whole &= candidates.len() <= self.width;
            if !is_whole {
                threshold = self.keep_most_important(&mut candidates);
            }
            on_work(FORWARD_SHARE * candidates.len() as f64).continue_value()?;
            let (layer, latest) = into_layer(candidates);
            layers.push(layer);
            flows = [latest, std::mem::take(&mut flows[0])];
        }
        Some(layers)
    }

    /// Shares each parent's flow among its new tiles, and each of those among its moves. What is
    /// less important than `floor` is dropped.
    fn send_on<P: Position>(
        &self,
        parents: &Parents<P>,
        earlier: Option<&Layer<P>>,
        floor: f32,
        guide: &mut Guide,
    ) -> [Vec<Candidate<P>>; SHARDS] {
        let as_value = |guess| match earlier {
            Some(Layer { exchange, .. }) => exchange.estimate(guess) / exchange.best,
            None => guess,
        };
        let (mut choices, mut children) = (Vec::new(), Vec::new());
        for (parent, flow) in parents.nodes.iter().zip(parents.flows) {
            let flow = flow * parents.chance / parent.afterstate.count_empty() as f32;
            if flow < floor {
                continue;
            }
            for board in parent.afterstate.with_new_tile(parents.exponent) {
                let slides = board.slides();
                if self.target.can_win(board, &slides) {
                    continue;
                }
                let before = children.len();
                for after in slides.into_iter().filter(|after| after.board != board) {
                    let solved = earlier.and_then(|layer| {
                        Some(layer.worth_of(after.board)?.estimate / layer.exchange.best)
                    });
                    let value =
                        solved.or_else(|| guide.ask(after.board, children.len()).map(as_value));
                    children.push(Candidate {
                        afterstate: after.board,
                        flow,
                        value: LEAST_VALUE + value.unwrap_or(0.0),
                    });
                }
                choices.push(Choice { flow, moves: children.len() - before });
            }
        }
        guide.settle(|place, guess| children[place].value += as_value(guess));

        let mut arrivals: [Vec<Candidate<P>>; SHARDS] = Default::default();
        let mut children = &mut children[..];
        for Choice { flow, moves } in choices {
            let moves = children.split_off_mut(..moves).expect("each choice has its moves");
            self.share_flow(flow, moves);
            for &child in moves.iter().filter(|child| child.importance() >= floor) {
                arrivals[(child.afterstate.scrambled() >> (64 - SHARDS.ilog2())) as usize]
                    .push(child);
            }
        }
        arrivals
    }

    /// The soft policy: a move's weight falls with the cube of what it loses against the best one.
    #[inline(always)]
    fn share_flow<P>(&self, flow: f32, moves: &mut [Candidate<P>]) {
        let best = moves.iter().fold(0.0, |best: f32, child| best.max(child.value));
        let mut total = 0.0;
        for child in moves.iter_mut() {
            let kept = child.value / best;
            let nearness = self.softness / (self.softness + (1.0 - kept));
            child.flow = kept * nearness * nearness * nearness;
            total += child.flow;
        }
        moves.iter_mut().for_each(|child| child.flow *= flow / total);
    }

    /// Returns the highest importance that was turned away.
    fn keep_most_important<P: Position>(&self, candidates: &mut Vec<Candidate<P>>) -> f32 {
        let negligible = NEGLIGIBLE / self.width as f32;
        let worth_keeping =
            candidates.iter().filter(|candidate| candidate.importance() >= negligible).count();
        let width = worth_keeping.min(self.width);
        if width == candidates.len() {
            return 0.0;
        }
        let most_important_first = |a: &Candidate<P>, b: &Candidate<P>| {
            b.importance().total_cmp(&a.importance()).then(a.afterstate.cmp(&b.afterstate))
        };
        let threshold =
            candidates.select_nth_unstable_by(width, most_important_first).1.importance();
        candidates.truncate(width);
        threshold
    }
}

fn into_layer<P: Position>(mut candidates: Vec<Candidate<P>>) -> (Layer<P>, Vec<f32>) {
    candidates.sort_unstable_by_key(|candidate| candidate.afterstate);
    let split =
        |kept: Candidate<P>| (Node { afterstate: kept.afterstate, worth: Worth::LOST }, kept.flow);
    let (nodes, flows): (_, Vec<_>) = candidates.into_iter().map(split).unzip();
    (Layer::new(nodes, &flows), flows)
}

/// Scales the flows back up to 1, as some is lost at every layer, and returns the factor.
fn restore(flows: &mut [Vec<f32>; 2]) -> f32 {
    let total: f32 = flows.iter().flatten().sum();
    let factor = if total.is_normal() { total.recip() } else { 1.0 };
    flows.iter_mut().flatten().for_each(|flow| *flow *= factor);
    factor
}

fn add_up<P: Position>(
    arrivals: &[[Vec<Candidate<P>>; SHARDS]],
    shard: usize,
) -> Vec<Candidate<P>> {
    let count: usize = arrivals.iter().map(|arrivals| arrivals[shard].len()).sum();
    let mut candidates = FxHashMap::with_capacity_and_hasher(count / 2, Default::default());
    for &arrival in arrivals.iter().flat_map(|arrivals| &arrivals[shard]) {
        candidates.entry(arrival.afterstate).or_insert(Candidate { flow: 0.0, ..arrival }).flow +=
            arrival.flow;
    }
    candidates.into_values().collect()
}
