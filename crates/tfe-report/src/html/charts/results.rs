//! The charts of runs and comparisons.

use anyhow::Result;
use plotters::prelude::*;

use super::{Chart, HEADROOM, Horizontal, Vertical, chart, colour};
use crate::axis::ScoreAxis;
use crate::losses::Staging;
use crate::numbers::whole;
use crate::on_grids::Summary;
use crate::scores::{notable_tiles, shares_between};

/// More games bear more bins.
fn bins_for(summary: &Summary) -> u32 {
    (2 * summary.games.isqrt()).clamp(8, 80) as u32
}

fn score_label(score: &f64) -> String {
    whole(*score as u64)
}

/// The mean as an upright line, and its interval as a band.
fn draw_mean(
    chart: &mut Chart,
    summary: &Summary,
    place: impl Fn(f64) -> f64,
    colour: RGBColor,
) -> Result<()> {
    let (mean, top) = (place(summary.score.mean), chart.y_range().end);
    let [low, high] = summary.score.ci95.map_or([mean; 2], |bounds| bounds.map(place));
    chart.draw_series([Rectangle::new([(low, 0.0), (high, top)], colour.mix(0.2).filled())])?;
    chart.draw_series(LineSeries::new([(mean, 0.0), (mean, top)], colour))?;
    Ok(())
}

pub fn histogram(summary: &Summary) -> String {
    let bins = summary.bins(bins_for(summary));
    let height = |games: u64| 100.0 * games as f64 / summary.games as f64;
    let top = HEADROOM * height(bins.iter().map(|bin| bin.games).max().unwrap_or(1));
    let end = f64::from(bins.last().map_or(1, |bin| bin.to));
    let across = Horizontal { title: "score", range: 0.0..end, labels: 6, label: &score_label };
    chart(across, Vertical::PerCentOfGames(top), |chart| {
        chart.draw_series(bins.iter().map(|bin| {
            let corners = [(bin.from.into(), 0.0), (bin.to.into(), height(bin.games))];
            Rectangle::new(corners, colour(0).filled())
        }))?;
        draw_mean(chart, summary, |score| score, BLACK)
    })
}

fn along(axis: &ScoreAxis, edges: &[u32]) -> Horizontal<'static> {
    let [low, high] = [edges[0], edges[edges.len() - 1]].map(|edge| axis.place(edge.into()));
    if !axis.is_logarithmic {
        return Horizontal { title: "score", range: low..high, labels: 6, label: &score_label };
    }
    let range = low.floor()..high.ceil();
    let labels = (range.end - range.start) as usize + 1;
    let label = &|&power: &f64| {
        if power.fract() == 0.0 { score_label(&10f64.powf(power).round()) } else { String::new() }
    };
    Horizontal { title: "score (logarithmic)", range, labels, label }
}

/// Every strategy's histogram as an outline, over the same bins.
pub fn distributions(summaries: &[Summary], axis: &ScoreAxis) -> String {
    let edges = axis.edges(bins_for(&summaries[0]));
    let shares: Vec<Vec<f64>> =
        summaries.iter().map(|summary| shares_between(summary, &edges)).collect();
    let top = HEADROOM * 100.0 * shares.iter().flatten().copied().fold(0.0, f64::max);
    chart(along(axis, &edges), Vertical::PerCentOfGames(top), |chart| {
        for (series, (summary, shares)) in summaries.iter().zip(&shares).enumerate() {
            let at = |edge: u32, share: f64| (axis.place(edge.into()), 100.0 * share);
            // The outline spans only this strategy's scores, so that it hides no other's.
            let bins: Vec<_> = (edges.windows(2).zip(shares))
                .filter(|(bin, _)| bin[1] > summary.score.min && bin[0] <= summary.score.max)
                .collect();
            let mut outline = vec![at(bins[0].0[0], 0.0)];
            outline.extend(
                bins.iter().flat_map(|&(bin, &share)| [at(bin[0], share), at(bin[1], share)]),
            );
            outline.push((outline[outline.len() - 1].0, 0.0));
            chart.draw_series([Polygon::new(outline.clone(), colour(series).mix(0.15))])?;
            chart.draw_series(LineSeries::new(outline, colour(series).stroke_width(2)))?;
            draw_mean(chart, summary, |score| axis.place(score), colour(series))?;
        }
        Ok(())
    })
}

/// For each score, the share of games that made at least as much. It needs no choice of bins.
pub fn scores_reached(summaries: &[Summary], axis: &ScoreAxis) -> String {
    /// About one for every second pixel.
    const STEPS: u32 = 200;
    let across = along(axis, &axis.edges(bins_for(&summaries[0])));
    chart(across, Vertical::PerCentOfGames(100.0), |chart| {
        for (series, summary) in summaries.iter().enumerate() {
            let point = |score: u32| {
                let below = summary.games_below(score) as f64 / summary.games as f64;
                (axis.place(score.into()), 100.0 * (1.0 - below))
            };
            let line = axis.edges(STEPS).into_iter().map(point);
            chart.draw_series(LineSeries::new(line, colour(series).stroke_width(2)))?;
        }
        Ok(())
    })
}

pub fn tile_curves(summaries: &[Summary]) -> String {
    let mut tiles = notable_tiles(summaries);
    match summaries[0].plan.until {
        // One past the largest tile, so that every curve comes down to zero.
        None => tiles.push(tiles.last().map_or(4, |largest| 2 * largest)),
        // No game was played past its goal.
        Some(_) if tiles.len() == 1 => tiles.insert(0, tiles[0] / 2),
        Some(_) => {}
    }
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

/// The share lost in each stage as a bar with its interval, the strategies side by side.
pub fn stages(summaries: &[Summary], staging: Staging) -> String {
    /// How much of a stage's room its bars take.
    const FILL: f64 = 0.8;
    let keys = staging.shown(summaries);
    let all = summaries
        .iter()
        .flat_map(|summary| keys.iter().filter_map(|key| staging.stages(summary).remove(key)));
    let top = 100.0 * (HEADROOM * all.map(|stage| stage.ci95[1]).fold(0.0, f64::max)).min(1.0);
    let label = |&place: &f64| match keys.get(place as usize) {
        Some(key) if place.fract() == 0.0 => key.to_string(),
        _ => String::new(),
    };
    let range = -0.5..keys.len() as f64 - 0.5;
    let across =
        Horizontal { title: staging.name(), range, labels: keys.len().min(7) + 1, label: &label };
    let width = FILL / summaries.len() as f64;
    chart(across, Vertical::PerCentLost(top), |chart| {
        for (series, summary) in summaries.iter().enumerate() {
            for (place, key) in keys.iter().enumerate() {
                let Some(stage) = staging.stages(summary).remove(key) else { continue };
                let left = place as f64 - FILL / 2.0 + series as f64 * width;
                let corners = [(left, 0.0), (left + width, 100.0 * stage.rate)];
                chart.draw_series([Rectangle::new(corners, colour(series).filled())])?;
                let whisker = stage.ci95.map(|bound| (left + width / 2.0, 100.0 * bound));
                chart.draw_series(LineSeries::new(whisker, BLACK))?;
            }
        }
        Ok(())
    })
}
