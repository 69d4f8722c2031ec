//! Unfinished tables on disk: all that the next round depends on.

use std::fs::File;
use std::io;
use std::path::Path;

use tfe::Bitboard;

use super::learner::CorrectionPupil;
use crate::models::expert_tables::sections::{self, Kind, Reader, damaged};
use crate::models::expert_tables::{
    MOST_NETWORK_BYTES, MOST_SLOTS, allocate, ensure_same_rounds, unpack,
};
use crate::pages::Pages;
use crate::training::expert::{Curriculum, Sample, School};

const FILE: Kind =
    Kind { mark: b"tfe studying", version: 1, name: "unfinished tables of the expert" };

const SEED: u64 = 4096;

/// Above the number of starts in a curriculum, and of samples in a round.
const MOST_BOARDS: usize = 1 << 20;

/// Tables that are being learned.
pub(super) struct Work {
    pub school: School<CorrectionPupil>,
    pub packed_network: Vec<u8>,
    pub rounds_done: u64,
    pub rounds: u64,
}

impl Work {
    pub fn begin(packed_network: &[u8], rounds: u64, slots: usize) -> io::Result<Self> {
        Self::with_slots(packed_network, rounds, allocate(slots)?)
    }

    fn with_slots(packed_network: &[u8], rounds: u64, slots: Pages<[f32; 2]>) -> io::Result<Self> {
        let (network, room) = (unpack(packed_network, slots.len())?, allocate(slots.len())?);
        let pupil = CorrectionPupil::new(network, slots);
        let judge = pupil.judge(room);
        let school = School::new(pupil, judge, Curriculum::new(), SEED);
        Ok(Self { school, packed_network: packed_network.to_vec(), rounds_done: 0, rounds })
    }

    pub fn save(&self, file: &File) -> io::Result<()> {
        let School { pupil, curriculum, unlearned, .. } = &self.school;
        let counts = [self.rounds, self.rounds_done];
        let starts = curriculum.starts().map(|(stage, start)| [stage as u64, start.0]);
        let samples =
            unlearned.iter().map(|sample| [sample.afterstate.0, sample.risk.to_bits().into()]);
        let [starts, samples] = [Vec::from_iter(starts), Vec::from_iter(samples)];
        let sections = [
            bytemuck::cast_slice::<u64, u8>(&counts),
            &self.packed_network,
            bytemuck::cast_slice(&starts),
            bytemuck::cast_slice(&samples),
            bytemuck::cast_slice(&pupil.slots),
        ];
        sections::write(file, &FILE, &sections).map(drop)
    }

    /// Refuses work that was begun with other `rounds`.
    pub fn load(path: &Path, rounds: u64) -> io::Result<Self> {
        let mut reader = Reader::open(path, &FILE)?;
        let counts = reader.section::<u64>(2)?;
        let packed_network = reader.section::<u8>(MOST_NETWORK_BYTES)?;
        let starts = reader.section::<[u64; 2]>(MOST_BOARDS)?;
        let samples = reader.section::<[u64; 2]>(MOST_BOARDS)?;
        let slots = reader.section::<[f32; 2]>(MOST_SLOTS)?;
        reader.finish()?;
        let &[planned, rounds_done] = &*counts else { return Err(damaged("it is damaged")) };
        ensure_same_rounds(planned, rounds)?;
        let mut work = Self { rounds_done, ..Self::with_slots(&packed_network, rounds, slots)? };
        for &[stage, start] in &*starts {
            work.school.curriculum.add_start(stage as usize, Bitboard(start));
        }
        let sample = |&[board, risk]: &[u64; 2]| Sample {
            afterstate: Bitboard(board),
            risk: f32::from_bits(risk as u32),
        };
        work.school.unlearned.extend(samples.iter().map(sample));
        Ok(work)
    }
}
