//! Results as one self-contained HTML page.

mod charts;
mod training;

use std::slice;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use tfe::stats::{Comparison, Summary};

use crate::numbers::whole;
use crate::tables::{self, Table};
pub use training::{CurvePoint, Training, training};

/// The page of a run.
pub fn summary(summary: &Summary) -> String {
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

/// The page of a comparison.
pub fn comparison(comparison: &Comparison) -> String {
    let opening = html! {
        h2 { "Verdict" }
        p { (tables::confidence(comparison)) ":" }
        ul { @for verdict in tables::verdicts(comparison) { li { (verdict) } } }
    };
    page(&comparison.strategies, &comparison.warnings, opening, html! {})
}

fn page(summaries: &[Summary], warnings: &[String], opening: Markup, closing: Markup) -> String {
    let names: Vec<&str> = summaries.iter().map(|summary| summary.plan.strategy.as_str()).collect();
    let body = html! {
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
                        (PreEscaped(charts::histogram(summary, series)))
                        figcaption { (legend(&summary.plan.strategy, series)) " The upright band is the 95% interval of the mean." }
                    }
                }
            }
            h2 { "Tiles reached" }
            div.charts {
                figure {
                    (PreEscaped(charts::tile_curves(summaries)))
                    figcaption {
                        @for (series, summary) in summaries.iter().enumerate() { (legend(&summary.plan.strategy, series)) " " }
                        "Bands are 95% Wilson intervals."
                    }
                }
            }
            (table(&tables::tile_rates(summaries)))
            (closing)
        }
    };
    document(&names.join(" against "), body)
}

fn document(title: &str, body: Markup) -> String {
    let markup = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "tfe: " (title) }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body { h1 { (title) } (body) }
        }
    };
    markup.into_string()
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

fn legend(name: &str, series: usize) -> Markup {
    html! { b { span style={ "color:" (charts::css_colour(series)) } { "■ " } (name) } }
}

fn table(rows: &Table) -> Markup {
    html! {
        div.scroll { table {
            thead { tr { @for heading in &rows[0] { th { (heading) } } } }
            tbody { @for row in &rows[1..] { tr { @for cell in row { td { (cell) } } } } }
        } }
    }
}
