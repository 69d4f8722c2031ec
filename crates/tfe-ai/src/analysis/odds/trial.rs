//! Measures one way to play on, by games of its own after each first move.

use std::sync::atomic::AtomicBool;

use tfe::strategy::{Strategy, Turn};
use tfe::{Board, Direction, GameRng, SeededGame, wilson_interval};

use super::answer::MoveOdds;
use super::budget::Meter;
use super::player::{Player, Proof};
use super::target::{Target, layer_of};
use crate::judge::Basis;
use crate::threads;

/// The games after each move from which the cost of a game is learned.
const FIRST_BATCH: u64 = 4;

/// With this many games after a move, its interval is within half a point.
const MOST_GAMES: u64 = 40_000;

/// Batches are at most this share of the work, so that progress shows and little is lost on stopping.
const LARGEST_BATCH_SHARE: f64 = 0.25;

/// A first move has told on a game after so many layers, which is nearly 500 moves. On the way to a
/// far target, each move's games measure that much, and the few that go on measure the rest for all.
const TELLING_LAYERS: usize = 512;

/// A target is far if it is more layers away than this. For each multiple of it, one more game stops
/// early for each that goes on, up to a limit.
const FAR_LAYERS: usize = 2 * TELLING_LAYERS;
const MOST_GAMES_TO_ONE_LONG: usize = 8;

/// A guess counts as so many games. It is seldom off by more than they would be, and so a few lucky
/// ones cannot pass for better play.
const GAMES_IN_A_GUESS: f64 = 16.0;

#[derive(Clone, Copy, Default)]
struct Tally {
    games: u64,
    wins: u64,
}

impl Tally {
    fn add(&mut self, is_won: Option<bool>) {
        self.games += u64::from(is_won.is_some());
        self.wins += u64::from(is_won == Some(true));
    }

    /// The share of wins between its 95% bounds. The `guess` stands until there are games, and
    /// then ranks the moves that they cannot tell apart.
    fn rates(self, guess: f64) -> [f64; 3] {
        let guessed_wins = GAMES_IN_A_GUESS * guess.clamp(0.0, 1.0);
        let rate = (self.wins as f64 + guessed_wins) / (self.games as f64 + GAMES_IN_A_GUESS);
        let [low, high] = wilson_interval(self.wins, self.games);
        [low.min(rate), rate, high.max(rate)]
    }
}

/// Whether each part of a game was won, if it counts.
struct Outcome {
    own_part: Option<bool>,
    shared_part: Option<bool>,
    cost: f64,
}

pub(super) struct Trial<'a> {
    start: Board,
    target: Target,
    proof: Option<&'a dyn Proof>,
    /// What was proven and guessed before any game.
    known: [Option<MoveOdds>; 4],
    /// If the target is far, one game in so many goes all the way.
    games_to_one_long: Option<u64>,
    /// After each move.
    games: u64,
    cost: f64,
    own_parts: [Tally; 4],
    shared_part: Tally,
}

impl<'a> Trial<'a> {
    /// A trial of the expert, who follows `proof` where there is one.
    pub fn new(
        start: Board,
        target: Target,
        proof: Option<&'a dyn Proof>,
        known: [Option<MoveOdds>; 4],
    ) -> Self {
        let layers = target.layers_from(start);
        let is_far = layers > FAR_LAYERS && proof.is_none();
        let games_to_one_long =
            is_far.then_some((layers / FAR_LAYERS).min(MOST_GAMES_TO_ONE_LONG) as u64);
        let (games, cost, own_parts, shared_part) = Default::default();
        Self { start, target, proof, known, games_to_one_long, games, cost, own_parts, shared_part }
    }

