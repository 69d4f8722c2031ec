//! Running totals of games. They are whole numbers, so order and grouping never change them.

use std::cmp::Reverse;

use super::endings::Endings;
use super::outcome::Outcome;
use crate::board::rule::MAX_EXPONENT;

#[derive(Clone, Default)]
pub(crate) struct Tally {
    pub games: u64,
    pub moves: u64,
    pub digest: u64,
    /// Games by a quarter of their score. Scores are multiples of 4 below four million, so this
    /// gives exact quantiles in at most 8 MB.
    pub by_score: Vec<u64>,
    /// Games by the exponent of their largest tile.
    pub by_largest: [u64; MAX_EXPONENT as usize + 1],
    pub best: Option<Outcome>,
    pub(super) endings: Endings,
}

impl Tally {
    #[inline]
    pub fn add(&mut self, game: &Outcome) {
        self.games += 1;
        self.moves += u64::from(game.moves);
        self.digest = self.digest.wrapping_add(game.hash());
        let largest = game.board.largest_exponent();
        self.by_largest[usize::from(largest)] += 1;
        self.endings.add(game, largest);
        let slot = game.score as usize / 4;
        if slot + 1 >= self.by_score.len() {
            self.by_score.resize(slot + 1, 0);
            self.challenge_best(game);
        }
        self.by_score[slot] += 1;
    }

    #[cold]
    fn challenge_best(&mut self, game: &Outcome) {
        let rank = |game: &Outcome| (game.score, Reverse(game.index));
        if self.best.as_ref().is_none_or(|best| rank(game) > rank(best)) {
            self.best = Some(game.clone());
        }
    }

    pub fn absorb(&mut self, other: &Self) {
        self.games += other.games;
        self.moves += other.moves;
        self.digest = self.digest.wrapping_add(other.digest);
        self.by_score.resize(self.by_score.len().max(other.by_score.len()), 0);
        let scores = self.by_score.iter_mut().zip(&other.by_score);
        for (mine, theirs) in scores.chain(self.by_largest.iter_mut().zip(&other.by_largest)) {
            *mine += theirs;
        }
        self.endings.absorb(&other.endings);
        if let Some(best) = &other.best {
            self.challenge_best(best);
        }
    }
}
