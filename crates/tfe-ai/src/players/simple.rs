//! `random`, `greedy` and `priority`: the engine's own three players.

use tfe::grid::GridTurn;
use tfe::strategy::{Greedy, Priority, Random, Strategy, StrategyError, Turn};
use tfe::{Direction, Moves};

use crate::rating::{GridRater, Player};
use crate::spec::entry::{Entry, Loader, Syntax};
use crate::spec::options::{Key, KeyHelp};
use crate::{Adviser, GridAdviser, Meaning, Rater, Rating, Unit};

pub(super) const RANDOM: Entry = Entry {
    name: "random",
    about: "Any legal move",
    plays_any_rules: true,
    syntax: Syntax::Keys(&[], |_| {
        Ok(Loader::built_in(|_| Adviser::of(Random), |_| GridAdviser::without_values(Random)))
    }),
};

impl Player for Random {}

pub(super) const GREEDY: Entry = Entry {
    name: "greedy",
    about: "The move that scores most right now",
    plays_any_rules: true,
    syntax: Syntax::Keys(&[], |_| {
        Ok(Loader::built_in(|_| Adviser::of(Greedy), |_| GridAdviser::new(Greedy)))
    }),
};

const POINTS_NOW: Meaning = Meaning::new("greedy", Unit::Points, "the points that the move scores");

/// It plays as itself, so that a run knows it for one of the kernel's players.
impl Player for Greedy {
    fn meaning(&self) -> Option<Meaning> {
        Some(POINTS_NOW)
    }

    fn rater(&mut self) -> Option<&mut dyn Rater> {
        Some(self)
    }
}

impl Rater for Greedy {
    fn meaning(&self) -> Meaning {
        POINTS_NOW
    }

    fn rate(&mut self, turn: &mut Turn) -> Result<Rating, StrategyError> {
        let values = turn.board.afterstates().map(|after| Some(after?.points as f32));
        Ok(Rating::new(values, POINTS_NOW))
    }

    #[inline]
    fn best_move(&mut self, turn: &mut Turn) -> Result<Direction, StrategyError> {
        self.choose(turn)
    }
}

impl GridRater for Greedy {
    fn meaning(&self) -> Meaning {
        POINTS_NOW
    }

    fn rate(&mut self, turn: &mut GridTurn) -> Result<Rating, StrategyError> {
        let values = turn.board.afterstates().map(|after| Some(after?.points as f32));
        Ok(Rating::new(values, POINTS_NOW))
    }
}

pub(super) const PRIORITY: Entry = Entry {
    name: "priority",
    about: "The first legal move of a list",
    plays_any_rules: true,
    syntax: Syntax::Keys(&[ORDER.help], |options| {
        let priority = Priority::new(&options.get(&ORDER)?.unwrap_or(DEFAULT_ORDER));
        Ok(Loader::built_in(
            move |_| Adviser::of(priority),
            move |_| GridAdviser::without_values(priority),
        ))
    }),
};

impl Player for Priority {}

const DEFAULT_ORDER: [Direction; 4] =
    [Direction::Left, Direction::Down, Direction::Right, Direction::Up];

const ORDER: Key<[Direction; 4]> = Key {
    help: KeyHelp::new("order", "ldru", "first letters, best first (the default)"),
    expected: "the letters l, r, u and d, once each",
    read: |letters| {
        let order: Vec<_> = letters.chars().map(Direction::from_letter).collect::<Option<_>>()?;
        let has_all = order.iter().copied().collect::<Moves>() == Moves::ALL;
        order.try_into().ok().filter(|_| has_all)
    },
};
