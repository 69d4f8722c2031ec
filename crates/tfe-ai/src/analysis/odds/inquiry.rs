//! One search for odds: the network's estimate, a few games, rounds of solving, and more games.

use std::ops::ControlFlow;

use tfe::Board;

use super::Solution;
use super::answer::{MoveOdds, Odds};
use super::budget::Meter;
use super::likely::{Horizon, Likely, Position};
use super::schedule::Schedule;
use super::target::Target;
use super::trial::Trial;
use crate::analysis::judge::{Forecast, Goal};
use crate::arena::Arena;
use crate::models::expert::built_in;

/// A target is too far off to solve if the budget has fewer positions than this for each layer.
const LEAST_POSITIONS_PER_LAYER: f64 = 7000.0;

/// A target within so many layers gets at least one round, whatever the budget.
const ALWAYS_NEAR: usize = 128;

/// The share of the budget for the first games, which give an answer at once, and the most that
/// they may cost in positions.
const FIRST_GAMES_SHARE: f64 = 0.5;
const MOST_FIRST_GAMES_COST: f64 = 600_000.0;

/// Where little is proven, following the proof does worse than the expert. So the expert's own games
/// get this share of what the rounds leave.
const EXPERT_GAMES_SHARE: f64 = 0.6;

pub(super) struct Inquiry<'a> {
    pub start: Board,
    pub target: Target,
    pub threads: usize,
    pub memory: u64,
    pub meter: Meter<'a>,
    /// Hears of the share of the budget that is used, and of the answer so far.
    pub report: &'a mut dyn FnMut(f64, &Odds),
}

impl Inquiry<'_> {
    /// `None` if it was cancelled before anything was measured.
    pub fn answer<P: Position>(&mut self) -> Option<Solution> {
        let Self { start, target, .. } = *self;
        let arena = Arena::standard(target.four_chance);
        let goal = Goal::another(target.tile, start.into());
        let forecast = Forecast::for_games(built_in(arena.rules).ok()??, goal, &arena)?;
        let estimates = forecast.glance(start).ok()?;
        let estimates = estimates.map(|found| Some(MoveOdds::estimated(found?.0.into())));
        let mut by_expert = Trial::new(start, forecast, None, estimates);
        let alone = |trial: &Trial| Odds::new(target.tile, trial.odds(), 0);
        (self.report)(0.0, &alone(&by_expert));

        let Horizon { first_win, layers } = Horizon::of(start, target);
        let is_too_far = first_win > ALWAYS_NEAR
            && self.meter.left() < LEAST_POSITIONS_PER_LAYER * layers as f64;
        let first_share = FIRST_GAMES_SHARE.min(MOST_FIRST_GAMES_COST / self.meter.left());
        self.play(&mut by_expert, if is_too_far { 1.0 } else { first_share }, alone);
        if self.meter.is_cancelled()
            && by_expert.odds().iter().flatten().all(|odds| odds.games == 0)
        {
            return None;
        }
        let Some(likely) = (!is_too_far).then(|| self.solve::<P>(&by_expert)).flatten() else {
            return Some(Solution { odds: alone(&by_expert), start, target, proof: None });
        };

        let both = |by_solution: &Trial, by_expert: &Trial| {
            Odds::of_the_surer(
                target.tile,
                by_solution.odds(),
                by_expert.odds(),
                likely.positions(),
            )
        };
        let mut by_solution =
            Trial::new(start, forecast, Some(&likely), guesses(&likely, &by_expert));
        if !likely.is_exact() {
            self.play(&mut by_expert, EXPERT_GAMES_SHARE, |trial| both(&by_solution, trial));
            self.play(&mut by_solution, 1.0, |trial| both(trial, &by_expert));
        }
        let odds = both(&by_solution, &by_expert);
        Some(Solution { odds, start, target, proof: Some(Box::new(likely)) })
    }

    fn play(&mut self, trial: &mut Trial, share: f64, so_far: impl Fn(&Trial) -> Odds) {
        trial.play(self.threads, &mut self.meter, share, |trial, meter| {
            (self.report)(meter.share_used(), &so_far(trial));
        });
    }

    /// The solution after the last round that was finished, if any was.
    fn solve<P: Position>(&mut self, by_expert: &Trial) -> Option<Likely<P>> {
        let mut likely = Likely::new(self.start, self.target);
        let mut schedule = Schedule::new(self.memory);
        let mut so_far = Odds::new(self.target.tile, by_expert.odds(), 0);
        while let Some(round) = schedule.next(&likely, &self.meter) {
            self.meter.start_timing();
            let mut on_work = |positions| {
                self.meter.spend(positions);
                (self.report)(self.meter.share_used(), &so_far);
                match self.meter.must_stop() {
                    true => ControlFlow::Break(()),
                    false => ControlFlow::Continue(()),
                }
            };
            let finished = likely.improve(round.width, round.softness, self.threads, &mut on_work);
            if finished.is_none() || likely.is_exact() {
                break;
            }
            let (solved, positions) = (guesses(&likely, by_expert), likely.positions());
            so_far = Odds::of_the_surer(self.target.tile, solved, by_expert.odds(), positions);
        }
        (likely.positions() > 0).then_some(likely)
    }
}

/// The solution's bounds. Its own estimates are too hopeful, so the expert's chances stand in for
/// them until games have followed it.
fn guesses<P: Position>(likely: &Likely<P>, by_expert: &Trial) -> [Option<MoveOdds>; 4] {
    let (solved, played) = (likely.odds(), by_expert.odds());
    std::array::from_fn(|way| Some(played[way]?.within(solved[way]?)))
}
