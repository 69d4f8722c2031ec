//! The graph of a game.

use plotters::prelude::*;
use tfe_ai::review::{Review, Step};

use super::{Horizontal, Vertical, chart, colour};
use crate::numbers::whole;

/// The series whose colour marks mistakes.
pub const MISTAKES: usize = 4;

/// About one for each pixel.
const MOST_POINTS: usize = 800;

fn point(step: &Step) -> (f64, f64) {
    (step.number as f64, 100.0 * f64::from(step.outlook - step.loss))
}

pub fn outlooks(review: &Review, marked: &[Step]) -> String {
    let across = Horizontal {
        title: "move",
        range: 0.0..review.moves as f64,
        labels: review.moves.min(8),
        label: &|&number| whole(number as u64),
    };
    // Each pixel shows its lowest point, so that no close call goes missing.
    let lowest = |steps: &[Step]| steps.iter().map(point).min_by(|a, b| a.1.total_cmp(&b.1));
    let line = review.steps.chunks(review.moves.div_ceil(MOST_POINTS)).filter_map(lowest);
    chart(across, Vertical::Outlook, |chart| {
        let starts = review.stages.iter().skip(1).map(|stage| stage.first_move as f64);
        let upright = |number| PathElement::new([(number, 0.0), (number, 100.0)], BLACK.mix(0.5));
        chart.draw_series(starts.map(upright))?;
        chart.draw_series(LineSeries::new(line, colour(0).stroke_width(2)))?;
        let dot = |step| Circle::new(point(step), 4, colour(MISTAKES).filled());
        chart.draw_series(marked.iter().map(dot))?;
        Ok(())
    })
}
