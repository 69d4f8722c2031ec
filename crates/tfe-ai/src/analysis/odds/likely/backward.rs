//! The pass back: plain expectimax over the kept afterstates.

use super::forward::FORWARD_SHARE;
use super::guide::{Exchange, Guide};
use super::layer::{Layer, Node, Worth};
use super::position::Position;
use super::round::{NODES_PER_TASK, OnWork, Round};
use crate::threads::in_order;

/// One board that a new tile makes.
struct Spawned {
    /// Its node, counted within the task.
    parent: usize,
    probability: f64,
    /// Of its best move.
    worth: Worth,
}

impl Round {
    /// Gives every node its worth. `None` if told to stop.
    pub fn backward<P: Position>(
        &self,
        layers: &mut [Layer<P>],
        guides: &mut [Guide],
        on_work: OnWork,
    ) -> Option<()> {
        for number in (0..layers.len()).rev() {
            let tasks = Vec::from_iter(layers[number].nodes.chunks(NODES_PER_TASK));
            let worths =
                in_order(guides, &tasks, |guide, nodes| self.value(nodes, number, layers, guide));
            layers[number].set_worths(worths.into_iter().flatten(), &mut guides[0]);
            on_work((1.0 - FORWARD_SHARE) * layers[number].nodes.len() as f64).continue_value()?;
        }
        Some(())
    }

    fn value<P: Position>(
        &self,
        nodes: &[Node<P>],
        number: usize,
        layers: &[Layer<P>],
        guide: &mut Guide,
    ) -> Vec<Worth> {
        let mut sums = vec![[0.0; 3]; nodes.len()];
        let mut spawned = Vec::new();
        for (exponent, chance) in self.target.new_tiles() {
            let next = layers.get(number + usize::from(exponent));
            let exchange = next.map_or(Exchange::NO_WIN_IN_SIGHT, |layer| layer.exchange);
            for (parent, node) in nodes.iter().enumerate() {
                let probability = chance / f64::from(node.afterstate.count_empty());
                for board in node.afterstate.with_new_tile(exponent) {
                    let ask = |afterstate: P| guide.ask(afterstate, spawned.len());
                    let worth = self.best_move(board, next, exchange, ask);
                    spawned.push(Spawned { parent, probability, worth });
                }
            }
            guide.settle(|place, guess| {
                let estimate = &mut spawned[place].worth.estimate;
                *estimate = estimate.max(exchange.estimate(guess));
            });
            for Spawned { parent, probability, worth } in spawned.drain(..) {
                for (sum, value) in
                    sums[parent].iter_mut().zip([worth.estimate, worth.at_least, worth.at_most])
                {
                    *sum += probability * f64::from(value);
                }
            }
        }
        let as_worth = |sums: [f64; 3]| {
            let [estimate, at_least, at_most] = sums.map(|sum| sum as f32);
            Worth { estimate, at_least, at_most }
        };
        sums.into_iter().map(as_worth).collect()
    }

    /// The worth of `board`, but for the guesses that `ask` does not have yet.
    #[inline(always)]
    fn best_move<P: Position>(
        &self,
        board: P,
        next: Option<&Layer<P>>,
        exchange: Exchange,
        mut ask: impl FnMut(P) -> Option<f32>,
    ) -> Worth {
        let slides = board.slides();
        if self.target.can_win(board, &slides) {
            return Worth::WON;
        }
        let mut worth = Worth::LOST;
        let (mut left_out, mut count) = ([board; 4], 0);
        for after in slides.into_iter().filter(|after| after.board != board) {
            match next.and_then(|layer| layer.worth_of(after.board)) {
                Some(kept) => worth = worth.or(kept),
                None => {
                    (left_out[count], worth.at_most) = (after.board, 1.0);
                    count += 1;
                }
            }
        }
        if !exchange.is_good_enough(worth.estimate) {
            for guess in left_out[..count].iter().filter_map(|&afterstate| ask(afterstate)) {
                worth.estimate = worth.estimate.max(exchange.estimate(guess));
            }
        }
        worth
    }
}
