//! One axis for the scores of several strategies.

use crate::on_grids::Summary;

/// Strategies whose medians are this many times apart would leave the weaker one a single bin.
const FAR_APART: u32 = 8;

pub struct ScoreAxis {
    min: u32,
    max: u32,
    /// Whether equal steps along it multiply the score.
    pub is_logarithmic: bool,
}

impl ScoreAxis {
    pub fn of(summaries: &[Summary]) -> Self {
        let scores = || summaries.iter().map(|summary| &summary.score);
        let min = scores().map(|score| score.min).min().unwrap_or(0);
        let max = scores().map(|score| score.max).max().unwrap_or(0);
        let is_far_ahead =
            |median: u32| scores().any(|score| median > score.median.saturating_mul(FAR_APART));
        Self {
            min,
            max,
            is_logarithmic: min > 0 && scores().any(|score| is_far_ahead(score.median)),
        }
    }

    /// The edges of at most about `bins` bins, from the lowest score or below to above the highest.
    pub fn edges(&self, bins: u32) -> Vec<u32> {
        if self.is_logarithmic { self.multiplying_edges(bins) } else { self.even_edges(bins) }
    }

    fn even_edges(&self, bins: u32) -> Vec<u32> {
        // Multiples of 4, like the scores, so that no bin holds more possible scores than another.
        let round = (2..9).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u32.pow(power)));
        let fits = |width: &u32| self.max / width - self.min / width < bins;
        let width = [4, 20, 40].into_iter().chain(round).find(fits).unwrap_or(self.max + 1);
        (self.min / width..=self.max / width + 1).map(|slot| width.saturating_mul(slot)).collect()
    }

    fn multiplying_edges(&self, bins: u32) -> Vec<u32> {
        let (low, high) = (f64::from(self.min).log10(), f64::from(self.max).log10());
        let per_decade = (f64::from(bins) / (high - low)).floor().max(1.0);
        // Two significant digits are enough to read, and keep the bins' ratios nearly equal.
        let edge = |step: i32| {
            let exact = 10f64.powf(f64::from(step) / per_decade);
            let unit = 10f64.powf((exact.log10().floor() - 1.0).max(0.0));
            ((exact / unit).round() * unit) as u32
        };
        let mut edges: Vec<u32> = (0..)
            .map(edge)
            .take_while(|&edge| edge < self.max.saturating_mul(20))
            .chain([u32::MAX])
            .collect();
        edges.dedup();
        let first = edges.partition_point(|&edge| edge <= self.min) - 1;
        let last = edges.partition_point(|&edge| edge <= self.max);
        edges[first..=last].to_vec()
    }

    /// How far along the axis `score` lies.
    pub fn place(&self, score: f64) -> f64 {
        if self.is_logarithmic { score.max(1.0).log10() } else { score }
    }
}
