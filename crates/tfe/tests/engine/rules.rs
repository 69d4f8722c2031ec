//! The rules on the row tables and the exact board, and the faults that other engines have shipped.

use tfe::Direction::{Down, Left, Right, Up};
use tfe::batch::{Backend, Batch};
use tfe::{Bitboard, Board, Direction, FourChance, Moves, SeededGame};

use crate::oracle::{self, hex, varied_boards};

#[test]
fn every_row_matches_the_oracle_in_every_direction() {
    for row in 0..=0xFFFF_u64 {
        let across = Bitboard(row << (16 * (row % 4)));
        let along = across.transform(tfe::Symmetry::Transpose);
        for (board, direction) in [(across, Left), (across, Right), (along, Up), (along, Down)] {
            let (cells, points) = oracle::slide(board.exponents(), direction);
            let packed = board.slide(direction);
            assert_eq!(
                (packed.board.exponents(), packed.points),
                (cells.map(|cell| cell.min(15)), points)
            );
            assert_eq!(board.legal_moves().contains(direction), cells != board.exponents());
            let exact = Board::from(board).slide(direction);
            assert_eq!((exact.board.exponents(), exact.points), (cells, points));
        }
    }
}

#[test]
fn whole_boards_match_the_oracle() {
    for board in varied_boards(20_000) {
        assert_eq!(
            Vec::from_iter(board.legal_moves()),
            oracle::legal(board.exponents()),
            "{board:?}"
        );
        for direction in Direction::ALL {
            let expected = Some(oracle::slide(board.exponents(), direction))
                .filter(|slid| slid.0 != board.exponents());
            let found = board.afterstates()[direction as usize];
            assert_eq!(
                found.map(|after| (after.board.exponents(), after.points)),
                expected,
                "{board:?}"
            );
            if let Some(packed) = board.to_bitboard() {
                assert_eq!(
                    packed.afterstates()[direction as usize],
                    expected.map(|_| packed.slide(direction))
                );
            }
        }
    }
}

/// The board and points after one move of 200 games from `start`, checked to be equal on every path.
fn step_everywhere(start: &str, direction: Direction) -> Vec<(SeededGame, Option<u32>)> {
    let games =
        (0..200).map(|index| SeededGame::from_board(hex(start), 3, index, FourChance::STANDARD));
    let step = |mut game: SeededGame| {
        let points = game.step(direction).ok();
        (game, points)
    };
    let stepped: Vec<_> = games.clone().map(step).collect();
    for backend in Backend::available() {
        let mut batch = Batch::new(backend, games.clone());
        let steps = batch.step(&[direction; 200]).to_vec();
        for (position, (game, points)) in stepped.iter().enumerate() {
            let step = steps[position];
            assert_eq!(
                (&batch.game(position), step.moved.then_some(step.points)),
                (game, *points),
                "{backend:?}"
            );
            assert_eq!(step.legal, game.legal_moves(), "{backend:?}");
        }
    }
    stepped
}

#[test]
fn merges_happen_once_from_the_leading_edge_and_all_score() {
    for (start, direction, slid, points) in [
        ("1120000000000000", Right, "0022000000000000", 4),
        ("0222000000000000", Right, "0023000000000000", 8),
        ("1122000000000000", Right, "0023000000000000", 12),
        ("1134567812345678", Left, "2340567812345678", 4),
        ("ff00000000000000", Left, "g000000000000000", 65536),
        ("g000g00000000000", Down, "000000000000h000", 131072),
        ("0hh0000000000000", Left, "hh00000000000000", 0),
    ] {
        let after = hex(start).slide(direction);
        assert_eq!((after.board, after.points), (hex(slid), points));
        for (game, scored) in step_everywhere(start, direction) {
            assert_eq!(scored, Some(points));
            assert!(
                after.board.spawns(FourChance::STANDARD).any(|spawn| spawn.board == game.board())
            );
        }
    }
}

#[test]
fn every_empty_cell_gets_its_share_of_tiles() {
    let games = step_everywhere("1134567812345670", Left);
    let in_first = games.iter().filter(|(game, _)| game.board().exponents()[3] != 0).count();
    assert!(in_first.abs_diff(100) < 25, "{in_first}");
}

#[test]
fn the_legal_moves_are_those_after_the_spawn() {
    assert!(step_everywhere("0123312312344321", Left).iter().all(|(game, _)| game.is_over()));
}

#[test]
fn an_illegal_move_changes_nothing() {
    for (start, direction) in
        [("1111000000000000", Up), ("3100300030003000", Left), ("hh00000000000000", Left)]
    {
        for (index, stepped) in (0..).zip(step_everywhere(start, direction)) {
            assert_eq!(
                stepped,
                (SeededGame::from_board(hex(start), 3, index, FourChance::STANDARD), None)
            );
        }
    }
}

#[test]
fn legality_is_neither_too_loose_nor_too_strict() {
    assert_eq!(hex("3100300030003000").legal_moves(), Moves::from_iter([Right, Up, Down]));
    assert_eq!(hex("aa34567834345656").legal_moves(), Moves::from_iter([Left, Right]));
    assert_eq!(Board::EMPTY.legal_moves(), Moves::NONE);
}
