//! A network's numbers in memory.

use super::error::NetworkError;
use super::index::Indexer;
use super::memory::{Numbers, Shared};
use super::shape::Shape;

pub(crate) struct Tables {
    shape: Shape,
    weights_per_stage: usize,
    indexer: Indexer,
    weights: Numbers,
    /// Temporal coherence's two sums for each weight: of its errors, and of their sizes. They lie
    /// apart from the weights, which are read four times as often.
    coherence: Option<Numbers>,
}

impl Tables {
    pub fn bytes(shape: &Shape, coherent: bool) -> u64 {
        shape.weights() * if coherent { 12 } else { 4 }
    }

    pub fn new(shape: Shape, coherent: bool) -> Result<Self, NetworkError> {
        Ok(Self {
            weights: Numbers::new(shape.weights())?,
            coherence: coherent.then(|| Numbers::new(2 * shape.weights())).transpose()?,
            weights_per_stage: shape.weights_per_stage() as usize,
            indexer: Indexer::new(&shape),
            shape,
        })
    }

    #[inline]
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    #[inline]
    pub fn indexer(&self) -> &Indexer {
        &self.indexer
    }

    #[inline]
    pub fn weights(&self) -> &[Shared] {
        &self.weights
    }

    /// A shape has at least one weight, and at most 2³².
    #[inline]
    pub fn last_place(&self) -> u32 {
        (self.weights.len() - 1) as u32
    }

    #[inline]
    pub fn coherence(&self) -> Option<&[[Shared; 2]]> {
        self.coherence.as_deref().map(|sums| sums.as_chunks().0)
    }

    /// The weight at `place` or, if it is still zero, at the same place in the nearest earlier stage.
    /// A new stage thus starts from what the one before has learned.
    #[inline]
    pub fn inherited(&self, mut place: usize, mut stage: usize) -> f32 {
        while stage > 0 && self.weights[place].get() == 0.0 {
            (place, stage) = (place - self.weights_per_stage, stage - 1);
        }
        self.weights[place].get()
    }
}
