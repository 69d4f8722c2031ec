//! Which positions tuning plays from.
//!
//! A whole game is followed by retries from its middle, so that late positions get their share.
//! Games are decided in the few positions with many large tiles, so after each of those as many
//! moves again go to drills: short stretches of play from a pool of such positions.

use tfe::{Bitboard, FourChance, GameRng};

/// How often a game is played, the first time included.
const ATTEMPTS: u32 = 4;
const SHORTEST_TO_RETRY: usize = 200;

const DRILL_LENGTH: usize = 250;
const POOL_SIZE: usize = 20_000;
const SMALLEST_POOL: usize = 100;

/// Only positions this many moves apart may enter the pool, as nearer ones are much alike.
const POOL_SPACING: usize = 16;

/// One in so many of them does. Drills are crowded throughout, and would soon fill it alone.
const POOL_ODDS_IN_GAMES: u32 = 4;
const POOL_ODDS_IN_DRILLS: u32 = 32;

#[derive(Clone, Copy)]
pub(super) struct Episode {
    /// An afterstate.
    pub start: Bitboard,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    WholeGame,
    Retry,
    Drill,
}

impl Episode {
    pub fn move_limit(self) -> usize {
        if self.kind == Kind::Drill { DRILL_LENGTH } else { usize::MAX }
    }
}

#[derive(Default)]
pub(super) struct Curriculum {
    pool: Vec<Bitboard>,
    /// Where the present game is to be taken up again, if it is.
    retry_from: Option<Bitboard>,
    attempts: u32,
    drill_moves_due: usize,
    whole_games: u32,
    moves_in_whole_games: usize,
}

impl Curriculum {
    /// Forgets all but the pool.
    pub fn begin_round(&mut self) {
        *self = Self { pool: std::mem::take(&mut self.pool), ..Self::default() };
    }

    pub fn next_episode(&self, rng: &mut GameRng) -> Episode {
        if self.drill_moves_due > 0 && self.pool.len() >= SMALLEST_POOL {
            let start = self.pool[rng.below(self.pool.len() as u32) as usize];
            Episode { start, kind: Kind::Drill }
        } else if let Some(start) = self.retry_from {
            Episode { start, kind: Kind::Retry }
        } else {
            Episode { start: Bitboard(0).spawn(FourChance::STANDARD, rng), kind: Kind::WholeGame }
        }
    }

    /// Takes in the afterstates that `episode` went through.
    pub fn note(&mut self, episode: Episode, path: &[Bitboard], rng: &mut GameRng) {
        let length = path.len();
        if episode.kind == Kind::Drill {
            // A drill that is lost at once must count for something.
            self.drill_moves_due = self.drill_moves_due.saturating_sub(length + 1);
            return self.stock_pool(path, POOL_ODDS_IN_DRILLS, rng);
        }
        if episode.kind == Kind::WholeGame {
            self.whole_games += 1;
            self.moves_in_whole_games += length;
            self.attempts = 0;
        }
        self.attempts += 1;
        self.drill_moves_due = length;
        let goes_on = length > SHORTEST_TO_RETRY && self.attempts < ATTEMPTS;
        self.retry_from = goes_on.then(|| path[length / 2]);
        self.stock_pool(path, POOL_ODDS_IN_GAMES, rng);
    }

    /// Of this round's games from the start, in moves.
    pub fn mean_game_length(&self) -> f64 {
        self.moves_in_whole_games as f64 / f64::from(self.whole_games)
    }

    fn stock_pool(&mut self, path: &[Bitboard], odds: u32, rng: &mut GameRng) {
        for &board in path.iter().step_by(POOL_SPACING) {
            if is_worth_a_drill(board) && rng.below(odds) == 0 {
                if self.pool.len() < POOL_SIZE {
                    self.pool.push(board);
                } else {
                    self.pool[rng.below(POOL_SIZE as u32) as usize] = board;
                }
            }
        }
    }
}

/// Crowded, but not yet desperate.
fn is_worth_a_drill(board: Bitboard) -> bool {
    let tiles_from_256 = (board.0 & 0x8888_8888_8888_8888).count_ones();
    tiles_from_256 >= 5 && board.count_empty() >= 4
}
