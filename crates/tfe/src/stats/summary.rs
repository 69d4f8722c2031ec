//! The statistics of one run.

use std::collections::BTreeMap;

use serde::Serialize;

use super::intervals::{MISS_RATE, Moments, too_few};
use super::losses::Losses;
use super::outcome::Outcome;
use super::plan::Plan;
use super::tally::Tally;
use super::wilson::wilson_interval;
use crate::Board;
use crate::grid::{AnyBoard, Grid, GridGame};

/// How a strategy did. It serialises to what `tfe run --json` prints.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Summary<B = Board> {
    /// What was to be played.
    #[serde(flatten)]
    pub plan: Plan,
    /// Games finished.
    pub games: u64,
    /// Whether some planned games are missing.
    pub partial: bool,
    /// How many of the finished games were [cut off](Outcome::cut_off), if the plan has a limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cut_off: Option<u64>,
    /// Moves in the finished games.
    pub moves: u64,
    /// Time spent playing; summed over the parts of a merged or resumed run.
    pub seconds: f64,
    /// The instruction set that played.
    pub backend: String,
    /// Sixteen hex digits that depend on every game's index, final board, score and length.
    pub digest: String,
    /// The scores.
    pub score: Scores,
    /// For each tile, the share of games that reached it.
    pub reached: BTreeMap<u32, f64>,
    /// Wilson's 95% interval for each of those shares.
    pub reached_ci95: BTreeMap<u32, [f64; 2]>,
    /// The scores in twelve bins at most.
    pub histogram: Vec<Bin>,
    /// Where the games were lost.
    pub losses: Losses<B>,
    /// The game with the top score; the first one among equals.
    pub best: Option<Outcome<B>>,
    /// What its moves lost, if a judge has watched them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub regret: Option<super::Regret>,
    /// Reasons to doubt the figures, each with its remedy.
    pub warnings: Vec<String>,
    /// Games that had their tile at the start.
    #[serde(skip)]
    pub(super) unplayed: u64,
    #[serde(skip)]
    distribution: Distribution,
}

/// The scores of a run. With no finished game, the mean is NaN and the rest are zero or absent.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Scores {
    /// The mean.
    pub mean: f64,
    /// The sample's standard deviation, from two games up.
    pub sd: Option<f64>,
    /// Student's 95% interval for the mean, from two games up.
    pub ci95: Option<[f64; 2]>,
    /// The lowest.
    pub min: u32,
    /// The middle score, or the mean of the middle two.
    pub median: u32,
    /// The highest.
    pub max: u32,
    /// For 1, 5, 25, 75, 95 and 99 per cent of the games, the lowest score that they do not exceed.
    pub percentiles: BTreeMap<u8, u32>,
}

/// One bar of a histogram.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Bin {
    /// The lowest score inside.
    pub from: u32,
    /// The lowest score above.
    pub to: u32,
    /// How many games fall inside.
    pub games: u64,
}

impl<B: AnyBoard> Summary<B> {
    #[inline(never)] // Other crates then use this crate's copy.
    pub(crate) fn new(plan: Plan, tally: &Tally, seconds: f64, backend: &str) -> Self {
        let games = tally.games;
        let distribution = Distribution(tally.scores().collect());
        let mut moments = Moments::default();
        distribution.0.iter().for_each(|&(score, times)| moments.add(score.into(), times));
        let percentile = |percent: u8| {
            let rank = (u128::from(games) * u128::from(percent)).div_ceil(100) as u64;
            (percent, distribution.nth(rank.saturating_sub(1)))
        };
        let last = games.saturating_sub(1);
        let unplayed = tally.endings.unplayed;
        let reached = (1..tally.by_largest.len())
            .map(|exponent| (1 << exponent, tally.by_largest[exponent..].iter().sum::<u64>()))
            .filter(|&(_, hits)| hits > 0);
        let warnings = [
            too_few(&[moments]),
            unplayed_warning(unplayed),
            cut_off_warning(&plan, tally.cut_off),
        ];
        Self {
            cut_off: plan.max_moves.map(|_| tally.cut_off),
            partial: games < plan.games().end - plan.games().start,
            losses: Losses::new(&tally.endings, &plan),
            plan,
            games,
            moves: tally.moves,
            seconds,
            backend: backend.to_owned(),
            digest: format!("{:016x}", tally.digest),
            score: Scores {
                mean: moments.mean(),
                sd: moments.standard_deviation(),
                ci95: moments.interval(MISS_RATE),
                min: distribution.nth(0),
                median: distribution.nth(last / 2).midpoint(distribution.nth(games / 2)),
                max: distribution.nth(last),
                percentiles: [1, 5, 25, 75, 95, 99].map(percentile).into(),
            },
            reached: reached
                .clone()
                .map(|(tile, hits)| (tile, hits as f64 / games as f64))
                .collect(),
            reached_ci95: reached
                .map(|(tile, hits)| (tile, wilson_interval(hits, games)))
                .collect(),
            histogram: distribution.bins(12),
            best: tally.best.clone().map(Outcome::recast),
            warnings: warnings.into_iter().flatten().collect(),
            unplayed,
            regret: None,
            distribution,
        }
    }

