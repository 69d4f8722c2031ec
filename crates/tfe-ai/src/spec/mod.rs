//! Strategies named by text, such as `priority:order=ldru`.

mod catalogue;
mod error;
mod kind;
mod options;

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use tfe::strategy::{Greedy, Random, Strategy, Turn};

use crate::players::bot::Bot;
use crate::players::montecarlo::MonteCarlo;
use crate::rating::hint::{Adviser, Judgement};
use crate::search::Expectimax;
use crate::survival::Survival;
use catalogue::CATALOGUE;
pub use error::SpecError;
use kind::Kind;
use options::Options;

const LENGTH_LIMIT: usize = 4096;

/// A strategy as users write it: `name`, `name:key=value,key=value` or `exec:COMMAND`.
///
/// Parsing `ntuple:weights=FILE` reads the file, and all players of that spec share the weights.
#[derive(Clone)]
pub struct Spec {
    text: String,
    kind: Kind,
}

impl Spec {
    /// A list of all strategies and their options, for people.
    pub fn help() -> String {
        let mut lines = Vec::new();
        for entry in CATALOGUE {
            lines.push(format!("  {:<19}{}", entry.name, entry.about));
            for key in entry.keys {
                lines.push(format!(
                    "    {:<19}{}",
                    format!("{}={}", key.name, key.example),
                    key.about
                ));
            }
        }
        lines.push(format!(
            "  {:<19}A bot in any language, such as 'exec:python3 bot.py'",
            "exec:COMMAND"
        ));
        lines.join("\n")
    }

    /// A new player of this strategy. Make one for each thread.
    pub fn player(&self) -> Box<dyn Strategy> {
        match &self.kind {
            Kind::Random => Box::new(Random),
            Kind::Greedy => Box::new(Greedy),
            Kind::Priority(priority) => Box::new(*priority),
            Kind::Expectimax(limits) => Box::new(Expectimax::new(Survival::default(), *limits)),
            &Kind::MonteCarlo { rollouts } => Box::new(MonteCarlo { rollouts, threads: 1 }),
            Kind::NTuple(network, limits) => Box::new(Expectimax::new(network.clone(), *limits)),
            Kind::Exec { command, timeout } => Box::new(Bot::new(command.clone(), *timeout)),
        }
    }

    /// A giver of hints by this strategy, which spreads each one over `threads` where it can.
    pub fn adviser(&self, threads: usize) -> Adviser {
        Adviser(match self.kind {
            Kind::Greedy => Judgement::Values(
                Box::new(|turn: &mut Turn| {
                    turn.board.afterstates().map(|after| Some(after?.points as f32))
                }),
                "the points that the move scores",
            ),
            Kind::Expectimax(limits) => {
                let mut search = Expectimax::new(Survival::default(), limits).threads(threads);
                Judgement::Values(
                    Box::new(move |turn| search.values(turn)),
                    "how many more moves the game should last, counting distant ones less \
                     (0 is lost, a new game has about 1,960)",
                )
            }
            Kind::MonteCarlo { rollouts } => {
                let player = MonteCarlo { rollouts, threads: threads.max(1) };
                Judgement::Values(
                    Box::new(move |turn| player.values(turn)),
                    "the mean points from this move to the end of the game, under random play",
                )
            }
            Kind::NTuple(ref network, limits) => {
                let mut search = Expectimax::new(network.clone(), limits).threads(threads);
                Judgement::Values(
                    Box::new(move |turn| search.values(turn)),
                    "the points that the network expects from this move to the end of the game \
                     (with tiles larger than it knows counted as smaller ones)",
                )
            }
            Kind::Random | Kind::Priority(_) | Kind::Exec { .. } => {
                Judgement::Choice(self.player())
            }
        })
    }

    /// Whether a player would start a program. Check this for text that the user did not type.
    pub fn runs_a_command(&self) -> bool {
        matches!(self.kind, Kind::Exec { .. })
    }

    /// How long an `exec:` bot may take over one answer, start-up included. The default is 10 s.
    #[must_use]
    pub fn bot_timeout(mut self, limit: Duration) -> Self {
        if let Kind::Exec { timeout, .. } = &mut self.kind {
            *timeout = limit;
        }
        self
    }
}

impl FromStr for Spec {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        if text.len() > LENGTH_LIMIT {
            return Err(SpecError(format!("a strategy is at most {LENGTH_LIMIT} bytes long")));
        }
        let text = text.trim();
        let (name, rest) = text.split_once(':').unwrap_or((text, ""));
        let kind = if name == "exec" {
            let command =
                shlex::split(rest).filter(|words| !words.is_empty()).ok_or_else(|| {
                    SpecError(
                        "exec needs a command with balanced quotes, such as 'exec:python3 bot.py'"
                            .into(),
                    )
                })?;
            Kind::Exec { command, timeout: Duration::from_secs(10) }
        } else {
            let entry = CATALOGUE.iter().find(|entry| entry.name == name).ok_or_else(|| {
                let names: Vec<_> = CATALOGUE.iter().map(|entry| entry.name).collect();
                SpecError(format!(
                    "unknown strategy {name:?}; choose {} or exec:COMMAND",
                    names.join(", ")
                ))
            })?;
            (entry.build)(&Options::parse(entry.name, entry.keys, rest)?)?
        };
        Ok(Self { text: text.to_owned(), kind })
    }
}

/// The text as it was written.
impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl fmt::Debug for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Spec").field(&self.text).finish()
    }
}
