//! The random directions of tfe 0.1.

use crate::board::direction::Direction;
use crate::board::moves::Moves;
use crate::random::stream::GameRng;
use crate::random::unseeded::with_rng;

// `&Vec` is the signature that programs for tfe 0.1 were written against.
#[allow(clippy::ptr_arg)]
impl Direction {
    /// Any of the four directions, at random.
    #[inline]
    pub fn sample() -> Direction {
        Self::from_index((with_rng(GameRng::next_u32) >> 30) as u8)
    }

    /// The directions that `dirs` lacks, in the order of [`Direction::ALL`].
    ///
    /// ```
    /// use tfe::Direction::{self, Down, Left, Right, Up};
    /// assert_eq!(Direction::without(&vec![Up, Left]), [Right, Down]);
    /// ```
    pub fn without(dirs: &Vec<Direction>) -> Vec<Direction> {
        others(dirs).iter().collect()
    }

    /// A random direction that `dirs` lacks.
    ///
    /// # Panics
    /// If `dirs` holds all four.
    #[inline]
    pub fn sample_without(dirs: &Vec<Direction>) -> Direction {
        if dirs.is_empty() {
            return Self::sample();
        }
        with_rng(|rng| others(dirs).choose(rng)).expect("all four directions were excluded")
    }
}

#[inline]
fn others(directions: &[Direction]) -> Moves {
    !directions.iter().copied().collect::<Moves>()
}
