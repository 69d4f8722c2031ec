//! Strategies side by side on the same games.

use serde::Serialize;

use super::intervals::{MISS_RATE, Moments, normal_quantile, too_few};
use super::pairing::{Clock, LargestTiles, Pairing, Scoreboard, Side, pairs};
use super::plan::Plan;
use super::summary::{Summary, cut_off_warning, unplayed_warning};
use crate::Board;
use crate::grid::{AnyBoard, Grid};

/// How several strategies did on the same seeds. It serialises to what `tfe compare --json` prints.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Comparison<B = Board> {
    /// One for each strategy, all over the same games.
    pub strategies: Vec<Summary<B>>,
    /// One for each pair of strategies.
    pub differences: Vec<Difference>,
    /// Reasons to doubt the verdicts, each with its remedy.
    pub warnings: Vec<String>,
    /// The tile that `rates` are about: the one that the games were played until, or else the one
    /// that nearest to half of all games reached. [`with_tile`](Self::with_tile) picks another.
    pub tile: Option<u32>,
    /// One for each pair of strategies, if there is a `tile`.
    pub rates: Vec<RateDifference>,
    /// For each strategy, the mean time of its move on one thread, if its games were timed.
    pub seconds_per_move: Vec<Option<f64>>,
    /// One for each pair, or none if only scores are known.
    #[serde(skip)]
    largest: Vec<LargestTiles>,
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

/// The share of one strategy's games that reached [`Comparison::tile`], less another's.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RateDifference {
    /// The first strategy's position in [`Comparison::strategies`].
    pub first: usize,
    /// The second one's position.
    pub second: usize,
    /// The first's share less the second's.
    pub rate: f64,
    /// Bonett and Price's interval for paired shares, widened like [`Difference::ci95`].
    pub ci95: Option<[f64; 2]>,
    /// What the first is, compared with the second.
    pub verdict: Verdict,
}

/// What the interval of a difference shows.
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

impl Verdict {
    fn of(interval: Option<[f64; 2]>) -> Self {
        match interval {
            Some([low, _]) if low > 0.0 => Self::Better,
            Some([_, high]) if high < 0.0 => Self::Worse,
            _ => Self::Inconclusive,
        }
    }
}

impl<B: AnyBoard> Comparison<B> {
    /// Compares strategies by their summaries and their scores, all in the same order of games.
    ///
    /// Scores of unequal number cannot be paired: they get a warning, and no interval or verdict.
    pub fn from_scores(strategies: Vec<(Summary<B>, &[u32])>) -> Self {
        let (summaries, scores): (Vec<_>, Vec<_>) = strategies.into_iter().unzip();
        let can_pair = |first: usize, second: usize| scores[first].len() == scores[second].len();
        let gaps = |(first, second): (usize, usize)| {
            let mut gaps = Moments::default();
            if can_pair(first, second) {
                for (&first, &second) in scores[first].iter().zip(scores[second]) {
                    gaps.add(i64::from(first) - i64::from(second), 1);
                }
            }
            gaps
        };
        let mut all = Self::of_gaps(summaries, &pairs(scores.len()).map(gaps).collect::<Vec<_>>());
        for pair in all.differences.iter_mut().filter(|pair| !can_pair(pair.first, pair.second)) {
            let [first, second] = [pair.first, pair.second].map(|side| &all.strategies[side]);
            pair.mean = first.score.mean - second.score.mean;
            all.warnings.push(format!(
                "the {} scores of {} cannot be paired with the {} of {}; play the same games with both",
                scores[pair.first].len(),
                first.plan.name(),
                scores[pair.second].len(),
                second.plan.name(),
            ));
        }
        all
    }

    /// Gives the verdicts in `rates` on this tile. Choose it before seeing the results: the best of
    /// many verdicts is wrong more often than one.
    #[must_use]
    pub fn with_tile(mut self, tile: u32) -> Self {
        let miss_rate = MISS_RATE / self.largest.len() as f64;
        let judge = |(pair, largest)| RateDifference::new(pair, largest, tile, miss_rate);
        self.rates = pairs(self.strategies.len()).zip(&self.largest).map(judge).collect();
        self.tile = Some(tile).filter(|_| !self.rates.is_empty());
        self
    }

    /// As [`Summary::to_grid`].
    pub fn to_grid(&self) -> Comparison<Grid> {
        let Self { differences, warnings, tile, rates, seconds_per_move, largest, .. } =
            self.clone();
        let strategies = self.strategies.iter().map(Summary::to_grid).collect();
        Comparison { strategies, differences, warnings, tile, rates, seconds_per_move, largest }
    }

