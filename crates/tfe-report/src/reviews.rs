//! The sentences and the sheet of a review.

use tfe::Direction;
use tfe::grid::Grid;
use tfe_ai::review::{Basis, Grade, Review, Stage, Step};

use crate::numbers::{decimal, whole};
use crate::sheet::{Column, Sheet};

pub fn per_cent(share: impl Into<f64>) -> String {
    format!("{}%", decimal(100.0 * share.into()))
}

/// Strong players differ in the second decimal.
pub fn accuracy(share: f64) -> String {
    format!("{:.2}%", 100.0 * share)
}

pub fn count(number: usize) -> String {
    whole(number as u64)
}

pub fn title(review: &Review) -> String {
    let (points, moves) = (whole(review.score), count(review.moves));
    let state = if review.over { "game over" } else { "unfinished" };
    format!("{}: {points} points in {moves} moves, {state}", review.size)
}

pub fn verdict(review: &Review) -> Vec<String> {
    let grades = [Grade::Best, Grade::Good, Grade::Inaccuracy, Grade::Mistake, Grade::Blunder];
    let tally = grades.map(|grade| {
        let moves = review.steps.iter().filter(|step| step.grade == grade).count();
        format!("{} {}", grade.name(), count(moves))
    });
    let accuracy = format!("accuracy {} ({})", accuracy(review.accuracy), tally.join(", "));
    [accuracy].into_iter().chain(review.luck_in_words()).collect()
}

pub fn stages(review: &Review) -> Sheet {
    let cells = |cell: &dyn Fn(&Stage) -> String| Vec::from_iter(review.stages.iter().map(cell));
    let result = |stage: &Stage| match stage {
        Stage { made: true, .. } => "made".to_owned(),
        // The game went into a table's formation or out of it, and so has another goal.
        _ if stage.last_move < review.moves => "left".to_owned(),
        _ if review.over => "lost".to_owned(),
        _ => "open".to_owned(),
    };
    let mistakes = |stage: &Stage| {
        let steps = &review.steps[stage.first_move - 1..stage.last_move];
        count(steps.iter().filter(|step| step.grade > Grade::Good).count())
    };
    Sheet(vec![
        Column::figures("goal", cells(&|stage| stage.name.clone())),
        Column::figures("from move", cells(&|stage| count(stage.first_move))),
        Column::figures("outlook", cells(&|stage| per_cent(stage.outlook))),
        Column::figures("mistakes", cells(&mistakes)),
        Column::words("result", cells(&result)),
        Column::figures("accuracy", cells(&|stage| accuracy(stage.accuracy))),
    ])
}

/// What the outlook is, for each basis that occurs.
pub fn scales(review: &Review) -> Vec<String> {
    let scale = |basis: Basis| {
        let moves = review.steps.iter().filter(|step| step.basis == basis).count();
        let part = if moves == review.moves {
            "The".into()
        } else {
            format!("For {} of the moves the", count(moves))
        };
        let judge =
            if basis == Basis::Share { format!(", by {}", review.strategy) } else { String::new() };
        (moves > 0).then(|| format!("{part} outlook is {}{judge}.", basis.text()))
    };
    [Basis::Exact, Basis::Estimated, Basis::Played, Basis::Rough, Basis::Share]
        .into_iter()
        .filter_map(scale)
        .collect()
}

pub fn mistake(step: &Step) -> String {
    let Step { played, best, .. } = step;
    let what = match (step.goal_name(), step.basis) {
        (Some(tile), Basis::Exact) => format!("the exact chance of {tile}"),
        (Some(tile), _) => format!("the chance of {tile}"),
        (None, _) => "the outlook".to_owned(),
    };
    let [before, after] = [step.outlook, step.outlook - step.loss].map(f64::from);
    // A small loss is a mistake only where the risk was smaller still.
    let decimals = if step.loss < 0.01 { 2 } else { 1 };
    let [before, after] = [before, after].map(|share| format!("{:.decimals$}%", 100.0 * share));
    let (number, grade) = (count(step.number), step.grade.name());
    format!("move {number}, {grade}: {played}, not {best}, cut {what} from {before} to {after}")
}

/// How the game may go on after the played move and after the best, each with its heading.
pub fn lines(step: &Step) -> Vec<(&'static str, Vec<(Direction, Grid)>)> {
    let lines = step.why.iter().flat_map(|why| why.lines());
    ["played", "better"].into_iter().zip(lines).collect()
}
