//! The page of a training.

use std::collections::BTreeMap;

use maud::{PreEscaped, html};

use super::charts;
use super::parts::{document, legend};

/// What the page of a training shows. It is plain data, so that this crate needs no learner.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Training {
    /// The page's title.
    pub name: String,
    /// A sentence on how much was played.
    pub totals: String,
    /// The learning curve, oldest point first.
    pub curve: Vec<CurvePoint>,
    /// The tiles whose rates are drawn.
    pub tiles: Vec<u32>,
    /// A sentence on how strong the player is at the end.
    pub standing: Option<String>,
    /// A sentence on what was trained.
    pub network: String,
    /// A sentence on each leg of the training.
    pub legs: Vec<String>,
}

/// How strong a player was at one moment of its training.
#[derive(Clone, Debug)]
pub struct CurvePoint {
    pub(super) games: u64,
    pub(super) mean: f64,
    pub(super) reached: BTreeMap<u32, f64>,
}

impl CurvePoint {
    /// After `games` of training: the `mean` score, and the share of games that `reached` each tile.
    pub fn new(games: u64, mean: f64, reached: BTreeMap<u32, f64>) -> Self {
        Self { games, mean, reached }
    }
}

/// The page of a training.
pub fn training(training: &Training) -> String {
    let Training { name, totals, curve, tiles, standing, network, legs } = training;
    let body = html! {
        p.muted { (totals) }
        h2 { "Learning curve" }
        div.charts {
            figure {
                (PreEscaped(charts::learning_curve(curve)))
                figcaption { "The mean score as training went on." }
            }
            figure {
                (PreEscaped(charts::learned_tiles(curve, tiles)))
                figcaption {
                    "The share of games that reached "
                    @for (series, tile) in tiles.iter().enumerate() { (legend(&tile.to_string(), series)) " " }
                }
            }
        }
        @if let Some(standing) = standing { p { (standing) } }
        h2 { "Recipe" }
        p { (network) }
        ul { @for leg in legs { li { (leg) } } }
    };
    document(name, body)
}
