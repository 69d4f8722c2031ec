//! A trained network for a board of any size.

use std::path::Path;

use fearless_simd::dispatch;
use tfe::grid::{Grid, Rules, Size, Spawns};

use super::cells::Spread;
use super::error::NetworkError;
use super::file::{self, Stored};
use super::network::Network;

/// So many boards are laid out at once.
const BATCH: usize = 64;

/// The sibling of [`Network`], which reads the files of every size. Clones share the weights.
#[derive(Clone)]
pub struct GridNetwork(Network);

impl GridNetwork {
    /// As [`Network::load_with_symmetries`].
    pub fn load(
        path: impl AsRef<Path>,
        thresholds: &[u32],
        symmetries: Option<bool>,
    ) -> Result<Self, NetworkError> {
        file::load(path.as_ref(), thresholds, symmetries).map(Network::of).map(Self)
    }

    /// The board that it is for.
    pub fn size(&self) -> Size {
        self.0.contents.tables.shape().size
    }

    /// The same weights for search on a `Bitboard`, if they are for 4x4.
    pub fn as_standard(&self) -> Option<&Network> {
        Some(&self.0).filter(|_| self.size() == Size::STANDARD)
    }

    /// As [`Network::checksum`].
    pub fn checksum(&self) -> &str {
        self.0.checksum()
    }

    /// Writes the points that it expects from each afterstate. Tiles above 32768 count as that one.
    ///
    /// # Panics
    /// If a board has another size.
    pub fn values(&self, afterstates: &[Grid], values: &mut [f32]) {
        for (grids, values) in afterstates.chunks(BATCH).zip(values.chunks_mut(BATCH)) {
            assert!(
                grids.iter().all(|grid| grid.size() == self.size()),
                "a board has another size"
            );
            let cells = Vec::from_iter(grids.iter().copied().map(Spread::from));
            dispatch!(self.0.level, simd => self.0.judge(simd, &cells, values));
        }
    }

    pub(crate) fn own_rules(&self) -> Option<Rules> {
        self.0.contents.history.own_rules(self.size())
    }

    /// The same, from the header alone.
    pub(crate) fn rules_in(path: &Path) -> Option<Rules> {
        let stored = Stored::open(path).ok()?;
        stored.history.own_rules(stored.shape.size)
    }

    /// Those of its latest training, if its file tells.
    pub(crate) fn learned_spawns(&self) -> Option<Spawns> {
        Some(self.0.contents.history.legs.last()?.recipe.new_tiles())
    }
}
