//! The two passes over all layers, taken up wherever an earlier process left them.
//!
//! Each move adds 2 or 4 to the sum of the tiles, so positions fall into layers by that sum, and a
//! layer's values need only the next two. One pass forward lists the positions, and one pass back
//! values them. Only a few layers are in memory at once.

mod backward;
mod fixed_moves;
mod forward;
mod layer;
mod moves;
mod needs;
mod section;
mod small_boards;
mod work_folder;
mod workers;

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use crate::error::SolveError;
use crate::file::format::{self, Index, Section};
use crate::problem::layer_of;
use crate::slots::{Layout, RunStarts, Slots, Word};
use backward::{value_afterstates, value_states};
use fixed_moves::LineTables;
use forward::reach;
use layer::{Reached, Valued, insert};
use moves::PlainMover;
pub use needs::Needs;
use section::Storage;
use small_boards::SmallBoardTables;
use work_folder::Checkpoint;
pub(crate) use work_folder::WorkFolder;
pub(crate) use workers::{Workers, pool};

/// The pass back is saved after so much work, or after fifty times as long as saving took if that is more.
const CHECKPOINT_INTERVAL: Duration = Duration::from_millis(500);
const WORK_PER_SAVING: u32 = 50;

/// The share of the time that the pass forward takes.
const FORWARD_SHARE: f64 = 0.4;

/// How far solving has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SolveProgress {
    /// Whether positions are still being listed, by rising sum, or are being valued, by falling sum.
    pub listing: bool,
    /// The sum of the tiles in the layer just done.
    pub sum: u32,
    /// About how much of the work is done, from 0 to 1.
    pub share: f64,
}

/// The fastest way to make the moves: among walls, by their number of symmetries.
pub(crate) enum Movers {
    One(LineTables<1>),
    Two(LineTables<2>),
    Four(LineTables<4>),
    Eight(LineTables<8>),
    SmallBoard(SmallBoardTables),
    Plain,
}

impl Movers {
    pub fn fastest(slots: &Slots) -> Self {
        (SmallBoardTables::new(slots).map(Self::SmallBoard))
            .or_else(|| LineTables::new(slots).map(Self::One))
            .or_else(|| LineTables::new(slots).map(Self::Two))
            .or_else(|| LineTables::new(slots).map(Self::Four))
            .or_else(|| LineTables::new(slots).map(Self::Eight))
            .unwrap_or(Self::Plain)
    }
}

/// Evaluates `work` with `mover` bound to the mover of a layer, whose type differs from arm to arm.
macro_rules! with_mover {
    ($passes:expr, $layout:expr, $mover:ident => $work:expr) => {{
        let (slots, run_starts) = ($passes.slots, RunStarts::new($passes.slots, $layout));
        let by_code = run_starts.slots(slots);
        match &$passes.movers {
            Movers::One(tables) => with_mover!(tables.mover(by_code), $mover => $work),
            Movers::Two(tables) => with_mover!(tables.mover(by_code), $mover => $work),
            Movers::Four(tables) => with_mover!(tables.mover(by_code), $mover => $work),
            Movers::Eight(tables) => with_mover!(tables.mover(by_code), $mover => $work),
            Movers::SmallBoard(tables) => with_mover!(tables.mover(&slots.problem, by_code), $mover => $work),
            Movers::Plain => with_mover!(PlainMover::new(slots, $layout), $mover => $work),
        }
    }};
    ($made:expr, $mover:ident => $work:expr) => {{
        let $mover = $made;
        $work
    }};
}

pub(crate) struct Passes<'a> {
    pub slots: &'a Slots,
    pub movers: Movers,
    pub workers: Workers<'a>,
    pub folder: &'a WorkFolder,
    pub path: &'a Path,
    /// The table so far.
    pub draft: &'a File,
    pub report: &'a mut dyn FnMut(SolveProgress),
}

