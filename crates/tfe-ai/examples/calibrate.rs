//! Holds the judge's chances against the referee's, on all the fixed positions.
//!
//! `cargo run --release -p tfe-ai --example calibrate`

#[path = "../tests/ai/refereed.rs"]
mod refereed;

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use refereed::{NEVER, Position, in_points, listed_mistakes, positions, quick_errors};
use tfe_ai::judge::Judge;
use tfe_ai::odds::{Budget, OddsSearch};

/// The odds take their time, so they are asked of one position in so many.
const ODDS_STRIDE: usize = 4;

fn show(what: &str, errors: Vec<f64>) {
    let count = errors.len();
    let within = errors.iter().filter(|&&error| error <= 0.03).count() as f64 / count as f64;
    let ([mean, high], within) = (in_points(errors), 100.0 * within);
    println!(
        "{what:32} {count:5} moves, mean {mean:.2}, 95th percentile {high:.2}, within 3 points {within:.1}%"
    );
}

/// For every legal move, if the board's goal is a new largest tile.
fn errors_of_the_odds(
    Position { board, chances, .. }: &Position,
    time: Duration,
) -> Option<Vec<f64>> {
    let goal = Judge::new(Default::default()).advise(*board, &NEVER).ok()?.target;
    let search = OddsSearch::new(goal.filter(|&tile| tile > board.largest_tile())?).ok()?;
    let solution =
        search.budget(Budget::Time(time)).run((*board).try_into().ok()?, &NEVER, |_, _| {})?;
    let moves = solution.odds().moves.into_iter().zip(*chances);
    Some(moves.filter_map(|(ours, theirs)| Some((ours?.chance - theirs?).abs())).collect())
}

fn main() {
    let all = positions();
    for source in BTreeSet::from_iter(all.iter().map(|position| position.source)) {
        show(
            &format!("quick: {source}"),
            quick_errors(all.iter().filter(|one| one.source == source)),
        );
    }
    let started = Instant::now();
    show("quick", quick_errors(all.iter()));
    println!("  in {:.1?} a board", started.elapsed() / all.len() as u32);

    let mistakes = listed_mistakes(all.iter());
    show(
        "listed mistakes and best moves",
        mistakes.iter().flat_map(|&(errors, _)| errors).collect(),
    );
    let no_worse = mistakes.iter().filter(|&&(_, loss)| loss <= 0.0).count();
    println!("  {no_worse} of {} are no worse than the best move", mistakes.len());

    for time in [200, 1000].map(Duration::from_millis) {
        let errors =
            all.iter().step_by(ODDS_STRIDE).filter_map(|one| errors_of_the_odds(one, time));
        show(&format!("odds after {time:?}"), errors.flatten().collect());
    }
}
