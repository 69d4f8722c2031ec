//! A course in a file of weights: all that its next round depends on.

use std::io;

use safetensors::Dtype;

use super::course::Course;
use super::curriculum::Curriculum;
use super::learner::NetworkLearner;
use super::{Sample, SelfPlay};
use crate::models::expert::file::{Draft, Stored, damaged, unusable};
use crate::models::expert::packing::PackedRows;
use crate::models::expert::shape::Shape;

impl Course {
    /// It plays as any file of weights does.
    pub fn checkpoint(&mut self) -> Draft {
        let SelfPlay { learner, model, curriculum, unlearned, .. } = &mut self.self_play;
        let mut draft = Draft::new(model, PackedRows::exactly(&model.rows));
        let samples = Vec::from_iter(unlearned.iter().copied().map(Sample::to_pair));
        for (name, pairs) in [("starts", curriculum.to_pairs(usize::MAX)), ("samples", samples)] {
            draft.add_list(name, Dtype::U64, bytemuck::cast_slice(&pairs).to_vec());
        }
        let state =
            learner.state().into_iter().map(|floats| bytemuck::cast_slice::<f32, u8>(floats));
        draft.add_list("learner", Dtype::F32, Vec::from_iter(state).concat());
        draft
    }

    /// Goes on from a checkpoint, or from a finished network.
    pub fn from_file(stored: &Stored, seed: u64, is_first: bool) -> io::Result<Self> {
        let network = stored.weights()?.network;
        let arena = network.shape.arena.clone();
        let new = Shape::new(arena.clone());
        if (network.shape.gated, network.shape.leak) != (new.gated, new.leak) {
            return Err(damaged("this tfe plays a network of its shape, but cannot train one"));
        }
        let mut learner = NetworkLearner::from_network(&network)?;
        if let Ok(mut bytes) = stored.tensor("learner") {
            for floats in learner.state() {
                let part = bytes.split_off(..size_of_val(floats));
                bytemuck::cast_slice_mut(floats)
                    .copy_from_slice(part.ok_or_else(|| unusable("learner"))?);
            }
        }
        let mut course = Self::new(learner, network.shape, seed, is_first)?;
        let pairs = |name| {
            let bytes = stored.tensor(name).unwrap_or_default();
            Vec::<[u64; 2]>::from_iter(
                bytes.chunks_exact(size_of::<[u64; 2]>()).map(bytemuck::pod_read_unaligned),
            )
        };
        course.self_play.curriculum = Curriculum::from_pairs(arena, &pairs("starts"));
        course.self_play.unlearned.extend(pairs("samples").iter().map(Sample::from_pair));
        Ok(course)
    }
}