    /// The same summary with its boards as grids, for code that serves both kinds.
    pub fn to_grid(&self) -> Summary<Grid> {
        let same = self.clone();
        Summary {
            losses: same.losses.recast(),
            best: same.best.map(Outcome::recast),
            plan: same.plan,
            games: same.games,
            partial: same.partial,
            cut_off: same.cut_off,
            moves: same.moves,
            seconds: same.seconds,
            backend: same.backend,
            regret: same.regret,
            digest: same.digest,
            score: same.score,
            reached: same.reached,
            reached_ci95: same.reached_ci95,
            histogram: same.histogram,
            warnings: same.warnings,
            unplayed: same.unplayed,
            distribution: same.distribution,
        }
    }

    /// The scores in bins of one round width, `at_most` of them (but at least two are allowed).
    pub fn bins(&self, at_most: u32) -> Vec<Bin> {
        self.distribution.bins(at_most)
    }

    /// How many games scored less than `score`.
    pub fn games_below(&self, score: u32) -> u64 {
        let below = self.distribution.0.iter().take_while(|&&(other, _)| other < score);
        below.map(|(_, games)| games).sum()
    }

    /// The share of games that reached `tile`, and its 95% interval, also where no game did.
    pub fn rate(&self, tile: u32) -> (f64, [f64; 2]) {
        match (self.reached.get(&tile), self.reached_ci95.get(&tile)) {
            (Some(&rate), Some(&interval)) => (rate, interval),
            _ => (0.0, wilson_interval(0, self.games)),
        }
    }
}

pub(super) fn unplayed_warning(games: u64) -> Option<String> {
    (games > 0).then(|| format!("{games} of the games had their tile before their first move, and count as having reached it; play until a larger tile"))
}

pub(super) fn cut_off_warning(plan: &Plan, games: u64) -> Option<String> {
    let (moves, sum) = (plan.max_moves.filter(|_| games > 0)?, GridGame::TILE_SUM_LIMIT);
    Some(format!(
        "{games} of the games were cut off, after {moves} moves or with tiles that add up to {sum}, \
         and count with their score so far; allow more moves to play them further"
    ))
}

/// Each score that occurred, ascending, with its number of games.
#[derive(Clone, Debug)]
struct Distribution(Vec<(u32, u64)>);

impl Distribution {
    fn nth(&self, rank: u64) -> u32 {
        let mut seen = 0;
        let found = self.0.iter().find(|&&(_, games)| {
            seen += games;
            seen > rank
        });
        found.map_or(0, |&(score, _)| score)
    }

    fn bins(&self, at_most: u32) -> Vec<Bin> {
        let (Some(&(min, _)), Some(&(max, _))) = (self.0.first(), self.0.last()) else {
            return Vec::new();
        };
        // Multiples of 4, like the scores, so that no bin holds more possible scores than another.
        let round =
            (2..9).flat_map(|power| [1, 2, 3, 4, 5, 6, 8].map(|digit| digit * 10u32.pow(power)));
        let mut widths = [4, 20, 40].into_iter().chain(round);
        let width =
            widths.find(|width| max / width - min / width < at_most.max(2)).unwrap_or(max + 1);
        let empty =
            |slot: u32| Bin { from: slot * width, to: width.saturating_mul(slot + 1), games: 0 };
        let mut bins: Vec<Bin> = (min / width..=max / width).map(empty).collect();
        for &(score, games) in &self.0 {
            bins[(score / width - min / width) as usize].games += games;
        }
        bins
    }
}
