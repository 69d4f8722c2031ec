//! Seeds that do not survive tools, such as jq 1.6, which read every number as a float.

use super::error::Problem;

/// Floats hold every whole number below this.
const EXACT_IN_FLOATS: u64 = 1 << 53;

/// Whether a row needs its seed as text too.
pub(super) fn may_be_rounded_by_readers(seed: u64) -> bool {
    seed >= EXACT_IN_FLOATS
}

/// Whether such a tool could have written `seed`: as a float's exact value, or as the shortest
/// digits that name the float.
pub(super) fn looks_rounded(seed: u64) -> bool {
    let float = seed as f64;
    may_be_rounded_by_readers(seed)
        && (float as u64 == seed || float.to_string() == seed.to_string())
}

/// The seed of a row that has it as a `number`, which may be rounded, and as `hex` text.
pub(super) fn exact_seed(number: u64, hex: &str) -> Result<u64, String> {
    let exact = hex.strip_prefix("0x").and_then(|digits| u64::from_str_radix(digits, 16).ok());
    exact
        .filter(|&exact| exact == number || looks_rounded(number) && exact as f64 == number as f64)
        .ok_or_else(|| format!("its seed_hex is not its seed, {number}"))
}

/// The fault of a row whose seed is `found`, if that is `expected` rounded.
pub(super) fn rounded_from(found: u64, expected: u64) -> Option<Problem> {
    let is_rounded = found != expected && looks_rounded(found) && found as f64 == expected as f64;
    is_rounded.then_some(Problem::RoundedSeed(found))
}
