//! Measures one way to play on, by games of its own after each first move, without their luck.

use tfe::{Board, Direction, GameRng};

use super::Basis;
use super::answer::MoveOdds;
use super::budget::Meter;
use super::mean::Mean;
use super::player::Proof;
use crate::analysis::judge::{Attempt, Forecast};
use crate::search::expert::{Care, Playout};
use crate::threads;

/// With this many games after a move, its interval is within a fifth of a point.
const MOST_GAMES: u64 = 20_000;

/// Batches are at most this share of the work, so that progress shows and little is lost on stopping.
const LARGEST_BATCH_SHARE: f64 = 0.15;

/// A few games tell their cost poorly, so a batch is at most so many times all before it.
const FASTEST_GROWTH: u64 = 2;

/// A first move has told on a game once the tiles' sum has grown by this, in about 115 moves. There
/// most games stop, and take the network's chance. The few that go on correct that for all moves.
const TELLING_SUM: u32 = 256;

/// A target is near if no more than this is missing. Every game then goes all the way.
const NEAR_SUM: u32 = 3 * TELLING_SUM;

/// What each board that a search judges takes, against solving one position.
const COST_OF_A_BOARD: f64 = 0.06;

/// Where the proof chooses, a search only has to tell good tiles from bad ones.
const BESIDE_A_PROOF: Care = Care { effort: 30.0, least_attention: 0.4 };

struct Outcome {
    /// The chance when the first move has told.
    own_part: f64,
    /// What the rest of the game added, as a share of the best move's first estimate.
    shared_part: Option<f64>,
    cost: f64,
}

pub(super) struct Trial<'a> {
    start: Board,
    forecast: Forecast<'a>,
    proof: Option<&'a dyn Proof>,
    /// What was proven and guessed before any game.
    known: [Option<MoveOdds>; 4],
    /// If the target is far, one game in so many goes all the way. That takes half of the work.
    games_to_one_long: Option<u64>,
    /// After each move.
    games: u64,
    cost: f64,
    own_parts: [Mean; 4],
    shared_part: Mean,
}

impl<'a> Trial<'a> {
    /// A trial of the expert, who follows `proof` where there is one.
    pub fn new(
        start: Board,
        forecast: Forecast<'a>,
        proof: Option<&'a dyn Proof>,
        known: [Option<MoveOdds>; 4],
    ) -> Self {
        let missing = forecast.goal.sum.saturating_sub(start.tile_sum());
        let is_far = missing > NEAR_SUM && proof.is_none();
        let games_to_one_long = is_far.then_some(u64::from(missing / TELLING_SUM));
        let (own_parts, shared_part) = Default::default();
        Self {
            start,
            forecast,
            proof,
            known,
            games_to_one_long,
            games: 0,
            cost: 0.0,
            own_parts,
            shared_part,
        }
    }

    fn has_games(&self) -> bool {
        self.games > 0
    }

    /// Plays on for about this `share` of what the meter has left. Only whole batches count, as the
    /// games that end first are the lost ones.
    pub fn play(
        &mut self,
        threads: usize,
        meter: &mut Meter,
        share: f64,
        mut report: impl FnMut(&Self, &Meter),
    ) {
        let mut playouts = Vec::from_iter((0..threads).map(|_| self.forecast.playout()));
        let is_open =
            |way: &Direction| self.known[*way as usize].is_some_and(|odds| !odds.is_exact());
        let open_moves = Vec::from_iter(Direction::ALL.into_iter().filter(is_open));
        let cost_before = self.cost;
        meter.start_timing();
        loop {
            let spent = self.cost - cost_before;
            let allowed = share * (meter.left() + spent);
            let batch = self.games_for(
                (allowed - spent)
                    .min((LARGEST_BATCH_SHARE * allowed).max(self.cost / self.games as f64 + 1.0)),
            );
            let after_each = |number| open_moves.iter().map(move |&first| (first, number));
            let games = Vec::from_iter((self.games..self.games + batch).flat_map(after_each));
            let outcomes = threads::in_order(&mut playouts, &games, |playout, &(first, number)| {
                self.play_game(playout, first, number, meter)
            });
            let outcomes = outcomes.into_iter().collect::<Option<Vec<_>>>();
            let Some(outcomes) = outcomes.filter(|all| !all.is_empty()) else {
                return;
            };
            for (&(first, _), outcome) in games.iter().zip(&outcomes) {
                self.own_parts[first as usize].add(outcome.own_part);
                outcome.shared_part.into_iter().for_each(|part| self.shared_part.add(part));
            }
            let cost: f64 = outcomes.iter().map(|outcome| outcome.cost).sum();
            (self.games, self.cost) = (self.games + batch, self.cost + cost);
            meter.spend(cost);
            report(self, meter);
        }
    }

