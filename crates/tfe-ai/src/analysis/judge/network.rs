//! The chances that the expert's network gives, at a glance and by playing on.

use tfe::{Board, Direction, GameRng};

use super::goal::Goal;
use crate::arena::Arena;
use crate::models::expert::chances::{Chances, MILESTONE};
use crate::models::expert::{Network, Weights};
use crate::search::OutOfMemory;
use crate::search::expert::{Care, Choice, Playout};

/// What happens within so many new tiles is found exactly, and bounds every chance.
const CERTAIN_TILES: u32 = 3;

/// A chance is the mean over so many new tiles; more gain nothing. That is spared where the risk is
/// small, and no second tile follows an unlikely one.
const TILES_AHEAD: u32 = 2;
const SMALL_RISK: f32 = 0.003;
const UNLIKELY_TILE: f64 = 0.04;

/// The estimates of two moves have errors of their own, which would pass for a loss where search
/// finds none. So a move keeps at least its share of the best one's safety, to this power.
const STEEPEST_LOSS: i32 = 4;

/// The chance of one goal.
#[derive(Clone, Copy)]
pub(in crate::analysis) struct Forecast<'a> {
    network: &'a Network,
    learned: &'a Chances,
    pub goal: Goal,
    pub arena: &'a Arena,
}

/// A game under way.
pub(in crate::analysis) struct Attempt {
    pub board: Board,
    pub rng: GameRng,
    /// What its new tiles have added to its chance.
    pub luck: f32,
}

impl<'a> Forecast<'a> {
    /// `None` if the `weights` have not learned chances, or the `goal` is no milestone.
    pub fn new(weights: &'a Weights, goal: Goal, arena: &'a Arena) -> Option<Self> {
        Self::for_games(weights, goal, arena).filter(|_| goal.sum.is_multiple_of(MILESTONE))
    }

    /// For any `goal`. Short of a milestone the estimates are too low, and only games correct them.
    pub fn for_games(weights: &'a Weights, goal: Goal, arena: &'a Arena) -> Option<Self> {
        Some(Self { network: &weights.network, learned: weights.chances.as_ref()?, goal, arena })
    }

