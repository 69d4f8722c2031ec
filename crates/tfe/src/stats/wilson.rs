//! What a sample of random games says about a rate.

/// The normal quantile of a two-sided 95% interval.
const Z: f64 = 1.959_963_984_540_053_8;

/// Wilson's 95% interval for the rate behind so many `hits` in `trials`, which must be no fewer.
/// It stays sound near 0 and 1, and is all of that range with no trial.
pub(super) fn wilson_interval(hits: u64, trials: u64) -> [f64; 2] {
    let lower = |hits: u64| {
        let (hits, trials) = (hits as f64, trials as f64);
        let spread = Z * (hits * (trials - hits) / trials + Z * Z / 4.0).sqrt();
        if hits == 0.0 { 0.0 } else { (hits + Z * Z / 2.0 - spread) / (trials + Z * Z) }
    };
    [lower(hits), 1.0 - lower(trials - hits)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_matches_textbook_values() {
        for (hits, trials, expected) in [
            (81, 263, [0.2553, 0.3662]),
            (0, 20, [0.0, 0.1611]),
            (20, 20, [0.8389, 1.0]),
            (0, 0, [0.0, 1.0]),
        ] {
            let rounded = wilson_interval(hits, trials).map(|bound| (bound * 1e4).round() / 1e4);
            assert_eq!(rounded, expected);
        }
    }
}
