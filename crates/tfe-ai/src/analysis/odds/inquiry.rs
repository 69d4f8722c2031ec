//! One search for odds, from the first games to the last.

use std::ops::ControlFlow;

use tfe::strategy::Turn;
use tfe::{Board, GameRng, SeededGame};

use super::answer::{Basis, MoveOdds, Odds};
use super::budget::Meter;
use super::games::{Games, Tally};
use super::goal::Goal;
use super::likely::{Horizon, Likely, Position, SolutionPlayer, Worth};
use super::quick_search::QuickSearch;
use super::schedule::{LATER_ROUNDS, OPENINGS, Planned, Schedule};

/// A target is too far off to solve if the budget has fewer positions than this for each layer.
const LEAST_POSITIONS_PER_LAYER: f64 = 7000.0;

/// A target within so many layers gets at least one round, whatever the budget.
const ALWAYS_NEAR: usize = 128;

/// The share of the budget for the first games, which give an answer at once, and the most that
/// they may cost in positions.
const FIRST_GAMES_SHARE: f64 = 0.03;
const MOST_FIRST_GAMES_COST: f64 = 150_000.0;

/// Fewer games than this tell less than the solver's own estimate.
const LEAST_GAMES: u64 = 300;

pub(super) struct Inquiry<'a> {
    pub start: Board,
    pub goal: Goal,
    pub threads: usize,
    pub memory: u64,
    pub meter: Meter<'a>,
    /// Hears of the share of the budget that is used, and of the answer so far.
    pub report: &'a mut dyn FnMut(f64, &Odds),
}

