//! Solves only the likely positions, on real tiles, for endgames far too large to solve whole.
//!
//! As in an exact table, afterstates fall into layers by the sum of their tiles. A *round* has two
//! passes. Forward, each layer keeps the afterstates that matter most under a soft policy. Back, they
//! are valued by plain expectimax; counting whatever was left out as lost proves a lower bound. The
//! first round follows the expert's network, and each later one the values of the one before.

mod backward;
mod forward;
mod guide;
mod layer;
mod position;
mod round;

use tfe::{Board, Direction};

use super::answer::MoveOdds;
use super::player::Proof;
use super::target::{Target, layer_of};
use guide::Guide;
use layer::{Layer, WIDEST, Worth};
pub(super) use position::Position;
pub(super) use round::Horizon;
use round::{OnWork, Round};

/// While a layer is made, its arrivals take as much memory as about so many finished layers.
const LAYERS_OF_SCRATCH: usize = 30;

/// A smaller bound than this is not worth keeping to, and giving it up cannot show in any games.
const LEAST_BOUND: f32 = 1e-4;

pub(super) struct Likely<P> {
    start: Board,
    target: Target,
    horizon: Horizon,
    /// Of the last round that was finished.
    layers: Vec<Layer<P>>,
}

impl<P: Position> Likely<P> {
    pub fn new(start: Board, target: Target) -> Self {
        Self { start, target, horizon: Horizon::of(start, target), layers: Vec::new() }
    }

    /// The most layers that a round can have.
    pub fn depth(&self) -> usize {
        self.horizon.layers
    }

    pub fn positions(&self) -> usize {
        self.layers.iter().map(|layer| layer.nodes.len()).sum()
    }

    /// The widest round for which so many bytes are enough, beside the round that steers it.
    pub fn widest_within(&self, bytes: u64) -> usize {
        let nodes =
            (bytes / Layer::<P>::BYTES_PER_NODE as u64).saturating_sub(self.positions() as u64);
        (nodes / (self.depth() + LAYERS_OF_SCRATCH) as u64).min(WIDEST as u64) as usize
    }

    /// Solves one more round. If told to stop, it gives `None` and the last round stands.
    pub fn improve(
        &mut self,
        width: usize,
        softness: f32,
        threads: usize,
        on_work: OnWork,
    ) -> Option<()> {
        let round = Round { target: self.target, horizon: self.horizon, width, softness };
        let mut guides = Vec::from_iter((0..threads).map(|_| Guide::new()));
        let mut roots =
            Vec::from_iter(Direction::ALL.into_iter().filter_map(|direction| self.root(direction)));
        roots.sort_unstable();
        roots.dedup();
        let mut layers = round.forward(&roots, &self.layers, &mut guides, on_work)?;
        round.backward(&mut layers, &mut guides, on_work)?;
        self.layers = layers;
        Some(())
    }

    /// The afterstate of a first move that is legal and does not yet win.
    fn root(&self, direction: Direction) -> Option<P> {
        let after = self.start.afterstates()[direction as usize]?.board;
        P::from_board(after).filter(|_| after.largest_tile() < self.target.tile)
    }

    /// Of the first moves, in the order of [`Direction::ALL`]. There must have been a round.
    pub fn odds(&self) -> [Option<MoveOdds>; 4] {
        let legal = self.start.legal_moves();
        Direction::ALL.map(|direction| {
            let Worth { estimate, at_least, at_most } = match self.root(direction) {
                Some(root) => self.layers[0].worth_of(root),
                None => legal.contains(direction).then_some(Worth::WON),
            }?;
            Some(MoveOdds::solved(estimate.into(), at_least.into(), at_most.into()))
        })
    }

    pub fn is_exact(&self) -> bool {
        self.odds().into_iter().flatten().all(MoveOdds::is_exact)
    }
}

impl<P: Position> Proof for Likely<P> {
    fn best_proven(&self, board: Board) -> Option<Direction> {
        let layer = self.layers.get(layer_of(board).checked_sub(layer_of(self.start))?)?;
        let board = P::from_board(board)?;
        let mut best = (None, LEAST_BOUND);
        for (direction, after) in Direction::ALL.into_iter().zip(board.slides()) {
            let worth = layer.worth_of(after.board).filter(|_| after.board != board);
            if let Some(better) = worth.filter(|worth| worth.at_least > best.1) {
                best = (Some(direction), better.at_least);
            }
        }
        best.0
    }
}
