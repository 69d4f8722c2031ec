//! What all pages are built from. Every name and cell is escaped here, by `html!`.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use tfe::grid::Grid;

use super::charts;
use crate::sheet::{Column, Sheet};

pub fn document(title: &str, body: Markup) -> String {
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

pub fn legend(name: &str, series: usize) -> Markup {
    html! { b { span style={ "color:" (charts::css_colour(series)) } { "■\u{a0}" } (name) } }
}

pub fn figure(svg: String, caption: Markup) -> Markup {
    html! { figure { (PreEscaped(svg)) figcaption { (caption) } } }
}

pub fn table(sheet: &Sheet) -> Markup {
    // Padding lines up figures only if it is as wide as they are.
    let cell = |column: &Column, row: usize| match column.cells[row].split_once(" to ") {
        Some((low, high)) if !column.is_words => {
            format!("{low} to {}", high.replace(' ', "\u{2007}"))
        }
        _ => column.cells[row].clone(),
    };
    html! {
        div.scroll { table {
            thead { tr { @for column in &sheet.0 { th.words[column.is_words] { (column.heading) } } } }
            tbody {
                @for row in 0..sheet.height() {
                    tr { @for column in &sheet.0 { td.words[column.is_words] { (cell(column, row)) } } }
                }
            }
        } }
    }
}

/// Larger tiles are tinted more strongly, so that a board's shape shows at a glance.
pub fn board(board: Grid) -> Markup {
    const FAINTEST_BELOW_LARGEST: u32 = 7;
    let largest = board.largest_tile().max(1).ilog2();
    let tint = |tile: u32| 10 * (tile.ilog2() + FAINTEST_BELOW_LARGEST).saturating_sub(largest);
    html! {
        div.board style={ "--columns:" (board.size().columns()) } {
            @for tile in board.tiles() {
                @if tile == 0 { span {} } @else { span style={ "--tint:" (tint(tile)) "%" } { (tile) } }
            }
        }
    }
}
