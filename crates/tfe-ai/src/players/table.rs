//! `table`: perfect play from an exact table.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use tfe::Direction;
use tfe::grid::{GridTurn, Rules};
use tfe::strategy::{ManyAtOnce, Seat, StrategyError, Turn};
use tfe_solve::{SolveError, SolvedTable};

use crate::rating::{GridRater, Scale};
use crate::search::{Expectimax, GridSearch, Limits};
use crate::spec::entry::{Entry, Loader, Maker, Syntax};
use crate::spec::options::{Key, KeyHelp, Options};
use crate::{Adviser, GridAdviser, Meaning, Rater, Rating, SpecError, Survival, Unit};

pub(super) const ENTRY: Entry = Entry {
    name: "table",
    about: "Perfect play on a small board or in one formation; search takes over outside it",
    plays_any_rules: false,
    syntax: Syntax::Keys(&[PATH.help], parse),
};

const PATH: Key<String> = Key::path(KeyHelp::new("path", "FILE", "from `tfe solve`"));

/// The search that plays on outside the table: quick, as such games are mostly decided.
const SEARCH_OUTSIDE: Limits = Limits::depth(3);

fn parse(options: &Options) -> Result<Loader, SpecError> {
    let path = options
        .get(&PATH)?
        .ok_or_else(|| SpecError("table needs path=FILE, which `tfe solve` makes".into()))?;
    Ok(Loader::new(move || {
        let table = SolvedTable::open(&path).map_err(|error| SpecError(error.to_string()))?;
        let checksum = table.checksum();
        let table = Arc::new(table);
        let (on_boards, on_grids) = (Arc::clone(&table), Arc::clone(&table));
        let player = move |_setup| {
            Adviser::new(TablePlayer {
                table: Arc::clone(&on_boards),
                has_entered: false,
                search: None,
            })
        };
        let whole_game = move |_setup| {
            let search = GridSearch::new(SEARCH_OUTSIDE);
            GridAdviser::new(WholeGamePlayer {
                table: Arc::clone(&on_grids),
                has_entered: false,
                search,
            })
        };
        Ok(Maker::new(player, move || Some(checksum.clone())).for_grids(whole_game).of_table(table))
    }))
}

struct TablePlayer {
    table: Arc<SolvedTable>,
    /// Whether this game has been on one of the table's boards. Until then, another is a mistake.
    has_entered: bool,
    search: Option<Expectimax<Survival>>,
}

impl TablePlayer {
    /// The table's rating, or `None` if the game has left it.
    fn look_up(&mut self, turn: &Turn) -> Result<Option<Rating>, StrategyError> {
        let (own, asked) = (self.table.problem().four_chance(), turn.four_chance.probability());
        if own != asked {
            return Err(
                format!("the table was solved for a chance of a 4 of {own}, not {asked}").into()
            );
        }
        match self.table.values(turn.board) {
            Ok(values) => {
                self.has_entered = true;
                Ok(Some(rating(values, self.meaning())))
            }
            Err(SolveError::OtherBoard(_)) if self.has_entered => Ok(None),
            Err(error) => Err(error.into()),
        }
    }

    fn search(&mut self) -> &mut Expectimax<Survival> {
        self.search.get_or_insert_with(|| Expectimax::new(Survival::default(), SEARCH_OUTSIDE))
    }
}

impl Rater for TablePlayer {
    fn meaning(&self) -> Meaning {
        let text = "the chance of making the table's target under perfect play, \
                    without breaking its formation";
        Meaning::new("table", Unit::Probability, text).on(Scale::PerfectChance)
    }

    fn rate(&mut self, turn: &mut Turn) -> Result<Rating, StrategyError> {
        match self.look_up(turn)? {
            Some(rating) => Ok(rating),
            None => self.search().rate(turn),
        }
    }

    /// Search also chooses where every legal move breaks the formation.
    fn best_move(&mut self, turn: &mut Turn) -> Result<Direction, StrategyError> {
        match self.look_up(turn)?.and_then(|rating| rating.best()) {
            Some(best) => Ok(best),
            None => self.search().best_move(turn),
        }
    }

    fn begin_game(&mut self, _index: u64) {
        self.has_entered = false;
    }
}

/// Plays by the table of a whole small board.
struct WholeGamePlayer {
    table: Arc<SolvedTable>,
    has_entered: bool,
    /// Plays on once the target is made or missed.
    search: GridSearch,
}

impl GridRater for WholeGamePlayer {
    fn meaning(&self) -> Meaning {
        if self.table.problem().target_tile().is_some() {
            let text = "the chance of making the table's target under perfect play";
            return Meaning::new("table", Unit::Probability, text).on(Scale::PerfectChance);
        }
        let text = "the mean points from this move to the end of the game, under perfect play";
        Meaning::new("table", Unit::Points, text)
    }

    fn rate(&mut self, turn: &mut GridTurn) -> Result<Rating, StrategyError> {
        match self.table.values_on_grid(turn.board) {
            Ok(values) if values.iter().any(Option::is_some) => {
                self.has_entered = true;
                Ok(rating(values, self.meaning()))
            }
            Ok(_) => self.search.rate(turn),
            Err(SolveError::OtherBoard(_)) if self.has_entered => self.search.rate(turn),
            Err(error) => Err(error.into()),
        }
    }

    fn begin_game(&mut self) {
        self.has_entered = false;
    }

    /// A table of scores holds the whole game, so there is nothing to keep for each.
    fn many_at_once(&mut self) -> Option<&mut dyn ManyAtOnce> {
        self.table.problem().target_tile().is_none().then_some(self)
    }
}

/// Enough to keep the memory busy, and few enough that all which they read stays in the cache.
const GAMES_AT_ONCE: usize = 32;

impl ManyAtOnce for WholeGamePlayer {
    fn seats(&self) -> usize {
        GAMES_AT_ONCE
    }

    fn choose_all(
        &mut self,
        _rules: &Rules,
        seats: &[Seat],
        _cancelled: &AtomicBool,
        moves: &mut Vec<Direction>,
    ) -> Result<(), StrategyError> {
        let has_choice = |seat: &&Seat| seat.legal.len() > 1;
        let boards = seats.iter().filter(has_choice).map(|seat| seat.board);
        let (mut answers, meaning) = (self.table.values_on_grids(boards), self.meaning());
        for seat in seats {
            let values = if has_choice(&seat) { answers.next().transpose()? } else { None };
            let best = values.and_then(|values| rating(values, meaning).best());
            moves.push(best.or(seat.legal.iter().next()).ok_or("no move is legal")?);
        }
        Ok(())
    }
}

fn rating(values: [Option<f64>; 4], meaning: Meaning) -> Rating {
    Rating::new(values.map(|value| Some(value? as f32)), meaning)
}
