//! The report's SVG charts. They hold numbers only: names go in the captions, where they are escaped.

use anyhow::Result;
use plotters::prelude::*;
use tfe::stats::Summary;

use super::CurvePoint;
use crate::numbers::whole;
use crate::tables::notable_tiles;

const SIZE: (u32, u32) = (440, 280);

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
    MeanScore(f64),
}

/// What it draws in black, the style sheet turns to the text colour.
fn chart(across: Horizontal, up: Vertical, draw: impl FnOnce(&mut Chart) -> Result<()>) -> String {
    let (top, title, room, label): (_, _, _, fn(&f64) -> String) = match up {
        Vertical::PerCentOfGames(top) => (top, "games", 58, |&share| format!("{}%", share as f32)),
        Vertical::MeanScore(top) => (top, "mean score", 80, |&score| whole(score as u64)),
    };
    let mut svg = String::new();
    let render = || -> Result<()> {
        let area = SVGBackend::with_string(&mut svg, SIZE).into_drawing_area();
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

pub fn histogram(summary: &Summary, series: usize) -> String {
    let bins = summary.bins((2 * summary.games.isqrt()).clamp(8, 80) as u32);
    let height = |games: u64| 100.0 * games as f64 / summary.games as f64;
    let top = 1.08 * height(bins.iter().map(|bin| bin.games).max().unwrap_or(1));
    let end = f64::from(bins.last().map_or(1, |bin| bin.to));
    let across = Horizontal {
        title: "score",
        range: 0.0..end,
        labels: 6,
        label: &|&score| whole(score as u64),
    };
    chart(across, Vertical::PerCentOfGames(top), |chart| {
        chart.draw_series(bins.iter().map(|bin| {
            let corners = [(bin.from.into(), 0.0), (bin.to.into(), height(bin.games))];
            Rectangle::new(corners, colour(series).filled())
        }))?;
        let mean = summary.score.mean;
        let [low, high] = summary.score.ci95.unwrap_or([mean; 2]);
        chart.draw_series([Rectangle::new([(low, 0.0), (high, top)], BLACK.mix(0.2).filled())])?;
        chart.draw_series(LineSeries::new([(mean, 0.0), (mean, top)], BLACK))?;
        Ok(())
    })
}

pub fn tile_curves(summaries: &[Summary]) -> String {
    let mut tiles = notable_tiles(summaries);
    // One past the largest tile, so that every curve comes down to zero.
    tiles.extend(tiles.last().map(|largest| 2 * largest));
    let place = |tile: u32| f64::from(tile.ilog2());
    let across = Horizontal {
        title: "tile",
        range: place(tiles[0])..place(tiles[tiles.len() - 1]),
        labels: tiles.len().min(9),
        label: &|&place| {
            if place.fract() == 0.0 { place.exp2().to_string() } else { String::new() }
        },
    };
    chart(across, Vertical::PerCentOfGames(100.0), |chart| {
        for (series, summary) in summaries.iter().enumerate() {
            let edge = |side: usize| {
                tiles.iter().map(move |&tile| (place(tile), 100.0 * summary.rate(tile).1[side]))
            };
            let band: Vec<_> = edge(0).chain(edge(1).rev()).collect();
            chart.draw_series([Polygon::new(band, colour(series).mix(0.25))])?;
            let rates = tiles.iter().map(|&tile| (place(tile), 100.0 * summary.rate(tile).0));
            chart.draw_series(
                LineSeries::new(rates, colour(series).filled().stroke_width(2)).point_size(3),
            )?;
        }
        Ok(())
    })
}

fn games_trained(points: &[CurvePoint]) -> Horizontal<'static> {
    let end = points.last().map_or(1, |point| point.games) as f64;
    Horizontal {
        title: "games trained",
        range: 0.0..end,
        labels: 5,
        label: &|&games| whole(games as u64),
    }
}

fn draw_curve(
    chart: &mut Chart,
    points: &[CurvePoint],
    series: usize,
    height: impl Fn(&CurvePoint) -> f64,
) -> Result<()> {
    let line = points.iter().map(|point| (point.games as f64, height(point)));
    let dots = if points.len() < 30 { 3 } else { 0 };
    chart.draw_series(
        LineSeries::new(line, colour(series).filled().stroke_width(2)).point_size(dots),
    )?;
    Ok(())
}

pub fn learning_curve(points: &[CurvePoint]) -> String {
    let top = 1.08 * points.iter().map(|point| point.mean).fold(1.0, f64::max);
    chart(games_trained(points), Vertical::MeanScore(top), |chart| {
        draw_curve(chart, points, 0, |point| point.mean)
    })
}

pub fn learned_tiles(points: &[CurvePoint], tiles: &[u32]) -> String {
    chart(games_trained(points), Vertical::PerCentOfGames(100.0), |chart| {
        tiles.iter().enumerate().try_for_each(|(series, tile)| {
            draw_curve(chart, points, series, |point| {
                100.0 * point.reached.get(tile).unwrap_or(&0.0)
            })
        })
    })
}
