//! Numbers for people.

use thousands::Separable;

/// With commas between thousands.
pub fn whole(number: impl Into<u64>) -> String {
    number.into().separate_with_commas()
}

/// With one decimal.
pub fn decimal(number: f64) -> String {
    let tenths = (number.abs() * 10.0).round() as u64;
    let sign = if number < 0.0 && tenths > 0 { "-" } else { "" };
    format!("{sign}{}.{}", whole(tenths / 10), tenths % 10)
}

pub(crate) fn interval(bounds: Option<[f64; 2]>) -> String {
    bounds.map_or("unknown".to_owned(), |[low, high]| {
        format!("{} to {}", decimal(low), decimal(high))
    })
}

/// With enough decimals that only none and all read as 0% and 100%.
pub fn percent(share: f64) -> String {
    Shares { decimals: decimals(share, 2) }.show(share)
}

/// Shows shares that stand together with one number of decimals, so that they line up.
pub(crate) struct Shares {
    decimals: usize,
}

impl Shares {
    /// Keeps two digits of each estimate's distance from 0% or 100%, and one of each other figure's.
    pub fn fitting(
        estimates: impl IntoIterator<Item = f64>,
        others: impl IntoIterator<Item = f64>,
    ) -> Self {
        let needs = estimates.into_iter().map(|share| decimals(share, 2));
        let needs = needs.chain(others.into_iter().map(|share| decimals(share, 1)));
        Self { decimals: needs.fold(1, usize::max) }
    }

    pub fn show(&self, share: f64) -> String {
        format!("{:.*}%", self.decimals, 100.0 * share)
    }
}

/// How many decimals of a percentage show `digits` of its distance from 0% or 100%.
fn decimals(share: f64, digits: u8) -> usize {
    let margin = 100.0 * share.min(1.0 - share);
    let needed = f64::from(digits) - 1.0 - margin.log10().floor();
    if margin > 0.0 { needed.clamp(1.0, 12.0) as usize } else { 0 }
}

/// A time in the largest unit of which it has a whole one.
pub(crate) fn duration(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (length, unit) =
        units.into_iter().find(|&(length, _)| seconds >= length).unwrap_or((1e-9, "ns"));
    format!("{} {unit}", decimal(seconds / length))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_and_its_bounds_have_the_same_decimals() {
        let style = Shares::fitting([0.995], [0.97222, 0.99912]);
        assert_eq!(
            [0.995, 0.97222, 0.99912].map(|share| style.show(share)),
            ["99.50%", "97.22%", "99.91%"]
        );
        assert_eq!([2.5, 2.6e-4, 3e-9].map(duration), ["2.5 s", "260.0 µs", "3.0 ns"]);
    }

    #[test]
    fn rounding_never_hides_a_rare_event_or_invents_a_sign() {
        assert_eq!(
            [0.0, 1e-7, 0.078, 0.99999, 1.0].map(percent),
            ["0%", "0.000010%", "7.8%", "99.99900%", "100%"]
        );
        assert_eq!([-0.04, -1234.56, 999.96].map(decimal), ["0.0", "-1,234.6", "1,000.0"]);
    }
}
