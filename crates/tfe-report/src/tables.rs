//! The tables and sentences that the terminal and the report both show.

use tfe::stats::{Comparison, Difference, Shard, Summary, Verdict};

use crate::numbers::{decimal, interval, percent, percent_interval, whole};

/// Rows of cells, headings first.
pub type Table = Vec<Vec<String>>;

fn table(headings: &[&str], rows: impl Iterator<Item = Vec<String>>) -> Table {
    std::iter::once(headings.iter().map(ToString::to_string).collect()).chain(rows).collect()
}

/// Such as "1,000 games, seed 7".
pub fn games(summary: &Summary) -> String {
    let plan = &summary.plan;
    let planned = plan.games().end - plan.games().start;
    let noun = if planned == 1 { "game" } else { "games" };
    let mut parts = vec![if summary.partial {
        format!("PARTIAL, {} of {} {noun}", whole(summary.games), whole(planned))
    } else {
        format!("{} {noun}", whole(planned))
    }];
    if plan.shard != Shard::WHOLE {
        parts.push(format!("shard {} of a run of {}", plan.shard, whole(plan.count)));
    }
    parts.push(format!("seed {}", plan.seed));
    if plan.four_chance != tfe::FourChance::STANDARD {
        parts.push(format!("chance of a 4 {}", plan.four_chance.probability()));
    }
    parts.join(", ")
}

pub fn speed(summary: &Summary) -> String {
    let rate = summary.moves as f64 / summary.seconds.max(1e-9);
    let rate =
        if rate < 1e6 { whole(rate as u64) } else { format!("{} million", decimal(rate / 1e6)) };
    let (moves, seconds) = (whole(summary.moves), summary.seconds);
    format!("{rate} moves/s ({moves} moves in {seconds:.2} s, {})", summary.backend)
}

pub fn means(summaries: &[Summary]) -> Table {
    let row = |Summary { plan, score, digest, .. }: &Summary| {
        let spread = score.sd.map_or("unknown".to_owned(), decimal);
        vec![
            plan.strategy.clone(),
            decimal(score.mean),
            interval(score.ci95),
            spread,
            digest.clone(),
        ]
    };
    table(&["strategy", "mean score", "95% interval", "sd", "digest"], summaries.iter().map(row))
}

pub const QUANTILE_HEADINGS: [&str; 9] =
    ["min", "1%", "5%", "25%", "median", "75%", "95%", "99%", "max"];

pub fn quantiles(summary: &Summary) -> [String; 9] {
    let (score, at) = (&summary.score, |percent: u8| summary.score.percentiles[&percent]);
    [score.min, at(1), at(5), at(25), score.median, at(75), at(95), at(99), score.max].map(whole)
}

/// From the largest tile that every game reached to the largest that any did.
pub fn notable_tiles(summaries: &[Summary]) -> Vec<u32> {
    let tiles = || (1..=17).map(|exponent| 1 << exponent);
    let certain = |&tile: &u32| summaries.iter().all(|summary| summary.rate(tile).0 == 1.0);
    let first = tiles().take_while(certain).last().unwrap_or(2);
    let seen = |tile: &u32| summaries.iter().any(|summary| summary.reached.contains_key(tile));
    tiles().filter(|&tile| tile >= first).take_while(seen).collect()
}

pub fn tile_rates(summaries: &[Summary]) -> Table {
    let headings = summaries.iter().flat_map(|summary| {
        [if summaries.len() == 1 { "reached" } else { &summary.plan.strategy }, "95% interval"]
    });
    let row = |tile: u32| {
        let rates = summaries.iter().map(|summary| summary.rate(tile));
        let cells = rates.flat_map(|(rate, bounds)| [percent(rate), percent_interval(bounds)]);
        std::iter::once(tile.to_string()).chain(cells).collect()
    };
    let headings: Vec<&str> = std::iter::once("tile").chain(headings).collect();
    table(&headings, notable_tiles(summaries).into_iter().map(row))
}

/// One sentence for each pair.
pub fn verdicts(comparison: &Comparison) -> Vec<String> {
    let name = |position: usize| &comparison.strategies[position].plan.strategy;
    let sentence = |difference: &Difference| {
        let (first, second) = (name(difference.first), name(difference.second));
        let sign = if difference.mean > 0.0 { "+" } else { "" };
        let figures =
            format!("{sign}{} points ({})", decimal(difference.mean), interval(difference.ci95));
        match (difference.verdict, difference.games_needed) {
            (Verdict::Better, _) => format!("{first} is better than {second}: {figures}"),
            (Verdict::Worse, _) => format!("{first} is worse than {second}: {figures}"),
            (Verdict::Inconclusive, None) => {
                format!("{first} against {second} is inconclusive: {figures}")
            }
            (Verdict::Inconclusive, Some(games)) => format!(
                "{first} against {second} is inconclusive: {figures}; \
                 if that gap is real, about {} games would settle it",
                whole(games)
            ),
        }
    };
    comparison.differences.iter().map(sentence).collect()
}

pub fn confidence(comparison: &Comparison) -> String {
    match comparison.differences.len() {
        1 => "Difference in mean score, with its 95% interval".to_owned(),
        pairs => format!("Differences in mean score; all {pairs} intervals hold together at 95%"),
    }
}
