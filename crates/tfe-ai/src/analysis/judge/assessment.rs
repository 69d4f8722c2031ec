//! The four moves of one board, on a scale from 0 to 1.

use serde::Serialize;
use tfe::Direction;
use tfe::grid::{Grid, Rules};

use super::goal::Goal;
use super::network::Forecast;
use crate::Hint;
use crate::arena::Arena;
use crate::models::expert::{Weights, built_in};
use crate::rating::Scale;

/// Where a chance comes from, or what stands in for one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Basis {
    /// The chance under perfect play, from a table or from solving every position that matters.
    Exact,
    /// The chance of the goal under strong play, as the expert estimates it.
    Estimated,
    /// How safe and orderly the search finds the board, where nothing gives a chance.
    Rough,
    /// The move's value as a share of the best move's, for any other strategy.
    Share,
    /// The likely positions were solved, and games followed that solution.
    Solved,
    /// The expert played games, as the goal is too far off to solve, or solving did no better.
    Played,
}

impl Basis {
    /// As in JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::Solved => "solved",
            Self::Played => "played",
            Self::Estimated => "estimated",
            Self::Rough => "rough",
            Self::Share => "share",
        }
    }

    /// For people, as words that can follow "the outlook is".
    pub const fn text(self) -> &'static str {
        match self {
            Self::Exact => "the exact chance of the goal under perfect play",
            Self::Solved => "the chance of the goal in games that follow a solution",
            Self::Played => "the chance of the goal in games that the expert played",
            Self::Estimated => "the estimated chance of the goal under strong play",
            Self::Rough => "how safe and orderly the board is a few moves on, which is no chance",
            Self::Share => "a move's value as a share of the best move's",
        }
    }

    /// Whether figures on this basis are chances.
    pub const fn is_chance(self) -> bool {
        !matches!(self, Self::Rough | Self::Share)
    }
}

/// The outlook after each move of a board that has one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Assessment {
    /// What the outlooks are.
    pub basis: Basis,
    /// The tile that they are chances of, if that is known.
    pub goal: Option<u32>,
    /// In the order of [`Direction::ALL`]; `None` for a move that is illegal, or outside a table.
    pub outlooks: [Option<f32>; 4],
    /// The move with the highest outlook.
    pub best: Direction,
    /// What play aims at, even where the outlooks are no chances.
    pub(in crate::analysis) aim: Option<Goal>,
    /// The chance of losing soon after each move, as far as the basis tells. Unlike the outlook, it
    /// is not swamped by what lies far ahead.
    pub(in crate::analysis) risks: [Option<f32>; 4],
}

impl Assessment {
    /// The hint's [advice](Hint::advice), or else what its values come to with the usual new tiles,
    /// unless it has none.
    pub fn of(hint: &Hint<Grid>) -> Option<Self> {
        match hint.advice {
            Some(advice) => advice.assessment,
            None => {
                let rules = hint.board.size().into();
                Self::under(rules, hint, Goal::of(hint.board, rules), None)
            }
        }
    }

    /// What the values of `hint` come to. An expert's are read by its own `weights`, or else by
    /// the built-in ones.
    pub(super) fn under(
        rules: Rules,
        hint: &Hint<Grid>,
        aim: Option<Goal>,
        weights: Option<&Weights>,
    ) -> Option<Self> {
        let (scale, best) = (hint.meaning?.scale, hint.best?);
        let values = hint.moves.map(|rated| Some(rated?.value?.max(0.0)));
        let highest = values[best as usize]?;
        let on = |basis, outlooks| Self {
            basis,
            goal: None,
            outlooks,
            best,
            aim,
            risks: complements(outlooks),
        };
        let share = |value| if highest == 0.0 { 1.0 } else { value / highest };
        Some(match (scale, aim) {
            (Scale::PerfectChance, _) => on(Basis::Exact, values),
            (Scale::Safety, Some(goal)) => Self::estimated(rules, hint.board, goal, weights)
                .unwrap_or(on(Basis::Rough, values)),
            (Scale::Safety | Scale::Order, _) => on(Basis::Rough, values),
            (Scale::Own, _) => on(Basis::Share, values.map(|value| value.map(share))),
        })
    }

    /// By the network of `weights`, or else the built-in one, if that gives chances of `goal`.
    pub(super) fn estimated(
        rules: Rules,
        board: Grid,
        goal: Goal,
        weights: Option<&Weights>,
    ) -> Option<Self> {
        let weights = weights.or_else(|| Some(&**built_in(rules).ok()??))?;
        let arena = Arena::of(rules)?;
        let found = Forecast::new(weights, goal, &arena)?.glance(arena.board_of(board)).ok()?;
        let (chances, risks) = (found.map(|both| Some(both?.0)), found.map(|both| Some(both?.1)));
        let legal = Direction::ALL.into_iter().filter_map(|way| Some((way, risks[way as usize]?)));
        let (safest, _) = legal.min_by(|one, other| one.1.total_cmp(&other.1))?;
        Some(Self { risks, ..Self::of_chances(Basis::Estimated, goal, chances, safest) })
    }

    /// The best move is `favourite`, unless another has a higher chance.
    pub(in crate::analysis) fn of_chances(
        basis: Basis,
        goal: Goal,
        outlooks: [Option<f32>; 4],
        favourite: Direction,
    ) -> Self {
        let chance = |direction: Direction| outlooks[direction as usize];
        let better = |best, other| if chance(other) > chance(best) { other } else { best };
        let best = Direction::ALL.into_iter().fold(favourite, better);
        Self {
            basis,
            goal: Some(goal.tile),
            outlooks,
            best,
            aim: Some(goal),
            risks: complements(outlooks),
        }
    }

    /// As [`Basis::text`], with the goal by its number.
    pub fn text(&self) -> String {
        let text = self.basis.text();
        self.goal_name().map_or(text.to_owned(), |name| text.replace("the goal", &name))
    }

    /// The [`goal`](Self::goal) with the larger tiles that it is to stand beside, such as `1024+512`.
    pub fn goal_name(&self) -> Option<String> {
        self.goal.and(self.aim).map(|goal| goal.to_string())
    }

    /// The outlook after the best move.
    pub fn outlook(&self) -> f32 {
        self.outlooks[self.best as usize].unwrap_or_default()
    }

    /// How much lower the outlook is after `played`.
    pub fn loss(&self, played: Direction) -> Option<f32> {
        Some((self.outlook() - self.outlooks[played as usize]?).max(0.0))
    }
}

fn complements(chances: [Option<f32>; 4]) -> [Option<f32>; 4] {
    chances.map(|chance| Some(1.0 - chance?))
}
