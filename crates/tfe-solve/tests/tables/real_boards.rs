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
fn the_target_counts_beside_the_smallest_wall_or_else_as_drawn() {
    let (_folder, table) = solve(&problem("ffff/ffff/...t/....", 64));
    let is_near = |value: Option<f64>, expected: f64| (value.unwrap() - expected).abs() < 2e-6;
    for symmetry in Symmetry::ALL {
        let values = table.values(board("abcd_9876_5521_1234").transform(symmetry)).unwrap();
        let value = |way| values[symmetry.direction(way) as usize];
        assert!(is_near(value(Direction::Left), 0.401_023), "{values:?}");
        assert!(is_near(value(Direction::Right), 0.001_106), "{values:?}");
        // Once the target is made, the other side does not take over.
        assert!(table.values(board("abcd_9876_0016_0000").transform(symmetry)).is_err());
    }
    let left = |hex| table.values(board(hex)).unwrap()[Direction::Left as usize];
    assert!(is_near(left("ffff_ffff_5521_1234"), 0.401_023));
    assert!(is_near(left("dcba_6789_5521_1234"), 1.0));
}

#[test]
fn the_players_l3_counts_its_target_on_two_cells_only() {
    // Down makes a 16 above the third wall.
    let down = |name| {
        // With its usual margin, the table has millions of positions.
        let mut narrow = serde_json::to_value(problem(name, 16)).unwrap();
        narrow["formation"]["margin"] = 8.into();
        let (_folder, table) = solve(&serde_json::from_value(narrow).unwrap());
        table.values(board("0003_0003_0fff_0fff")).unwrap()[Direction::Down as usize].unwrap()
    };
    assert_eq!(down("L3"), 1.0);
    assert!(down("L3p") < 1.0);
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
