//! The sentences that the terminal and the page both show.

use tfe::stats::{Difference, Plan, RateDifference, Regret, Shard, Verdict};

use crate::numbers::{Shares, decimal, interval, percent, whole};
use crate::on_grids::{Comparison, Summary};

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
    if let Some(rules) = plan.other_rules {
        parts.push(format!("on {rules}"));
    } else if plan.four_chance != tfe::FourChance::STANDARD {
        parts.push(format!("chance of a 4 {}", plan.four_chance.probability()));
    }
    parts.extend(plan.starts.as_ref().map(|starts| match starts.grid {
        Some(board) => format!("from {}", board.to_hex()),
        None => format!("from {} given boards", whole(starts.count)),
    }));
    parts.extend(plan.until.map(|tile| format!("until {tile}")));
    let limit = plan.max_moves.filter(|&moves| moves != Plan::DEFAULT_MAX_MOVES);
    parts.extend(limit.map(|moves| format!("at most {} moves", whole(moves))));
    parts.join(", ")
}

/// How many games reached the tile that they were played until, if there is one.
pub fn goal(summary: &Summary) -> Option<String> {
    let tile = summary.plan.until?;
    let (rate, bounds) = summary.rate(tile);
    let style = Shares::fitting([rate], bounds);
    let [rate, low, high] = [rate, bounds[0], bounds[1]].map(|share| style.show(share));
    Some(format!("reached {tile} in {rate} of games (95% interval {low} to {high})"))
}

/// What a judge found the moves to lose, if one watched.
pub fn regret(summary: &Summary) -> Option<String> {
    let regret = summary.regret.as_ref()?;
    let bounds = regret.total.ci95.map(|bounds| bounds.map(|bound| amount(regret, bound)));
    let bounds = bounds.map_or("unknown".to_owned(), |bounds| bounds.join(" to "));
    let mean = amount(regret, regret.total.mean);
    Some(format!("regret {mean} (95% interval {bounds}), {}", regret_unit(regret)))
}

pub fn amount(regret: &Regret, loss: f64) -> String {
    if regret.unit == "points" { decimal(loss) } else { format!("{loss:.3}") }
}

pub fn regret_unit(regret: &Regret) -> String {
    let unit = if regret.unit == "chance" { "goals" } else { &regret.unit };
    format!("in {unit} lost in a game, by {}", regret.judge)
}

/// For each strategy with a label, what the label stands for.
pub fn labels(summaries: &[Summary]) -> Vec<String> {
    let sentence = |summary: &Summary| {
        let mut unlabelled = summary.plan.clone();
        unlabelled.label = None;
        let (label, name) = (summary.plan.name(), unlabelled.name());
        (label != name).then(|| format!("{label} is {name}"))
    };
    summaries.iter().filter_map(sentence).collect()
}

pub fn speed(summary: &Summary) -> String {
    let rate = summary.moves as f64 / summary.seconds.max(1e-9);
    let rate =
        if rate < 1e6 { whole(rate as u64) } else { format!("{} million", decimal(rate / 1e6)) };
    let (moves, seconds) = (whole(summary.moves), summary.seconds);
    format!("{rate} moves/s ({moves} moves in {seconds:.2} s, {})", summary.backend)
}

/// The verdicts on one measure, a sentence for each pair of strategies.
pub struct Verdicts {
    pub heading: String,
    pub sentences: Vec<String>,
}

/// On the mean score and on a tile's rate. Where games are played until the tile, it comes first.
pub fn verdicts(comparison: &Comparison) -> Vec<Verdicts> {
    let judged = |first: usize, second: usize, verdict| {
        let [first, second] = [first, second].map(|side| comparison.strategies[side].plan.name());
        match verdict {
            Verdict::Better => format!("{first} is better than {second}"),
            Verdict::Worse => format!("{first} is worse than {second}"),
            Verdict::Inconclusive => format!("{first} against {second} is inconclusive"),
        }
    };
    let on_mean =
        |&Difference { first, second, mean, ci95, verdict, games_needed, .. }: &Difference| {
            let advice = games_needed.map_or(String::new(), |games| {
                format!("; if that gap is real, about {} games would settle it", whole(games))
            });
            let judged = judged(first, second, verdict);
            format!("{judged}: {}{} points ({}){advice}", plus(mean), decimal(mean), interval(ci95))
        };
    let on_rate = |&RateDifference { first, second, rate, ci95, verdict, .. }: &RateDifference| {
        let style = Shares::fitting([rate.abs()], ci95.into_iter().flatten().map(f64::abs));
        let bounds = ci95.map_or("unknown".to_owned(), |[low, high]| {
            format!("{} to {}", style.show(low), style.show(high))
        });
        format!(
            "{}: {}{} of games ({bounds})",
            judged(first, second, verdict),
            plus(rate),
            style.show(rate)
        )
    };
    let on = |measure: &str, sentences: Vec<String>| {
        let heading = match sentences.len() {
            1 => format!("Difference in {measure}, with its 95% interval"),
            pairs => {
                format!("Differences in {measure}; all {pairs} intervals hold together at 95%")
            }
        };
        Verdicts { heading, sentences }
    };
    let mut all = vec![on("mean score", comparison.differences.iter().map(on_mean).collect())];
    if let Some(tile) = comparison.tile {
        let is_goal = comparison.strategies[0].plan.until == Some(tile);
        let rates =
            on(&format!("the rate of {tile}"), comparison.rates.iter().map(on_rate).collect());
        all.insert(if is_goal { 0 } else { 1 }, rates);
    }
    all
}

fn plus(number: f64) -> &'static str {
    if number > 0.0 { "+" } else { "" }
}

/// Such as "12 games, 3.1%".
pub fn share_of_losses(games: u64, rate: f64) -> String {
    format!("{} game{}, {}", whole(games), if games == 1 { "" } else { "s" }, percent(rate))
}
