//! The pages of one review and of many.

use maud::{Markup, PreEscaped, html};
use tfe_ai::review::{Overview, Review, Step};

use super::charts;
use super::parts::{board, document, legend, table};
use crate::{overviews, reviews};

/// The page of a review, with its `top` worst mistakes.
pub fn review(review: &Review, top: usize) -> String {
    let worst = &review.mistakes[..top.min(review.mistakes.len())];
    let body = html! {
        @if review.moves > 0 {
            @for sentence in reviews::verdict(review) { p.muted { (sentence) } }
            h2 { "The game" }
            figure.wide {
                (PreEscaped(charts::outlooks(review, worst)))
                figcaption {
                    (reviews::scales(review).join(" "))
                    " Each upright line starts a new goal. "
                    (legend("The worst mistakes", charts::MISTAKES))
                }
            }
            (table(&reviews::stages(review)))
        }
        @if !worst.is_empty() {
            h2 { "The worst mistakes" }
            @for step in worst { (mistake(step)) }
        }
        h2 { "The last board" }
        div.kinds { figure { (board(review.board)) } }
    };
    document(&reviews::title(review), body)
}

/// The page of many reviews, with examples of the `top` habits.
pub fn overview(overview: &Overview, top: usize) -> String {
    let habits = overview.habits();
    let body = html! {
        @for sentence in overviews::verdict(overview) { p.muted { (sentence) } }
        (table(&overviews::games(overview)))
        @if !habits.is_empty() {
            h2 { "Habits" }
            (table(&overviews::habits(overview)))
        }
        @for habit in habits.iter().take(top) {
            h2 { "Examples of " (habit.kind.text()) }
            @for example in &habit.examples {
                p.muted { (example.game) }
                (mistake(&example.step))
            }
        }
    };
    document(&overviews::title(overview), body)
}

fn mistake(step: &Step) -> Markup {
    html! {
        section.mistake {
            h3 { (reviews::mistake(step)) }
            @if let Some(why) = step.why { p { (why) } }
            div.kinds { figure { (board(step.board)) } }
            @for (heading, line) in reviews::lines(step) {
                div.kinds.line {
                    @for (place, (direction, after)) in line.into_iter().enumerate() {
                        figure {
                            figcaption { @if place == 0 { b { (heading) ": " } } @else { "then " } (direction) }
                            (board(after))
                        }
                    }
                }
            }
        }
    }
}
