//! A training in words.

use std::collections::BTreeSet;

use tfe::FourChance;
use tfe_ai::ntuple::{Budget, Leg, Method, Point, Trained};

use crate::numbers::{decimal, percent, whole};

pub fn network(patterns: &str, stages: &[u32]) -> String {
    let stages: String = stages.iter().map(|start| format!(", a stage from {start}")).collect();
    format!("patterns {patterns}{stages}")
}

pub fn leg(Leg { recipe, budget, seed, .. }: &Leg) -> String {
    let method = if recipe.method == Method::Td { "td" } else { "tc" };
    let budget = match budget {
        Budget::Games(games) => format!("{} games", whole(*games)),
        Budget::Time(time) => humantime::format_duration(*time).to_string(),
    };
    let fours = match recipe.four_chance {
        chance if chance == FourChance::STANDARD => String::new(),
        chance => format!(", chance of a 4 {}", chance.probability()),
    };
    format!(
        "{method} for {budget}: alpha {}, lambda {}, decay {}, optimism {}, restarts {}{fours}, seed {seed}",
        recipe.alpha, recipe.lambda, recipe.decay, recipe.optimism, recipe.restarts
    )
}

pub fn totals(Trained { history, partial, .. }: &Trained) -> String {
    format!(
        "{}{} games, {} moves in {} s ({:.2} million moves/s)",
        if *partial { "PARTIAL, " } else { "" },
        whole(history.games),
        whole(history.moves),
        decimal(history.seconds),
        history.moves as f64 / history.seconds / 1e6
    )
}

/// The largest tiles that any of these games reached, ascending.
pub fn largest_tiles(points: &[Point], at_most: usize) -> Vec<u32> {
    let tiles: BTreeSet<u32> =
        points.iter().flat_map(|point| point.reached.keys().copied()).collect();
    tiles.iter().copied().skip(tiles.len().saturating_sub(at_most)).collect()
}

pub fn standing(point: &Point) -> String {
    let tiles = largest_tiles(std::slice::from_ref(point), 3);
    let rates: String =
        tiles.iter().map(|tile| format!(", {tile}: {}", percent(point.reached[tile]))).collect();
    let [first, last] = [point.games - point.sample + 1, point.games].map(whole);
    format!("games {first} to {last}: mean {}{rates}", whole(point.mean.round() as u64))
}
