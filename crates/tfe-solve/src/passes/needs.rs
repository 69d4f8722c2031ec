//! What solving will take, worked out beforehand.

use super::section::Storage;
use crate::slots::{Layout, Slots};

/// The share of slots that play reaches as afterstates. The named formations have from half of this
/// up to nearly all.
const AFTERSTATE_DENSITY: f64 = 0.14;

/// The same where the target counts on some cells only. Most slots then hold it elsewhere.
const AFTERSTATE_DENSITY_WITH_TARGET_CELLS: f64 = 0.05;

const STATES_PER_AFTERSTATE: f64 = 1.8;

/// A bitmap without its zero bytes takes about this much for each position in it.
const BITMAP_BYTES_PER_POSITION: f64 = 0.45;

/// The look-up tables take about this much for each code of a half.
const BYTES_PER_CODE: f64 = 80.0;

/// The program itself, the tables of lines, and buffers.
const BASE_MEMORY: f64 = 30e6;

/// About what solving a table takes.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Needs {
    /// The afterstates to solve.
    pub positions: u64,
    /// The size of the finished table.
    pub table_bytes: u64,
    /// The most disk in use at once, work files included.
    pub disk_bytes: u64,
    /// The most memory in use at once.
    pub memory_bytes: u64,
}

impl Needs {
    pub(crate) fn of(slots: &Slots, threads: usize) -> Self {
        let storage = Storage::of(&slots.problem);
        let words = |layer| Layout::new(slots, layer).words as f64;
        let words = Vec::from_iter((0..=slots.problem.last_layer()).map(words));
        let (all_words, most_words) =
            (words.iter().sum::<f64>(), words.iter().copied().fold(0.0, f64::max));
        let formation = slots.problem.formation();
        let wins_anywhere = formation.target_cells == formation.cells();
        let density =
            if wins_anywhere { AFTERSTATE_DENSITY } else { AFTERSTATE_DENSITY_WITH_TARGET_CELLS };
        let afterstates_per_word = 64.0 * density / slots.images_per_shape();
        let states_per_word = afterstates_per_word * STATES_PER_AFTERSTATE;

        let positions = all_words * afterstates_per_word;
        let bytes_per_position = f64::from(storage.value_bits) / 8.0 + BITMAP_BYTES_PER_POSITION;
        let table = positions * bytes_per_position * 2.0 / storage.period as f64;
        let bitmaps =
            all_words * (afterstates_per_word + states_per_word) * BITMAP_BYTES_PER_POSITION;
        // A checkpoint is two layers of states, and its successor is written beside it.
        let checkpoints = 2.0 * 2.0 * 4.0 * most_words * states_per_word;

        // Forward: three layers of two bitmaps, and one for each thread. Back: three layers of states
        // and one of afterstates, each with counted words and values, and two bitmaps being read.
        let forward_per_word = 8.0 * (6 + threads) as f64;
        let back_per_word = 4.0 * (16.0 + 4.0 * states_per_word) + 2.0 * 8.0;
        let codes = (slots.head.ranks.len() + slots.tail.ranks.len()) as f64;
        let memory = most_words * forward_per_word.max(back_per_word) + codes * BYTES_PER_CODE;
        Self {
            positions: positions as u64,
            table_bytes: table as u64,
            disk_bytes: (table + bitmaps + checkpoints) as u64,
            memory_bytes: (BASE_MEMORY + memory) as u64,
        }
    }
}
