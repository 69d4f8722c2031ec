//! Randomness for calls that take no seed: a generator per thread, seeded by the system.

use std::cell::Cell;
use std::hash::{BuildHasher, RandomState};

use crate::direction::Direction;
use crate::moves::Moves;
use crate::rng::GameRng;

thread_local! {
    /// All zero until first used. A constant initialiser makes each access a plain load.
    static STATE: Cell<[u32; 2]> = const { Cell::new([0; 2]) };
}

/// A fresh seed for when the user gave none. It is below 2⁵³, so every JSON reader keeps it exact.
pub fn random_seed() -> u64 {
    entropy() >> 11
}

#[cold]
fn entropy() -> u64 {
    RandomState::new().hash_one(())
}

#[cold]
pub(crate) fn fresh_rng() -> GameRng {
    GameRng::new(entropy(), 0)
}

#[inline]
pub(crate) fn with_rng<T>(draw: impl FnOnce(&mut GameRng) -> T) -> T {
    let mut rng = match STATE.get() {
        [0, 0] => fresh_rng(),
        state => GameRng(state),
    };
    let drawn = draw(&mut rng);
    STATE.set(rng.0);
    drawn
}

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
