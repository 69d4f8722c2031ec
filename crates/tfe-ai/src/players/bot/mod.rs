//! `exec`: a player in another process, speaking the line protocol of `docs/bots.md`.

mod exchange;
mod fingerprint;
mod process;

use std::fmt::Write;
use std::time::Duration;

use tfe::Direction;
use tfe::strategy::{Strategy, StrategyError, Turn};

use crate::spec::entry::{Entry, Loader, Maker, Syntax};
use crate::{Adviser, SpecError};
use exchange::Exchange;

pub(super) const ENTRY: Entry = Entry {
    name: "exec",
    about: "A bot in any language, such as 'exec:python3 bot.py'",
    syntax: Syntax::Command(parse),
};

fn parse(text: &str) -> Result<Loader, SpecError> {
    let command = shlex::split(text).filter(|words| !words.is_empty()).ok_or_else(|| {
        SpecError("exec needs a command with balanced quotes, such as 'exec:python3 bot.py'".into())
    })?;
    let named = command.clone();
    let maker = Maker::new(
        move |setup| Adviser::without_values(Bot::new(command.clone(), setup.bot_timeout)),
        move || fingerprint::of(&named),
    );
    Ok(Loader::new(move || Ok(maker.clone())))
}

struct Bot {
    command: Vec<String>,
    timeout: Duration,
    /// Started at the first move.
    exchange: Option<Exchange>,
    /// The game that the bot has yet to hear of.
    unannounced: Option<u64>,
}

impl Bot {
    fn new(command: Vec<String>, timeout: Duration) -> Self {
        Self { command, timeout, exchange: None, unannounced: Some(0) }
    }
}

impl Strategy for Bot {
    fn choose(&mut self, turn: &mut Turn) -> Result<Direction, StrategyError> {
        let mut request = String::new();
        if let Some(index) = self.unannounced.take() {
            writeln!(request, "game {index} {}", turn.rng.next_u32())?;
        }
        let legal: Vec<&str> = turn.legal.iter().map(Direction::name).collect();
        writeln!(request, "move {} {}", turn.board.to_hex(), legal.join(","))?;
        let mut exchange = match self.exchange.take() {
            Some(running) => running,
            None => Exchange::start(&self.command)?,
        };
        // After a fault the conversation is out of step, so the process is dropped with it.
        let reply = exchange.ask(request, self.timeout, turn.cancelled)?;
        let direction = reply.trim().parse().map_err(|error| {
            let shown: String = reply.trim().chars().take(60).collect();
            format!("the bot answered {shown:?}: {error}; other output belongs on standard error")
        })?;
        self.exchange = Some(exchange);
        Ok(direction)
    }

    fn new_game(&mut self, index: u64) {
        self.unannounced = Some(index);
    }
}
