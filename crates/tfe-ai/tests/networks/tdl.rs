use tfe_ai::ntuple::Network;
use tfe_ai::search::Evaluator;

use crate::support::{Scratch, boards, indices};

/// A table whose weight at each index is that index plus `base`.
fn table(signature: u64, cells: u32, size: u16, base: u16, sums: bool) -> Vec<u8> {
    let count = 16u64.pow(cells);
    let mut bytes =
        [&[4][..], &signature.to_le_bytes(), &size.to_le_bytes(), &count.to_le_bytes()].concat();
    for weight in (0..count as u16).map(|index| f32::from(base + index)) {
        match size {
            2 => bytes.extend(half::f16::from_f32(weight).to_le_bytes()),
            4 => bytes.extend(weight.to_le_bytes()),
            _ => bytes.extend(f64::from(weight).to_le_bytes()),
        }
    }
    if sums {
        bytes.extend(
            [&4u16.to_le_bytes()[..], &(2 * count).to_le_bytes(), &vec![9; 8 * count as usize]]
                .concat(),
        );
    }
    [bytes, vec![0, 0]].concat()
}

fn file(tables: &[Vec<u8>]) -> Vec<u8> {
    [&[0][..], &(tables.len() as u32).to_le_bytes(), &tables.concat()].concat()
}

#[test]
fn every_size_of_weight_reads_in_the_right_order() {
    let scratch = Scratch::new();
    for (prefix, size, sums) in [(&b""[..], 2, false), (b"w", 4, true), (b"", 8, false)] {
        let tables =
            [table(3 << 32 | 0x012, 3, 4, 0, sums), table(2 << 32 | 0x45, 2, size, 0, sums)];
        let network = scratch.load(&[prefix, &file(&tables)].concat()).unwrap();
        for board in boards() {
            let expected: usize =
                ["012", "45"].iter().flat_map(|pattern| indices(pattern, board)).sum();
            assert_eq!(network.value(board), expected as f32);
        }
    }
}

#[test]
fn stages_need_their_thresholds() {
    let scratch = Scratch::new();
    let tables =
        [table(8 << 32 | 0x1000_0005, 1, 4, 100, false), table(8 << 32 | 5, 1, 4, 0, false)];
    assert!(scratch.load(&file(&tables)).err().unwrap().contains("stages=16384"));
    let network = Network::load_with_stages(&scratch.path, &[24576]).unwrap();
    assert_eq!([0xe00c, 0xe00d].map(|board| network.value(tfe::Bitboard(board))), [0.0, 800.0]);
}

#[test]
fn faulty_files_get_their_cause() {
    let scratch = Scratch::new();
    let good = file(&[table(2 << 32 | 0x45, 2, 4, 0, true)]);
    let with = |at: usize, bytes: &[u8]| [&good[..at], bytes, &good[at + bytes.len()..]].concat();
    for (bytes, cause) in [
        (with(5, &[2]), "old table version 2"),
        (with(5, &[127]), "old table version 127"),
        (with(6, b"num@lt  "), "num@lt"),
        (with(6, &[0x44]), "44 is no pattern"),
        (with(14, &[3]), "of 3 bytes"),
        (with(16, &(1u64 << 32).to_le_bytes()), "cut short"),
        (with(24, &f32::NAN.to_le_bytes()), "not numbers"),
        (with(2, &[200]), "the limit is"),
    ] {
        let message = scratch.load(&bytes).err().unwrap();
        assert!(message.contains(cause), "{message}");
    }
    for length in (0..good.len()).step_by(7).chain([good.len() - 1]) {
        assert!(scratch.load(&good[..length]).err().unwrap().contains("cut short"), "{length}");
    }
}
