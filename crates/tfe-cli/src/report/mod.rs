//! Results as one self-contained HTML page.

mod charts;
mod file;

use std::slice;

use anyhow::Result;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use tfe::stats::{Comparison, Summary};
use tfe_ai::ntuple::Trained;

use crate::curve;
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

pub fn of_training(name: &str, trained: &Trained) -> Result<String> {
    let points = &trained.history.curve;
    let tiles = curve::largest_tiles(points, 6);
    let body = html! {
        p.muted { (curve::totals(trained)) }
        h2 { "Learning curve" }
        div.charts {
            figure {
                (PreEscaped(charts::learning_curve(points)?))
                figcaption { "The mean score of the training games." }
            }
            figure {
                (PreEscaped(charts::learned_tiles(points, &tiles)?))
                figcaption {
                    "The share of them that reached "
                    @for (series, tile) in tiles.iter().enumerate() { (legend(&tile.to_string(), series)) " " }
                }
            }
        }
        @if let Some(point) = points.last() { p { (curve::standing(point)) } }
        h2 { "Recipe" }
        p { (curve::network(&trained.patterns.replace(',', ", "), &trained.stages)) }
        ul { @for leg in &trained.history.legs { li { (curve::leg(leg)) } } }
    };
    Ok(document(name, body))
}

fn page(
    summaries: &[Summary],
    warnings: &[String],
    opening: Markup,
    closing: Markup,
) -> Result<String> {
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
                        (PreEscaped(charts::histogram(summary, series)?))
                        figcaption { (legend(&summary.plan.strategy, series)) " The upright band is the 95% interval of the mean." }
                    }
                }
            }
            h2 { "Tiles reached" }
            div.charts {
                figure {
                    (PreEscaped(charts::tile_curves(summaries)?))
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
    Ok(document(&names.join(" against "), body))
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
