//! What a strategy's moves lose, by a judge that watches it play.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use tfe::grid::{Grid, GridStrategy, GridTurn, Rules};
use tfe::stats::Regret;
use tfe::strategy::StrategyError;
use tfe::{Direction, Transcript};

use crate::judge::Judge;
use crate::rating::Scale;
use crate::{GridAdviser, GridSpec, Spec, Unit, threads};

/// Adds up the losses of one strategy's games.
///
/// ```
/// use tfe::run::Run;
/// use tfe_ai::{Spec, review::RegretMeter};
///
/// let rules = Default::default();
/// let meter = RegretMeter::new("expert".parse()?, rules)?;
/// let greedy = "greedy".parse::<Spec>()?.under(rules)?;
/// Run::with_rules(4, rules).seed(1).play_with(|| meter.watch(greedy.player()))?;
/// assert!(meter.regret().total.mean > 0.1);
/// # Ok::<(), tfe::strategy::StrategyError>(())
/// ```
pub struct RegretMeter {
    judge: GridSpec,
    rules: Rules,
    unit: &'static str,
    /// By the game's index.
    totals: Mutex<BTreeMap<u64, f64>>,
    /// For [`losses`](Self::losses), which may be asked for one move at a time.
    idle: Mutex<Vec<Option<Scorer>>>,
}

/// Fewer are judged sooner than a thread starts.
const MOVES_WORTH_A_THREAD: usize = 32;

const CHANCE: &str = "chance";

/// One thread's judge.
enum Scorer {
    /// As a review has the losses.
    Chances(Box<Judge>),
    Values(GridAdviser),
}

impl RegretMeter {
    /// By `judge`, which must give values. The expert and tables with a target count the chance of
    /// the goal, as a review does, and any other counts its own values.
    pub fn new(judge: Spec, rules: Rules) -> Result<Self, StrategyError> {
        let judge = judge.under(rules)?;
        let meaning = judge
            .adviser(1)
            .usual_meaning()
            .ok_or_else(|| format!("{} gives no values to judge by", judge.spec()))?;
        let unit = match (meaning.scale, meaning.unit) {
            (Scale::Safety | Scale::PerfectChance, _) => CHANCE,
            (_, Unit::Points) => "points",
            (_, Unit::Moves) => "moves",
            _ => "value",
        };
        Ok(Self { judge, rules, unit, totals: Mutex::default(), idle: Mutex::default() })
    }

    /// A player with the same moves as `player`, whose games count once it is dropped.
    pub fn watch(&self, player: Box<dyn GridStrategy>) -> Box<dyn GridStrategy + '_> {
        Box::new(Watched { meter: self, player, scorer: None, game: None })
    }

    /// Counts `games` that are over, each with its index, on so many `threads`.
    pub fn add(
        &self,
        games: &[(u64, Transcript<Grid>)],
        threads: usize,
        cancelled: &AtomicBool,
    ) -> Result<(), StrategyError> {
        for (index, game) in games {
            let moves =
                Vec::from_iter(game.moves().iter().map(|made| (made.before, made.direction)));
            self.count((*index, self.losses(&moves, threads, cancelled)?.iter().sum()));
        }
        Ok(())
    }

    /// What each of these moves loses on its board, found on so many `threads`. An illegal one loses
    /// nothing. They are not counted.
    pub fn losses(
        &self,
        moves: &[(Grid, Direction)],
        threads: usize,
        cancelled: &AtomicBool,
    ) -> Result<Vec<f64>, StrategyError> {
        let mut scorers = self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let threads = threads::useful(threads.min(moves.len() / MOVES_WORTH_A_THREAD));
        let known = scorers.len();
        scorers.resize_with(known.max(threads), || None);
        let loss = |scorer: &mut _, &(board, played): &_| match cancelled.load(Ordering::Relaxed) {
            true => Err("cancelled".into()),
            false => self.loss(scorer, board, played, cancelled),
        };
        threads::in_order(&mut scorers[..threads], moves, loss).into_iter().collect()
    }

    /// Of the games so far.
    pub fn regret(&self) -> Regret {
        Regret::new(self.judge.spec().to_string(), self.unit, &self.totals())
    }

    /// What each of them lost, in the order of their indices.
    pub fn totals(&self) -> Vec<f64> {
        self.totals.lock().unwrap_or_else(PoisonError::into_inner).values().copied().collect()
    }

    fn count(&self, (index, total): (u64, f64)) {
        self.totals.lock().unwrap_or_else(PoisonError::into_inner).insert(index, total);
    }

    fn loss(
        &self,
        scorer: &mut Option<Scorer>,
        board: Grid,
        played: Direction,
        cancelled: &AtomicBool,
    ) -> Result<f64, StrategyError> {
        let legal = board.legal_moves();
        if legal.len() == 1 || !legal.contains(played) {
            return Ok(0.0);
        }
        let scorer = match scorer {
            Some(scorer) => scorer,
            None if self.unit == CHANCE => {
                let judge = Judge::new(self.rules).by(self.judge.spec())?;
                scorer.insert(Scorer::Chances(judge.into()))
            }
            None => scorer.insert(Scorer::Values(self.judge.adviser(1))),
        };
        let loss = match scorer {
            // Past a table's target, or the last tile that fits, there is no chance left to lose.
            Scorer::Chances(judge) => judge
                .assess(board, Some(played), cancelled)?
                .map(|found| found.loss(played).filter(|_| found.basis.is_chance()).unwrap_or(0.0)),
            Scorer::Values(adviser) => adviser.hint_on(board, self.rules, cancelled)?.loss(played),
        };
        Ok(loss
            .ok_or_else(|| {
                format!("the judge has no value for {played} on board {}", board.to_hex())
            })?
            .into())
    }
}

struct Watched<'a> {
    meter: &'a RegretMeter,
    player: Box<dyn GridStrategy>,
    scorer: Option<Scorer>,
    /// The index of the present game, and its loss so far.
    game: Option<(u64, f64)>,
}

impl GridStrategy for Watched<'_> {
    fn choose(&mut self, turn: &mut GridTurn) -> Result<Direction, StrategyError> {
        let played = self.player.choose(turn)?;
        if let Some((_, total)) = &mut self.game {
            *total += self.meter.loss(&mut self.scorer, turn.board, played, turn.cancelled)?;
        }
        Ok(played)
    }

    fn new_game(&mut self, index: u64) {
        self.game.replace((index, 0.0)).into_iter().for_each(|game| self.meter.count(game));
        self.player.new_game(index);
    }
}

impl Drop for Watched<'_> {
    fn drop(&mut self) {
        self.game.into_iter().for_each(|game| self.meter.count(game));
    }
}
