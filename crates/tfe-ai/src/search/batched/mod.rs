//! Search from many boards at once, for a value function that wants large batches.

mod distinct;
mod level;
mod on_grids;
mod sweep;

use tfe::{Bitboard, Board, FourChance};

use super::branches::Branching;
use super::downgrade::{downgrade, only_legal};
use super::limits::Limits;
use super::objective::Objective;
use level::{Asker, Level};
use sweep::Sweep;

/// Enough to hide the cost of a call, and few enough for the search to work within the cache.
const DEFAULT_BATCH: usize = 1 << 13;

/// A level must hold the four moves after one kind of tile in every cell.
const SMALLEST_BATCH: usize = 4 * 16;
const LARGEST_BATCH: usize = 1 << 20;

/// Expectimax of a fixed depth for a value function that is costly to call, such as a model on a GPU
/// or in another language. Its values are exactly those of [`Expectimax`](super::Expectimax).
///
/// It keeps no value from one call of [`values`](Self::values) to the next, so the function may
/// learn in between. Its memory is a few hundred bytes for each board of a batch and each move
/// of depth, however many boards are searched.
///
/// ```
/// use tfe::{FourChance, SeededGame};
/// use tfe_ai::search::BatchSearch;
///
/// let boards: Vec<_> = (0..100).map(|index| SeededGame::new(1, index).board()).collect();
/// let values = BatchSearch::new(2).values(&boards, FourChance::STANDARD, |afterstates, values| {
///     for (value, afterstate) in values.iter_mut().zip(afterstates) {
///         *value = afterstate.count_empty() as f32;
///     }
///     Ok::<(), std::io::Error>(())
/// })?;
/// assert_eq!(values.len(), 100);
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct BatchSearch {
    depth: u8,
    prune: bool,
    objective: Objective,
    batch_size: usize,
    /// Scratch space, made at the first search.
    levels: Vec<Level>,
}

impl BatchSearch {
    /// A search of so many moves, from 1 to [`Limits::MAX_DEPTH`], with pruning.
    pub fn new(depth: u8) -> Self {
        Self {
            depth: depth.clamp(1, Limits::MAX_DEPTH),
            prune: true,
            objective: Objective::default(),
            batch_size: DEFAULT_BATCH,
            levels: Vec::new(),
        }
    }

    /// See [`Limits::prune`].
    #[must_use]
    pub fn prune(self, prune: bool) -> Self {
        Self { prune, ..self }
    }

    /// What moves and lost games are worth.
    #[must_use]
    pub fn objective(self, objective: Objective) -> Self {
        Self { objective, ..self }
    }

    /// The most afterstates that the function gets at once: from 64 to 2²⁰, and 8,192 by default.
    #[must_use]
    pub fn batch_size(self, size: usize) -> Self {
        Self { batch_size: size.clamp(SMALLEST_BATCH, LARGEST_BATCH), levels: Vec::new(), ..self }
    }

    /// For each board, each move's value in the order of [`Direction::ALL`](tfe::Direction::ALL),
    /// or `None` where it is illegal.
    ///
    /// `function` gets distinct afterstates, at least one, and writes the value of each. Boards
    /// with tiles above 32768 are [downgraded](downgrade) first. Its first error ends the search.
    pub fn values<E>(
        &mut self,
        boards: &[Board],
        four_chance: FourChance,
        function: impl FnMut(&[Bitboard], &mut [f32]) -> Result<(), E>,
    ) -> Result<Vec<[Option<f32>; 4]>, E> {
        self.levels.resize_with(self.depth.into(), || Level::new(self.batch_size));
        // A search that failed left its work behind.
        self.levels.iter_mut().for_each(Level::clear);
        let branching =
            Branching { four_chance: four_chance.probability() as f32, prune: self.prune };
        let (objective, top) = (self.objective, self.depth - 1);
        let mut sweep = Sweep { levels: &mut self.levels, branching, objective, function };
        let mut values = Vec::with_capacity(boards.len());
        while values.len() < boards.len() {
            let (waiting, level) = (&boards[values.len()..], &mut sweep.levels[usize::from(top)]);
            for &board in waiting {
                if !level.has_room_for(1) {
                    break;
                }
                // These answers are read here, so they need no address.
                level.ask(downgrade(board), &objective, Asker { level: self.depth, place: 0 });
            }
            sweep.evaluate(top)?;
            let level = &mut sweep.levels[usize::from(top)];
            let answers = level.questions.iter().map(|question| level.move_values(question));
            values.extend(answers.zip(waiting).map(|(values, &board)| only_legal(values, board)));
            level.clear();
        }
        Ok(values)
    }
}
