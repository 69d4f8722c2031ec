//! The charts of a training.

use anyhow::Result;
use plotters::prelude::*;

use super::{Chart, HEADROOM, Horizontal, Vertical, chart, colour};
use crate::html::CurvePoint;
use crate::numbers::whole;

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
    let top = HEADROOM * points.iter().map(|point| point.mean).fold(1.0, f64::max);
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
