//! `ntuple`: search with a network from a file.

use tfe::grid::GridTurn;
use tfe::strategy::StrategyError;

use super::search_keys::{DEPTH, NODES, PRUNE, TIME, limits};
use crate::models::ntuple::grid_network::GridNetwork;
use crate::models::ntuple::network::MEANING;
use crate::rating::{GridRater, Unable};
use crate::search::{BatchSearch, Expectimax, Limits};
use crate::spec::entry::{Entry, Loader, Maker, Setup, Syntax};
use crate::spec::options::{Key, KeyHelp, Options, switch};
use crate::{Adviser, GridAdviser, Meaning, Rating, SpecError};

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
    let file = path.clone();
    let load = move || {
        let network = GridNetwork::load(&path, &stages, symmetries);
        let network = network.map_err(|error| SpecError(error.to_string()))?;
        let standard = network.as_standard().cloned();
        if standard.is_none()
            && (limits.nodes.is_some() || limits.time.is_some() || downgrade.is_some())
        {
            return Err(SpecError("nodes, time and downgrade are for 4x4; give a depth".into()));
        }
        Ok(maker(network, limits, downgrade))
    };
    Ok(Loader::new(load).peeking(move || GridNetwork::rules_in(file.as_ref())))
}

fn maker(network: GridNetwork, limits: Limits, downgrade: Option<u32>) -> Maker {
    let standard = network.as_standard().cloned();
    let standard = standard.map(|network| {
        downgrade.into_iter().fold(network, |network, tile| network.downgrade_above(tile))
    });
    let player = move |setup: Setup| match standard.clone() {
        Some(network) => Adviser::new(Expectimax::new(network, limits).threads(setup.threads)),
        None => Adviser::new(Unable("the network is not for 4x4".into())),
    };
    let checksum = network.checksum().to_owned();
    let mut maker = Maker::new(player, move || Some(checksum.clone()));
    maker.learned_spawns = network.learned_spawns();
    let Some(learned) = network.own_rules() else { return maker };
    let on_grids = move |_| match (limits.nodes, limits.time) {
        (None, None) => {
            let search = BatchSearch::new(limits.depth).prune(limits.prune);
            GridAdviser::new(OnGrids { network: network.clone(), search })
        }
        _ => GridAdviser::new(Unable("nodes and time are for new 2s and 4s; give a depth".into())),
    };
    maker.for_grids(on_grids).trained_for(learned, |_| true)
}

struct OnGrids {
    network: GridNetwork,
    search: BatchSearch,
}

impl GridRater for OnGrids {
    fn meaning(&self) -> Meaning {
        MEANING
    }

    fn rate(&mut self, turn: &mut GridTurn) -> Result<Rating, StrategyError> {
        let values = self.search.values_on_grids(&[turn.board], turn.spawns, |leaves, values| {
            self.network.values(leaves, values);
            Ok(())
        });
        Ok(Rating::new(values?[0], MEANING))
    }
}
