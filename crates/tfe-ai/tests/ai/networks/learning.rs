use std::ops::ControlFlow;
use std::time::Duration;

use tfe::records::IfExists::{Fail, Overwrite, Resume};
use tfe::run::Run;
use tfe::{Bitboard, FourChance, GameRng};
use tfe_ai::Spec;
use tfe_ai::ntuple::{Budget, Method, Network, NetworkError, Recipe, Settings, Training};
use tfe_ai::search::Evaluator;

use super::support::{Scratch, boards, indices, settings};

const PATTERNS: [&str; 3] = ["012", "014", "56"];

/// The learner of `docs/training.md`, on tables in the file's order.
struct Plain {
    recipe: Recipe,
    /// For each pattern and index: the weight, the signed sum and the absolute sum.
    tables: [Vec<[f32; 3]>; 3],
}

impl Plain {
    fn value(&self, board: Bitboard) -> f32 {
        let sum = |(pattern, table): (&&str, &Vec<[f32; 3]>)| {
            indices(pattern, board).iter().map(|&index| table[index][0]).sum::<f32>()
        };
        PATTERNS.iter().zip(&self.tables).map(sum).sum()
    }

    fn update(&mut self, steps: &[(Bitboard, f32, f32)]) {
        let lambda = self.recipe.lambda;
        let (_, points, value) = steps[steps.len() - 1];
        let target =
            steps[1..steps.len() - 1].iter().rfold(points + value, |target, (_, points, value)| {
                points + (1.0 - lambda) * value + lambda * target
            });
        let error = target - self.value(steps[0].0);
        for (pattern, table) in PATTERNS.iter().zip(&mut self.tables) {
            for index in indices(pattern, steps[0].0) {
                let [weight, signed, absolute] = table[index];
                let is_plain = self.recipe.method == Method::Td || absolute == 0.0;
                let scale = if is_plain { 1.0 } else { signed.abs() / absolute };
                let step = self.recipe.alpha / 24.0 * error * scale;
                table[index] = [weight + step, signed + error, absolute + error.abs()];
            }
        }
    }

    /// Returns the afterstates.
    fn play(
        &mut self,
        mut afterstate: Bitboard,
        rng: &mut GameRng,
        horizon: usize,
    ) -> Vec<Bitboard> {
        let mut steps = Vec::new();
        loop {
            let board = afterstate.spawn(self.recipe.four_chance, rng);
            let options = board.afterstates().into_iter().flatten();
            let options =
                options.map(|after| (after.board, after.points as f32, self.value(after.board)));
            let Some(best) = options.reduce(|a, b| if b.1 + b.2 > a.1 + a.2 { b } else { a })
            else {
                break;
            };
            afterstate = best.0;
            steps.push(best);
            if steps.len() > horizon {
                self.update(&steps[steps.len() - horizon - 1..]);
            }
        }
        let path: Vec<_> = steps.iter().map(|step| step.0).collect();
        steps.push((Bitboard(0), 0.0, 0.0));
        (path.len().saturating_sub(horizon)..path.len()).for_each(|due| self.update(&steps[due..]));
        path
    }
}

#[test]
fn training_equals_a_plain_learner_bit_for_bit() {
    for (method, lambda, horizon, optimism, restarts, four_chance) in [
        (Method::Td, 0.0, 1, 0.0, 0, 0.1),
        (Method::Td, 0.7, 7, 2400.0, 2, 0.4),
        (Method::Tc, 0.5, 4, 0.0, 1, 0.1),
    ] {
        let mut wishes = settings(&PATTERNS.join(","), method, 60);
        (wishes.lambda, wishes.decay) = (Some(lambda), Some(0.0));
        (wishes.optimism, wishes.restarts) = (Some(optimism), Some(restarts));
        let four_chance = FourChance::new(four_chance).unwrap();
        wishes.four_chance = Some(four_chance);
        let scratch = Scratch::new();
        let history = scratch.train(Fail, wishes).unwrap().history;

        let tables =
            PATTERNS.map(|pattern| vec![[optimism / 24.0, 0.0, 0.0]; 1 << (4 * pattern.len())]);
        let (mut plain, mut moves) = (Plain { recipe: history.legs[0].recipe, tables }, 0);
        for index in 0..60 {
            let mut rng = GameRng::new(1, index);
            let mut start = Bitboard(0).spawn(four_chance, &mut rng);
            for _ in 0..=restarts {
                let path = plain.play(start, &mut rng, horizon);
                moves += path.len() as u64;
                if path.len() < 100 {
                    break;
                }
                start = path[path.len() / 2];
            }
        }
        assert_eq!((history.games, history.moves), (60, moves));
        let (tensors, network) = (scratch.tensors(), Network::load(&scratch.path).unwrap());
        for (pattern, table) in PATTERNS.iter().zip(&plain.tables) {
            assert!(
                table.iter().map(|entry| &entry[0]).eq(&tensors[&format!("weights.0.{pattern}")])
            );
            let sums = tensors.get(&format!("coherence.0.{pattern}"));
            assert_eq!(sums.is_some(), method == Method::Tc);
            assert!(sums.is_none_or(|sums| table.iter().flat_map(|entry| &entry[1..]).eq(sums)));
        }
        let (boards, mut values) = (Vec::from_iter(boards()), [0.0; 300]);
        network.values(&boards, &mut values);
        assert!(boards.iter().map(|&board| plain.value(board)).eq(values));
    }
}

