//! Conversions, symmetries and spawns.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tfe::{Bitboard, Board, BoardError, Direction, FourChance, Symmetry};

use crate::oracle::hex;

fn boards() -> impl Strategy<Value = Board> {
    let cells = |top: u8| prop::array::uniform16(prop_oneof![Just(0), 1..4u8, 0..=top]);
    prop_oneof![cells(15), cells(17)].prop_map(|cells| Board::from_exponents(cells).unwrap())
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(2048),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_form_reads_back(board in boards()) {
        prop_assert_eq!(Board::from_grid(board.grid()), Ok(board));
        prop_assert_eq!(Board::from_exponents(board.exponents()), Ok(board));
        for text in [board.to_hex().to_uppercase(), format!("{board:?}"), format!("{board:#?}")] {
            prop_assert_eq!(Board::from_hex(&text), Ok(board));
        }
        prop_assert_eq!(board.to_bitboard().map(Board::from), Some(board).filter(|_| board.largest_tile() <= 32768));
    }

    #[test]
    fn moves_commute_with_symmetries(board in boards()) {
        for symmetry in Symmetry::ALL {
            let turned = board.transform(symmetry);
            prop_assert_eq!(turned.transform(symmetry.inverse()), board);
            prop_assert_eq!(turned.canonical(), board.canonical());
            for direction in Direction::ALL {
                let slid = turned.slide(symmetry.direction(direction)).board;
                prop_assert_eq!(slid, board.slide(direction).board.transform(symmetry));
            }
        }
        if let Some(packed) = board.to_bitboard() {
            prop_assert_eq!(Board::from(packed.canonical()), board.canonical());
        }
    }

    #[test]
    fn spawns_fill_each_empty_cell_and_add_up_to_one(board in boards(), chance in prop_oneof![Just(0.0), Just(1.0), 0.0..1.0]) {
        let spawns: Vec<_> = board.spawns(FourChance::new(chance).unwrap()).collect();
        let kinds = if chance == 0.0 || chance == 1.0 { 1 } else { 2 };
        prop_assert_eq!(spawns.len() as u32, kinds * board.count_empty());
        let mut shares = [0.0; 3];
        for spawn in spawns {
            let mut cells = board.exponents();
            prop_assert_eq!(std::mem::replace(&mut cells[spawn.cell], spawn.exponent), 0);
            prop_assert_eq!(spawn.board.exponents(), cells);
            shares[usize::from(spawn.exponent)] += spawn.probability;
        }
        prop_assert!(board.count_empty() == 0 || (shares[1] - (1.0 - chance)).abs() + (shares[2] - chance).abs() < 1e-9);
    }
}

#[test]
fn symmetries_do_what_their_names_say() {
    let top_row = |symmetry| Bitboard(0x0123_4567_89AB_CDEF).transform(symmetry).0 >> 48;
    assert_eq!(
        Symmetry::ALL.map(top_row),
        [0x0123, 0x3210, 0xCDEF, 0xFEDC, 0x048C, 0xC840, 0x37BF, 0xFB73]
    );
}

#[test]
fn boards_draw_themselves() {
    let drawn =
        "   2    4    8   16\n   .    .    .   32\n   .    .    .    .\n2048    .    .    .";
    assert_eq!(Bitboard(0x1234_0005_0000_B000).to_string(), drawn);
    assert_eq!(format!("{:?}", hex("0x123400050000h000")), "1234_0005_0000_h000");
}

#[test]
fn what_is_not_a_board_is_refused() {
    assert_eq!(Board::from_hex("123"), Err(BoardError::DigitCount(3)));
    assert_eq!(Board::from_hex(&"1".repeat(32)), Err(BoardError::DigitCount(32)));
    assert_eq!(Board::from_hex("i000000000000000"), Err(BoardError::Digit('i')));
    assert_eq!(Board::from_exponents([18; 16]), Err(BoardError::Exponent(18)));
    for tile in [1, 12, 262_144] {
        assert_eq!(Board::from_grid([[tile; 4]; 4]), Err(BoardError::Tile(tile)));
    }
    assert!([-0.1, 1.1, f64::NAN].iter().all(|&chance| FourChance::new(chance).is_err()));
}

#[test]
fn the_sum_of_the_tiles_is_that_of_their_values() {
    let mut rng = tfe::GameRng::new(1, 0);
    for exponents_below in [3, 16, 18].repeat(100) {
        let exponents = std::array::from_fn(|_| rng.below(exponents_below) as u8);
        let board = Board::from_exponents(exponents).unwrap();
        assert_eq!(board.tile_sum(), board.grid().as_flattened().iter().sum::<u32>());
    }
}
