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

/// A forked process inherits `RandomState`'s keys, so its number goes in too, and the time in case
/// that number is used again.
#[cold]
#[cfg(not(target_family = "wasm"))]
fn entropy() -> u64 {
    RandomState::new().hash_one((std::process::id(), std::time::SystemTime::now()))
}

/// WebAssembly has neither processes nor a clock. In a browser it has no source of chance either,
/// so a page should bring its own seeds.
#[cold]
#[cfg(target_family = "wasm")]
fn entropy() -> u64 {
    RandomState::new().hash_one(())
}

#[cold]
fn fresh_rng() -> GameRng {
    GameRng::new(entropy(), 0)
}

/// A generator of the caller's own, seeded from the thread's, which spares a system call.
#[inline]
pub(crate) fn split_rng() -> GameRng {
    GameRng::new(with_rng(GameRng::next_u64), 0)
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
