//! Measures how often the 95% intervals hold the true value, for `docs/statistics.md`.

use tfe::run::{Contender, Run, RunError};
use tfe::strategy::{Greedy, Priority, Random};

const TRIALS: u64 = 4000;

fn main() -> Result<(), RunError> {
    let contenders = [
        Contender::new("greedy", Greedy),
        Contender::new("random", Random),
        Contender::new("priority", Priority::new(&[])),
    ];
    // So many games that their own error is small beside that of any trial.
    let truth = Run::new(1_000_000).seed(u64::MAX).compare(&contenders)?;
    let holds = |interval: Option<[f64; 2]>, value: f64| {
        interval.is_some_and(|[low, high]| (low..=high).contains(&value))
    };
    println!("games   mean   all differences   rate of 512   warned");
    for games in [5, 10, 30, 100, 300] {
        let mut hits = [0; 4];
        for seed in 0..TRIALS {
            let trial = Run::new(games).seed(games << 32 | seed).compare(&contenders)?;
            let (greedy, true_greedy) = (&trial.strategies[0], &truth.strategies[0]);
            let mut pairs = trial.differences.iter().zip(&truth.differences);
            let checks = [
                holds(greedy.score.ci95, true_greedy.score.mean),
                pairs.all(|(found, exact)| holds(found.ci95, exact.mean)),
                holds(Some(greedy.rate(512).1), true_greedy.rate(512).0),
                !trial.warnings.is_empty(),
            ];
            hits.iter_mut().zip(checks).for_each(|(hits, check)| *hits += u32::from(check));
        }
        let [mean, differences, rate, warned] =
            hits.map(|hits| 100.0 * f64::from(hits) / TRIALS as f64);
        println!("{games:5} {mean:5.1}% {differences:16.1}% {rate:12.1}% {warned:7.1}%");
    }
    Ok(())
}
