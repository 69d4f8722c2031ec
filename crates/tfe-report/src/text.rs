//! Results as text for the terminal.

use std::slice;

use tfe::grid::{AnyBoard, Grid};
use tfe::stats;
use tfe_ai::review::{Overview, Review, Step};

use crate::axis::ScoreAxis;
use crate::losses::{self, Staging};
use crate::numbers::{decimal, interval, whole};
use crate::on_grids::Summary;
use crate::sentences::{self, Verdicts};
use crate::sheet::{Column, Sheet};
use crate::{overviews, reviews, scores};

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
        let (mean, bounds) = (decimal(score.mean), interval(score.ci95));
        sections.push(format!("mean score {mean} (95% interval {bounds}), sd {spread}"));
        sections.extend(sentences::regret(summary));
        sections.extend([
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
        sections.push(scores::means(summaries, &comparison.seconds_per_move).aligned());
        sections.extend(scores::regrets(summaries).as_ref().map(Sheet::aligned));
        sections.extend([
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
    sections.extend(review.mistakes.iter().take(top).map(mistake));
    sections.join("\n\n")
}

/// Many reviews, with the worst example of each of the `top` habits, as `tfe review` prints them.
pub fn overview(overview: &Overview, top: usize) -> String {
    let opening = [vec![overviews::title(overview)], overviews::verdict(overview)].concat();
    let mut sections = vec![opening.join("\n"), overviews::games(overview).aligned()];
    let habits = overview.habits();
    sections.extend(habits.first().map(|_| overviews::habits(overview).aligned()));
    for habit in habits.into_iter().take(top) {
        let (habit, worst) = (habit.kind.text(), &habit.examples[0]);
        let game = worst.game.escape_debug();
        sections.push(format!("{habit}, as in {game}\n{}", mistake(&worst.step)));
    }
    sections.join("\n\n")
}

fn mistake(step: &Step) -> String {
    let why = step.why.map_or(String::new(), |why| format!("{why}\n"));
    let mut parts = vec![format!("{}\n{why}{}", reviews::mistake(step), step.board)];
    for (heading, line) in reviews::lines(step) {
        let columns = line.iter().enumerate().map(|(place, (direction, board))| {
            let opening = if place == 0 { format!("{heading}:") } else { "then".to_owned() };
            Column::words(&format!("{opening} {direction}"), compact(*board))
        });
        parts.push(Sheet(columns.collect()).aligned());
    }
    parts.join("\n\n")
}

/// The rows of a board, narrow enough for several to stand side by side.
fn compact(board: Grid) -> Vec<String> {
    let cell = |tile: u32| match tile {
        0 => ".".to_owned(),
        1024.. => format!("{}k", tile / 1024),
        _ => tile.to_string(),
    };
    let cells = Vec::from_iter(board.tiles().map(|tile| format!("{:>3}", cell(tile))));
    cells.chunks(board.size().columns()).map(|row| format!("{}  ", row.join(" "))).collect()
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
