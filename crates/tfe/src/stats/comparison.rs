//! Strategies side by side on the same games.

use serde::Serialize;

use super::intervals::{MISS_RATE, Moments, normal_quantile, too_few};
use super::summary::Summary;

/// How several strategies did on the same seeds. It serialises to what `tfe compare --json` prints.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// One for each strategy, all over the same games.
    pub strategies: Vec<Summary>,
    /// One for each pair of strategies.
    pub differences: Vec<Difference>,
    /// Reasons to doubt the verdicts, each with its remedy.
    pub warnings: Vec<String>,
}

/// One strategy's mean score less another's.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The first strategy's position in [`Comparison::strategies`].
    pub first: usize,
    /// The second one's position.
    pub second: usize,
    /// The first's mean less the second's.
    pub mean: f64,
    /// Student's interval over the paired games, widened (Bonferroni) so that the intervals of all
    /// pairs hold together 95% of the time.
    pub ci95: Option<[f64; 2]>,
    /// What the first is, compared with the second.
    pub verdict: Verdict,
    /// If inconclusive: about how many games a new run needs for a verdict four times in five,
    /// supposing that the difference seen is the true one. `None` if none was seen.
    pub games_needed: Option<u64>,
}

/// What a [`Difference`]'s interval shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// It lies above zero.
    Better,
    /// It lies below zero.
    Worse,
    /// It includes zero.
    Inconclusive,
}

impl Comparison {
    /// Every pair of positions below `strategies`, in the order of `differences`.
    pub(crate) fn pairs(strategies: usize) -> impl Iterator<Item = (usize, usize)> {
        (0..strategies)
            .flat_map(move |first| (first + 1..strategies).map(move |second| (first, second)))
    }

    pub(crate) fn new(strategies: Vec<Summary>, gaps: &[Moments]) -> Self {
        let miss_rate = MISS_RATE / gaps.len() as f64;
        let differences = Self::pairs(strategies.len())
            .zip(gaps)
            .map(|(pair, gap)| Difference::new(pair, gap, miss_rate))
            .collect();
        Self { strategies, differences, warnings: too_few(gaps).into_iter().collect() }
    }
}

impl Difference {
    fn new((first, second): (usize, usize), gap: &Moments, miss_rate: f64) -> Self {
        let (mean, ci95) = (gap.mean(), gap.interval(miss_rate));
        let verdict = match ci95 {
            Some([low, _]) if low > 0.0 => Verdict::Better,
            Some([_, high]) if high < 0.0 => Verdict::Worse,
            _ => Verdict::Inconclusive,
        };
        let unsettled = verdict == Verdict::Inconclusive && mean != 0.0;
        let games_needed = gap.standard_deviation().filter(|_| unsettled).map(|deviation| {
            let errors = normal_quantile(1.0 - miss_rate / 2.0) + normal_quantile(0.8);
            let games = ((errors * deviation / mean).powi(2).ceil() as u64).max(2 * gap.count());
            // More than two significant digits would claim too much.
            games.next_multiple_of(10u64.pow(games.ilog10().saturating_sub(1)))
        });
        Self { first, second, mean, ci95, verdict, games_needed }
    }
}
