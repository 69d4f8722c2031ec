//! The random streams of a game. `docs/rules.md` specifies them, and they can never change.

const GOLDEN_GAMMA: u64 = 0x9E37_79B9_7F4A_7C15;

/// The multiplier that scrambles xoroshiro64*'s output.
pub(crate) const SCRAMBLER: u32 = 0x9E37_79BB;

/// SplitMix64's output function, a bijection.
#[inline]
pub(crate) const fn mix(value: u64) -> u64 {
    let value = (value ^ value >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let value = (value ^ value >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    value ^ value >> 31
}

/// Output number `position`, from 0, of the SplitMix64 generator that starts at `state`.
#[inline]
pub(crate) const fn splitmix(state: u64, position: u64) -> u64 {
    mix(state.wrapping_add(position.wrapping_add(1).wrapping_mul(GOLDEN_GAMMA)))
}

/// A reproducible random stream (xoroshiro64*): the same numbers on every CPU and in every release.
///
/// Each game has two, one for the spawns and one for the player's own use.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameRng(pub(crate) [u32; 2]);

impl GameRng {
    /// The stream that the player of game `index` under `seed` draws from.
    #[inline]
    pub const fn new(seed: u64, index: u64) -> Self {
        Self::numbered(seed, index.wrapping_mul(2) + 1)
    }

    #[inline]
    pub(crate) const fn for_spawns(seed: u64, index: u64) -> Self {
        Self::numbered(seed, index.wrapping_mul(2))
    }

    #[inline]
    const fn numbered(seed: u64, stream: u64) -> Self {
        // The generator would never leave the all-zero state.
        let state = match splitmix(splitmix(seed, 0), stream) {
            0 => GOLDEN_GAMMA,
            state => state,
        };
        Self([state as u32, (state >> 32) as u32])
    }

    /// The next 32 bits.
    #[inline]
    pub const fn next_u32(&mut self) -> u32 {
        let [first, second] = self.0;
        let mixed = first ^ second;
        self.0 = [first.rotate_left(26) ^ mixed ^ mixed << 9, mixed.rotate_left(13)];
        first.wrapping_mul(SCRAMBLER)
    }

    /// The next two draws, the first in the high half. Good as the seed of further games.
    #[inline]
    pub const fn next_u64(&mut self) -> u64 {
        (self.next_u32() as u64) << 32 | self.next_u32() as u64
    }

    /// A number in `0..bound`, or 0 if `bound` is 0. Each one's chance is within 2⁻³² of exact.
    #[inline]
    pub const fn below(&mut self, bound: u32) -> u32 {
        ((self.next_u32() as u64 * bound as u64) >> 32) as u32
    }
}
