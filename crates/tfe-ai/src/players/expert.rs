//! `expert`: the strongest player.

use std::sync::Arc;

use tfe::grid::{Rules, Size};

use crate::models::expert::{Weights, built_in, fingerprint};
use crate::rating::Unable;
use crate::search::expert::{Care, Expert};
use crate::spec::entry::{Entry, Loader, Maker, Setup, Shareable, Syntax};
use crate::spec::options::{Key, KeyHelp, Options, count};
use crate::{Adviser, GridAdviser, SpecError};

pub(super) const ENTRY: Entry = Entry {
    name: "expert",
    about: "The strongest player; a later release may play better moves from the same seed",
    plays_any_rules: false,
    syntax: Syntax::Keys(
        &[
            EFFORT.help,
            #[cfg(feature = "networks")]
            WEIGHTS.help,
            #[cfg(feature = "tables")]
            with_tables::TABLES.help,
        ],
        parse,
    ),
};

const KNOWN_RULES: &str =
    "knows 4x4 with new 2s and 4s, and 2x4, 3x3 and 3x4 with the usual new tiles";

const DEFAULT_EFFORT: u64 = 3000;

/// There every move is risky, so the same effort searches ten times as long.
const SMALL_BOARDS_EFFORT: u64 = 500;

const EFFORT: Key<u64> = Key {
    help: KeyHelp::new(
        "effort",
        "3000",
        "time and strength grow with it (the default on 4x4); 1 is no search",
    ),
    expected: "a whole number from 1 to 1e7",
    read: |text| count(text, 10_000_000),
};

#[cfg(feature = "networks")]
const WEIGHTS: Key<String> =
    Key::path(KeyHelp::new("weights", "FILE", "from `tfe train --model expert`"));

fn parse(options: &Options) -> Result<Loader, SpecError> {
    let effort = options.get(&EFFORT)?;
    #[cfg(feature = "tables")]
    if let Some(path) = options.get(&with_tables::TABLES)? {
        #[cfg(feature = "networks")]
        if options.get(&WEIGHTS)?.is_some() {
            return Err(SpecError("tables hold their own network: give weights or tables".into()));
        }
        return Ok(Loader::new(move || with_tables::load(&path, effort.unwrap_or(DEFAULT_EFFORT))));
    }
    #[cfg(feature = "networks")]
    if let Some(path) = options.get(&WEIGHTS)? {
        use crate::models::expert::file::{Stored, read};
        return Ok(Loader::new(move || {
            let weights = read(path.as_ref()).and_then(|bytes| Stored::of(&bytes)?.weights());
            let weights = weights.map_err(|error| SpecError(format!("{path}: {error}")))?;
            let (learned, weights) = (weights.network.shape.arena.rules, Arc::new(weights));
            let (shared, checksum) = (Arc::clone(&weights), weights.checksum);
            let mut maker = maker(move |_| Ok(Arc::clone(&shared)), move || checksum, effort);
            maker.expert_weights = Some(weights);
            Ok(maker.trained_for(learned, |rules| crate::arena::Arena::of(rules).is_some()))
        }));
    }
    let refusal = |rules| (!built_in::plays(rules)).then(|| KNOWN_RULES.to_owned());
    Ok(Loader::new(move || Ok(maker(built_in_for, built_in::checksum, effort).refusing(refusal))))
}

/// The error can follow the strategy's name.
pub(crate) fn built_in_for(rules: Rules) -> Result<Arc<Weights>, String> {
    let weights = built_in(rules).map_err(|error| format!("cannot be loaded ({error})"))?;
    weights.cloned().ok_or_else(|| KNOWN_RULES.to_owned())
}

fn maker(
    weights: impl Fn(Rules) -> Result<Arc<Weights>, String> + Clone + Shareable,
    checksum: impl Fn() -> u32 + Shareable,
    effort: Option<u64>,
) -> Maker {
    let care = move |rules: Rules| {
        let is_small = rules.size.cells() < Size::STANDARD.cells();
        Care::playing(effort.unwrap_or(if is_small { SMALL_BOARDS_EFFORT } else { DEFAULT_EFFORT }))
    };
    let expert = move |setup: Setup| match weights(setup.rules) {
        Ok(weights) => Ok(Expert::new(weights, care(setup.rules))),
        Err(cause) => Err(Unable(format!("the expert {cause}"))),
    };
    let on_grids = expert.clone();
    let standard = move |setup| expert(setup).map_or_else(Adviser::new, Adviser::new);
    Maker::new(standard, move || Some(fingerprint(checksum())))
        .for_grids(move |setup| on_grids(setup).map_or_else(GridAdviser::new, GridAdviser::new))
}

#[cfg(feature = "tables")]
mod with_tables {
    use std::io::ErrorKind;

    use super::*;
    use crate::models::expert_tables::Tables;

    pub const TABLES: Key<String> =
        Key::path(KeyHelp::new("tables", "FILE", "from `tfe expert-tables`, which is superseded"));

    pub fn load(path: &str, effort: u64) -> Result<Maker, SpecError> {
        let tables = Tables::load(path.as_ref()).map_err(|error| {
            let command =
                format!("tfe expert-tables --out {}", shlex::try_quote(path).unwrap_or_default());
            let remedy = match error.kind() {
                ErrorKind::NotFound => format!("; make or finish them with: {command} --resume"),
                ErrorKind::InvalidData => format!("; replace it with: {command} --overwrite"),
                _ => String::new(),
            };
            SpecError(format!("cannot load the expert's tables from {path}: {error}{remedy}"))
        })?;
        let fingerprint = format!("{}{:08x}", fingerprint(tables.checksum), tables.checksum);
        let tables = Arc::new(tables.model);
        Ok(Maker::new(
            move |_setup| Adviser::new(Expert::new(Arc::clone(&tables), Care::playing(effort))),
            move || Some(fingerprint.clone()),
        ))
    }
}
