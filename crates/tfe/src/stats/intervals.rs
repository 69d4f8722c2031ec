//! Confidence intervals for means.

use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

/// The share of 95% intervals that may miss.
pub(super) const MISS_RATE: f64 = 0.05;

/// `None` for a `count` below two.
pub(super) fn student_interval(
    mean: f64,
    deviation: f64,
    count: f64,
    miss_rate: f64,
) -> Option<[f64; 2]> {
    // The library's inversion loses accuracy with very many degrees of freedom, where the
    // distribution no longer changes.
    let student = StudentsT::new(0.0, 1.0, (count - 1.0).min(1e5)).ok()?;
    let margin = student.inverse_cdf(1.0 - miss_rate / 2.0) * (deviation / count.sqrt());
    Some([mean - margin, mean + margin])
}

/// Exact sums of a sample's first powers.
#[derive(Clone, Copy, Default)]
pub(crate) struct Moments([i128; 4]);

impl Moments {
    #[inline]
    pub fn add(&mut self, value: i64, times: u64) {
        let mut term = i128::from(times);
        for sum in &mut self.0 {
            *sum += term;
            term *= i128::from(value);
        }
    }

    pub fn absorb(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(mine, theirs)| *mine += theirs);
    }

    pub(super) fn count(&self) -> u64 {
        self.0[0] as u64
    }

    pub(super) fn mean(&self) -> f64 {
        self.0[1] as f64 / self.0[0] as f64
    }

    /// The sums of squared and cubed distances from the mean.
    fn central(&self) -> (f64, f64) {
        // Moving to a whole number near the mean first is exact, and avoids cancellation.
        let [n, first, second, third] = self.0;
        let pivot = first / n.max(1);
        let third = third - 3 * pivot * second + 3 * pivot * pivot * first - n * pivot.pow(3);
        let second = (second - 2 * pivot * first + n * pivot * pivot) as f64;
        let (first, n) = ((first - n * pivot) as f64, n as f64);
        let rest = first / n;
        (second - first * rest, third as f64 - 3.0 * rest * second + 2.0 * n * rest.powi(3))
    }

    pub(super) fn standard_deviation(&self) -> Option<f64> {
        (self.count() > 1).then(|| (self.central().0 / (self.count() - 1) as f64).sqrt())
    }

    /// Student's interval for the mean, built to miss at `miss_rate`.
    pub(super) fn interval(&self, miss_rate: f64) -> Option<[f64; 2]> {
        student_interval(self.mean(), self.standard_deviation()?, self.count() as f64, miss_rate)
    }

    /// The games that the interval needs to keep its promise: Cochran's rule of 25 for each unit of
    /// squared skewness, on top of a floor, because a small sample understates its own skew.
    fn enough(&self) -> u64 {
        let (squares, cubes) = self.central();
        let skew_squared =
            if squares > 0.0 { self.count() as f64 * cubes * cubes / squares.powi(3) } else { 0.0 };
        (50.0 + 25.0 * skew_squared).ceil() as u64
    }
}

/// A warning, if any of these samples of one size is too small for its skew.
pub(super) fn too_few(samples: &[Moments]) -> Option<String> {
    let games = samples.first()?.count();
    let enough = samples.iter().map(Moments::enough).max()?;
    (1..enough).contains(&games).then(|| {
        let advice = enough.next_multiple_of(50);
        format!(
            "too few games ({games}) to trust an interval on skewed scores; play {advice} or more"
        )
    })
}

pub(super) fn normal_quantile(probability: f64) -> f64 {
    Normal::standard().inverse_cdf(probability)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn close(found: [f64; 2], expected: [f64; 2]) -> bool {
        found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-3)
    }

    #[test]
    fn the_mean_uses_students_distribution_at_any_size() {
        let mut sample = Moments::default();
        [1, 2, 3, 4, 10].into_iter().for_each(|value| sample.add(3_000_000 + value, 1));
        // The standard error is the root of 2.5, and t for four degrees of freedom is 2.7764.
        assert!(close(sample.interval(0.05).unwrap(), [2_999_999.610, 3_000_008.390]));
        assert!((sample.central().1 - 180.0).abs() < 1e-9);

        let mut huge = Moments::default();
        [-1_000_000, 1_000_000].into_iter().for_each(|value| huge.add(value, 500_000_000_000));
        assert!(close(huge.interval(0.05).unwrap(), [-1.96, 1.96]));
    }
}
