//! The keys that limit a search, for the players that have one.

use std::time::Duration;

use crate::SpecError;
use crate::search::Limits;
use crate::spec::options::{Key, KeyHelp, Options, count, switch};

pub(super) const NODES: Key<u64> = Key {
    help: KeyHelp::new(
        "nodes",
        "10000",
        "boards to judge in the hardest positions (the default on 4x4)",
    ),
    expected: "a whole number from 1 to 1e12",
    read: |text| count(text, 1_000_000_000_000),
};

pub(super) const DEPTH: Key<u8> = Key {
    help: KeyHelp::new("depth", "3", "moves to look at, from 1 to 24"),
    expected: "a whole number from 1 to 24",
    read: |text| count(text, Limits::MAX_DEPTH.into()).map(|depth| depth as u8),
};

pub(super) const TIME: Key<Duration> = Key {
    help: KeyHelp::new("time", "5ms", "time for each move; games are then not reproducible"),
    expected: "a time with its unit, such as 5ms or 2s",
    read: |text| humantime::parse_duration(text).ok().filter(|time| !time.is_zero()),
};

pub(super) const PRUNE: Key<bool> = Key {
    help: KeyHelp::new("prune", "off", "follow unlikely tiles as deeply as likely ones"),
    expected: "on or off",
    read: switch,
};

/// The limits in `options`, or `default` if they set none.
pub(super) fn limits(options: &Options, default: Limits) -> Result<Limits, SpecError> {
    let (depth, nodes, time) = (options.get(&DEPTH)?, options.get(&NODES)?, options.get(&TIME)?);
    if time.is_some() && !cfg!(feature = "clock") {
        return Err(SpecError("this build has no clock; give nodes or depth, not time".into()));
    }
    let prune = options.get(&PRUNE)?.unwrap_or(true);
    Ok(match (depth, nodes, time) {
        (None, None, None) => Limits { prune, ..default },
        _ => Limits { depth: depth.unwrap_or(Limits::MAX_DEPTH), nodes, time, prune },
    })
}
