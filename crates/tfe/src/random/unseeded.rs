//! Randomness for calls that take no seed: a generator per thread, seeded by the system.

use std::cell::Cell;
use std::hash::{BuildHasher, RandomState};

use crate::random::stream::GameRng;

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
