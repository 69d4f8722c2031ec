//! The report's SVG charts. They hold numbers only: names go in the captions, where they are escaped.

mod results;
mod review;
mod training;

use anyhow::Result;
use plotters::prelude::*;

use crate::numbers::whole;
pub use results::{distributions, histogram, scores_reached, stages, tile_curves};
pub use review::{MISTAKES, outlooks};
pub use training::{learned_tiles, learning_curve};

/// An axis ends this far above its highest figure.
const HEADROOM: f64 = 1.08;

const SIZE: (u32, u32) = (440, 280);
const WIDE_SIZE: (u32, u32) = (900, 300);

/// Okabe and Ito's colours, which stay apart for colour-blind readers and on both themes.
const PALETTE: [RGBColor; 6] = [
    RGBColor(0x00, 0x72, 0xB2),
    RGBColor(0xE6, 0x9F, 0x00),
    RGBColor(0x00, 0x9E, 0x73),
    RGBColor(0xCC, 0x79, 0xA7),
    RGBColor(0xD5, 0x5E, 0x00),
    RGBColor(0x56, 0xB4, 0xE9),
];

fn colour(series: usize) -> RGBColor {
    PALETTE[series % PALETTE.len()]
}

pub fn css_colour(series: usize) -> String {
    let RGBColor(red, green, blue) = colour(series);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<Axis, Axis>>;
type Axis = plotters::coord::types::RangedCoordf64;

struct Horizontal<'a> {
    title: &'a str,
    range: std::ops::Range<f64>,
    labels: usize,
    label: &'a dyn Fn(&f64) -> String,
}

/// What the upright axis shows, from zero to this.
#[derive(Clone, Copy)]
enum Vertical {
    PerCentOfGames(f64),
    PerCentLost(f64),
    MeanScore(f64),
    /// Up to 100%, in a chart as wide as the page.
    Outlook,
}

/// What it draws in black, the style sheet turns to the text colour.
fn chart(across: Horizontal, up: Vertical, draw: impl FnOnce(&mut Chart) -> Result<()>) -> String {
    let (top, title, room, label): (_, _, _, fn(&f64) -> String) = match up {
        Vertical::PerCentOfGames(top) => (top, "games", 58, |&share| format!("{}%", share as f32)),
        Vertical::PerCentLost(top) => (top, "lost", 58, |&share| format!("{}%", share as f32)),
        Vertical::MeanScore(top) => (top, "mean score", 80, |&score| whole(score as u64)),
        Vertical::Outlook => (100.0, "outlook", 58, |&share| format!("{}%", share as f32)),
    };
    let size = if matches!(up, Vertical::Outlook) { WIDE_SIZE } else { SIZE };
    let mut svg = String::new();
    let render = || -> Result<()> {
        let area = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        let mut chart = ChartBuilder::on(&area)
            .margin(10)
            .margin_right(28)
            .x_label_area_size(42)
            .y_label_area_size(room)
            .build_cartesian_2d(across.range, 0.0..top)?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(BLACK.mix(0.12))
            .label_style(("sans-serif", 15))
            .x_labels(across.labels)
            .y_labels(6)
            .x_desc(across.title)
            .y_desc(title)
            .x_label_formatter(across.label)
            .y_label_formatter(&label)
            .draw()?;
        draw(&mut chart)?;
        Ok(area.present()?)
    };
    render().expect("drawing into a string cannot fail");
    svg
}
