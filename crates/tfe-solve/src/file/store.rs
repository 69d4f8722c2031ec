//! Reads a table's stored values on demand, through a cache that threads share.

use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use tfe::Bitboard;

use super::block::{Block, BlockId, LONGEST_BLOCK};
use super::format::{Index, Section, damaged, read_at};
use super::words::WORDS_PER_BLOCK;
use crate::error::SolveError;
use crate::slots::{Layout, Slots};

/// A block takes about 3 kB, so the cache stays near 100 MB however large a formation's table is.
const CACHED_BLOCKS: usize = 1 << 15;

/// The table of a whole small board is played for millions of games, and this holds all of it.
const CACHED_BLOCKS_OF_A_WHOLE_BOARD: usize = 1 << 20;

/// How much is read at once to check a whole layer.
const CHECK_PORTION: u64 = 1 << 20;

pub(crate) struct Store {
    pub slots: Slots,
    pub positions: u64,
    pub bytes: u64,
    pub checksum: u32,
    file: Mutex<File>,
    value_bits: u32,
    /// By layer; `None` for those that the file leaves out.
    layers: Vec<Option<StoredLayer>>,
    cache: Vec<Mutex<Option<(BlockId, Block)>>>,
}

struct StoredLayer {
    section: Section,
    layout: Layout,
    /// How many blocks come before its own.
    first_block: usize,
}

impl Store {
    pub fn open(path: &Path) -> Result<Self, SolveError> {
        Self::new(File::open(path).map_err(SolveError::at(path))?, path)
    }

    /// Reads the index of `file`. Errors name `path`.
    pub fn new(file: File, path: &Path) -> Result<Self, SolveError> {
        let bytes = file.metadata().map_err(SolveError::at(path))?.len();
        let (index, checksum) = Index::read(&file).map_err(SolveError::at(path))?;
        let slots = Slots::new(index.problem)?;
        let mut layers = Vec::from_iter((0..slots.problem.cut_off_layer()).map(|_| None));
        let mut blocks = 0;
        for &section in &index.sections {
            let (layout, first_block) = (Layout::new(&slots, section.layer), blocks);
            blocks += layout.words.div_ceil(WORDS_PER_BLOCK);
            layers[section.layer] = Some(StoredLayer { section, layout, first_block });
        }
        let is_whole_board = slots.problem.is_whole_board();
        let most = if is_whole_board { CACHED_BLOCKS_OF_A_WHOLE_BOARD } else { CACHED_BLOCKS };
        let cache = (0..blocks.min(most)).map(|_| Mutex::new(None)).collect();
        let Index { positions, value_bits, .. } = index;
        let file = Mutex::new(file);
        Ok(Self { slots, positions, bytes, checksum, file, value_bits, layers, cache })
    }

    /// The stored value of an undecided afterstate of `layer`, as a share of the highest possible.
    pub fn value(&self, layer: usize, afterstate: Bitboard) -> io::Result<Option<f64>> {
        let Some(StoredLayer { section, layout, first_block }) =
            self.layers.get(layer).and_then(Option::as_ref)
        else {
            return Ok(None);
        };
        let Some(place) = self.slots.quick_place_of(afterstate) else { return Ok(None) };
        let slot = layout.slot(&self.slots, place);
        let id = BlockId { layer, number: slot / (64 * WORDS_PER_BLOCK) };
        let entry = &self.cache[(first_block + id.number) % self.cache.len()];
        let mut entry = entry.lock().unwrap_or_else(PoisonError::into_inner);
        let block = match &mut *entry {
            Some((cached, block)) if *cached == id => block,
            other => &mut other.insert((id, self.read_block(section, id)?)).1,
        };
        Ok(block.value(slot))
    }

    fn read(&self, section: &Section, start: u64, length: u64) -> io::Result<Vec<u8>> {
        if start.saturating_add(length) > section.length {
            return Err(damaged_layer(section));
        }
        let file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        read_at(&file, section.start + start, length)
    }

    fn read_block(&self, section: &Section, id: BlockId) -> io::Result<Block> {
        let bounds = self.read(section, 8 * id.number as u64, 16)?;
        let [start, end] = [0, 1].map(|side| u64::from_le_bytes(bounds.as_chunks().0[side]));
        // No block begins at 0, where the list is; so zeroed bytes do not pass for empty blocks.
        let length = end.checked_sub(start).filter(|&length| length <= LONGEST_BLOCK && start > 0);
        let sealed = self.read(section, start, length.ok_or_else(|| damaged_layer(section))?)?;
        Block::new(id, &sealed, self.value_bits).ok_or_else(|| damaged_layer(section))
    }

    /// Reads every byte of every layer.
    pub fn check(&self) -> io::Result<()> {
        for StoredLayer { section, .. } in self.layers.iter().flatten() {
            let mut hasher = crc32fast::Hasher::new();
            for start in (0..section.length).step_by(CHECK_PORTION as usize) {
                hasher.update(&self.read(
                    section,
                    start,
                    CHECK_PORTION.min(section.length - start),
                )?);
            }
            if hasher.finalize() != section.checksum {
                return Err(damaged_layer(section));
            }
        }
        Ok(())
    }
}

fn damaged_layer(section: &Section) -> io::Error {
    damaged(format_args!("the positions with a sum of {} fail their check", 2 * section.layer))
}
