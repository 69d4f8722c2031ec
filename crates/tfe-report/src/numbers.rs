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
    let margin = 100.0 * share.min(1.0 - share);
    let decimals =
        if margin > 0.0 { (1.0 - margin.log10().floor()).clamp(1.0, 12.0) as usize } else { 0 };
    format!("{:.decimals$}%", 100.0 * share)
}

pub(crate) fn percent_interval([low, high]: [f64; 2]) -> String {
    format!("{} to {}", percent(low), percent(high))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_never_hides_a_rare_event_or_invents_a_sign() {
        assert_eq!(
            [0.0, 1e-7, 0.078, 0.99999, 1.0].map(percent),
            ["0%", "0.000010%", "7.8%", "99.99900%", "100%"]
        );
        assert_eq!([-0.04, -1234.56, 999.96].map(decimal), ["0.0", "-1,234.6", "1,000.0"]);
    }
}