#[test]
fn a_seed_fixes_the_weights_and_the_games_played_with_them() {
    let scratch = Scratch::new();
    let checksums = [Method::Td, Method::Tc]
        .map(|method| scratch.train(Overwrite, settings("5x4", method, 300)).unwrap().checksum);
    let spec: Spec = format!("ntuple:weights={},depth=2", scratch.path.display()).parse().unwrap();
    let summary = Run::new(10).seed(1).play_with(|| spec.player()).unwrap();
    assert_eq!(
        [&checksums[0], &checksums[1], &summary.digest],
        ["f4d84a2e", "832e2bb7", "5ba3b3cfab5974be"]
    );
    assert_eq!(spec.fingerprint().as_ref(), Some(&checksums[1]));
}

#[test]
fn stopping_and_resuming_gives_the_weights_of_an_unbroken_training() {
    let (whole, broken) = (Scratch::new(), Scratch::new());
    let mut wishes = settings("0123,45", Method::Tc, 3000);
    wishes.four_chance = FourChance::new(0.3).ok();
    let expected = whole.train(Fail, wishes.clone()).unwrap();

    wishes.checkpoint = Some(Duration::from_nanos(1));
    let stop = |history: &tfe_ai::ntuple::History| {
        if history.games < 200 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    assert!(Training::new(&broken.path, Fail, wishes).unwrap().run(stop).unwrap().partial);
    let mut bare = Settings::default();
    bare.threads = Some(1);
    let resumed = broken.train(Resume, bare.clone()).unwrap();
    assert_eq!(
        (resumed.checksum, resumed.history.moves),
        (expected.checksum, expected.history.moves)
    );

    bare.budget = Some(Budget::Games(70));
    let extended = broken.train(Resume, bare).unwrap().history;
    assert_eq!((extended.games, extended.legs.len()), (3070, 2));
}

#[test]
fn threads_learn_together_and_play_exactly_the_budget() {
    let mut wishes = settings("5x4", Method::Tc, 2130);
    wishes.threads = Some(3);
    let history = Scratch::new().train(Fail, wishes).unwrap().history;
    assert_eq!(history.games, 2130);
    assert!(history.curve[1].mean > 10_000.0, "{:?}", history.curve);
}

#[test]
fn divergence_is_reported_and_never_saved() {
    let scratch = Scratch::new();
    scratch.train(Fail, settings("5x4", Method::Td, 3000)).unwrap();
    let good = scratch.bytes();
    for (if_exists, alpha, games, sign) in [
        (Resume, 5.0, 3000, "beyond any score"),
        (Overwrite, 1e30, 3000, "beyond any score"),
        (Resume, 0.9, 1000, "fell from"),
        (Resume, 1.0, 30, "fell from"),
    ] {
        let mut wishes = settings("5x4", Method::Td, games);
        wishes.alpha = Some(alpha);
        let error = scratch.train(if_exists, wishes).unwrap_err();
        assert!(
            matches!(error, NetworkError::Diverged { .. }) && error.to_string().contains(sign),
            "{error}"
        );
        assert!(scratch.bytes() == good);
    }
    assert_eq!(scratch.folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_later_stage_starts_from_the_one_before_and_then_learns_apart() {
    let scratch = Scratch::new();
    let mut wishes = settings("0123,45", Method::Td, 300);
    wishes.stages = Some(vec![256, 32768]);
    scratch.train(Fail, wishes).unwrap();
    let tensors = scratch.tensors();
    let [first, second, unreached] =
        [0, 1, 2].map(|stage| &tensors[&format!("weights.{stage}.45")]);
    assert!(first != second && second == unreached && first[0x88] == 0.0);

    let network = Network::load(&scratch.path).unwrap();
    for board in boards() {
        let largest = tfe::Board::from(board).largest_tile();
        let stage = usize::from(largest >= 256) + usize::from(largest >= 32768);
        let sum = |pattern| {
            indices(pattern, board)
                .iter()
                .map(|&index| tensors[&format!("weights.{stage}.{pattern}")][index])
                .sum::<f32>()
        };
        assert_eq!(network.value(board), sum("0123") + sum("45"));
    }
}

#[test]
fn faulty_settings_are_refused_before_anything_is_written() {
    for (text, cause) in [
        ("4x7", "4x7 is no pattern"),
        ("011", "no pattern"),
        ("", "out of range"),
        ("01,01", "twice"),
        ("01234567,12345678", "34360 MB"),
    ] {
        let message = text.parse::<tfe_ai::ntuple::Shape>().unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    let scratch = Scratch::new();
    let refuses = |if_exists, change: fn(&mut Settings), cause: &str| {
        let mut wishes = settings("01", Method::Td, 1);
        change(&mut wishes);
        let message = Training::new(&scratch.path, if_exists, wishes).err().unwrap().to_string();
        assert!(message.contains(cause), "{message}");
    };
    refuses(Fail, |wishes| wishes.alpha = Some(f32::NAN), "alpha must be");
    refuses(Fail, |wishes| wishes.lambda = Some(1.5), "lambda must be");
    refuses(Fail, |wishes| wishes.stages = Some(vec![512, 256]), "ascending");
    assert_eq!(scratch.folder.path().read_dir().unwrap().count(), 0);

    scratch.train(Fail, settings("01", Method::Td, 1)).unwrap();
    refuses(Fail, |_| {}, "exists");
    refuses(Resume, |wishes| wishes.shape = "02".parse().ok(), "cannot change");
    refuses(Resume, |wishes| wishes.optimism = Some(5.0), "new network only");
    let _first = Training::new(&scratch.path, Resume, Settings::default()).unwrap();
    refuses(Overwrite, |_| {}, "another training");
}
