//! Results as one self-contained HTML page.

mod charts;
mod file;

use std::slice;

use anyhow::Result;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use tfe::stats::{Comparison, Summary};

use crate::numbers::whole;
use crate::tables::{self, Table};
pub use file::ReportFile;

pub fn of_run(summary: &Summary) -> Result<String> {
    let closing = html! {
        @if let Some(best) = &summary.best {
            h2 { "Best game" }
            p { "Index " (best.index) ": " (whole(best.score)) " points in " (whole(best.moves)) " moves." }
            div.board { @for &tile in best.board.grid().as_flattened() { span { (tile) } } }
            h2 { "Speed" }
            p { (tables::speed(summary)) }
        }
    };
    page(slice::from_ref(summary), &summary.warnings, html! {}, closing)
}

pub fn of_comparison(comparison: &Comparison) -> Result<String> {
    let opening = html! {
        h2 { "Verdict" }
        p { (tables::confidence(comparison)) ":" }
        ul { @for verdict in tables::verdicts(comparison) { li { (verdict) } } }
    };
    page(&comparison.strategies, &comparison.warnings, opening, html! {})
}

fn page(
    summaries: &[Summary],
    warnings: &[String],
    opening: Markup,
    closing: Markup,
) -> Result<String> {
    let names: Vec<&str> = summaries.iter().map(|summary| summary.plan.strategy.as_str()).collect();
    let title = names.join(" against ");
    let markup = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "tfe: " (title) }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                h1 { (title) }
                p.muted { (tables::games(&summaries[0])) }
                @for warning in warnings { p.warning { "Warning: " (warning) } }
                @if summaries[0].games > 0 {
                    (opening)
                    h2 { "Scores" }
                    (table(&tables::means(summaries)))
                    (table(&quantiles(summaries)))
                    h2 { "Distribution of scores" }
                    div.charts {
                        @for (series, summary) in summaries.iter().enumerate() {
                            figure {
                                (PreEscaped(charts::histogram(summary, series)?))
                                figcaption { (legend(summary, series)) " The upright band is the 95% interval of the mean." }
                            }
                        }
                    }
                    h2 { "Tiles reached" }
                    div.charts {
                        figure {
                            (PreEscaped(charts::tile_curves(summaries)?))
                            figcaption {
                                @for (series, summary) in summaries.iter().enumerate() { (legend(summary, series)) " " }
                                "Bands are 95% Wilson intervals."
                            }
                        }
                    }
                    (table(&tables::tile_rates(summaries)))
                    (closing)
                }
            }
        }
    };
    Ok(markup.into_string())
}

fn quantiles(summaries: &[Summary]) -> Table {
    let row =
        |name: &str, cells: [String; 9]| std::iter::once(name.to_owned()).chain(cells).collect();
    let rows =
        summaries.iter().map(|summary| row(&summary.plan.strategy, tables::quantiles(summary)));
    std::iter::once(row("strategy", tables::QUANTILE_HEADINGS.map(String::from)))
        .chain(rows)
        .collect()
}

fn legend(summary: &Summary, series: usize) -> Markup {
    html! { b { span style={ "color:" (charts::css_colour(series)) } { "■ " } (summary.plan.strategy) } }
}

fn table(rows: &Table) -> Markup {
    html! {
        div.scroll { table {
            thead { tr { @for heading in &rows[0] { th { (heading) } } } }
            tbody { @for row in &rows[1..] { tr { @for cell in row { td { (cell) } } } } }
        } }
    }
}
