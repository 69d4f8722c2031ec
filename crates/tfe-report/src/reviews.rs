//! The sentences and the sheet of a review.

use tfe_ai::review::{Basis, Grade, Review, Stage, Step};

use crate::numbers::{decimal, whole};
use crate::sheet::{Column, Sheet};

fn per_cent(share: impl Into<f64>) -> String {
    format!("{}%", decimal(100.0 * share.into()))
}

/// Strong players differ in the second decimal.
fn accuracy(share: f64) -> String {
    format!("{:.2}%", 100.0 * share)
}

fn signed(change: f64) -> String {
    let shown = per_cent(change);
    if change > 0.0 && shown != per_cent(0.0) { format!("+{shown}") } else { shown }
}

fn count(number: usize) -> String {
    whole(number as u64)
}

pub fn title(review: &Review) -> String {
    let (points, moves) = (whole(review.score), count(review.moves));
    let state = if review.over { "game over" } else { "unfinished" };
    format!("{}: {points} points in {moves} moves, {state}", review.size)
}

pub fn verdict(review: &Review) -> [String; 2] {
    let grades = [Grade::Best, Grade::Good, Grade::Inaccuracy, Grade::Mistake, Grade::Blunder];
    let tally = grades.map(|grade| {
        let moves = review.steps.iter().filter(|step| step.grade == grade).count();
        format!("{} {}", grade.name(), count(moves))
    });
    let luck = match review.luck {
        None => "this strategy's values cannot tell luck".to_owned(),
        Some(luck @ 0.0..) => format!("luck added {}", per_cent(luck)),
        Some(luck) => format!("luck lost {}", per_cent(-luck)),
    };
    [
        format!("accuracy {} ({})", accuracy(review.accuracy), tally.join(", ")),
        format!("moves lost {} of outlook in all, and {luck}", per_cent(review.lost_by_moves)),
    ]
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
    Sheet(vec![
        Column::figures("goal", cells(&|stage| stage.goal.to_string())),
        Column::figures("from move", cells(&|stage| count(stage.first_move))),
        Column::figures("outlook", cells(&|stage| per_cent(stage.outlook))),
        Column::figures("by moves", cells(&|stage| signed(-stage.lost_by_moves))),
        Column::figures("by luck", cells(&|stage| stage.luck.map_or("-".to_owned(), signed))),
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
            format!("For {} moves the", count(moves))
        };
        let judge =
            if basis == Basis::Share { format!(", by {}", review.strategy) } else { String::new() };
        (moves > 0).then(|| format!("{part} outlook is {}{judge}.", basis.text()))
    };
    [Basis::Exact, Basis::Estimated, Basis::Rough, Basis::Share]
        .into_iter()
        .filter_map(scale)
        .collect()
}

pub fn mistake(step: &Step) -> String {
    let Step { played, best, .. } = step;
    let what = match (step.goal, step.basis) {
        (Some(tile), Basis::Exact) => format!("the exact chance of {tile}"),
        (Some(tile), _) => format!("the chance of {tile}"),
        (None, _) => "the outlook".to_owned(),
    };
    let (before, after) = (per_cent(step.outlook), per_cent(step.outlook - step.loss));
    let (number, grade) = (count(step.number), step.grade.name());
    format!("move {number}, {grade}: {played}, not {best}, cut {what} from {before} to {after}")
}
