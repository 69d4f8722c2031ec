//! The flags for the board's size and the new tiles.

use clap::Args;
use tfe::FourChance;
use tfe::grid::{Rules, Size, Spawns};

use crate::options;

#[derive(Args)]
pub struct RulesOptions {
    /// Rows by columns, from 2x2 to 6x6 [default: 4x4, or that of the strategy's file]
    #[arg(long, value_name = "RxC")]
    size: Option<Size>,
    /// Each new tile and its chance, such as 2:0.8,4:0.15,8:0.05
    #[arg(long, value_name = "TILE:P,...", conflicts_with = "four_chance")]
    spawns: Option<Spawns>,
    /// The chance that a new tile is a 4 and not a 2 [default: 0.1, or that of the strategy's file]
    #[arg(long, value_name = "P", value_parser = options::four_chance, allow_negative_numbers = true)]
    four_chance: Option<FourChance>,
}

impl RulesOptions {
    /// What the flags omit is taken from the `known` rules, such as a table's or a resumed run's.
    pub fn or(&self, known: Option<Rules>) -> Rules {
        let known = known.unwrap_or_default();
        let spawns = self.spawns.or(self.four_chance.map(Spawns::from));
        Rules::new(self.size.unwrap_or(known.size), spawns.unwrap_or(known.spawns))
    }
}

/// The flags that ask for `rules`, each after a space.
pub fn as_flags(rules: Rules) -> String {
    let mut flags = String::new();
    if rules.size != Size::STANDARD {
        flags += &format!(" --size {}", rules.size);
    }
    match rules.spawns.four_chance() {
        Some(chance) if chance == FourChance::STANDARD => flags,
        Some(chance) => format!("{flags} --four-chance {}", chance.probability()),
        None => format!("{flags} --spawns {}", rules.spawns),
    }
}
