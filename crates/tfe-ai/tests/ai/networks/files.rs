use safetensors::SafeTensors;
use tfe::Bitboard;
use tfe::records::IfExists::{Fail, Resume};
use tfe_ai::ntuple::{Method, Network, Settings};
use tfe_ai::search::Evaluator;

use super::support::{Scratch, settings};

const FORMAT_1: &[u8] = include_bytes!("../../fixtures/format-1.safetensors");

fn replaced(from: &str, to: &str) -> Vec<u8> {
    let at = FORMAT_1.windows(from.len()).position(|window| window == from.as_bytes()).unwrap();
    [&FORMAT_1[..at], to.as_bytes(), &FORMAT_1[at + from.len()..]].concat()
}

#[test]
fn format_1_keeps_opening_and_resuming() {
    let scratch = Scratch::new();
    let network = scratch.load(FORMAT_1).unwrap();
    let values =
        [0x0010_0010_1341_5654, 0x0010_0010_1341_9654].map(|board| network.value(Bitboard(board)));
    assert_eq!(values, [4484.3477, 4244.1563]);
    let history = scratch.train(Resume, Settings::default()).unwrap().history;
    assert_eq!((history.games, history.legs.len()), (400, 2));
    assert!(history.legs.iter().all(|leg| leg.recipe.four_chance == tfe::FourChance::STANDARD));
}

#[test]
fn a_file_saved_again_by_the_safetensors_library_still_opens() {
    let (_, header) = SafeTensors::read_metadata(FORMAT_1).unwrap();
    let tensors = SafeTensors::deserialize(FORMAT_1).unwrap().tensors();
    let again = safetensors::serialize(tensors.clone(), header.metadata().clone()).unwrap();
    let scratch = Scratch::new();
    let [ours, theirs] =
        [FORMAT_1, &again].map(|bytes| scratch.load(bytes).unwrap().value(Bitboard(0x1234)));
    assert_eq!(ours, theirs);
    let foreign = safetensors::serialize(tensors, None).unwrap();
    assert!(scratch.load(&foreign).err().unwrap().contains("not a network of n-tuples"));
}

#[test]
fn faulty_files_get_their_cause() {
    let scratch = Scratch::new();
    let mut flipped = FORMAT_1.to_vec();
    flipped[FORMAT_1.len() - 100] ^= 1;
    for (bytes, cause) in [
        (flipped, "numbers do not match its checksum"),
        (replaced(r#""version":"1""#, r#""version":"3""#), "upgrade tfe"),
        (replaced(r#""stages":"[256]""#, r#""stages":"[512]""#), "header does not match"),
        (replaced("weights.0.01", "weights.0.10"), "weights.0.01 is missing"),
        ([FORMAT_1, b"\n"].concat(), "goes on after"),
        ([&u64::from(u32::MAX).to_le_bytes(), &FORMAT_1[8..]].concat(), "over the limit"),
        (b"just some text".to_vec(), "not a network"),
    ] {
        let message = scratch.load(&bytes).err().unwrap();
        assert!(message.contains(cause), "{message}");
    }
    for length in (0..FORMAT_1.len()).step_by(61) {
        assert!(scratch.load(&FORMAT_1[..length]).err().unwrap().contains("cut short"), "{length}");
    }
    assert!(
        Network::load(scratch.folder.path())
            .err()
            .unwrap()
            .to_string()
            .contains("not a regular file")
    );
}

#[test]
fn a_draft_left_by_a_killed_training_is_used_again() {
    let scratch = Scratch::new();
    std::fs::write(scratch.path.with_extension("safetensors.partial"), vec![7; 100_000]).unwrap();
    scratch.train(Fail, settings("01", Method::Td, 5)).unwrap();
    assert!(Network::load(&scratch.path).is_ok());
    assert_eq!(scratch.folder.path().read_dir().unwrap().count(), 1);
}