    /// Pairs the games of runs that were played apart, or says why they cannot be compared.
    pub(crate) fn of_sides(sides: Vec<(Summary<B>, Side)>) -> Result<Self, String> {
        let (summaries, mut sides): (Vec<_>, Vec<_>) = sides.into_iter().unzip();
        if summaries.len() < 2 {
            return Err("a comparison needs the games of two strategies or more".to_owned());
        }
        Plan::same_games(summaries.iter().map(|summary| &summary.plan))?;
        sides.iter_mut().for_each(|side| side.marks.sort_unstable_by_key(|mark| mark.index));
        for (Summary { plan, .. }, side) in summaries.iter().zip(&sides) {
            if !side.marks.iter().map(|mark| mark.index).eq(plan.games()) {
                return Err(format!("not every game of {} is there to be paired", plan.name()));
            }
        }
        let pair_up = |(first, second): (usize, usize)| {
            let mut pairing = Pairing::default();
            let games = sides[first].marks.iter().zip(&sides[second].marks);
            games.for_each(|(&first, &second)| pairing.add(first, second));
            pairing
        };
        let clocks: Vec<_> = sides.iter().map(|side| side.clock).collect();
        Ok(Self::new(summaries, pairs(sides.len()).map(pair_up).collect(), &clocks))
    }

    pub(crate) fn of_scoreboard(strategies: Vec<Summary<B>>, scoreboard: Scoreboard) -> Self {
        Self::new(strategies, scoreboard.pairings, &scoreboard.clocks)
    }

    fn new(strategies: Vec<Summary<B>>, pairings: Vec<Pairing>, clocks: &[Clock]) -> Self {
        let (gaps, largest): (Vec<_>, _) =
            pairings.into_iter().map(|pairing| (pairing.gaps, pairing.largest)).unzip();
        let seconds_per_move = clocks.iter().map(Clock::seconds_per_move).collect();
        let all = Self { largest, seconds_per_move, ..Self::of_gaps(strategies, &gaps) };
        match all.most_telling_tile() {
            Some(tile) => all.with_tile(tile),
            None => all,
        }
    }

    fn of_gaps(strategies: Vec<Summary<B>>, gaps: &[Moments]) -> Self {
        let miss_rate = MISS_RATE / gaps.len() as f64;
        let judge = |(pair, gap)| Difference::new(pair, gap, miss_rate);
        let unplayed = strategies.iter().map(|summary| summary.unplayed).max();
        let cut_off = strategies.iter().filter_map(|summary| {
            let warning = cut_off_warning(&summary.plan, summary.cut_off?)?;
            Some(format!("{}: {warning}", summary.plan.name()))
        });
        Self {
            differences: pairs(strategies.len()).zip(gaps).map(judge).collect(),
            warnings: too_few(gaps)
                .into_iter()
                .chain(unplayed.and_then(unplayed_warning))
                .chain(cut_off)
                .collect(),
            tile: None,
            rates: Vec::new(),
            seconds_per_move: vec![None; strategies.len()],
            largest: Vec::new(),
            strategies,
        }
    }

    /// The choice looks at all games together, and not at who played them, so it favours no verdict.
    fn most_telling_tile(&self) -> Option<u32> {
        let from_half = |&tile: &u32| {
            let shares: f64 = self.strategies.iter().map(|summary| summary.rate(tile).0).sum();
            (shares / self.strategies.len() as f64 - 0.5).abs()
        };
        let tiles = self.strategies.iter().flat_map(|summary| summary.reached.keys().copied());
        let nearest = tiles.min_by(|a, b| from_half(a).total_cmp(&from_half(b)).then(b.cmp(a)));
        self.strategies.first()?.plan.until.or(nearest)
    }
}

impl RateDifference {
    fn new(
        (first, second): (usize, usize),
        largest: &LargestTiles,
        tile: u32,
        miss_rate: f64,
    ) -> Self {
        let count = |by_first, by_second| largest.games(tile, by_first, by_second) as f64;
        let (only_first, only_second) = (count(true, false), count(false, true));
        let games = only_first + only_second + count(true, true) + count(false, false);
        // One more game each way keeps the interval honest where the strategies seldom differ.
        let [ahead, behind] = [only_first, only_second].map(|only| (only + 1.0) / (games + 2.0));
        let centre = ahead - behind;
        let error = ((ahead + behind - centre * centre) / (games + 2.0)).sqrt();
        let margin = normal_quantile(1.0 - miss_rate / 2.0) * error;
        let ci95 = (games > 1.0).then(|| [(centre - margin).max(-1.0), (centre + margin).min(1.0)]);
        let rate = (only_first - only_second) / games;
        Self { first, second, rate, ci95, verdict: Verdict::of(ci95) }
    }
}

impl Difference {
    fn new((first, second): (usize, usize), gap: &Moments, miss_rate: f64) -> Self {
        let (mean, ci95) = (gap.mean(), gap.interval(miss_rate));
        let verdict = Verdict::of(ci95);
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