    pub fn has_games(&self) -> bool {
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
        let mut players =
            Vec::from_iter((0..threads).map(|_| Player::new(self.target, self.proof)));
        let is_open =
            |way: &Direction| self.known[*way as usize].is_some_and(|odds| !odds.is_exact());
        let open_moves = Vec::from_iter(Direction::ALL.into_iter().filter(is_open));
        let cost_before = self.cost;
        meter.start_timing();
        loop {
            let spent = self.cost - cost_before;
            let allowed = share * (meter.left() + spent);
            let batch = self.games_for((allowed - spent).min(LARGEST_BATCH_SHARE * allowed));
            let after_each = |number| open_moves.iter().map(move |&first| (first, number));
            let games = Vec::from_iter((self.games..self.games + batch).flat_map(after_each));
            // Past the time limit, a first batch of the expert's is still better than no answer.
            let has_answer = self.has_games() || self.proof.is_some();
            let stop = || meter.is_cancelled() || has_answer && meter.must_stop();
            let outcomes = threads::in_order(&mut players, &games, |player, &(first, number)| {
                (!stop()).then(|| self.play_game(player, first, number, meter.cancelled()))
            });
            let outcomes = outcomes.into_iter().collect::<Option<Vec<_>>>();
            let Some(outcomes) = outcomes.filter(|all| !all.is_empty() && !meter.is_cancelled())
            else {
                return;
            };
            for (&(first, _), outcome) in games.iter().zip(&outcomes) {
                self.own_parts[first as usize].add(outcome.own_part);
                self.shared_part.add(outcome.shared_part);
            }
            let cost: f64 = outcomes.iter().map(|outcome| outcome.cost).sum();
            (self.games, self.cost) = (self.games + batch, self.cost + cost);
            meter.spend(cost);
            report(self, meter);
        }
    }

    /// How many games after each move cost about so many `positions`, with their share of long ones.
    fn games_for(&self, positions: f64) -> u64 {
        let group = self.games_to_one_long.unwrap_or(1);
        if !self.has_games() {
            return FIRST_BATCH.next_multiple_of(group);
        }
        let games = (positions / self.cost * self.games as f64) as u64;
        games.min(MOST_GAMES - self.games) / group * group
    }

    fn play_game(
        &self,
        player: &mut Player,
        first: Direction,
        number: u64,
        cancelled: &AtomicBool,
    ) -> Outcome {
        // With the same tiles, moves that come to the same board get the same result, which steadies
        // their order. But games that are pooled must differ.
        let seed = if self.games_to_one_long.is_some() { first as u64 } else { 0 };
        let mut game = SeededGame::from_board(self.start, seed, number, self.target.four_chance);
        (player.opening, player.cost, player.has_left_proof) =
            (Some((self.start, first)), 0.0, false);
        let mut reaches = |is_there: &dyn Fn(Board) -> bool| {
            let mut rng = GameRng::new(seed, number);
            while !is_there(game.board()) {
                let mut turn = Turn::new(&game, &mut rng, cancelled);
                let is_going = !turn.legal.is_empty() && !turn.is_cancelled();
                if !is_going || !player.choose(&mut turn).is_ok_and(|way| game.step(way).is_ok()) {
                    return false;
                }
            }
            true
        };
        let is_made = |board: Board| board.largest_tile() >= self.target.tile;
        let (is_won, shared_part) = match self.games_to_one_long {
            None => (reaches(&is_made), None),
            Some(group) => {
                let telling_layer = layer_of(self.start) + TELLING_LAYERS;
                let lasts = reaches(&|board| layer_of(board) >= telling_layer);
                (lasts, (lasts && number.is_multiple_of(group)).then(|| reaches(&is_made)))
            }
        };
        // The share of games that are won within the proof is the bound, and needs no measuring.
        let is_proven = self.proof.is_some() && is_won && !player.has_left_proof;
        Outcome { own_part: (!is_proven).then_some(is_won), shared_part, cost: player.cost }
    }

    /// What is known of each move, with the games so far.
    pub fn odds(&self) -> [Option<MoveOdds>; 4] {
        let best_guess = self.known.iter().flatten().map(|odds| odds.chance).fold(0.0, f64::max);
        let (shared_guess, shared) = match self.games_to_one_long {
            Some(_) => (best_guess, self.shared_part.rates(best_guess)),
            None => (1.0, [1.0; 3]),
        };
        let basis = if self.proof.is_some() { Basis::Solved } else { Basis::Played };
        std::array::from_fn(|way| {
            let known = self.known[way]?;
            let unproven = 1.0 - known.at_least;
            let guess =
                (known.chance - known.at_least) / (unproven * shared_guess).max(f64::EPSILON);
            let own = self.own_parts[way].rates(guess);
            let [low, chance, high] =
                [0, 1, 2].map(|part| known.at_least + unproven * own[part] * shared[part]);
            let ci95 = self.has_games().then_some([low, high]);
            Some(MoveOdds { chance, basis, games: self.games, ci95, ..known }.within(known))
        })
    }
}
