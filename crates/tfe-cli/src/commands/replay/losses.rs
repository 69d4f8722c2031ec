//! What a game's moves lose by a judge's values.

use std::fmt;

use tfe::Direction;
use tfe::grid::Grid;
use tfe_ai::Hint;

use crate::move_value;
use crate::numbers::whole;

#[derive(Default)]
pub(super) struct Losses {
    pub total: f64,
    judged: u64,
    faulty: u64,
    /// The move's number, its loss and its hint.
    worst: Option<(usize, f32, Hint<Grid>)>,
}

impl Losses {
    /// Gives the loss of this move, if the judge has a value for it.
    pub fn add(&mut self, number: usize, played: Direction, hint: &Hint<Grid>) -> Option<f32> {
        let loss = hint.loss(played)?;
        self.total += f64::from(loss);
        self.judged += 1;
        self.faulty += u64::from(loss > 0.0);
        if loss > self.worst.as_ref().map_or(0.0, |&(_, worst, _)| worst) {
            self.worst = Some((number, loss, hint.clone()));
        }
        Some(loss)
    }
}

impl fmt::Display for Losses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.judged == 0 {
            return write!(f, "the judge has no value for any of these moves");
        }
        let Some((number, loss, hint)) = &self.worst else {
            return write!(f, "none of the {} judged moves loses anything", whole(self.judged));
        };
        let [total, worst] =
            [self.total as f32, *loss].map(|loss| move_value::in_digits(loss, hint));
        let (faulty, judged) = (whole(self.faulty), whole(self.judged));
        write!(
            f,
            "{faulty} of the {judged} judged moves lose {total} in all; the worst is move {number}, with {worst}"
        )
    }
}
