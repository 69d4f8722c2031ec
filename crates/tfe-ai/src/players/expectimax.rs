//! `expectimax`: search with the built-in evaluator.

use super::search_keys::{DEPTH, NODES, PRUNE, TIME, limits};
use crate::search::{Expectimax, GridSearch, Limits};
use crate::spec::entry::{Entry, Loader, Syntax};
use crate::{Adviser, GridAdviser, Survival};

pub(super) const ENTRY: Entry = Entry {
    name: "expectimax",
    about: "Search with the built-in evaluator; it stops at the first limit reached",
    plays_any_rules: true,
    syntax: Syntax::Keys(&[NODES.help, DEPTH.help, TIME.help, PRUNE.help], |options| {
        // Games on large boards are long, so a move there must be safer.
        let on_grids = limits(options, Limits::nodes(100_000))?;
        let limits = limits(options, Limits::nodes(10_000))?;
        Ok(Loader::built_in(
            move |setup| {
                Adviser::new(Expectimax::new(Survival::default(), limits).threads(setup.threads))
            },
            move |_| GridAdviser::new(GridSearch::new(on_grids)),
        ))
    }),
};
