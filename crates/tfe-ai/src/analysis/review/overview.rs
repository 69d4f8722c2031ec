//! What the reviews of many games add up to.

use std::collections::BTreeMap;
use std::fmt::Display;

use serde::{Serialize, Serializer};
use tfe::grid::Grid;
use tfe::stats::Mean;

use super::summary::list_of_boards;
use super::{Kind, Review, Step};

/// So many of the worst mistakes are kept for each game, and for each habit.
const MISTAKES_OF_A_GAME: usize = 5;
const EXAMPLES_OF_A_HABIT: usize = 3;

/// With fewer games in each half, a trend has no interval.
const FEWEST_IN_A_HALF: usize = 2;

/// Many games in the order in which they were added. It serialises to what `tfe review --json`
/// prints for several.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overview {
    games: Vec<ReviewedGame>,
    habits: BTreeMap<Kind, Habit>,
    /// Each mistake's loss and board.
    mistakes: Vec<(f32, Grid)>,
    skipped: Vec<String>,
}

/// One game of an [`Overview`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ReviewedGame {
    /// Where it came from.
    pub name: String,
    /// How many of its moves are inaccuracies or worse.
    pub mistake_count: usize,
    /// With its worst few mistakes, and no steps.
    pub review: Review,
}

/// All mistakes of one kind.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Habit {
    /// Which kind.
    pub kind: Kind,
    /// How many there were.
    pub count: usize,
    /// The sum of their losses.
    pub cost: f64,
    /// The worst few.
    pub examples: Vec<Example>,
}

/// A mistake in an [`Overview`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Example {
    /// The name of its game.
    pub game: String,
    /// The move.
    #[serde(flatten)]
    pub step: Step,
}

/// The accuracy of the earlier half of the games, and of the later half.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Trend {
    /// Of the earlier games.
    pub earlier: f64,
    /// Of the later ones.
    pub later: f64,
    /// How much higher each later game is than the one half of the games before it.
    pub change: Mean,
}

impl Overview {
    /// Takes in one more game.
    pub fn add(&mut self, name: String, mut review: Review) {
        for &step in &review.mistakes {
            let Some(kind) = step.why.map(|why| why.kind()) else { continue };
            let habit = self.habits.entry(kind).or_insert(Habit {
                kind,
                count: 0,
                cost: 0.0,
                examples: Vec::new(),
            });
            (habit.count, habit.cost) = (habit.count + 1, habit.cost + f64::from(step.loss));
            let place = habit.examples.partition_point(|example| example.step.loss >= step.loss);
            habit.examples.insert(place, Example { game: name.clone(), step });
            habit.examples.truncate(EXAMPLES_OF_A_HABIT);
        }
        self.mistakes.extend(review.mistakes.iter().map(Step::for_practice));
        let mistake_count = review.mistakes.len();
        review.mistakes = review.mistakes[..mistake_count.min(MISTAKES_OF_A_GAME)].to_vec();
        review.steps = Vec::new();
        self.games.push(ReviewedGame { name, mistake_count, review });
    }

    pub(super) fn skip(&mut self, name: impl Display, cause: impl Display) {
        self.skipped.push(format!("{name}: {cause}"));
    }

    /// For each source that could not be read to its end, its name and the reason.
    pub fn skipped(&self) -> &[String] {
        &self.skipped
    }

    /// As [`Review::boards_of_mistakes`], for all games.
    pub fn boards_of_mistakes(&self) -> String {
        list_of_boards(self.mistakes.clone())
    }

    /// In their order.
    pub fn games(&self) -> &[ReviewedGame] {
        &self.games
    }

    fn accuracies(&self) -> Vec<f64> {
        let played = self.games.iter().filter(|game| game.review.moves > 0);
        played.map(|game| game.review.accuracy).collect()
    }

    /// Of the games that have a move.
    pub fn accuracy(&self) -> Mean {
        let mut accuracy = Mean::of(&self.accuracies());
        accuracy.ci95 = accuracy.ci95.map(|bounds| bounds.map(|bound| bound.clamp(0.0, 1.0)));
        accuracy
    }

    /// From four games up.
    pub fn trend(&self) -> Option<Trend> {
        let all = self.accuracies();
        let half = all.len() / 2;
        let (earlier, later) = (&all[..half], &all[all.len() - half..]);
        let changes =
            Vec::from_iter(later.iter().zip(earlier).map(|(later, earlier)| later - earlier));
        (half >= FEWEST_IN_A_HALF).then(|| Trend {
            earlier: Mean::of(earlier).mean,
            later: Mean::of(later).mean,
            change: Mean::of(&changes),
        })
    }

    /// The costliest first.
    pub fn habits(&self) -> Vec<&Habit> {
        let mut habits = Vec::from_iter(self.habits.values());
        habits.sort_by(|one, other| other.cost.total_cmp(&one.cost));
        habits
    }
}

impl Serialize for Overview {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Keys<'a> {
            games: &'a [ReviewedGame],
            accuracy: Mean,
            trend: Option<Trend>,
            habits: Vec<&'a Habit>,
            skipped: &'a [String],
        }
        Keys {
            games: &self.games,
            accuracy: self.accuracy(),
            trend: self.trend(),
            habits: self.habits(),
            skipped: &self.skipped,
        }
        .serialize(serializer)
    }
}

impl Serialize for ReviewedGame {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::Error;
        // By way of text, the numbers keep the digits that they have in one game's review.
        let text = serde_json::to_string(&self.review).map_err(S::Error::custom)?;
        let mut keys: serde_json::Map<_, _> =
            serde_json::from_str(&text).map_err(S::Error::custom)?;
        keys.remove("steps");
        keys.insert("name".into(), self.name.clone().into());
        keys.insert("mistake_count".into(), self.mistake_count.into());
        keys.serialize(serializer)
    }
}
