//! The pages of a run and of a comparison.

use std::slice;

use maud::{Markup, html};
use tfe::grid::AnyBoard;
use tfe::stats;

use super::charts;
use super::parts::{board, document, figure, legend, table};
use crate::axis::ScoreAxis;
use crate::losses::{self, Staging};
use crate::numbers::whole;
use crate::on_grids::Summary;
use crate::{scores, sentences};

/// The page of a run.
pub fn summary(summary: &stats::Summary<impl AnyBoard>) -> String {
    let summary = &summary.to_grid();
    let alone = slice::from_ref(summary);
    page(alone, &summary.warnings, || {
        html! {
            @if let Some(goal) = sentences::goal(summary) { p { "It " (goal) "." } }
            h2 { "Scores" }
            (table(&scores::means(alone, &[])))
            @if let Some(regrets) = scores::regrets(alone) { (table(&regrets)) }
            (table(&scores::quantiles(alone)))
            h2 { "Distribution of scores" }
            div.charts {
                (figure(charts::histogram(summary), html! { "The upright band is the 95% interval of the mean." }))
            }
            (tiles_reached(alone))
            (where_it_dies(alone))
            @if let Some(best) = &summary.best {
                h2 { "Best game" }
                p { "Index " (best.index) ": " (whole(best.score)) " points in " (whole(best.moves)) " moves." }
                (board(best.board))
            }
            h2 { "Speed" }
            p { (sentences::speed(summary)) }
        }
    })
}

/// The page of a comparison.
pub fn comparison(comparison: &stats::Comparison<impl AnyBoard>) -> String {
    let comparison = &comparison.to_grid();
    let summaries = &comparison.strategies;
    page(summaries, &comparison.warnings, || {
        let axis = ScoreAxis::of(summaries);
        html! {
            h2 { "Verdict" }
            @for verdicts in sentences::verdicts(comparison) {
                p { (verdicts.heading) ":" }
                ul { @for sentence in verdicts.sentences { li { (sentence) } } }
            }
            h2 { "Scores" }
            (table(&scores::means(summaries, &comparison.seconds_per_move)))
            @if let Some(regrets) = scores::regrets(summaries) { (table(&regrets)) }
            (table(&scores::quantiles(summaries)))
            h2 { "Distribution of scores" }
            div.charts {
                (figure(charts::distributions(summaries, &axis), html! {
                    (legends(summaries)) "The upright bands are the 95% intervals of the means."
                }))
                (figure(charts::scores_reached(summaries, &axis), html! {
                    (legends(summaries)) "The share of games that scored at least so much."
                }))
            }
            (tiles_reached(summaries))
            (where_it_dies(summaries))
        }
    })
}

/// `results` is left out unless every strategy has finished a game.
fn page(summaries: &[Summary], warnings: &[String], results: impl FnOnce() -> Markup) -> String {
    let names: Vec<String> = summaries.iter().map(|summary| summary.plan.name()).collect();
    let body = html! {
        @if let Some(first) = summaries.first() {
            p.muted {
                (sentences::games(first))
                @for label in sentences::labels(summaries) { br; (label) }
            }
            @for warning in warnings { p.warning { "Warning: " (warning) } }
            @if summaries.iter().all(|summary| summary.games > 0) { (results()) }
        }
    };
    document(&names.join(" against "), body)
}

/// A single run's colour needs no key.
fn legends(summaries: &[Summary]) -> Markup {
    html! {
        @if summaries.len() > 1 {
            @for (series, summary) in summaries.iter().enumerate() { (legend(&summary.plan.name(), series)) " " }
            br;
        }
    }
}

fn tiles_reached(summaries: &[Summary]) -> Markup {
    html! {
        h2 { "Tiles reached" }
        div.charts {
            (figure(charts::tile_curves(summaries), html! { (legends(summaries)) "Bands are 95% Wilson intervals." }))
        }
        (table(&scores::tile_rates(summaries)))
    }
}

fn where_it_dies(summaries: &[Summary]) -> Markup {
    let stagings = Staging::telling(summaries);
    html! {
        h2 { "Where it dies" }
        @if stagings.is_empty() { p { "No game was lost." } }
        div.charts {
            @for &staging in &stagings {
                (figure(charts::stages(summaries, staging), html! {
                    (legends(summaries)) "With 95% intervals: " (staging.explanation()) "."
                }))
            }
        }
        @for staging in &stagings { (table(&staging.sheet(summaries))) }
        @for summary in summaries.iter().filter(|summary| summary.losses.games > 0) {
            h3 { "Commonest final boards" @if summaries.len() > 1 { " of " (summary.plan.name()) } }
            (final_boards(summary))
        }
    }
}

fn final_boards(summary: &Summary) -> Markup {
    html! {
        div.kinds {
            @for kind in &summary.losses.final_boards {
                figure {
                    (board(kind.board))
                    figcaption {
                        b { (losses::tiles(kind)) } br;
                        "the largest " (losses::place(kind)) br;
                        (sentences::share_of_losses(kind.games, kind.rate)) br;
                        "replay " code { "--index " (kind.index) }
                    }
                }
            }
        }
    }
}
