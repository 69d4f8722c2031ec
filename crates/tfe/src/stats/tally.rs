//! Running totals of games. They are whole numbers, so order and grouping never change them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::endings::Endings;
use super::outcome::{Outcome, SCORE_CEILING};
use crate::grid::{AnyBoard, Grid};

#[derive(Clone, Default)]
pub(crate) struct Tally {
    pub games: u64,
    pub moves: u64,
    pub digest: u64,
    pub cut_off: u64,
    /// Games by a quarter of their score, which is a multiple of 4. This gives exact quantiles of
    /// standard games in at most 8 MB.
    by_score: Vec<u64>,
    /// Games by their score, where that is beyond a standard game's. Such games are long, and so few.
    by_high_score: BTreeMap<u32, u64>,
    /// Games by the exponent of their largest tile.
    pub by_largest: [u64; Grid::MAX_EXPONENT as usize + 1],
    pub best: Option<Outcome<Grid>>,
    pub(super) endings: Endings,
}

impl Tally {
    #[inline(always)]
    pub fn add(&mut self, game: &Outcome<impl AnyBoard>) {
        self.games += 1;
        self.cut_off += u64::from(game.cut_off);
        self.moves += u64::from(game.moves);
        self.digest = self.digest.wrapping_add(game.hash());
        let largest = game.board.top_exponent();
        self.by_largest[usize::from(largest)] += 1;
        self.endings.add(game, largest);
        let slot = game.score as usize / 4;
        if slot + 1 < self.by_score.len() {
            self.by_score[slot] += 1;
        } else {
            self.add_top_score(game);
        }
    }

    #[cold]
    fn add_top_score(&mut self, game: &Outcome<impl AnyBoard>) {
        if game.score < SCORE_CEILING {
            let slot = game.score as usize / 4;
            self.by_score.resize(slot + 1, 0);
            self.by_score[slot] += 1;
        } else {
            *self.by_high_score.entry(game.score).or_default() += 1;
        }
        self.challenge_best(game);
    }

    fn challenge_best(&mut self, game: &Outcome<impl AnyBoard>) {
        let rank = (game.score, Reverse(game.index));
        if self.best.as_ref().is_none_or(|best| rank > (best.score, Reverse(best.index))) {
            self.best = Some(game.clone().recast());
        }
    }

    /// Each score that occurred, ascending, with its number of games.
    pub fn scores(&self) -> impl Iterator<Item = (u32, u64)> {
        let low = (0..).step_by(4).zip(self.by_score.iter().copied());
        let high = self.by_high_score.iter().map(|(&score, &games)| (score, games));
        low.filter(|&(_, games)| games > 0).chain(high)
    }

    pub fn absorb(&mut self, other: &Self) {
        self.games += other.games;
        self.moves += other.moves;
        self.cut_off += other.cut_off;
        self.digest = self.digest.wrapping_add(other.digest);
        self.by_score.resize(self.by_score.len().max(other.by_score.len()), 0);
        let scores = self.by_score.iter_mut().zip(&other.by_score);
        for (mine, theirs) in scores.chain(self.by_largest.iter_mut().zip(&other.by_largest)) {
            *mine += theirs;
        }
        for (&score, games) in &other.by_high_score {
            *self.by_high_score.entry(score).or_default() += games;
        }
        self.endings.absorb(&other.endings);
        if let Some(best) = &other.best {
            self.challenge_best(best);
        }
    }
}
