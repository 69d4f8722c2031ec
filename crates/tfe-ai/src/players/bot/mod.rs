//! `exec`: a player in another process, speaking the line protocol of `docs/bots.md`.

mod exchange;
mod fingerprint;
mod process;

use std::fmt::{self, Write};
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use tfe::grid::{Grid, GridStrategy, GridTurn, Rules};
use tfe::strategy::{ManyAtOnce, Seat, Strategy, StrategyError, Turn};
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

/// The most games that a bot may ask for at once.
const MOST_SEATS: usize = 65_536;

struct Bot {
    command: Vec<String>,
    timeout: Duration,
    /// Started at the first move.
    exchange: Option<Exchange>,
    /// How many games it has asked for, if it has.
    seats: Option<usize>,
    /// The game that is played one move at a time, and whether the bot has heard of it.
    game: (u64, bool),
}

impl Bot {
    fn new(command: Vec<String>, timeout: Duration) -> Self {
        Self { command, timeout, exchange: None, seats: None, game: (0, false) }
    }

    fn choose_one(
        &mut self,
        rules: &Rules,
        board: Grid,
        legal: Moves,
        rng: &mut GameRng,
        cancelled: &AtomicBool,
    ) -> Result<Direction, StrategyError> {
        let (index, is_announced) = self.game;
        self.game = (index, true);
        let seat = Seat { index, seed: (!is_announced).then(|| rng.next_u32()), board, legal };
        let mut moves = Vec::new();
        self.choose_all(rules, &[seat], cancelled, &mut moves)?;
        Ok(moves[0])
    }

    /// The line that asks for the moves, in the form that the bot wants.
    fn question(&self, seats: &[Seat]) -> Result<String, fmt::Error> {
        let mut line = String::from(if self.seats.is_some() { "moves" } else { "move" });
        for Seat { index, board, legal, .. } in seats {
            if self.seats.is_some() {
                write!(line, " {index}")?;
            }
            line.extend([" ", &board.to_hex()]);
            for (place, direction) in legal.iter().enumerate() {
                line.extend([if place == 0 { " " } else { "," }, direction.name()]);
            }
        }
        Ok(line + "\n")
    }
}

impl ManyAtOnce for Bot {
    fn seats(&self) -> usize {
        self.seats.unwrap_or(1)
    }

    fn choose_all(
        &mut self,
        rules: &Rules,
        seats: &[Seat],
        cancelled: &AtomicBool,
        moves: &mut Vec<Direction>,
    ) -> Result<(), StrategyError> {
        let (mut request, is_first) = (String::new(), self.exchange.is_none());
        if is_first {
            self.seats = None;
            if rules.as_standard().is_none() {
                writeln!(request, "rules {} {}", rules.size, rules.spawns)?;
            }
        }
        for seat in seats {
            seat.seed.map_or(Ok(()), |seed| writeln!(request, "game {} {seed}", seat.index))?;
        }
        request += &self.question(seats)?;
        // After a fault the conversation is out of step, so the process is dropped with it.
        let mut exchange =
            self.exchange.take().map_or_else(|| Exchange::start(&self.command), Ok)?;
        let mut reply = exchange.ask(request, seats.len(), self.timeout, cancelled)?;
        if let Some(count) = reply.strip_prefix("games ").filter(|_| is_first) {
            let count = count.trim().parse().ok().filter(|count| (1..=MOST_SEATS).contains(count));
            self.seats =
                Some(count.ok_or_else(|| format!("a bot may ask for 1 to {MOST_SEATS} games"))?);
            reply = exchange.ask(self.question(seats)?, seats.len(), self.timeout, cancelled)?;
        }
        let words = match self.seats {
            Some(_) => reply.split_whitespace().collect(),
            None => vec![reply.trim()],
        };
        let directions = words.into_iter().map(direction).collect::<Result<Vec<_>, _>>()?;
        if directions.len() != seats.len() {
            let (given, asked) = (directions.len(), seats.len());
            return Err(format!("the bot answered with {given} moves for {asked} boards").into());
        }
        self.exchange = Some(exchange);
        moves.extend(directions);
        Ok(())
    }
}

fn direction(word: &str) -> Result<Direction, String> {
    word.parse().map_err(|error| {
        let shown: String = word.chars().take(60).collect();
        format!("the bot answered {shown:?}: {error}; other output belongs on standard error")
    })
}

impl Player for Bot {}

impl Strategy for Bot {
    fn choose(&mut self, turn: &mut Turn) -> Result<Direction, StrategyError> {
        self.choose_one(
            &turn.four_chance.into(),
            turn.board.into(),
            turn.legal,
            turn.rng,
            turn.cancelled,
        )
    }

    fn new_game(&mut self, index: u64) {
        self.game = (index, false);
    }

    fn as_many(&mut self) -> Option<&mut dyn ManyAtOnce> {
        Some(self)
    }
}

impl GridStrategy for Bot {
    fn choose(&mut self, turn: &mut GridTurn) -> Result<Direction, StrategyError> {
        self.choose_one(&turn.rules(), turn.board, turn.legal, turn.rng, turn.cancelled)
    }

    fn new_game(&mut self, index: u64) {
        self.game = (index, false);
    }

    fn as_many(&mut self) -> Option<&mut dyn ManyAtOnce> {
        Some(self)
    }
}
