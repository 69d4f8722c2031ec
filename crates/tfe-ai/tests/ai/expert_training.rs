//! Training the expert, and its files.

use std::fs;
use std::ops::ControlFlow;
use std::path::Path;

use tfe::files::IfExists;
use tfe::run::Run;
use tfe_ai::Spec;
use tfe_ai::expert::{History, Settings, Trained, Training};
use tfe_ai::ntuple::Budget;

const FIXTURE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/expert-1.safetensors");

/// The episodes in a round.
const ROUND: u64 = 560;

/// Goes on from whatever is at `path`.
fn train(path: &Path, rounds: u64, threads: usize, stops: impl Fn(&History) -> bool) -> Trained {
    let mut settings = Settings::default();
    settings.budget = Some(Budget::Games(rounds * ROUND));
    (settings.seed, settings.threads) = (Some(1), Some(threads));
    let watch = |history: &History| match stops(history) {
        true => ControlFlow::Break(()),
        false => ControlFlow::Continue(()),
    };
    Training::new(path, IfExists::Resume, settings).unwrap().run(watch).unwrap()
}

fn spec(path: &Path) -> Result<Spec, String> {
    let spec = format!("expert:weights={},effort=1", path.display());
    spec.parse().map_err(|error: tfe_ai::SpecError| error.to_string())
}

fn mean_score(path: &Path) -> f64 {
    let spec = spec(path).unwrap();
    Run::new(50).seed(1).play_with(|| spec.player()).unwrap().score.mean
}

#[test]
fn a_training_learns_and_ends_alike_after_stops_and_on_any_threads() {
    const ROUNDS: u64 = 40;
    let folder = tempfile::tempdir().unwrap();
    let [whole, stopped] = ["whole", "stopped"].map(|name| folder.path().join(name));
    let unbroken = train(&whole, ROUNDS, 1, |_| false);
    assert_eq!((unbroken.partial, unbroken.checksum.as_str()), (false, "08a37ea5"));

    assert!(train(&stopped, ROUNDS, 2, |history| history.games == 3 * ROUND).partial);
    let early = mean_score(&stopped);
    let calls_at_the_end = std::cell::Cell::new(0);
    let among_the_chances = |history: &History| {
        calls_at_the_end.set(calls_at_the_end.get() + u64::from(history.games == ROUNDS * ROUND));
        calls_at_the_end.get() == 2
    };
    assert!(train(&stopped, ROUNDS, 2, among_the_chances).partial);
    let resumed = train(&stopped, ROUNDS, 2, |_| false);
    assert_eq!((resumed.checksum, resumed.history.legs.len()), (unbroken.checksum, 1));
    let means = |history: &History| Vec::from_iter(history.curve.iter().map(|point| point.mean));
    assert_eq!(means(&resumed.history), means(&unbroken.history));
    assert!(mean_score(&whole) > 1.5 * early, "{} after {early}", mean_score(&whole));
}

#[test]
fn format_1_plays_and_is_trained_further() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("expert");
    fs::copy(FIXTURE, &path).unwrap();
    assert_eq!(mean_score(&path), 981.12);
    let before = spec(&path).unwrap().fingerprint();
    let History { games, legs, .. } = train(&path, 1, 1, |_| false).history;
    assert_eq!((games, legs.len()), (2 * ROUND, 2));
    assert_ne!(spec(&path).unwrap().fingerprint(), before);
}

#[test]
fn the_built_in_weights_are_such_a_file_and_keep_to_their_size() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tfe-weights/expert.safetensors");
    let digest =
        |spec: Spec| Run::new(2).seed(1).until(2048).play_with(|| spec.player()).unwrap().digest;
    assert_eq!(digest(spec(&path).unwrap()), digest("expert:effort=1".parse().unwrap()));
    use tfe_small_weights::{EXPERT_2X4, EXPERT_3X3, EXPERT_3X4};
    assert!(EXPERT_2X4.len() + EXPERT_3X3.len() + EXPERT_3X4.len() <= 4_000_000);
    assert!(tfe_weights::EXPERT.len() + tfe_weights::SURVIVAL.len() < 9_900_000);
}

#[test]
fn a_wrong_or_damaged_file_gets_its_cause_and_is_not_trained_over() {
    let folder = tempfile::tempdir().unwrap();
    let (path, good) = (folder.path().join("expert"), fs::read(FIXTURE).unwrap());
    let with_text = |old: &str, new: &str| {
        let at = good.windows(old.len()).position(|bytes| bytes == old.as_bytes()).unwrap();
        [&good[..at], new.as_bytes(), &good[at + old.len()..]].concat()
    };
    let of_ntuples = Path::new(FIXTURE).with_file_name("format-1.safetensors");
    for (bytes, cause) in [
        (b"text".to_vec(), "not a file of the expert's weights"),
        (fs::read(of_ntuples).unwrap(), "an n-tuple network"),
        (good[..good.len() - 1].to_vec(), "cut short"),
        ([&good[..good.len() - 1], &[!good[good.len() - 1]]].concat(), "checksum"),
        (with_text(r#"\"width\":64"#, r#"\"width\":32"#), "checksum"),
        (with_text(r#""version":"1""#, r#""version":"9""#), "format version \"9\""),
    ] {
        fs::write(&path, &bytes).unwrap();
        assert!(spec(&path).unwrap_err().contains(cause), "{cause}");
        let refusal = Training::new(&path, IfExists::Resume, Settings::default()).err().unwrap();
        assert!(refusal.to_string().contains(cause) && fs::read(&path).unwrap() == bytes);
    }
}
