//! Results as text for the terminal.

use std::slice;

use tfe::grid::AnyBoard;
use tfe::stats;
use tfe_ai::review::Review;

use crate::axis::ScoreAxis;
use crate::losses::{self, Staging};
use crate::numbers::{decimal, interval, whole};
use crate::on_grids::Summary;
use crate::sentences::{self, Verdicts};
use crate::sheet::Column;
use crate::{reviews, scores};

const BAR_WIDTH: f64 = 40.0;
const BINS: u32 = 14;
/// How many kinds of final board are listed.
const KINDS: usize = 5;

/// A run, as `tfe run` prints it.
pub fn summary(summary: &stats::Summary<impl AnyBoard>) -> String {
    let summary = &summary.to_grid();
    let alone = slice::from_ref(summary);
    let mut title = vec![format!("{}: {}", summary.plan.name(), sentences::games(summary))];
    title.extend(sentences::labels(alone));
    let mut sections = vec![title.join("\n")];
    if let Some(best) = &summary.best {
        let score = &summary.score;
        let spread = score.sd.map_or("unknown".to_owned(), decimal);
        let (points, moves) = (whole(best.score), whole(best.moves));
        sections.extend(sentences::goal(summary));
        sections.extend([
            format!(
                "mean score {} (95% interval {}), sd {spread}",
                decimal(score.mean),
                interval(score.ci95)
            ),
            scores::quantiles(alone).aligned(),
            scores::tile_rates(alone).aligned(),
            histogram(summary),
            losses(summary),
            format!(
                "best game: index {}, {points} points in {moves} moves\n{}",
                best.index, best.board
            ),
            format!("speed  {}\ndigest {}", sentences::speed(summary), summary.digest),
        ]);
    }
    finish(sections, &summary.warnings)
}

/// Just the part of a run's text that says where its games were lost.
pub fn losses(summary: &stats::Summary<impl AnyBoard>) -> String {
    let summary = &summary.to_grid();
    let kinds = &summary.losses.final_boards;
    if kinds.is_empty() {
        return "no game was lost".to_owned();
    }
    let commonest = losses::final_boards(&kinds[..kinds.len().min(KINDS)]).aligned();
    let mut sections = stages(slice::from_ref(summary));
    sections.push(format!("commonest final boards\n{commonest}"));
    sections.join("\n\n")
}

/// A comparison, as `tfe compare` prints it.
pub fn comparison(comparison: &stats::Comparison<impl AnyBoard>) -> String {
    let comparison = &comparison.to_grid();
    let summaries = &comparison.strategies;
    let Some(first) = summaries.first() else { return String::new() };
    let mut title = vec![format!("each strategy: {}", sentences::games(first))];
    title.extend(sentences::labels(summaries));
    let mut sections = vec![title.join("\n")];
    if summaries.iter().all(|summary| summary.games > 0) {
        sections.extend([
            scores::means(summaries, &comparison.seconds_per_move).aligned(),
            scores::distributions(summaries, &ScoreAxis::of(summaries).edges(BINS)).aligned(),
            scores::tile_rates(summaries).aligned(),
        ]);
        sections.extend(stages(summaries));
        let listed =
            |Verdicts { heading, sentences }| format!("{heading}:\n  {}", sentences.join("\n  "));
        sections.extend(sentences::verdicts(comparison).into_iter().map(listed));
    }
    finish(sections, &comparison.warnings)
}

/// A review with its `top` worst mistakes, as `tfe review` prints it.
pub fn review(review: &Review, top: usize) -> String {
    let mut sections = vec![format!("{}\n{}", reviews::title(review), review.board)];
    if review.moves > 0 {
        sections.extend([reviews::verdict(review).join("\n"), reviews::stages(review).aligned()]);
        sections.extend(reviews::scales(review));
    }
    let worst = review.mistakes.iter().take(top);
    sections.extend(worst.map(|step| format!("{}\n{}", reviews::mistake(step), step.board)));
    sections.join("\n\n")
}

fn finish(mut sections: Vec<String>, warnings: &[String]) -> String {
    sections.extend(warnings.iter().map(|warning| format!("warning: {warning}")));
    sections.join("\n\n")
}

fn stages(summaries: &[Summary]) -> Vec<String> {
    let section = |staging: Staging| {
        let opening = if staging == Staging::LargestTile { "where it dies: " } else { "" };
        format!("{opening}{}\n{}", staging.explanation(), staging.sheet(summaries).aligned())
    };
    Staging::telling(summaries).into_iter().map(section).collect()
}

fn histogram(summary: &Summary) -> String {
    let bins = &summary.histogram;
    let edges: Vec<u32> =
        bins.iter().map(|bin| bin.from).chain(bins.last().map(|bin| bin.to)).collect();
    let tallest = bins.iter().map(|bin| bin.games).max().unwrap_or(1) as f64;
    let bar = |games: u64| "#".repeat((games as f64 / tallest * BAR_WIDTH).round() as usize);
    let mut sheet = scores::distributions(slice::from_ref(summary), &edges);
    sheet.0.push(Column::words("", bins.iter().map(|bin| bar(bin.games))));
    sheet.aligned()
}
