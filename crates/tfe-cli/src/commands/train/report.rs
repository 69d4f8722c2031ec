//! What the `--report` page of a training holds.

use tfe_ai::ntuple::{Point, Trained};
use tfe_report::html::{self, CurvePoint, Training};

use super::curve;

/// As many as the charts have colours.
const TILES_DRAWN: usize = 6;

pub fn of_training(name: &str, trained: &Trained) -> String {
    let points = &trained.history.curve;
    let drawn = |point: &Point| CurvePoint::new(point.games, point.mean, point.reached.clone());
    let mut page = Training::default();
    page.name = name.to_owned();
    page.totals = curve::totals(trained);
    page.curve = points.iter().map(drawn).collect();
    page.tiles = curve::largest_tiles(points, TILES_DRAWN);
    page.standing = points.last().map(curve::standing);
    page.network = curve::network(&trained.patterns.replace(',', ", "), &trained.stages);
    page.legs = trained.history.legs.iter().map(curve::leg).collect();
    html::training(&page)
}
