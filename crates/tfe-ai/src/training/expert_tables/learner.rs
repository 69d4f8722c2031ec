//! Learns the corrections, by AdaGrad, while the network stays as it is.

use std::sync::Arc;

use fearless_simd::{Level, Simd, dispatch};

use crate::models::expert::Network;
use crate::models::expert::outline::GROUP;
use crate::models::expert_tables::corrections::{Corrected, READS, STEPS, find_slots};
use crate::models::logistic;
use crate::pages::Pages;
use crate::prefetch::prefetch;
use crate::training::expert::{Learner, Sample, error};

const RATE: f32 = 0.008;

/// Added to a slot's squared errors, so that its first few samples do not throw it far.
const CAUTION: f32 = 0.002;

/// How many samples ahead slots are fetched.
const FETCH_AHEAD: usize = 3;

pub(crate) struct CorrectionLearner {
    network: Arc<Network>,
    /// Each correction, and the sum of its squared errors.
    pub slots: Pages<[f32; 2]>,
    /// What the model does not have yet, oldest first.
    changes: Vec<(u32, i16)>,
}

impl CorrectionLearner {
    pub fn new(network: Arc<Network>, slots: Pages<[f32; 2]>) -> Self {
        Self { network, slots, changes: Vec::new() }
    }

    /// The model that knows all that this learner does, in an array as long as its own.
    pub fn model(&self, mut corrections: Pages<i16>) -> Corrected {
        for (steps, &[correction, _]) in corrections.iter_mut().zip(&*self.slots) {
            *steps = in_steps(correction);
        }
        Corrected { network: Arc::clone(&self.network), corrections }
    }

    #[inline(always)]
    fn learn_with<S: Simd>(&mut self, simd: S, samples: &[Sample], learning_rate: f32) {
        let slots = &mut *self.slots;
        let afterstates = Vec::from_iter(samples.iter().map(|sample| sample.afterstate));
        let mut uncorrected = vec![0.0; samples.len()];
        self.network.log_odds(&afterstates, &mut uncorrected);
        let mut reads = Vec::with_capacity(samples.len());
        for group in afterstates.chunks(GROUP) {
            reads.extend(find_slots(simd, &self.network, group, slots.len()));
        }
        for (number, sample) in samples.iter().enumerate() {
            for &slot in reads.get(number + FETCH_AHEAD).unwrap_or(&[0; READS]) {
                prefetch(&slots[slot as usize]);
            }
            let correction: f32 = reads[number].iter().map(|&slot| slots[slot as usize][0]).sum();
            let error = error(logistic(uncorrected[number] + correction), sample.risk);
            for slot in reads[number] {
                let [correction, squares] = &mut slots[slot as usize];
                *squares += error * error;
                *correction += learning_rate * RATE * error / (*squares + CAUTION).sqrt();
                self.changes.push((slot, in_steps(*correction)));
            }
        }
    }
}

#[inline(always)]
fn in_steps(correction: f32) -> i16 {
    (correction * STEPS) as i16
}

impl Learner for CorrectionLearner {
    type Model = Corrected;

    fn learn(&mut self, samples: &[Sample], learning_rate: f32) {
        dispatch!(Level::new(), simd => self.learn_with(simd, samples, learning_rate));
    }

    fn hand_over(&mut self, model: &mut Corrected) {
        let corrections = &mut *model.corrections;
        for (slot, steps) in self.changes.drain(..) {
            corrections[slot as usize] = steps;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::models::expert::outline::tests::random_boards;
    use crate::models::expert_tables::sections::LATEST_VERSION;
    use crate::models::expert_tables::unpack;

    #[test]
    fn corrections_move_the_boards_that_are_shown_and_leave_the_others() {
        const SLOTS: usize = 1 << 22;
        let boards = random_boards(40);
        let mut before = vec![0.0; boards.len()];
        let network = unpack(LATEST_VERSION, tfe_weights::EXPERT, SLOTS).unwrap();
        network.log_odds(&boards, &mut before);
        let raised = |(&afterstate, &log_odds): (_, &f32)| Sample {
            afterstate,
            risk: logistic(log_odds + 0.25),
        };
        let samples = Vec::from_iter(boards.iter().zip(&before).map(raised).take(20));

        let mut learner = CorrectionLearner::new(network, Pages::zeroed(SLOTS).unwrap());
        let mut model = learner.model(Pages::zeroed(SLOTS).unwrap());
        (0..3000).for_each(|_| learner.learn(&samples, 1.0));
        learner.hand_over(&mut model);

        let mut after = vec![0.0; boards.len()];
        model.log_odds(&boards, &mut after);
        for (number, (before, after)) in before.into_iter().zip(after).enumerate() {
            let expected = if number < samples.len() { 0.25 } else { 0.0 };
            assert!((after - before - expected).abs() < 0.05, "{number}: {before} became {after}");
        }
    }
}
