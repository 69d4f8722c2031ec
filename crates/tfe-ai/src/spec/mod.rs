//! Strategies named by text, such as `priority:order=ldru`.

pub(crate) mod entry;
mod on_grids;
pub(crate) mod options;
mod parsed;

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use tfe::FourChance;
use tfe::grid::Rules;
use tfe::strategy::Strategy;

use crate::Adviser;
use crate::models::expert::built_in;
use crate::players::CATALOGUE;
use crate::rating::Unable;
use entry::{Maker, Setup, Syntax};
pub use on_grids::GridSpec;
pub use parsed::ParsedSpec;

const DEFAULT_BOT_TIMEOUT: Duration = Duration::from_secs(10);

/// Text that names no strategy, or a strategy's file that cannot be used. The message says what
/// would be valid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SpecError(pub(crate) String);

/// A strategy as users write it: `name`, `name:key=value,key=value` or `exec:COMMAND`.
///
/// Parsing `ntuple:weights=FILE` reads the file, and all players of that spec share the weights.
/// [`ParsedSpec`] takes those two steps apart.
#[derive(Clone)]
pub struct Spec {
    parsed: ParsedSpec,
    maker: Maker,
    bot_timeout: Duration,
}

impl Spec {
    /// A list of all strategies and their options, for people.
    pub fn help() -> String {
        let mut lines = Vec::new();
        for entry in CATALOGUE {
            lines.push(format!("  {:<19}{}", entry.form(), entry.about));
            if let Syntax::Keys(keys, _) = entry.syntax {
                lines.extend(keys.iter().map(|key| format!("    {:<19}{}", key.form(), key.about)));
            }
        }
        lines.join("\n")
    }

    /// The strongest built-in player under `rules`: `expert`, or `expectimax` where that cannot play.
    pub fn strongest(rules: Rules) -> ParsedSpec {
        let name = if built_in::plays(rules) { "expert" } else { "expectimax" };
        name.parse().expect("both are in the catalogue")
    }

    /// A new player of this strategy. Make one for each thread.
    pub fn player(&self) -> Box<dyn Strategy> {
        self.adviser(1).into_player()
    }

    /// A giver of hints by this strategy, which spreads each one over `threads` where it can.
    /// Zero means one.
    pub fn adviser(&self, threads: usize) -> Adviser {
        match self.refusal(Rules::default()) {
            Some(known) => Adviser::new(Unable(format!("{self} {known}, and cannot play 4x4"))),
            None => (self.maker.make)(self.setup(threads, Rules::default())),
        }
    }

    fn refusal(&self, rules: Rules) -> Option<String> {
        self.maker.refusal.as_ref()?(rules)
    }

    fn setup(&self, threads: usize, rules: Rules) -> Setup {
        Setup { threads: threads.max(1), rules, bot_timeout: self.bot_timeout }
    }

    /// What plays, by content, where the text alone does not fix the games. Games whose
    /// fingerprints differ came from different players.
    ///
    /// For `ntuple` it is the checksum of the weights that were loaded, and for `table` the table's.
    /// For `expert` it covers the release's way of playing, its weights and any tables. For `exec` it covers the
    /// files that the command names, other than an interpreter, and they are read at each call.
    /// It is `None` for a command that names no file, and for strategies whose games are promised.
    pub fn fingerprint(&self) -> Option<String> {
        (self.maker.fingerprint)()
    }

    /// The chance of a 4 in this strategy's own [`rules`](Self::rules).
    pub fn four_chance(&self) -> Option<FourChance> {
        self.rules()?.spawns.four_chance()
    }

    /// The size and new tiles that this strategy was made for, if its file names them, as a table's does.
    pub fn rules(&self) -> Option<Rules> {
        self.maker.own_rules
    }

    #[cfg(all(feature = "tables", feature = "review"))]
    pub(crate) fn table(&self) -> Option<std::sync::Arc<tfe_solve::SolvedTable>> {
        self.maker.table.clone()
    }

    pub(crate) fn expert_weights(&self) -> Option<std::sync::Arc<crate::models::expert::Weights>> {
        self.maker.expert_weights.clone()
    }

    /// A warning if this strategy learned under other `rules`, so that its scores say little.
    pub fn warning_under(&self, rules: Rules) -> Option<String> {
        let learned = self.maker.learned_spawns.filter(|&learned| learned != rules.spawns)?;
        Some(match learned.four_chance().zip(rules.spawns.four_chance()) {
            Some((chance, _)) => {
                let chance = chance.probability();
                format!(
                    "{self} was trained with a chance of a 4 of {chance}, and plays with another"
                )
            }
            None => {
                format!("{self} was trained with the new tiles {learned}, and plays with others")
            }
        })
    }

    /// Whether a player would start a program. Check this for text that the user did not type.
    pub fn runs_a_command(&self) -> bool {
        self.parsed.runs_a_command()
    }

    /// How long an `exec:` bot may take over one answer, start-up included. The default is 10 s.
    #[must_use]
    pub fn bot_timeout(self, limit: Duration) -> Self {
        Self { bot_timeout: limit, ..self }
    }
}

impl FromStr for Spec {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        text.parse::<ParsedSpec>()?.load()
    }
}

/// The text as it was written.
impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.parsed, f)
    }
}

impl fmt::Debug for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Spec").field(&self.to_string()).finish()
    }
}
