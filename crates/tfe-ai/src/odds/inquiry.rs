//! One search for odds, from the first games to the last.

use std::ops::ControlFlow;

use tfe::strategy::Turn;
use tfe::{Board, GameRng, SeededGame};

use super::answer::{Basis, MoveOdds, Odds};
use super::budget::Meter;
use super::games::{Games, Tally};
use super::goal::Goal;
use super::likely::{Likely, Position, SolutionPlayer, Worth};
use super::quick_search::QuickSearch;

/// Each round's weight in the work, and its softness. Many narrow, soft rounds find the way to play;
/// the last few widen it into a proof.
const ROUNDS: [(f64, f32); 12] = [
    (2.0, 0.3),
    (2.0, 0.3),
    (2.0, 0.3),
    (2.0, 0.3),
    (2.0, 0.3),
    (2.0, 0.3),
    (2.0, 0.3),
    (3.0, 0.1),
    (3.0, 0.1),
    (7.0, 0.07),
    (16.0, 0.05),
    (50.0, 0.03),
];

/// Narrower rounds than this often miss every line that wins.
const NARROWEST: usize = 300;

/// A target is too far off to solve if the budget has fewer positions than this for each layer.
const LEAST_POSITIONS_PER_LAYER: f64 = 4000.0;

/// The share of the budget for the first games, which give an answer at once.
const FIRST_GAMES_SHARE: f64 = 0.03;

/// The share of the budget that is used when the rounds end. The rest measures the result.
const ROUNDS_SHARE: f64 = 0.9;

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
    /// `None` if it was cancelled before anything was known.
    pub fn answer<P: Position>(&mut self, likely: &mut Likely<P>) -> Option<Odds> {
        let is_too_far = self.meter.left() < LEAST_POSITIONS_PER_LAYER * likely.depth() as f64;
        let by_search =
            self.play_by_search(0, if is_too_far { 1.0 } else { FIRST_GAMES_SHARE }, None)?;
        if is_too_far {
            return Some(by_search);
        }
        let Some(solved) = self.solve(likely, by_search) else { return Some(by_search) };
        if solved.is_exact() {
            return Some(solved);
        }
        let measured = if best_chance(&by_search) > best_chance(&solved) {
            self.play_by_search(1, 1.0, Some(&solved)).filter(|last| last.games > by_search.games)
        } else {
            self.play_solution(likely, &solved)
        };
        Some(measured.unwrap_or_else(|| better_of(solved, by_search)))
    }

    /// The odds by the last round that was finished, if any was.
    fn solve<P: Position>(&mut self, likely: &mut Likely<P>, by_search: Odds) -> Option<Odds> {
        let mut solved: Option<Odds> = None;
        let (mut last_width, mut full_layers) = (0, likely.depth() as f64);
        for (number, (weight, softness)) in ROUNDS.into_iter().enumerate() {
            let weights_left: f64 = ROUNDS[number..].iter().map(|round| round.0).sum();
            let positions = self.meter.left_up_to(ROUNDS_SHARE) * weight / weights_left;
            // Each round but the last leaves most of the memory to the wider one that it steers.
            let is_last = number + 1 == ROUNDS.len();
            let widest = likely.widest_within(self.memory) / if is_last { 1 } else { 3 };
            let width = ((positions / full_layers) as usize).min(widest).max(NARROWEST);
            if is_last && width < last_width {
                break;
            }
            let so_far = solved.map_or(by_search, |solved| better_of(solved, by_search));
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
            if likely.improve(width, softness, self.threads, &mut pace).is_none() {
                break;
            }
            // Layers thin out once wins are possible, but a better policy may live longer.
            (last_width, full_layers) =
                (width, (likely.positions() as f64 / width as f64).max(0.5 * full_layers));
            solved = Some(self.by_worths(likely.worths(), likely.positions()));
            if solved.is_some_and(|odds| odds.is_exact()) {
                break;
            }
        }
        solved
    }

    fn by_worths(&self, worths: [Option<Worth>; 4], positions: usize) -> Odds {
        let is_exact = worths.into_iter().flatten().all(Worth::is_exact);
        let odds = |worth: Worth| {
            let chance =
                if worth.is_exact() { worth.at_least } else { worth.estimate.min(worth.at_most) };
            MoveOdds {
                chance: chance.into(),
                at_least: worth.at_least.into(),
                at_most: worth.at_most.into(),
            }
        };
        let basis = if is_exact { Basis::Exact } else { Basis::Solved };
        Odds {
            positions: positions as u64,
            ..Odds::new(self.goal.target, worths.map(|worth| worth.map(odds)), basis)
        }
    }

    /// The solver's estimates doubt every guess, so games say what its play really reaches.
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
