//! Results as text for the terminal.

use std::slice;

use tfe::stats::{Comparison, Summary};

use crate::numbers::{decimal, interval, percent, whole};
use crate::tables::{self, Table};

const BAR_WIDTH: f64 = 40.0;

/// A run, as `tfe run` prints it.
pub fn summary(summary: &Summary) -> String {
    let mut sections = vec![format!("{}: {}", summary.plan.strategy, tables::games(summary))];
    if let Some(best) = &summary.best {
        let score = &summary.score;
        let spread = score.sd.map_or("unknown".to_owned(), decimal);
        let quantiles = [tables::QUANTILE_HEADINGS.map(String::from), tables::quantiles(summary)];
        let (points, moves) = (whole(best.score), whole(best.moves));
        sections.extend([
            format!(
                "mean score {} (95% interval {}), sd {spread}",
                decimal(score.mean),
                interval(score.ci95)
            ),
            aligned(&quantiles.map(Vec::from).into(), false),
            aligned(&tables::tile_rates(slice::from_ref(summary)), false),
            histogram(summary),
            format!(
                "best game: index {}, {points} points in {moves} moves\n{}",
                best.index, best.board
            ),
            format!("speed  {}\ndigest {}", tables::speed(summary), summary.digest),
        ]);
    }
    finish(sections, &summary.warnings)
}

/// A comparison, as `tfe compare` prints it.
pub fn comparison(comparison: &Comparison) -> String {
    let summaries = &comparison.strategies;
    let mut sections = vec![format!("each strategy: {}", tables::games(&summaries[0]))];
    if summaries[0].games > 0 {
        sections.extend([
            aligned(&tables::means(summaries), true),
            aligned(&tables::tile_rates(summaries), false),
            format!(
                "{}:\n  {}",
                tables::confidence(comparison),
                tables::verdicts(comparison).join("\n  ")
            ),
        ]);
    }
    finish(sections, &comparison.warnings)
}

fn finish(mut sections: Vec<String>, warnings: &[String]) -> String {
    sections.extend(warnings.iter().map(|warning| format!("warning: {warning}")));
    sections.join("\n\n")
}

fn histogram(summary: &Summary) -> String {
    let tallest = summary.histogram.iter().map(|bin| bin.games).max().unwrap_or(1) as f64;
    let row = |bin: &tfe::stats::Bin| {
        vec![format!("{}+", whole(bin.from)), percent(bin.games as f64 / summary.games as f64)]
    };
    let labels = aligned(&summary.histogram.iter().map(row).collect(), false);
    let lines = labels.lines().zip(&summary.histogram).map(|(label, bin)| {
        let bar = "#".repeat((bin.games as f64 / tallest * BAR_WIDTH).round() as usize);
        format!("{label}  {bar}").trim_end().to_owned()
    });
    format!("scores\n{}", lines.collect::<Vec<_>>().join("\n"))
}

/// Columns flush right, but for a first one of `names`.
fn aligned(table: &Table, names: bool) -> String {
    let width =
        |column: usize| table.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let cell = |(column, text): (usize, &String)| match (column, width(column)) {
        (0, width) if names => format!("{text:<width$}"),
        (_, width) => format!("{text:>width$}"),
    };
    let line = |row: &Vec<String>| row.iter().enumerate().map(cell).collect::<Vec<_>>().join("  ");
    table.iter().map(line).collect::<Vec<_>>().join("\n")
}
