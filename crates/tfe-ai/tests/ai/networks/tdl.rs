use std::io::Write;

use lzma_rust2::{XzOptions, XzWriter};
use tfe_ai::Spec;
use tfe_ai::ntuple::Network;
use tfe_ai::search::Evaluator;

use super::support::{Scratch, boards, indices};

/// A table whose weight at each index is that index plus `base`.
fn table(signature: u64, cells: u32, size: u16, base: u16, sums: bool) -> Vec<u8> {
    let count = 16u64.pow(cells);
    let mut bytes =
        [&[4][..], &signature.to_le_bytes(), &size.to_le_bytes(), &count.to_le_bytes()].concat();
    for weight in (0..count).map(|index| f32::from(base) + index as f32) {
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
    // Older files give no count of digits.
    for digits in [8 << 32, 0] {
        let tables =
            [table(digits | 0x1000_0005, 1, 4, 100, false), table(digits | 5, 1, 4, 0, false)];
        assert!(scratch.load(&file(&tables)).err().unwrap().contains("stages=16384"));
        for thresholds in [&[24576][..], &[0, 24576]] {
            let network = Network::load_with_stages(&scratch.path, thresholds).unwrap();
            let values = [0xe00c, 0xe00d].map(|board| network.value(tfe::Bitboard(board)));
            assert_eq!(values, [0.0, 800.0]);
        }
    }
    for stages in ["512", "0/512", "0,512"] {
        format!("ntuple:weights={},stages={stages}", scratch.path.display())
            .parse::<Spec>()
            .unwrap();
    }
}

fn of_patterns(patterns: &[&str]) -> Vec<u8> {
    let table = |pattern: &&str| {
        let cells = pattern.len() as u32;
        table(
            u64::from(cells) << 32 | u64::from_str_radix(pattern, 16).unwrap(),
            cells,
            4,
            0,
            false,
        )
    };
    file(&Vec::from_iter(patterns.iter().map(table)))
}

#[test]
fn a_table_for_every_image_means_no_symmetries() {
    let scratch = Scratch::new();
    let check = |network: Network, patterns: &[&str], symmetries: usize| {
        for board in boards() {
            let read = |pattern: &&str| indices(pattern, board).into_iter().take(symmetries);
            assert_eq!(network.value(board), patterns.iter().flat_map(read).sum::<usize>() as f32);
        }
    };
    let lines = ["0123", "4567", "89ab", "cdef", "048c", "159d", "26ae", "37bf"];
    let squares = ["0145", "1256", "2367", "4589", "569a", "67ab", "89cd", "9ade", "abef"];
    for (patterns, symmetries) in [(&lines[..], 1), (&squares, 1), (&["0123", "569a"], 8)] {
        check(scratch.load(&of_patterns(patterns)).unwrap(), patterns, symmetries);
    }
    let in_doubt = ["0123", "048c"];
    check(scratch.load(&of_patterns(&in_doubt)).unwrap(), &in_doubt, 8);
    for (said, symmetries) in [(true, 8), (false, 1)] {
        let network = Network::load_with_symmetries(&scratch.path, &[], Some(said)).unwrap();
        check(network, &in_doubt, symmetries);
    }
}

#[test]
fn a_compressed_file_is_the_same_network() {
    let compressed = |bytes: &[u8]| {
        let mut writer = XzWriter::new(Vec::new(), XzOptions::with_preset(0)).unwrap();
        writer.write_all(bytes).unwrap();
        writer.finish().unwrap()
    };
    let (scratch, plain) = (Scratch::new(), of_patterns(&["012", "45"]));
    let packed = compressed(&plain);
    let [first, second] = [&plain, &packed].map(|bytes| scratch.load(bytes).unwrap());
    assert!(boards().all(|board| first.value(board) == second.value(board)));
    assert_eq!(first.checksum(), second.checksum());
    assert_ne!(first.checksum(), scratch.load(&of_patterns(&["012"])).unwrap().checksum());

    let mut flipped = packed.clone();
    flipped[packed.len() / 2] ^= 1;
    for (bytes, causes) in [
        (packed[..packed.len() - 1].to_vec(), ["cut short"; 2]),
        (flipped, ["corrupt", "cut short"]),
        (compressed(b"some other text"), ["not a network"; 2]),
        (compressed(&packed), ["not a network"; 2]),
    ] {
        let message = scratch.load(&bytes).err().unwrap();
        assert!(causes.iter().any(|cause| message.contains(cause)), "{message}");
    }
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
        (with(8, &[0xfe]), "00fe0045 is not a pattern"),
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
