//! Unfinished tables on disk: all that the next round depends on.

use std::fs::File;
use std::io;
use std::path::Path;

use super::learner::CorrectionLearner;
use crate::models::expert::file::damaged;
use crate::models::expert_tables::sections::{self, Kind, LATEST_VERSION, Reader};
use crate::models::expert_tables::{MOST_NETWORK_BYTES, MOST_SLOTS, ensure_same_rounds, unpack};
use crate::pages::Pages;
use crate::training::expert::curriculum::Curriculum;
use crate::training::expert::{Sample, SelfPlay};

const FILE: Kind = Kind { mark: b"tfe studying", name: "unfinished tables of the expert" };

const SEED: u64 = 4096;

/// Above the number of starts in a curriculum, and of samples in a round.
const MOST_BOARDS: usize = 1 << 20;

/// Tables that are being learned.
pub(super) struct Work {
    pub self_play: SelfPlay<CorrectionLearner>,
    /// Work that an earlier release began keeps its network, and so its format.
    pub version: u32,
    pub packed_network: Vec<u8>,
    pub rounds_done: u64,
    pub rounds: u64,
}

impl Work {
    pub fn begin(rounds: u64, slots: usize) -> io::Result<Self> {
        Self::new(LATEST_VERSION, tfe_weights::EXPERT, rounds, Pages::zeroed(slots)?)
    }

    fn new(version: u32, network: &[u8], rounds: u64, slots: Pages<[f32; 2]>) -> io::Result<Self> {
        let room = Pages::zeroed(slots.len())?;
        let learner = CorrectionLearner::new(unpack(version, network, slots.len())?, slots);
        let model = learner.model(room);
        let self_play = SelfPlay::new(learner, model, Default::default(), SEED);
        Ok(Self { self_play, version, packed_network: network.to_vec(), rounds_done: 0, rounds })
    }

    pub fn save(&self, file: &File) -> io::Result<()> {
        let SelfPlay { learner, curriculum, unlearned, .. } = &self.self_play;
        let counts = [self.rounds, self.rounds_done];
        let starts = curriculum.to_pairs(usize::MAX);
        let samples = Vec::from_iter(unlearned.iter().copied().map(Sample::to_pair));
        let sections = [
            bytemuck::cast_slice::<u64, u8>(&counts),
            &self.packed_network,
            bytemuck::cast_slice(&starts),
            bytemuck::cast_slice(&samples),
            bytemuck::cast_slice(&learner.slots),
        ];
        sections::write(file, &FILE, self.version, &sections).map(drop)
    }

    /// Refuses work that was begun with other `rounds`.
    pub fn load(path: &Path, rounds: u64) -> io::Result<Self> {
        let mut reader = Reader::open(path, &FILE)?;
        let version = reader.version;
        let counts = reader.section::<u64>(2)?;
        let packed_network = reader.section::<u8>(MOST_NETWORK_BYTES)?;
        let starts = reader.section::<[u64; 2]>(MOST_BOARDS)?;
        let samples = reader.section::<[u64; 2]>(MOST_BOARDS)?;
        let slots = reader.section::<[f32; 2]>(MOST_SLOTS)?;
        reader.finish()?;
        let &[planned, rounds_done] = &*counts else { return Err(damaged("it is damaged")) };
        ensure_same_rounds(planned, rounds)?;
        let mut work = Self { rounds_done, ..Self::new(version, &packed_network, rounds, slots)? };
        work.self_play.curriculum = Curriculum::from_pairs(Default::default(), &starts);
        work.self_play.unlearned.extend(samples.iter().map(Sample::from_pair));
        Ok(work)
    }
}
