//! The built-in strategies: their names, options and help.

use tfe::strategy::Priority;
use tfe::{Direction, Moves};

use super::options::{Key, Options};
use super::{Kind, SpecError};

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
];

fn priority(options: &Options) -> Result<Kind, SpecError> {
    let order = options.get("order", "the letters l, r, u and d, once each", |letters| {
        let order: Vec<_> = letters.chars().map(Direction::from_letter).collect::<Option<_>>()?;
        (order.len() == 4 && order.iter().copied().collect::<Moves>() == Moves::ALL)
            .then_some(order)
    })?;
    let default = [Direction::Left, Direction::Down, Direction::Right, Direction::Up];
    Ok(Kind::Priority(Priority::new(order.as_deref().unwrap_or(&default))))
}