    /// How many games after each move cost about so many `positions`.
    fn games_for(&self, positions: f64) -> u64 {
        if !self.has_games() {
            return 1;
        }
        let games = (positions / self.cost * self.games as f64) as u64;
        games.min(self.games * FASTEST_GROWTH).min(MOST_GAMES - self.games)
    }

    /// `None` if the work must stop.
    fn play_game(
        &self,
        playout: &mut Playout,
        first: Direction,
        number: u64,
        meter: &Meter,
    ) -> Option<Outcome> {
        let plan = |board: Board| {
            let wish = if board == self.start {
                Some(first)
            } else {
                self.proof.and_then(|proof| proof.best_proven(board))
            };
            let care = if wish.is_some() { BESIDE_A_PROOF } else { Care::MEASURING };
            (!meter.must_stop()).then_some((wish, care))
        };
        // With the same tiles, moves that come to the same board get the same result, which steadies
        // their order.
        let mut attempt = Attempt { board: self.start, rng: GameRng::new(0, number), luck: 0.0 };
        playout.boards_judged = 0;
        let last_sum =
            self.games_to_one_long.map_or(u32::MAX, |_| self.start.tile_sum() + TELLING_SUM);
        let own_part =
            self.forecast.play_on(playout, &mut attempt, last_sum, &plan).ok()? - attempt.luck;
        // Each move has its turn, and none until short games have given an answer.
        let is_long =
            |group| (4 * number + first as u64 + 1).is_multiple_of(group | 1) && number > 0;
        let mut shared_part = None;
        if self.games_to_one_long.is_some_and(is_long) && attempt.board.tile_sum() >= last_sum {
            let whole =
                self.forecast.play_on(playout, &mut attempt, u32::MAX, &plan).ok()? - attempt.luck;
            shared_part = Some(f64::from(whole - own_part) / self.best_guess());
        }
        let cost = COST_OF_A_BOARD * playout.boards_judged as f64;
        (!meter.must_stop()).then_some(Outcome { own_part: own_part.into(), shared_part, cost })
    }

    fn best_guess(&self) -> f64 {
        /// Keeps a share of it finite.
        const LEAST: f64 = 0.01;
        self.known.iter().flatten().map(|odds| odds.chance).fold(LEAST, f64::max)
    }

    /// What is known of each move, with the games so far.
    pub fn odds(&self) -> [Option<MoveOdds>; 4] {
        let (correction, shared_margin) = match self.games_to_one_long {
            Some(_) => self.shared_part.from(0.0, self.best_guess()),
            None => (0.0, 0.0),
        };
        let basis = match self.proof {
            Some(_) => Basis::Solved,
            None if self.has_games() => Basis::Played,
            None => Basis::Estimated,
        };
        Direction::ALL.map(|way| {
            let known = self.known[way as usize]?;
            let (own, own_margin) = self.own_parts[way as usize].from(known.chance, known.chance);
            let (chance, margin) =
                (own * (1.0 + correction), own_margin.hypot(own * shared_margin));
            let bounded = |chance: f64| {
                self.forecast.bounded(chance as f32, self.start.slide(way).board).into()
            };
            let ci95 = Some([chance - margin, chance + margin].map(bounded));
            Some(
                MoveOdds { chance: bounded(chance), basis, games: self.games, ci95, ..known }
                    .within(known),
            )
        })
    }
}
