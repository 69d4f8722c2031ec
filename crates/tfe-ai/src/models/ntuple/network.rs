//! A trained network as an evaluator.

use std::path::Path;
use std::sync::Arc;

use fearless_simd::{Level, Simd, dispatch};
use tfe::Bitboard;
use tfe::files::IfExists;
use tfe::grid::Size;

use super::cells::Cells;
use super::error::NetworkError;
use super::file::{self, Contents, Output, Snapshot};
use super::reads::Reads;
use super::shape::Shape;
use super::tables::Tables;
use crate::search::Evaluator;
use crate::{Meaning, Unit};

pub(crate) const MEANING: Meaning = Meaning::new(
    "network",
    Unit::Points,
    "the points that the network expects from this move to the end of the game \
     (with tiles larger than it knows counted as smaller ones)",
);

/// Weights to play 4x4 with. Clones share one copy of them.
///
/// A board's value is the points that the network expects from there to the end of the game.
#[derive(Clone)]
pub struct Network {
    pub(super) contents: Arc<Contents>,
    largest_known_tile: u32,
    pub(super) level: Level,
}

impl Network {
    /// Reads a file that training wrote, or a `.w` file of TDL2048+ with one stage. Either may be
    /// compressed by `xz`.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, NetworkError> {
        Self::load_with_stages(path, &[])
    }

    /// Like [`load`](Self::load), for a `.w` file, which does not say where its stages begin.
    pub fn load_with_stages(
        path: impl AsRef<Path>,
        thresholds: &[u32],
    ) -> Result<Self, NetworkError> {
        Self::load_with_symmetries(path, thresholds, None)
    }

    /// Like [`load_with_stages`](Self::load_with_stages), for a `.w` file whose patterns leave in
    /// doubt whether each is read in all eight symmetries. `None` goes by the patterns.
    pub fn load_with_symmetries(
        path: impl AsRef<Path>,
        thresholds: &[u32],
        symmetries: Option<bool>,
    ) -> Result<Self, NetworkError> {
        let contents = file::load(path.as_ref(), thresholds, symmetries)?;
        match contents.tables.shape().size {
            Size::STANDARD => Ok(Self::of(contents)),
            size => Err(NetworkError::Invalid(format!(
                "{} is for {size}, not 4x4",
                path.as_ref().display()
            ))),
        }
    }

    /// A network with the given weights: a table for each pattern of `shape` in its order, and
    /// then again for each further stage.
    ///
    /// A pattern of `n` cells has 16ⁿ weights. Each cell's exponent is one hex digit of the index,
    /// and the first-named cell the lowest.
    pub fn from_tables(shape: Shape, tables: &[&[f32]]) -> Result<Self, NetworkError> {
        file::of_tables(shape, tables).map(Self::of)
    }

    /// Writes the weights in the format of training, which can go on from them. An existing file is
    /// replaced only with [`IfExists::Overwrite`].
    pub fn save(&self, path: impl AsRef<Path>, if_exists: IfExists) -> Result<(), NetworkError> {
        let Contents { tables, history, has_symmetries, .. } = &*self.contents;
        if !has_symmetries {
            return Err(NetworkError::Invalid(
                "a network without symmetries cannot be saved".into(),
            ));
        }
        let if_exists = if if_exists == IfExists::Overwrite { if_exists } else { IfExists::Fail };
        let mut output = Output::claim(path.as_ref(), if_exists)?;
        output.ensure_room(Tables::bytes(tables.shape(), false), false)?;
        let largest_known_tile = self.largest_known_tile;
        output.save(&Snapshot { tables, history, largest_known_tile, inherits: false }).map(drop)
    }

    pub(super) fn of(contents: Contents) -> Self {
        let largest_known_tile = contents.largest_known_tile;
        Self { contents: Arc::new(contents), largest_known_tile, level: Level::new() }
    }

    /// Eight hex digits that depend on every weight: those that training printed, if it wrote them.
    pub fn checksum(&self) -> &str {
        &self.contents.checksum
    }

    /// Has search shrink the tiles above this one where it can, whatever the file advises.
    #[must_use]
    pub fn downgrade_above(self, tile: u32) -> Self {
        Self { largest_known_tile: tile, ..self }
    }

    /// A board's weights are sent for several boards before they are added up.
    #[inline(always)]
    pub(super) fn judge<S: Simd>(&self, simd: S, afterstates: &[impl Cells], values: &mut [f32]) {
        let (mut reads, slots) = Reads::few(&self.contents.tables);
        let next = |slot: usize| if slot + 1 == slots { 0 } else { slot + 1 };
        let (early, later) = afterstates.split_at((slots - 1).min(afterstates.len()));
        for (slot, &afterstate) in early.iter().enumerate() {
            reads.fetch(simd, slot, afterstate);
        }
        let (mut later, mut slot, mut free) = (later.iter(), 0, slots - 1);
        for value in values.iter_mut().take(afterstates.len()) {
            *value = match later.next() {
                Some(&afterstate) => {
                    reads.locate(simd, free, afterstate);
                    reads.sum_and_send_for(slot, free)
                }
                None => reads.sum(slot),
            };
            (free, slot) = (slot, next(slot));
        }
    }

    #[inline(always)]
    fn judge_without_symmetries<S: Simd>(
        &self,
        simd: S,
        afterstates: &[Bitboard],
        values: &mut [f32],
    ) {
        let (mut reads, _) = Reads::few(&self.contents.tables);
        for (value, &afterstate) in values.iter_mut().zip(afterstates) {
            reads.locate(simd, 0, afterstate);
            *value = reads.sum_without_symmetries(0);
        }
    }
}

impl Evaluator for Network {
    fn value(&self, afterstate: Bitboard) -> f32 {
        let mut value = [0.0];
        self.values(&[afterstate], &mut value);
        value[0]
    }

    fn values(&self, afterstates: &[Bitboard], values: &mut [f32]) {
        if self.contents.has_symmetries {
            dispatch!(self.level, simd => self.judge(simd, afterstates, values));
        } else {
            dispatch!(self.level, simd => self.judge_without_symmetries(simd, afterstates, values));
        }
    }

    fn largest_known_tile(&self) -> u32 {
        self.largest_known_tile
    }

    fn waits_for_memory(&self) -> bool {
        true
    }

    fn value_meaning(&self) -> Meaning {
        MEANING
    }
}
