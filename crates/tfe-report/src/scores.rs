//! The sheets of scores and tiles.

use tfe::grid::Grid;
use tfe::stats::Regret;

use crate::numbers::{Shares, decimal, duration, whole};
use crate::on_grids::Summary;
use crate::sentences::{amount, regret_unit};
use crate::sheet::{Column, Sheet};

fn names(summaries: &[Summary]) -> Column {
    Column::words("strategy", summaries.iter().map(|summary| summary.plan.name()))
}

/// The heading of a strategy's column, which needs the name only beside others.
fn heading(summary: &Summary, among: &[Summary], alone: &str) -> String {
    if among.len() == 1 { alone.to_owned() } else { summary.plan.name() }
}

pub fn means(summaries: &[Summary], seconds_per_move: &[Option<f64>]) -> Sheet {
    let scores = || summaries.iter().map(|summary| &summary.score);
    let mut columns = vec![
        names(summaries),
        Column::figures("mean score", scores().map(|score| decimal(score.mean))),
        Column::intervals(scores().map(|score| score.ci95.map(|bounds| bounds.map(decimal)))),
        Column::figures("sd", scores().map(|score| score.sd.map_or("-".to_owned(), decimal))),
    ];
    if seconds_per_move.iter().any(Option::is_some) {
        let times = seconds_per_move.iter().map(|time| time.map_or("-".to_owned(), duration));
        columns.push(Column::figures("time a move", times));
    }
    columns.push(Column::figures("digest", summaries.iter().map(|summary| summary.digest.clone())));
    Sheet(columns)
}

/// `None` unless a judge watched them all.
pub fn regrets(summaries: &[Summary]) -> Option<Sheet> {
    let regrets: Vec<_> =
        summaries.iter().map(|summary| summary.regret.as_ref()).collect::<Option<_>>()?;
    let bounds = |regret: &&Regret| Some(regret.total.ci95?.map(|bound| amount(regret, bound)));
    Some(Sheet(vec![
        names(summaries),
        Column::figures("regret", regrets.iter().map(|regret| amount(regret, regret.total.mean))),
        Column::intervals(regrets.iter().map(bounds)),
        Column::words(&regret_unit(regrets.first()?), regrets.iter().map(|_| String::new())),
    ]))
}

pub fn quantiles(summaries: &[Summary]) -> Sheet {
    const HEADINGS: [&str; 9] = ["min", "1%", "5%", "25%", "median", "75%", "95%", "99%", "max"];
    let row = |Summary { score, .. }: &Summary| {
        let at = |percent: u8| score.percentiles[&percent];
        [score.min, at(1), at(5), at(25), score.median, at(75), at(95), at(99), score.max]
    };
    let column = |(place, heading)| {
        Column::figures(heading, summaries.iter().map(|summary| whole(row(summary)[place])))
    };
    let names = (summaries.len() > 1).then(|| names(summaries));
    Sheet(names.into_iter().chain(HEADINGS.into_iter().enumerate().map(column)).collect())
}

/// From the largest tile that every game reached to the largest that any did, or was to.
pub fn notable_tiles(summaries: &[Summary]) -> Vec<u32> {
    let tiles = || (1..=Grid::MAX_EXPONENT).map(|exponent| 1 << exponent);
    let certain = |&tile: &u32| summaries.iter().all(|summary| summary.rate(tile).0 == 1.0);
    let first = tiles().take_while(certain).last().unwrap_or(2);
    let seen = |tile: &u32| summaries.iter().any(|summary| summary.reached.contains_key(tile));
    let mut notable: Vec<u32> = tiles().filter(|&tile| tile >= first).take_while(seen).collect();
    notable.extend(summaries[0].plan.until.filter(|goal| !seen(goal)));
    notable
}

pub fn tile_rates(summaries: &[Summary]) -> Sheet {
    let tiles = notable_tiles(summaries);
    let rates = summaries.iter().flat_map(|summary| {
        let heading = heading(summary, summaries, "reached");
        Column::shares(&heading, tiles.iter().map(|&tile| summary.rate(tile)))
    });
    Sheet(
        [Column::figures("tile", tiles.iter().map(u32::to_string))]
            .into_iter()
            .chain(rates)
            .collect(),
    )
}

/// The share of each strategy's games between each two `edges`.
pub fn distributions(summaries: &[Summary], edges: &[u32]) -> Sheet {
    let from = edges.windows(2).map(|bin| format!("{}+", whole(bin[0])));
    let shares = summaries.iter().map(|summary| {
        let shares = shares_between(summary, edges);
        let style = Shares::fitting([], shares.iter().copied());
        Column::figures(
            &heading(summary, summaries, "games"),
            shares.iter().map(|&share| style.show(share)),
        )
    });
    Sheet([Column::figures("score", from)].into_iter().chain(shares).collect())
}

pub fn shares_between(summary: &Summary, edges: &[u32]) -> Vec<f64> {
    let games = |bin: &[u32]| summary.games_below(bin[1]) - summary.games_below(bin[0]);
    edges.windows(2).map(|bin| games(bin) as f64 / summary.games as f64).collect()
}
