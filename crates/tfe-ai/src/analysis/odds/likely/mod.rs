//! Solves only the likely positions, on real tiles, for endgames far too large to solve whole.
//!
//! As in an exact table, afterstates fall into layers by the sum of their tiles. A *round* has three
//! steps. Forward, each layer keeps the afterstates that matter most under a soft policy. Back, they
//! are valued by plain expectimax; counting whatever was left out as lost proves a lower bound.
//! Then the guide, which guesses at what is left out, learns from those values. The next round
//! follows them, so each finds better play than the last.

mod backward;
mod forward;
mod guide;
mod layer;
mod player;
mod position;
mod round;

use tfe::{Board, Direction};

use super::goal::Goal;
use guide::{Guesser, Guide};
pub(super) use layer::Worth;
use layer::{Layer, WIDEST};
pub(super) use player::SolutionPlayer;
pub(super) use position::Position;
pub(super) use round::Horizon;
use round::{Pace, Round};

/// While a layer is made, its arrivals take as much memory as about so many finished layers.
const LAYERS_OF_SCRATCH: usize = 30;

pub(super) struct Likely<P> {
    start: Board,
    goal: Goal,
    horizon: Horizon,
    guide: Guide,
    /// Of the last round that was finished.
    layers: Vec<Layer<P>>,
}

impl<P: Position> Likely<P> {
    pub fn new(start: Board, goal: Goal) -> Self {
        let horizon = Horizon::of(start, goal);
        Self { start, goal, horizon, guide: Guide::new(horizon.layers), layers: Vec::new() }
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
        pace: Pace,
    ) -> Option<()> {
        let round =
            Round { goal: self.goal, guide: &self.guide, horizon: self.horizon, width, softness };
        let mut guessers = Vec::from_iter((0..threads).map(|_| Guesser::new()));
        let mut roots =
            Vec::from_iter(Direction::ALL.into_iter().filter_map(|direction| self.root(direction)));
        roots.sort_unstable();
        roots.dedup();
        let mut layers = round.forward(&roots, &self.layers, &mut guessers, pace)?;
        round.backward(&mut layers, &mut guessers, pace)?;
        self.layers = layers;
        self.guide.fit(&self.layers);
        Some(())
    }

    /// The afterstate of a first move that is legal and does not yet win.
    fn root(&self, direction: Direction) -> Option<P> {
        let after = self.start.afterstates()[direction as usize]?.board;
        P::from_board(after).filter(|_| after.largest_tile() < self.goal.target)
    }

    /// Of the first moves, in the order of [`Direction::ALL`]. There must have been a round.
    pub fn worths(&self) -> [Option<Worth>; 4] {
        let legal = self.start.legal_moves();
        Direction::ALL.map(|direction| match self.root(direction) {
            Some(root) => self.layers[0].worth_of(root),
            None => legal.contains(direction).then_some(Worth::WON),
        })
    }
}
