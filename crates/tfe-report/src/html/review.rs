//! The page of a review.

use maud::{PreEscaped, html};
use tfe_ai::review::Review;

use super::charts;
use super::parts::{board, document, legend, table};
use crate::reviews;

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
            div.kinds {
                @for step in worst {
                    figure.mistake { (board(step.board)) figcaption { (reviews::mistake(step)) } }
                }
            }
        }
        h2 { "The last board" }
        div.kinds { figure { (board(review.board)) } }
    };
    document(&reviews::title(review), body)
}
