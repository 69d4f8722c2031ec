//! `exec`: a player in another process, speaking the line protocol of `docs/bots.md`.

mod exchange;
mod fingerprint;
mod process;

use std::fmt::Write;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use tfe::grid::{GridStrategy, GridTurn};
use tfe::strategy::{Strategy, StrategyError, Turn};
use tfe::{Direction, GameRng, Moves};

use crate::rating::Player;
use crate::spec::entry::{Entry, Loader, Maker, Setup, Syntax};
use crate::{Adviser, GridAdviser, SpecError};
use exchange::Exchange;

pub(super) const ENTRY: Entry = Entry {
    name: "exec",
    about: "A bot in any language, such as 'exec:python3 bot.py'",
    plays_any_rules: true,
    syntax: Syntax::Command(parse),
};

fn parse(text: &str) -> Result<Loader, SpecError> {
    let command = shlex::split(text).filter(|words| !words.is_empty()).ok_or_else(|| {
        SpecError("exec needs a command with balanced quotes, such as 'exec:python3 bot.py'".into())
    })?;
    let named = command.clone();
    let bot = move |setup: Setup| Bot::new(command.clone(), setup.bot_timeout);
    let same_bot = bot.clone();
    let maker = Maker::new(move |setup| Adviser::of(bot(setup)), move || fingerprint::of(&named))
        .for_grids(move |setup| GridAdviser::without_values(same_bot(setup)));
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

    /// `rules` is the line that tells a new process of other rules than the standard ones.
    fn ask(
        &mut self,
        rules: Option<String>,
        board: &str,
        legal: Moves,
        rng: &mut GameRng,
        cancelled: &AtomicBool,
    ) -> Result<Direction, StrategyError> {
        let mut request = rules.unwrap_or_default();
        if let Some(index) = self.unannounced.take() {
            writeln!(request, "game {index} {}", rng.next_u32())?;
        }
        let legal: Vec<&str> = legal.iter().map(Direction::name).collect();
        writeln!(request, "move {board} {}", legal.join(","))?;
        let mut exchange = match self.exchange.take() {
            Some(running) => running,
            None => Exchange::start(&self.command)?,
        };
        // After a fault the conversation is out of step, so the process is dropped with it.
        let reply = exchange.ask(request, self.timeout, cancelled)?;
        let direction = reply.trim().parse().map_err(|error| {
            let shown: String = reply.trim().chars().take(60).collect();
            format!("the bot answered {shown:?}: {error}; other output belongs on standard error")
        })?;
        self.exchange = Some(exchange);
        Ok(direction)
    }
}

impl Player for Bot {}

impl Strategy for Bot {
    fn choose(&mut self, turn: &mut Turn) -> Result<Direction, StrategyError> {
        self.ask(None, &turn.board.to_hex(), turn.legal, turn.rng, turn.cancelled)
    }

    fn new_game(&mut self, index: u64) {
        self.unannounced = Some(index);
    }
}

impl GridStrategy for Bot {
    fn choose(&mut self, turn: &mut GridTurn) -> Result<Direction, StrategyError> {
        let rules = self
            .exchange
            .is_none()
            .then(|| format!("rules {} {}\n", turn.board.size(), turn.spawns));
        self.ask(rules, &turn.board.to_hex(), turn.legal, turn.rng, turn.cancelled)
    }

    fn new_game(&mut self, index: u64) {
        self.unannounced = Some(index);
    }
}
