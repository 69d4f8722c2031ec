//! The statistics of games that were played by other means, such as in batches or on a cluster.

use super::options::Run;
use crate::stats::{Comparison, Moments, Outcome, Summary, Tally};

impl Run<'_> {
    /// The summary that this run would give if it had played these games, each of them once, in so
    /// many seconds on that back end.
    pub fn summarise(
        &self,
        games: impl IntoIterator<Item = Outcome>,
        seconds: f64,
        backend: &str,
    ) -> Summary {
        let mut tally = Tally::default();
        games.into_iter().for_each(|game| tally.add(&game));
        Summary::new(self.plan.clone(), &tally, seconds, backend)
    }
}

impl Comparison {
    /// Compares strategies by their summaries and their scores, all in the same order of games.
    pub fn from_scores(strategies: Vec<(Summary, &[u32])>) -> Self {
        let (summaries, scores): (Vec<_>, Vec<_>) = strategies.into_iter().unzip();
        let gap = |(first, second): (usize, usize)| {
            let mut gap = Moments::default();
            for (&first, &second) in scores[first].iter().zip(scores[second]) {
                gap.add(i64::from(first) - i64::from(second), 1);
            }
            gap
        };
        Self::new(summaries, &Self::pairs(scores.len()).map(gap).collect::<Vec<_>>())
    }
}
