//! Finding the formation on boards from real games.

use tfe::{Board, Direction, Symmetry};
use tfe_solve::SolveError;

use crate::support::{problem, solve};

fn board(hex: &str) -> Board {
    Board::from_hex(hex).unwrap()
}

#[test]
fn any_large_tiles_are_walls_in_any_corner() {
    let (_folder, table) = solve(&problem("..../.tff/ffff/ffff", 32));
    let expected = table.values(board("1021_03ff_ffff_ffff")).unwrap();
    assert!(
        expected[Direction::Left as usize].is_none()
            && expected[Direction::Down as usize] > Some(0.0)
    );
    for symmetry in Symmetry::ALL {
        let found = table.values(board("1021_0356_a987_bcdh").transform(symmetry)).unwrap();
        assert_eq!(Direction::ALL.map(|way| found[symmetry.direction(way) as usize]), expected);
    }
    // The 32 in the top row is as large as the smallest wall, but only one choice makes the shape.
    assert_eq!(
        table.values(board("5021_0356_a987_bcde")).unwrap(),
        table.values(board("5021_03ff_ffff_ffff")).unwrap()
    );
}

#[test]
fn a_board_that_is_not_the_tables_own_is_refused_with_the_reason() {
    let (_folder, table) = solve(&problem("..../.tff/ffff/ffff", 32));
    for (hex, reason) in [
        ("0000_0000_0000_0000", "its walls are 10 tiles of 32 or more, and the board has 0"),
        ("1021_0346_a987_bcde", "the board has 9"),
        ("0121_6305_a987_bcde", "do not stand as ..../.tff/ffff/ffff"),
        ("7521_03ff_ffff_ffff", "add up to 174, and it ends at 132"),
        ("0121_05ff_ffff_ffff", "it ends at its target"),
    ] {
        let Err(SolveError::OtherBoard(message)) = table.values(board(hex)) else {
            panic!("{hex}")
        };
        assert!(message.contains(reason), "{message}");
    }
}
