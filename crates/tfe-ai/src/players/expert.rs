//! `expert`: the strongest player.

use crate::models::expert;
use crate::search::expert::Expert;
use crate::spec::entry::{Entry, Loader, Maker, Syntax};
use crate::spec::options::{Key, KeyHelp, Options, count};
use crate::{Adviser, SpecError};

pub(super) const ENTRY: Entry = Entry {
    name: "expert",
    about: "The strongest player; a later release may play better moves from the same seed",
    plays_any_rules: false,
    syntax: Syntax::Keys(
        &[
            EFFORT.help,
            #[cfg(feature = "tables")]
            with_tables::TABLES.help,
        ],
        parse,
    ),
};

const DEFAULT_EFFORT: u64 = 4000;

const EFFORT: Key<u64> = Key {
    help: KeyHelp::new(
        "effort",
        "4000",
        "time and strength grow with it (the default); 1 is no search",
    ),
    expected: "a whole number from 1 to 1e7",
    read: |text| count(text, 10_000_000),
};

fn parse(options: &Options) -> Result<Loader, SpecError> {
    let effort = options.get(&EFFORT)?.unwrap_or(DEFAULT_EFFORT);
    #[cfg(feature = "tables")]
    if let Some(path) = options.get(&with_tables::TABLES)? {
        return Ok(Loader::new(move || with_tables::load(&path, effort)));
    }
    let maker = Maker::new(
        move |_setup| Adviser::new(Expert::built_in(effort)),
        || Some(format!("{:08x}", expert::fingerprint())),
    );
    Ok(Loader::new(move || Ok(maker.clone())))
}

#[cfg(feature = "tables")]
mod with_tables {
    use std::io::ErrorKind;
    use std::sync::Arc;

    use super::*;
    use crate::models::expert_tables::Tables;

    pub const TABLES: Key<String> =
        Key::path(KeyHelp::new("tables", "FILE", "from `tfe expert-tables`"));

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
        let fingerprint = format!("{:08x}{:08x}", expert::fingerprint(), tables.checksum);
        let tables = Arc::new(tables.model);
        Ok(Maker::new(
            move |_setup| Adviser::new(Expert::new(Arc::clone(&tables), effort)),
            move || Some(fingerprint.clone()),
        ))
    }
}