impl Inquiry<'_> {
    /// The odds and the solution behind them; `None` if it was cancelled before anything was known.
    pub fn answer<P: Position>(&mut self) -> Option<(Odds, Option<Likely<P>>)> {
        let Horizon { first_win, layers } = Horizon::of(self.start, self.goal);
        let is_too_far = first_win > ALWAYS_NEAR
            && self.meter.left() < LEAST_POSITIONS_PER_LAYER * layers as f64;
        let first_share = FIRST_GAMES_SHARE.min(MOST_FIRST_GAMES_COST / self.meter.left());
        let share = if is_too_far { 1.0 } else { first_share };
        let by_search = self.play_by_search(0, share, None)?;
        let Some(likely) = (!is_too_far).then(|| self.solve(by_search)).flatten() else {
            return Some((by_search, None));
        };
        let solved = self.odds_by(&likely);
        let measured = if solved.is_exact() {
            Some(solved)
        } else if best_chance(&by_search) > best_chance(&solved) {
            self.play_by_search(1, 1.0, Some(&solved)).filter(|last| last.games > by_search.games)
        } else {
            self.play_solution(&likely, &solved)
        };
        let odds = measured.unwrap_or_else(|| better_of(solved, by_search));
        Some((odds, (odds.basis != Basis::Played).then_some(likely)))
    }

    /// The solution after the last round that was finished, if any was.
    fn solve<P: Position>(&mut self, by_search: Odds) -> Option<Likely<P>> {
        let mut schedule = Schedule::new(self.memory);
        let mut best: Option<Likely<P>> = None;
        for opening in OPENINGS {
            let mut likely = Likely::new(self.start, self.goal);
            let so_far =
                best.as_ref().map_or(by_search, |best| better_of(self.odds_by(best), by_search));
            let ending = self.play_rounds(&mut likely, &opening, &mut schedule, so_far);
            if likely.positions() > 0
                && best.as_ref().is_none_or(|best| promise(&likely) > promise(best))
            {
                best = Some(likely);
            }
            if ending.is_break() {
                return best;
            }
        }
        let mut likely = best?;
        _ = self.play_rounds(&mut likely, &LATER_ROUNDS, &mut schedule, by_search);
        Some(likely)
    }

    /// Breaks if nothing more is to be done: the values are exact, or the budget is spent.
    fn play_rounds<P: Position>(
        &mut self,
        likely: &mut Likely<P>,
        rounds: &[Planned],
        schedule: &mut Schedule,
        other_answer: Odds,
    ) -> ControlFlow<()> {
        for &round in rounds {
            if schedule.is_spent(&self.meter) {
                return ControlFlow::Break(());
            }
            let so_far = match likely.positions() {
                0 => other_answer,
                _ => better_of(self.odds_by(likely), other_answer),
            };
            let is_behind = so_far.basis == Basis::Played;
            let Some(width) = schedule.width(round, likely, &self.meter, is_behind) else { break };
            self.meter.start_timing();
            let mut pace = |positions| {
                self.meter.spend(positions);
                (self.report)(self.meter.share_used(), &so_far);
                if self.meter.must_stop() {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            };
            let finished = likely.improve(width, round.softness, self.threads, &mut pace);
            if finished.is_none() || is_exact(likely) {
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(())
    }

    fn odds_by<P: Position>(&self, likely: &Likely<P>) -> Odds {
        let (worths, positions) = (likely.worths(), likely.positions());
        let odds = |worth: Worth| {
            let chance =
                if worth.is_exact() { worth.at_least } else { worth.estimate.min(worth.at_most) };
            MoveOdds {
                chance: chance.into(),
                at_least: worth.at_least.into(),
                at_most: worth.at_most.into(),
            }
        };
        let basis = if is_exact(likely) { Basis::Exact } else { Basis::Solved };
        Odds {
            positions: positions as u64,
            ..Odds::new(self.goal.target, worths.map(|worth| worth.map(odds)), basis)
        }
    }

    /// The solver's estimates rest on guesses, so games say what its play really reaches.
    fn play_solution<P: Position>(&mut self, likely: &Likely<P>, solved: &Odds) -> Option<Odds> {
        let mut players = Vec::from_iter((0..self.threads).map(|_| SolutionPlayer::new(likely)));
        let games = Games { start: self.start, goal: self.goal, seed: 2 };
        let tally = games.play(&mut players, &mut self.meter, 1.0, |_, meter| {
            (self.report)(meter.share_used(), solved);
        });
        (tally.games >= LEAST_GAMES).then(|| scaled_to(*solved, tally))
    }

    /// Games measure the search's own choice. The other moves are rated in proportion to how long
    /// the search expects to last after them, which is far steadier than games of their own.
    fn play_by_search(&mut self, seed: u64, share: f64, solved: Option<&Odds>) -> Option<Odds> {
        let mut players = Vec::from_iter((0..self.threads).map(|_| QuickSearch::new(self.goal)));
        let game = SeededGame::from_board(self.start, 0, 0, self.goal.four_chance);
        let lasting =
            players[0].values(&Turn::new(&game, &mut GameRng::new(0, 0), self.meter.cancelled()));
        let in_proportion =
            |moves: f32| MoveOdds { chance: moves.into(), at_least: 0.0, at_most: 1.0 };
        let shares = Odds::new(
            self.goal.target,
            lasting.map(|moves| moves.map(in_proportion)),
            Basis::Played,
        );
        let odds = |tally| with_bounds(scaled_to(shares, tally), solved);
        let games = Games { start: self.start, goal: self.goal, seed };
        let tally = games.play(&mut players, &mut self.meter, share, |tally, meter| {
            (self.report)(meter.share_used(), &odds(tally));
        });
        (tally.games > 0).then(|| odds(tally))
    }
}

fn is_exact<P: Position>(likely: &Likely<P>) -> bool {
    likely.worths().into_iter().flatten().all(Worth::is_exact)
}

/// How good a start an opening is. Its bound counts too, as a line that is easy to prove stays so.
fn promise<P: Position>(likely: &Likely<P>) -> f32 {
    let best = likely.worths().into_iter().flatten().fold(Worth::LOST, Worth::or);
    if is_exact(likely) { f32::INFINITY } else { best.estimate + best.at_least }
}

fn best_chance(odds: &Odds) -> f64 {
    odds.moves.iter().flatten().map(|odds| odds.chance).fold(0.0, f64::max)
}

fn better_of(solved: Odds, by_search: Odds) -> Odds {
    if best_chance(&by_search) > best_chance(&solved) {
        with_bounds(by_search, Some(&solved))
    } else {
        solved
    }
}

/// `odds` with the best move's chance as the games measured it, and the others' in proportion.
fn scaled_to(odds: Odds, tally: Tally) -> Odds {
    let best = best_chance(&odds).max(f64::MIN_POSITIVE);
    let scale = |odds: MoveOdds| odds.with_chance(odds.chance / best * tally.rate());
    Odds {
        moves: odds.moves.map(|odds| odds.map(scale)),
        games: tally.games,
        ci95: tally.ci95(),
        ..odds
    }
}

/// `odds` with whatever has been proven.
fn with_bounds(odds: Odds, solved: Option<&Odds>) -> Odds {
    let Some(solved) = solved else { return odds };
    let bounded = |way: usize| Some(solved.moves[way]?.with_chance(odds.moves[way]?.chance));
    Odds { moves: std::array::from_fn(bounded), positions: solved.positions, ..odds }
}
