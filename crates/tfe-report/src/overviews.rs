//! The sentences and sheets of many reviews.

use tfe_ai::review::{Habit, Overview, ReviewedGame, Trend};

use crate::numbers::{decimal, whole};
use crate::reviews::{accuracy, count, per_cent};
use crate::sheet::{Column, Sheet};

/// A longer list would hide the habits. It is then cut to the first and the last games.
const MOST_GAMES_LISTED: usize = 20;

pub fn title(overview: &Overview) -> String {
    let games = overview.games();
    let moves = games.iter().map(|game| game.review.moves).sum();
    let noun = if games.len() == 1 { "game" } else { "games" };
    format!("{} {noun}, {} moves", count(games.len()), count(moves))
}

pub fn verdict(overview: &Overview) -> Vec<String> {
    let mean = overview.accuracy();
    let bounds =
        |[low, high]: [f64; 2]| format!(" (95% interval {} to {})", accuracy(low), accuracy(high));
    let bounds = mean.ci95.map_or(String::new(), bounds);
    let accuracy =
        mean.mean.is_finite().then(|| format!("accuracy {}{bounds}", accuracy(mean.mean)));
    accuracy.into_iter().chain(overview.trend().map(trend)).collect()
}

fn trend(Trend { earlier, later, change, .. }: Trend) -> String {
    let word = match change.ci95 {
        Some([low, _]) if low > 0.0 => "improving",
        Some([_, high]) if high < 0.0 => "getting worse",
        _ => "no change beyond chance",
    };
    let (earlier, later) = (accuracy(earlier), accuracy(later));
    format!(
        "trend: {word}, with {earlier} in the earlier half of the games and {later} in the later"
    )
}

pub fn games(overview: &Overview) -> Sheet {
    let mut listed = Vec::from_iter(overview.games().iter().map(Some));
    if listed.len() > MOST_GAMES_LISTED {
        listed.splice(MOST_GAMES_LISTED / 2..listed.len() - MOST_GAMES_LISTED / 2, [None]);
    }
    let cells = |cell: fn(&ReviewedGame) -> String| {
        listed.iter().map(move |game| game.map_or("...".to_owned(), cell))
    };
    Sheet(vec![
        Column::words("game", cells(|game| game.name.escape_debug().to_string())),
        Column::figures("score", cells(|game| whole(game.review.score))),
        Column::figures("moves", cells(|game| count(game.review.moves))),
        Column::figures("mistakes", cells(|game| count(game.mistake_count))),
        Column::figures("accuracy", cells(|game| accuracy(game.review.accuracy))),
    ])
}

pub fn habits(overview: &Overview) -> Sheet {
    let (habits, games) = (overview.habits(), overview.games().len() as f64);
    let all: f64 = habits.iter().map(|habit| habit.cost).sum();
    let cells =
        |cell: &dyn Fn(&Habit) -> String| Vec::from_iter(habits.iter().map(|habit| cell(habit)));
    Sheet(vec![
        Column::words("habit", cells(&|habit| habit.kind.text().to_owned())),
        Column::figures("share of the cost", cells(&|habit| per_cent(habit.cost / all))),
        Column::figures("times a game", cells(&|habit| decimal(habit.count as f64 / games))),
    ])
}
