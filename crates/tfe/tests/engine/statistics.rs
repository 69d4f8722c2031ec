//! Summaries against plain arithmetic, and the intervals' coverage by simulation.

use tfe::Direction;
use tfe::run::{Contender, Run};
use tfe::stats::Verdict;
use tfe::strategy::{Greedy, Random, Strategy, Turn};

fn scores(run: Run, strategy: impl Strategy + Clone + Sync) -> Vec<f64> {
    let mut games = Vec::new();
    run.on_game(|game| games.push((game.index, game.score))).play(strategy).unwrap();
    games.sort();
    games.into_iter().map(|(_, score)| score.into()).collect()
}

fn mean_and_sd(values: &[f64]) -> (f64, f64) {
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
    (mean, (squares / (values.len() - 1) as f64).sqrt())
}

/// Random play from other draws, so it differs from `Random` in luck alone.
fn skipping(draws: u32) -> impl Fn(&mut Turn) -> Direction + Clone {
    move |turn| {
        for _ in 0..draws {
            turn.rng.next_u32();
        }
        turn.legal.choose(turn.rng).unwrap()
    }
}

#[test]
fn a_summary_agrees_with_its_games() {
    let summary = Run::new(1000).seed(6).play(Greedy).unwrap();
    let mut sorted = scores(Run::new(1000).seed(6), Greedy);
    sorted.sort_by(f64::total_cmp);
    let ((mean, sd), found) = (mean_and_sd(&sorted), &summary.score);
    assert!((found.mean - mean).abs() < 1e-9 && (found.sd.unwrap() - sd).abs() < 1e-9);
    assert!((found.ci95.unwrap()[1] - mean - 1.9623 * sd / 1000f64.sqrt()).abs() < 0.01);
    let order = [found.min, found.percentiles[&5], found.median, found.percentiles[&99], found.max];
    assert_eq!(
        order.map(f64::from),
        [sorted[0], sorted[49], sorted[499].midpoint(sorted[500]), sorted[989], sorted[999]]
    );
    assert_eq!(summary.best.unwrap().score, found.max);
    assert!(summary.histogram.len() <= 12 && summary.warnings.is_empty());
    for bin in summary.histogram {
        let inside = sorted.iter().filter(|&&score| (bin.from..bin.to).contains(&(score as u32)));
        assert_eq!(inside.count() as u64, bin.games);
    }
}

#[test]
fn small_samples_get_a_warning_and_one_game_no_interval() {
    let one = Run::new(1).seed(1).play(Random).unwrap();
    assert_eq!((one.score.ci95, one.score.median), (None, one.score.max));
    assert!(one.warnings[0].contains("too few games (1)"));
    let pair = [Contender::new("a", Greedy), Contender::new("b", Random)];
    assert_eq!(Run::new(20).seed(1).compare(&pair).unwrap().warnings.len(), 1);
}

#[test]
fn differences_are_paired_and_widened_for_their_number() {
    let contenders = [
        Contender::new("random", Random),
        Contender::new("greedy", Greedy),
        Contender::new("again", Greedy),
    ];
    let run = || Run::new(1000).seed(7);
    let comparison = run().compare(&contenders).unwrap();
    assert_eq!(comparison.strategies[0].digest, run().play(Random).unwrap().digest);
    let gaps: Vec<f64> =
        scores(run(), Random).iter().zip(scores(run(), Greedy)).map(|(a, b)| a - b).collect();
    let (mean, sd) = mean_and_sd(&gaps);
    let [worse, _, same] = &comparison.differences[..] else {
        panic!("three strategies make three pairs")
    };
    // Student's quantile for 1 - 0.05 / 6.
    assert!((worse.ci95.unwrap()[1] - mean - 2.398 * sd / 1000f64.sqrt()).abs() < 0.05);
    assert_eq!((worse.verdict, worse.games_needed), (Verdict::Worse, None));
    assert_eq!(
        (same.verdict, same.ci95, same.games_needed),
        (Verdict::Inconclusive, Some([0.0; 2]), None)
    );
}

#[test]
fn an_inconclusive_verdict_says_how_many_games_would_settle_it() {
    let pair = [Contender::new("a", skipping(0)), Contender::new("b", skipping(1))];
    let difference = &Run::new(400).seed(8).compare(&pair).unwrap().differences[0];
    let error = (difference.ci95.unwrap()[1] - difference.mean) / 1.966;
    let expected = 400.0 * (2.8 * error / difference.mean).powi(2);
    assert!((1.0..1.11).contains(&(difference.games_needed.unwrap() as f64 / expected)));
}

/// `examples/coverage.rs` measures this at more sizes and more finely.
#[test]
fn intervals_cover_about_95_percent() {
    let alike = [0, 1, 2].map(|draws| Contender::new("random", skipping(draws)));
    let (mut means, mut families) = (0, 0);
    for seed in 0..1000 {
        let comparison = Run::new(100).seed(seed).compare(&alike).unwrap();
        let [low, high] = comparison.strategies[0].score.ci95.unwrap();
        means += u32::from((low..high).contains(&1094.9));
        families += u32::from(
            comparison.differences.iter().all(|pair| pair.verdict == Verdict::Inconclusive),
        );
    }
    assert!((930..=970).contains(&means) && (935..=980).contains(&families), "{means}, {families}");
}
