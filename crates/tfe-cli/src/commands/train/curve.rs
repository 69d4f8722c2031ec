//! A training in words.

use std::collections::BTreeSet;

use tfe::FourChance;
use tfe_ai::ntuple::{Budget, Leg, Method, Point};

use crate::numbers::{decimal, percent, whole};

pub fn network(patterns: &str, stages: &[u32]) -> String {
    let stages: String = stages.iter().map(|start| format!(", a stage from {start}")).collect();
    format!("patterns {patterns}{stages}")
}

pub fn budget(budget: Budget, games: &str) -> String {
    match budget {
        Budget::Games(count) => format!("{} {games}", whole(count)),
        Budget::Time(time) => humantime::format_duration(time).to_string(),
    }
}

pub fn leg(Leg { recipe, budget, seed, .. }: &Leg) -> String {
    let method = if recipe.method == Method::Td { "td" } else { "tc" };
    let budget = self::budget(*budget, "games");
    let fours = match recipe.four_chance {
        chance if chance == FourChance::STANDARD => String::new(),
        chance => format!(", chance of a 4 {}", chance.probability()),
    };
    let steps = String::from_iter(
        recipe.steps.iter().flatten().map(|share| format!(", a step at {share}")),
    );
    format!(
        "{method} for {budget}: alpha {}{steps}, lambda {}, decay {}, optimism {}, restarts {}{fours}, seed {seed}",
        recipe.alpha, recipe.lambda, recipe.decay, recipe.optimism, recipe.restarts
    )
}

pub fn totals(games: &str, moves: u64, seconds: f64) -> String {
    let millions = moves as f64 / seconds / 1e6;
    format!(
        "{games}, {} moves in {} s ({millions:.2} million moves/s)",
        whole(moves),
        decimal(seconds)
    )
}

/// The largest tiles that any of these games reached, ascending.
pub fn largest_tiles(points: &[Point], at_most: usize) -> Vec<u32> {
    let tiles: BTreeSet<u32> =
        points.iter().flat_map(|point| point.reached.keys().copied()).collect();
    tiles.iter().copied().skip(tiles.len().saturating_sub(at_most)).collect()
}

pub fn standing(point: &Point) -> String {
    let [first, last] = [point.games - point.sample + 1, point.games].map(whole);
    format!("games {first} to {last}: {}", strength(point))
}

pub fn strength(point: &Point) -> String {
    let tiles = largest_tiles(std::slice::from_ref(point), 3);
    let rates: String =
        tiles.iter().map(|tile| format!(", {tile}: {}", percent(point.reached[tile]))).collect();
    format!("mean {}{rates}", whole(point.mean.round() as u64))
}