impl Passes<'_> {
    /// Leaves the whole table in the draft.
    pub fn run(&mut self) -> Result<(), SolveError> {
        let checkpoint = match self.folder.load_checkpoint().map_err(SolveError::at(self.path))? {
            Some(checkpoint) => checkpoint,
            None => {
                self.forward()?;
                self.start_draft().map_err(SolveError::at(self.path))?
            }
        };
        let index = self.backward(checkpoint)?;
        index
            .closing()
            .and_then(|bytes| self.draft.write_all(&bytes))
            .map_err(SolveError::at(self.path))
    }

    fn forward(&mut self) -> Result<(), SolveError> {
        let (slots, last) = (self.slots, self.slots.problem.last_layer());
        let first = (0..=last).take_while(|&layer| self.folder.has_layer(layer)).count();
        // The latest first.
        let mut earlier = (first.saturating_sub(2)..first)
            .rev()
            .map(|layer| self.load(layer))
            .collect::<Result<Vec<_>, _>>()?;
        let shares = self.shares_of_work();
        let seeds = Vec::from_iter(slots.problem.seeds().map(|seed| (layer_of(seed), seed)));
        for (layer, share) in shares.into_iter().enumerate().skip(first) {
            let layout = Layout::new(slots, layer);
            let (states, mut afterstates) = with_mover!(self, &layout, mover => reach(slots, &layout, mover, &earlier, &self.workers))?;
            for &(_, seed) in
                seeds.iter().filter(|seed| seed.0 == layer && !slots.problem.is_won(seed.1))
            {
                let place = slots.place_of(seed).expect("a seed keeps the formation");
                insert(&mut afterstates, layout.slot(slots, place));
            }
            let reached = Reached { layout, states, afterstates };
            self.workers
                .pool
                .install(|| self.folder.save_layer(&reached))
                .map_err(SolveError::at(self.path))?;
            earlier.insert(0, reached);
            earlier.truncate(2);
            (self.report)(SolveProgress {
                listing: true,
                sum: 2 * layer as u32,
                share: FORWARD_SHARE * share,
            });
        }
        Ok(())
    }

    fn start_draft(&mut self) -> io::Result<Checkpoint> {
        self.draft.rewind()?;
        self.draft.write_all(&format::opening())?;
        let problem = self.slots.problem.clone();
        let (layer, value_bits) = (problem.last_layer() + 1, Storage::of(&problem).value_bits);
        let index = Index { problem, positions: 0, value_bits, sections: Vec::new() };
        Ok(Checkpoint { layer, index, values: Vec::new() })
    }

    fn backward(
        &mut self,
        Checkpoint { layer: done, mut index, values }: Checkpoint,
    ) -> Result<Index, SolveError> {
        self.cut_draft_to(index.end_of_sections()).map_err(SolveError::at(self.path))?;
        // The states of the two layers after the one to solve.
        let mut later = Vec::new();
        for (layer, values) in (done..).zip(values) {
            let Reached { layout, states, .. } = self.load(layer)?;
            later.push(Valued { layout, words: Word::counting(&states), values });
        }
        let shares = self.shares_of_work();
        let mut next_checkpoint = Instant::now() + CHECKPOINT_INTERVAL;
        for layer in (0..done).rev() {
            let solved = self.solve_layer(layer, &later, &mut index);
            if matches!(solved, Err(SolveError::Cancelled)) {
                self.save(layer + 1, &index, &later)?;
            }
            later.insert(0, solved?);
            later.truncate(2);
            let now = Instant::now();
            if now >= next_checkpoint {
                self.save(layer, &index, &later)?;
                next_checkpoint = now + CHECKPOINT_INTERVAL.max(now.elapsed() * WORK_PER_SAVING);
            }
            let share = 1.0 - (1.0 - FORWARD_SHARE) * shares[layer];
            (self.report)(SolveProgress { listing: false, sum: 2 * layer as u32, share });
        }
        Ok(index)
    }

    /// Adds the layer to the table and returns its states. If cancelled, it has added nothing.
    fn solve_layer(
        &mut self,
        layer: usize,
        later: &[Valued],
        index: &mut Index,
    ) -> Result<Valued, SolveError> {
        let (slots, workers, storage) =
            (self.slots, &self.workers, Storage::of(&self.slots.problem));
        let Reached { layout, states, afterstates } = self.load(layer)?;
        let is_open = layer < slots.problem.cut_off_layer();
        let after = value_afterstates(
            slots,
            layout,
            afterstates,
            if is_open { later } else { &[] },
            workers,
        )?;
        let (words, values) = with_mover!(self, &after.layout, mover => value_states(slots, mover, &states, &after, workers))?;
        index.positions += after.positions();
        if is_open && storage.keeps(layer) {
            let parts = workers.pool.install(|| storage.encode(&after));
            self.append(layer, &parts, index).map_err(SolveError::at(self.path))?;
        }
        Ok(Valued { layout: after.layout, words, values })
    }

    fn append(&mut self, layer: usize, parts: &[Vec<u8>], index: &mut Index) -> io::Result<()> {
        let (mut hasher, mut length) = (crc32fast::Hasher::new(), 0);
        for part in parts {
            self.draft.write_all(part)?;
            hasher.update(part);
            length += part.len() as u64;
        }
        let start = index.end_of_sections();
        index.sections.push(Section { layer, start, length, checksum: hasher.finalize() });
        Ok(())
    }

    fn cut_draft_to(&mut self, length: u64) -> io::Result<()> {
        if self.draft.metadata()?.len() < length {
            return Err(self.folder.damaged("the table's .partial file is cut short"));
        }
        self.draft.set_len(length)?;
        self.draft.seek(SeekFrom::End(0)).map(drop)
    }

    fn save(&self, layer: usize, index: &Index, later: &[Valued]) -> Result<(), SolveError> {
        let values = Vec::from_iter(later.iter().map(|states| &states.values[..]));
        let mut spent_layers = layer + 2..=self.slots.problem.last_layer();
        (self.draft.sync_data())
            .and_then(|()| self.folder.save_checkpoint(layer, index, &values))
            .and_then(|()| spent_layers.try_for_each(|spent| self.folder.remove_layer(spent)))
            .map_err(SolveError::at(self.path))
    }

    fn load(&self, layer: usize) -> Result<Reached, SolveError> {
        let (folder, layout) = (self.folder, Layout::new(self.slots, layer));
        self.workers.pool.install(|| folder.load_layer(layout)).map_err(SolveError::at(self.path))
    }

    /// For each layer, the share of all slots that lie in it or before it.
    fn shares_of_work(&self) -> Vec<f64> {
        let mut total = 0.0;
        let add_layer = |layer| {
            total += Layout::new(self.slots, layer).words as f64;
            total
        };
        let so_far = Vec::from_iter((0..=self.slots.problem.last_layer()).map(add_layer));
        so_far.into_iter().map(|words| words / total).collect()
    }
}
