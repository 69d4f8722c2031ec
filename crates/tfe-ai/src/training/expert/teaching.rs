//! A whole training in one call, with no file.

use std::ops::ControlFlow;

use super::Outcomes;
use super::course::Course;
use crate::threads;

const SEED: u64 = 2048;
const REPORTS: u64 = 20;

/// Learns a network from nothing in so many `rounds`, and gives its file. `report` hears of the
/// rounds done, and of the share of episodes lost with two large tiles, with three, and so on.
#[doc(hidden)]
pub fn teach(rounds: u64, mut report: impl FnMut(u64, &[f64])) -> Vec<u8> {
    let mut course = Course::first(Default::default(), SEED).expect("there is memory to train");
    let threads = threads::useful(usize::MAX);
    for round in 0..rounds {
        course.play_round(round, round as f32 / rounds as f32, threads);
        if (round + 1).is_multiple_of(rounds.div_ceil(REPORTS)) {
            let outcomes = std::mem::take(&mut course.self_play.outcomes);
            report(round + 1, &outcomes.map(Outcomes::share_lost)[2..]);
        }
    }
    let draft = course.finish(rounds, threads, &mut |_| ControlFlow::Continue(()));
    draft.ok().flatten().expect("there is memory to train").finish().0
}
