//! `expert`: the strongest player.

use crate::expert::{self, Expert};
use crate::spec::entry::{Entry, Loader, Maker, Syntax};
use crate::spec::options::{Key, KeyHelp, Options, count};
use crate::{Adviser, SpecError};

pub(super) const ENTRY: Entry = Entry {
    name: "expert",
    about: "The strongest player; a later release may play better moves from the same seed",
    syntax: Syntax::Keys(
        &[
            EFFORT.help,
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
    let maker = Maker::new(
        move |_setup| Adviser::new(Expert::built_in(effort)),
        || Some(format!("{:08x}", expert::fingerprint())),
    );
    Ok(Loader::new(move || Ok(maker.clone())))
}
