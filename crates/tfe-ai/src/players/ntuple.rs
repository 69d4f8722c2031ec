//! `ntuple`: search with a network from a file.

use super::search_keys::{DEPTH, NODES, PRUNE, TIME, limits};
use crate::models::ntuple::network::Network;
use crate::search::{Expectimax, Limits};
use crate::spec::entry::{Entry, Loader, Maker, Syntax};
use crate::spec::options::{Key, KeyHelp, Options, switch};
use crate::{Adviser, SpecError};

pub(super) const ENTRY: Entry = Entry {
    name: "ntuple",
    about: "Search with a trained network",
    plays_any_rules: false,
    syntax: Syntax::Keys(
        &[
            WEIGHTS.help,
            KeyHelp::new(DEPTH.help.name, "1", "moves to look at (the default)"),
            DOWNGRADE.help,
            STAGES.help,
            SYMMETRIES.help,
            as_for_expectimax(NODES.help),
            as_for_expectimax(TIME.help),
            as_for_expectimax(PRUNE.help),
        ],
        parse,
    ),
};

const fn as_for_expectimax(key: KeyHelp) -> KeyHelp {
    KeyHelp::new(key.name, key.example, "as for expectimax")
}

const WEIGHTS: Key<String> = Key::path(KeyHelp::new(
    "weights",
    "FILE",
    "from `tfe train`, or a .w or .w.xz file of TDL2048+",
));

/// No network can read a larger tile, so even `off` downgrades those.
const LARGEST_PACKED: u32 = 32768;

const DOWNGRADE: Key<u32> = Key {
    help: KeyHelp::new(
        "downgrade",
        "8192",
        "treat larger tiles as smaller ones, or off; the file has a default",
    ),
    expected: "off, or a tile from 256 to 32768",
    read: |text| {
        let tile = if switch(text) == Some(false) { LARGEST_PACKED } else { text.parse().ok()? };
        (tile.is_power_of_two() && (256..=LARGEST_PACKED).contains(&tile)).then_some(tile)
    },
};

const STAGES: Key<Vec<u32>> = Key {
    help: KeyHelp::new("stages", "16384", "where a .w file's stages begin, between slashes")
        .holding_commas(),
    expected: "tile values between slashes, such as 16384/24576",
    read: |text| text.split(['/', ',']).map(|threshold| threshold.trim().parse().ok()).collect(),
};

const SYMMETRIES: Key<bool> = Key {
    help: KeyHelp::new("symmetries", "off", "read a .w file's patterns only as they stand"),
    expected: "on or off",
    read: switch,
};

fn parse(options: &Options) -> Result<Loader, SpecError> {
    let limits = limits(options, Limits::depth(1))?;
    let stages = options.get(&STAGES)?.unwrap_or_default();
    let (downgrade, symmetries) = (options.get(&DOWNGRADE)?, options.get(&SYMMETRIES)?);
    let path = options
        .get(&WEIGHTS)?
        .ok_or_else(|| SpecError("ntuple needs weights=FILE, which `tfe train` makes".into()))?;
    Ok(Loader::new(move || {
        let mut network = Network::load_with_symmetries(&path, &stages, symmetries)
            .map_err(|error| SpecError(error.to_string()))?;
        if let Some(tile) = downgrade {
            network = network.downgrade_above(tile);
        }
        let checksum = network.checksum().to_owned();
        let learned_four_chance = network.learned_four_chance();
        let mut maker = Maker::new(
            move |setup| {
                Adviser::new(Expectimax::new(network.clone(), limits).threads(setup.threads))
            },
            move || Some(checksum.clone()),
        );
        maker.learned_four_chance = learned_four_chance;
        Ok(maker)
    }))
}
