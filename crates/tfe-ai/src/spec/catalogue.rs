//! The built-in strategies: their names, options and help.

use tfe::strategy::Priority;
use tfe::{Direction, Moves};

use super::error::SpecError;
use super::kind::Kind;
use super::options::{Key, Options};
use crate::ntuple::Network;
use crate::search::Limits;

pub(super) struct Entry {
    pub name: &'static str,
    pub about: &'static str,
    pub keys: &'static [Key],
    pub build: fn(&Options) -> Result<Kind, SpecError>,
}

pub(super) const CATALOGUE: &[Entry] = &[
    Entry { name: "random", about: "Any legal move", keys: &[], build: |_| Ok(Kind::Random) },
    Entry {
        name: "greedy",
        about: "The move that scores most right now",
        keys: &[],
        build: |_| Ok(Kind::Greedy),
    },
    Entry {
        name: "priority",
        about: "The first legal move of a list",
        keys: &[Key {
            name: "order",
            example: "ldru",
            about: "first letters, best first (the default)",
        }],
        build: priority,
    },
    Entry {
        name: "expectimax",
        about: "Search with the built-in evaluator; it stops at the first limit reached",
        keys: &[
            Key {
                name: "nodes",
                example: "10000",
                about: "boards to judge in the hardest positions (the default)",
            },
            Key { name: "depth", example: "3", about: "moves to look at, from 1 to 24" },
            Key {
                name: "time",
                example: "5ms",
                about: "time for each move; games are then not reproducible",
            },
            Key {
                name: "prune",
                example: "off",
                about: "follow unlikely tiles as deeply as likely ones",
            },
        ],
        build: |options| Ok(Kind::Expectimax(limits(options, Limits::nodes(10_000))?)),
    },
    Entry {
        name: "montecarlo",
        about: "The move from which random games score most",
        keys: &[Key {
            name: "rollouts",
            example: "200",
            about: "random games for each move (the default)",
        }],
        build: |options| {
            let rollouts =
                options.get("rollouts", "a whole number from 1 to 1e9", |text| whole(text, 1e9))?;
            Ok(Kind::MonteCarlo { rollouts: rollouts.unwrap_or(200) })
        },
    },
    Entry {
        name: "ntuple",
        about: "Search with a trained network",
        keys: &[
            Key {
                name: "weights",
                example: "FILE",
                about: "from `tfe train`, or a .w file of TDL2048+",
            },
            Key { name: "depth", example: "1", about: "moves to look at (the default)" },
            Key {
                name: "downgrade",
                example: "8192",
                about: "treat larger tiles as smaller ones; the file has a default",
            },
            Key {
                name: "stages",
                example: "16384",
                about: "where a .w file's stages begin, between slashes",
            },
            Key { name: "nodes", example: "10000", about: "as for expectimax" },
            Key { name: "time", example: "5ms", about: "as for expectimax" },
            Key { name: "prune", example: "off", about: "as for expectimax" },
        ],
        build: ntuple,
    },
];

fn ntuple(options: &Options) -> Result<Kind, SpecError> {
    let limits = limits(options, Limits::depth(1))?;
    let stages =
        options.get("stages", "tile values between slashes, such as 16384/24576", |text| {
            text.split('/').map(|threshold| threshold.parse().ok()).collect::<Option<Vec<u32>>>()
        })?;
    let downgrade = options.get("downgrade", "a tile from 256 to 32768", |text| {
        text.parse()
            .ok()
            .filter(|tile: &u32| tile.is_power_of_two() && (256..=32768).contains(tile))
    })?;
    let path = options.get("weights", "a file's path", |text| {
        Some(text.to_owned()).filter(|path| !path.is_empty())
    })?;
    let path = path.ok_or_else(|| {
        SpecError("ntuple needs weights=FILE, which `tfe train --out FILE` makes".into())
    })?;
    let mut network = Network::load_with_stages(path, &stages.unwrap_or_default())
        .map_err(|error| SpecError(error.to_string()))?;
    if let Some(tile) = downgrade {
        network = network.downgrade_above(tile);
    }
    Ok(Kind::NTuple(network, limits))
}

fn priority(options: &Options) -> Result<Kind, SpecError> {
    let order = options.get("order", "the letters l, r, u and d, once each", |letters| {
        let order: Vec<_> = letters.chars().map(Direction::from_letter).collect::<Option<_>>()?;
        (order.len() == 4 && order.iter().copied().collect::<Moves>() == Moves::ALL)
            .then_some(order)
    })?;
    let default = [Direction::Left, Direction::Down, Direction::Right, Direction::Up];
    Ok(Kind::Priority(Priority::new(order.as_deref().unwrap_or(&default))))
}

/// The search limits in `options`, or `default` if they set none.
fn limits(options: &Options, default: Limits) -> Result<Limits, SpecError> {
    let deepest = f64::from(Limits::MAX_DEPTH);
    let depth = options.get("depth", "a whole number from 1 to 24", |text| whole(text, deepest))?;
    let nodes = options.get("nodes", "a whole number from 1 to 1e12", |text| whole(text, 1e12))?;
    let time = options.get("time", "a time with its unit, such as 5ms or 2s", |text| {
        humantime::parse_duration(text).ok().filter(|time| !time.is_zero())
    })?;
    let prune = options.get("prune", "on or off", |text| match text {
        "on" | "true" => Some(true),
        "off" | "false" => Some(false),
        _ => None,
    })?;
    let prune = prune.unwrap_or(true);
    Ok(match (depth, nodes, time) {
        (None, None, None) => Limits { prune, ..default },
        _ => Limits {
            depth: depth.map_or(Limits::MAX_DEPTH, |depth| depth as u8),
            nodes,
            time,
            prune,
        },
    })
}

/// Reads `1000000`, `1_000_000` or `1e6`.
fn whole(text: &str, most: f64) -> Option<u64> {
    let number: f64 = text.replace('_', "").parse().ok()?;
    (number.fract() == 0.0 && (1.0..=most).contains(&number)).then_some(number as u64)
}
