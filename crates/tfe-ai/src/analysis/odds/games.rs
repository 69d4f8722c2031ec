//! Measures a way to play by playing it.

use std::sync::atomic::AtomicBool;

use tfe::strategy::{Strategy, Turn};
use tfe::{Board, GameRng, SeededGame};

use super::budget::Meter;
use super::goal::Goal;
use crate::threads;

/// The first batch of games, from which the cost of a game is learned.
const FIRST_BATCH: u64 = 16;

/// With this many games, the interval is within half a point.
const MOST_GAMES: u64 = 40_000;

/// Batches are at most this share of the work, so that progress shows and little is lost on stopping.
const LARGEST_BATCH_SHARE: f64 = 0.25;

/// The normal quantile of a two-sided 95% interval.
const Z: f64 = 1.959_964;

/// A player whose work can be counted.
pub(super) trait MeteredPlayer: Strategy + Send {
    /// The work done since the last call, in solved positions.
    fn take_cost(&mut self) -> f64;
}

#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub games: u64,
    wins: u64,
}

impl Tally {
    pub fn rate(self) -> f64 {
        self.wins as f64 / self.games.max(1) as f64
    }

    /// Wilson's interval, which stays sound near 0 and 1.
    pub fn ci95(self) -> Option<[f64; 2]> {
        let (wins, games) = (self.wins as f64, self.games as f64);
        let spread = Z * (wins * (games - wins) / games + Z * Z / 4.0).sqrt();
        let bound = |spread: f64| ((wins + Z * Z / 2.0 + spread) / (games + Z * Z)).clamp(0.0, 1.0);
        (self.games > 0).then(|| [bound(-spread).min(self.rate()), bound(spread).max(self.rate())])
    }
}

/// The games of one measurement.
pub(super) struct Games {
    pub start: Board,
    pub goal: Goal,
    /// Each measurement has its own, so that one which chose a player does not flatter it.
    pub seed: u64,
}

impl Games {
    /// Plays for about this `share` of what the meter has left, with one player for each thread.
    /// Only whole batches count, as the games that end first are the lost ones.
    pub fn play(
        &self,
        players: &mut [impl MeteredPlayer],
        meter: &mut Meter,
        share: f64,
        mut report: impl FnMut(Tally, &Meter),
    ) -> Tally {
        let (mut tally, mut cost, mut batch) = (Tally::default(), 0.0, FIRST_BATCH);
        meter.start_timing();
        while batch > 0 {
            let indices = Vec::from_iter(tally.games..tally.games + batch);
            // Past the time limit, one batch is still better than no answer.
            let stop = || meter.is_cancelled() || tally.games > 0 && meter.must_stop();
            let results = threads::in_order(players, &indices, |player, &index| {
                player.take_cost();
                let is_won = (!stop()).then(|| self.is_won(player, index, meter.cancelled()))?;
                Some((is_won, player.take_cost()))
            });
            let results = results.into_iter().collect::<Option<Vec<_>>>();
            let Some(results) = results.filter(|_| !meter.is_cancelled()) else { break };
            let batch_cost = results.iter().map(|&(_, cost)| cost).sum::<f64>().max(1.0);
            tally.games += batch;
            tally.wins += results.iter().filter(|&&(is_won, _)| is_won).count() as u64;
            cost += batch_cost;
            meter.spend(batch_cost);
            report(tally, meter);

            let allowed = share * (meter.left() + cost);
            let next_cost = (allowed - cost).min(LARGEST_BATCH_SHARE * allowed);
            batch = ((next_cost / cost * tally.games as f64) as u64).min(MOST_GAMES - tally.games);
        }
        tally
    }

    fn is_won(&self, player: &mut impl Strategy, index: u64, cancelled: &AtomicBool) -> bool {
        let mut game = SeededGame::from_board(self.start, self.seed, index, self.goal.four_chance);
        let mut rng = GameRng::new(self.seed, index);
        while game.board().largest_tile() < self.goal.target {
            let mut turn = Turn::new(&game, &mut rng, cancelled);
            let is_going = !turn.legal.is_empty() && !turn.is_cancelled();
            if !is_going || !player.choose(&mut turn).is_ok_and(|choice| game.step(choice).is_ok())
            {
                return false;
            }
        }
        true
    }
}