    pub fn playout(&self) -> Playout<'a> {
        Playout::new(self.network, self.arena)
    }

    fn is_made(&self, afterstate: Board) -> bool {
        afterstate.tile_sum() >= self.goal.sum && self.goal.is_made_on(afterstate.into())
    }

    /// After `choice`, or with no move left.
    fn after(&self, choice: Option<Choice>) -> f32 {
        match choice {
            None => 0.0,
            Some(choice) if self.is_made(choice.afterstate) => 1.0,
            Some(Choice { afterstate, risk, .. }) => {
                self.learned.of_goal(self.network, afterstate, risk, self.goal.sum)
            }
        }
    }

    /// The same as a mean over so many new `tiles`. The errors of single estimates then partly cancel,
    /// and the board after a strange move gives way to ones that the network knows better.
    fn looking_ahead(
        &self,
        playout: &mut Playout,
        choice: Option<Choice>,
        tiles: u32,
    ) -> Result<f32, OutOfMemory> {
        let is_open = |made: &Choice| made.risk >= SMALL_RISK && !self.is_made(made.afterstate);
        let Some(made) = choice.filter(|made| tiles > 0 && is_open(made)) else {
            return Ok(self.after(choice));
        };
        let mut mean = 0.0;
        for (new, chance) in self.arena.outcomes(made.afterstate) {
            let further = if chance < UNLIKELY_TILE { 0 } else { tiles - 1 };
            let reply = playout.reply_so_far(new)?;
            mean += chance * f64::from(self.looking_ahead(playout, reply, further)?);
        }
        Ok(mean as f32)
    }

    /// The chance after each move of `board`, with its risk.
    pub fn glance(&self, board: Board) -> Result<[Option<(f32, f32)>; 4], OutOfMemory> {
        let mut playout = self.playout();
        let searched = playout.choices(board, Care::JUDGING)?;
        // Tiles beyond the network's largest may merge where their stand-ins do not.
        let risks = searched.map(|choice| Some(choice.map_or(1.0, |choice| choice.risk)));
        let choices = Choice::all(self.arena, board, risks);
        let Some(safest) = Choice::safest(choices) else { return Ok([None; 4]) };
        let best_chance = self.looking_ahead(&mut playout, Some(safest), TILES_AHEAD)?;
        let mut found = [None; 4];
        for (found, choice) in found.iter_mut().zip(choices) {
            let Some(Choice { afterstate, risk }) = choice else { continue };
            let share = (1.0 - risk) / (1.0 - safest.risk).max(f32::MIN_POSITIVE);
            let at_least = (0..STEEPEST_LOSS).fold(best_chance, |chance, _| chance * share);
            let own = match risk == safest.risk {
                true => best_chance,
                false => self.looking_ahead(&mut playout, choice, TILES_AHEAD)?,
            };
            *found = Some((self.bounded(own.max(at_least).min(best_chance), afterstate), risk));
        }
        Ok(found)
    }

    /// `chance`, but no less than that of the goal within the next few new tiles, and no more than
    /// that of outlasting them.
    pub fn bounded(&self, chance: f32, afterstate: Board) -> f32 {
        let [at_least, at_most] = self.bounds(afterstate, CERTAIN_TILES);
        chance.max(at_least as f32).min(at_most as f32)
    }

    fn bounds(&self, afterstate: Board, tiles: u32) -> [f64; 2] {
        if self.is_made(afterstate) {
            return [1.0; 2];
        }
        let largest_new = self.arena.tiles.last().map_or(0, |&(exponent, _)| 1 << exponent);
        let can_win = afterstate.tile_sum() + tiles * largest_new >= self.goal.sum
            && self.goal.merges_left(afterstate.into()) <= tiles;
        if tiles == 0 || !can_win && self.arena.room_on(afterstate) > tiles {
            return [0.0, 1.0];
        }
        let mut mean = [0.0; 2];
        for (new, chance) in self.arena.outcomes(afterstate) {
            let mut best = [0.0_f64; 2];
            for after in self.arena.moves(new).into_iter().flatten() {
                let later = self.bounds(after, tiles - 1);
                best = [0, 1].map(|side| best[side].max(later[side]));
                if best[0] == 1.0 || !can_win && best[1] == 1.0 {
                    break;
                }
            }
            mean = [0, 1].map(|side| mean[side] + chance * best[side]);
        }
        mean
    }

    /// Plays until the goal, the end, or a board whose tiles add up to `last_sum`, and gives the
    /// chance there. `plan` may name a board's move, and says how hard to search it. `None` stops.
    pub fn play_on(
        &self,
        playout: &mut Playout,
        attempt: &mut Attempt,
        last_sum: u32,
        plan: &dyn Fn(Board) -> Option<(Option<Direction>, Care)>,
    ) -> Result<f32, OutOfMemory> {
        while let Some((wish, care)) = plan(attempt.board) {
            let choices = playout.choices(attempt.board, care)?;
            let winning = || choices.into_iter().flatten().find(|one| self.is_made(one.afterstate));
            let made = wish.and_then(|way| choices[way as usize]).or_else(winning);
            let made = made.or(Choice::safest(choices));
            let goes_on = |made: &Choice| {
                attempt.board.tile_sum() < last_sum && !self.is_made(made.afterstate)
            };
            let Some(made) = made.filter(goes_on) else { return Ok(self.after(made)) };
            let (board, [luck]) =
                playout.new_tile(made, &mut attempt.rng, |reply| [self.after(reply)])?;
            (attempt.board, attempt.luck) = (board, attempt.luck + luck);
        }
        Ok(0.0)
    }
}
