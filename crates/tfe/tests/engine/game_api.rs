//! `Game` and `Direction`, as programs for tfe 0.1 use them.

use std::cell::{Cell, RefCell};

use tfe::Direction::{Down, Left, Right, Up};
use tfe::{Bitboard, Direction, Game};

#[test]
fn signatures_are_those_of_version_0_1() {
    let Game { board } = Game { board: 5u64 };
    let _: fn(u64, &Direction) -> u64 = Game::execute;
    let _: [fn(u64) -> u64; 3] = [Game::transpose, Game::score, Game::spawn_tile];
    let _: fn(u64) -> u32 = Game::count_empty;
    let _: fn(u64, &Vec<u64>) -> u64 = Game::table_helper;
    let _: fn(&Vec<Direction>) -> Vec<Direction> = Direction::without;
    let _: fn(&Vec<Direction>) -> Direction = Direction::sample_without;
    assert_eq!((board, [Left, Right, Up, Down].map(|way| way as u8)), (5, [0, 1, 2, 3]));
    assert_eq!(format!("{Left:?}"), "Left");
}

#[test]
fn the_specified_examples_hold() {
    assert_eq!(Game::execute(0x0000_0000_0022_1100, &Left), 0x0000_0000_3000_2000);
    assert_eq!(Game::transpose(0xFEDC_BA98_7654_3210), 0xFB73_EA62_D951_C840);
    assert_eq!(Game::move_up(0x0011), 0x0011_0000_0000_0000);
    assert_eq!(Game::move_down(0x0011_0000_0000_0011), 0x0022);
    assert_eq!(Game::move_right(0x2211), 0x0032);
    assert_eq!(Game::move_left(0x2211), 0x3200);
    assert_eq!([0x2211, 0, u64::MAX].map(Game::count_empty), [12, 16, 0]);
}

#[test]
fn two_32768s_merge_into_one() {
    assert_eq!(Game::move_left(0xFFFF), 0xFF00);
    assert_eq!(Game::move_right(0xFFEE), 0x00FF);
}

#[test]
fn the_score_is_that_of_tiles_built_from_twos() {
    assert_eq!([0, 0x1, 0x20, 0x3200, 0xB << 60].map(Game::score), [0, 0, 4, 20, 20480]);
    assert_eq!(Game::score(u64::MAX), 16 * 14 * 32768);
}

#[test]
fn table_helper_adds_the_four_rows() {
    let table = (0..65536).map(|row| 10 * row).collect();
    assert_eq!(Game::table_helper(0x0001_0020_0300_FFFF, &table), 10 * (1 + 0x20 + 0x300 + 0xFFFF));
}

#[test]
fn one_tile_in_ten_is_a_four() {
    // Unseeded, so the margin is over six standard deviations.
    for tile in [Game::tile, || Game::spawn_tile(0xFFFF_FFFF_FFFF_FFF0)] {
        let tiles: Vec<u64> = (0..100_000).map(|_| tile()).collect();
        assert!(tiles.iter().all(|tile| [1, 2].contains(tile)));
        assert!(tiles.iter().filter(|&&tile| tile == 2).count().abs_diff(10_000) < 600);
    }
}

#[test]
fn spawn_tile_gives_one_tile_in_any_empty_cell() {
    for (board, empty) in
        [(0, u64::MAX), (0x1234_0678_1204_5670, 0x0000_F000_00F0_000F), (u64::MAX, 0)]
    {
        let tiles: Vec<u64> = (0..10_000).map(|_| Game::spawn_tile(board)).collect();
        assert!(tiles.iter().all(|tile| tile.count_ones() == u32::from(empty != 0)));
        assert_eq!(tiles.iter().fold(0, |all, tile| all | tile), empty & 0x3333_3333_3333_3333);
    }
}

#[test]
fn play_shows_the_failed_moves_and_ends_at_the_fourth() {
    let calls = RefCell::new(Vec::new());
    let game = Game::play(|board, failed| {
        calls.borrow_mut().push((board, failed.clone()));
        Direction::sample_without(failed)
    });
    let calls = calls.into_inner();
    for pair in calls.windows(2) {
        let ((before, failed_before), (board, failed)) = (&pair[0], &pair[1]);
        assert_eq!(failed.len(), if board == before { failed_before.len() + 1 } else { 0 });
        assert!(failed.iter().all(|way| Game::execute(*board, way) == *board));
    }
    assert_eq!(calls.last().map(|(board, failed)| (*board, failed.len())), Some((game.board, 3)));
    assert!(Bitboard(game.board).legal_moves().is_empty());
}

#[test]
fn each_board_of_play_is_the_chosen_move_and_one_new_tile() {
    for _ in 0..50 {
        let last = Cell::new(None);
        Game::play(|board, failed| {
            if let Some(after) = last.get().filter(|_| failed.is_empty()) {
                let mut spawns = Bitboard(after).spawns(tfe::FourChance::STANDARD);
                assert!(spawns.any(|spawn| spawn.board.0 == board), "{after:016x}, {board:016x}");
            }
            let direction = Direction::sample_without(failed);
            last.set(Some(Game::execute(board, &direction)));
            direction
        });
    }
}

#[test]
fn play_tolerates_repeats() {
    assert!(Bitboard(Game::play(|_, _| Direction::sample()).board).legal_moves().is_empty());
    let calls = Cell::new(0);
    let stubborn = Game::play(|board, _| {
        calls.set(calls.get() + 1);
        Bitboard(board)
            .legal_moves()
            .iter()
            .next()
            .filter(|_| calls.get() % 100 == 0)
            .unwrap_or(Left)
    });
    assert!(Bitboard(stubborn.board).legal_moves().is_empty());
}

#[test]
#[should_panic(expected = "repeated a failed direction (left) a million times")]
fn play_panics_rather_than_hangs() {
    // A game of nothing but left could end on a dead board by chance.
    for _ in 0..100 {
        Game::play(|_, _| Left);
    }
}

#[test]
fn sampling_covers_exactly_the_directions_left() {
    for excluded in [vec![], vec![Up], vec![Down, Left, Down], vec![Left, Right, Up]] {
        let seen: tfe::Moves = (0..500).map(|_| Direction::sample_without(&excluded)).collect();
        assert_eq!(Vec::from_iter(seen), Direction::without(&excluded));
        assert!(excluded.iter().all(|&way| !seen.contains(way)));
    }
}
