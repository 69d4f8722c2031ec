//! What the user's last move cost.

use tfe::Direction;
use tfe::grid::Grid;
use tfe_ai::Hint;
use tfe_ai::review::{Assessment, Basis, Grade};

use crate::numbers::percent;

/// A line on `played`, by the hint for the board that it was made on.
pub(super) fn cost(played: Direction, hint: &Hint<Grid>) -> Option<String> {
    let assessment = Assessment::of(hint)?;
    let loss = assessment.loss(played)?;
    let grade = Grade::by(&assessment, loss);
    if grade == Grade::Best {
        return Some(format!("Last move: {played} was best."));
    }
    let scale = match (assessment.goal_name(), assessment.basis) {
        (Some(tile), _) => format!("the chance of {tile}"),
        (None, Basis::Exact) => "the table's chance".to_owned(),
        (None, _) => "the outlook".to_owned(),
    };
    let loss = if loss < 0.0001 { "under 0.01%".to_owned() } else { percent(loss.into()) };
    let (grade, best) = (grade.name(), assessment.best);
    Some(format!("Last move ({grade}): {played} took {loss} off {scale}; {best} was best."))
}
