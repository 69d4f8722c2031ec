//! Counts how often play reads each of a network's rows, and learns nothing.

use fearless_simd::{Level, dispatch};

use super::{Pupil, Sample};
use crate::models::expert::Network;
use crate::models::expert::outline::Outline;
use crate::models::expert::patterns::{READS, ROWS, find_reads};

pub(crate) struct Census {
    pub uses: Vec<u64>,
}

impl Census {
    pub fn new() -> Self {
        Self { uses: vec![0; ROWS] }
    }
}

impl Pupil for Census {
    type Judge = Network;

    fn learn(&mut self, samples: &[Sample], _pace: f32) {
        let mut reads = [0; READS];
        for sample in samples {
            dispatch!(Level::new(), simd => find_reads(simd, &Outline::of(simd, sample.afterstate), &mut reads));
            reads.iter().for_each(|&row| self.uses[row as usize] += 1);
        }
    }

    fn hand_over(&mut self, _network: &mut Network) {}
}
