//! A player in another process, speaking the line protocol of `docs/bots.md`.

mod exchange;
mod process;

use std::fmt::Write;
use std::time::Duration;

use tfe::Direction;
use tfe::strategy::{Strategy, StrategyError, Turn};

use exchange::Exchange;

pub(crate) struct Bot {
    command: Vec<String>,
    timeout: Duration,
    /// Started at the first move, on the thread that will use it.
    exchange: Option<Exchange>,
    /// The game that the bot has yet to hear of.
    unannounced: Option<u64>,
}

impl Bot {
    pub fn new(command: Vec<String>, timeout: Duration) -> Self {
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
