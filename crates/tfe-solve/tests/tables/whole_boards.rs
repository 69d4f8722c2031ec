//! Tables of whole boards against the game itself, on boards that play reaches and on all others.

use tfe::GameRng;
use tfe::grid::Grid;
use tfe_solve::{Formation, Problem, SolveError, SolvedTable};

use crate::plain::{Plain, padded};
use crate::support::{fixture, solve};

fn solved(rows: usize, columns: usize, target: Option<u32>) -> (tempfile::TempDir, SolvedTable) {
    let board = Formation::whole_board(rows, columns).unwrap();
    let problem = match target {
        Some(tile) => Problem::target(board, tile),
        None => Problem::score(board),
    };
    solve(&problem.unwrap())
}

fn look_up(table: &SolvedTable, cells: &[u8]) -> Result<[Option<f64>; 4], SolveError> {
    table.values_on_grid(Grid::from_exponents(table.problem().rules().size, cells).unwrap())
}

/// The table must answer each of the boards, as the game does with no cut-off.
fn assert_exact(table: &SolvedTable, boards: impl Iterator<Item = Vec<u8>>) {
    let problem = table.problem();
    let mut plain = Plain::whole_game(problem);
    let tolerance = if problem.target_tile().is_some() { 1e-7 } else { 1e-3 };
    for cells in boards {
        let (found, expected) = (look_up(table, &cells).unwrap(), plain.moves(&padded(&cells)));
        let agree = found.into_iter().zip(expected).all(|pair| match pair {
            (Some(found), Some(expected)) => (found - expected).abs() <= tolerance,
            (found, expected) => found == expected,
        });
        assert!(agree, "{problem}, {cells:x?}: {found:?}, not {expected:?}");
    }
}

fn all_boards(cells: u32, largest_exponent: u32) -> impl Iterator<Item = Vec<u8>> {
    let base = largest_exponent + 1;
    let digits = move |number: u32| (0..cells).map(move |cell| number / base.pow(cell) % base);
    (0..base.pow(cells)).map(move |number| digits(number).map(|digit| digit as u8).collect())
}

/// The recursion's time goes with the length of the game that is left, so `least_sum` bounds it.
fn random_boards(
    cells: usize,
    largest_exponent: u32,
    least_sum: u32,
) -> impl Iterator<Item = Vec<u8>> {
    let mut rng = GameRng::new(1, 0);
    let board = move || Vec::from_iter((0..cells).map(|_| rng.below(largest_exponent + 1) as u8));
    let sum = |board: &[u8]| board.iter().map(|&exponent| 1 << exponent).sum::<u32>();
    std::iter::repeat_with(board).filter(move |board| sum(board) >= least_sum)
}

#[test]
fn every_board_of_2x2_is_exact() {
    // From 64 up, no game makes the target.
    for exponent in 3..=9 {
        assert_exact(&solved(2, 2, Some(1 << exponent)).1, all_boards(4, exponent - 1));
    }
    assert_exact(&solved(2, 2, None).1, all_boards(4, 12));
}

#[test]
fn every_board_of_2x3_is_exact() {
    for (rows, columns, exponent) in [(2, 3, 4), (2, 3, 5), (3, 2, 6), (2, 3, 7)] {
        assert_exact(&solved(rows, columns, Some(1 << exponent)).1, all_boards(6, exponent - 1));
    }
}

#[test]
fn every_board_of_2x3_has_its_exact_score() {
    let (_folder, table) = solved(2, 3, None);
    assert_exact(&table, all_boards(6, 7));
    assert_exact(&table, random_boards(6, 12, 0).take(100));
    assert!((look_up(&table, &[3, 3, 7, 5, 4, 6]).unwrap()[1].unwrap() - 673.9).abs() < 0.05);
}

#[test]
fn random_boards_of_2x4_are_exact() {
    assert_exact(&solved(4, 2, Some(32)).1, random_boards(8, 4, 0).take(2000));
    let (_folder, table) = solved(2, 4, Some(256));
    assert_exact(&table, random_boards(8, 7, 240).take(500));
    let left = |cells: [u8; 8]| look_up(&table, &cells).unwrap()[0].unwrap();
    assert!((left([1, 7, 4, 4, 6, 4, 5, 6]) - 0.886).abs() < 5e-4);
    assert!((left([6, 7, 6, 4, 5, 4, 4, 3]) - 1.0).abs() < 1e-7);
}

#[test]
fn random_boards_of_2x4_have_their_exact_score_or_none() {
    let (_folder, table) = solved(2, 4, None);
    let held = random_boards(8, 8, 700).take(40).filter(|cells| look_up(&table, cells).is_ok());
    let held = Vec::from_iter(held);
    assert!(held.len() >= 20, "{held:x?}");
    assert_exact(&table, held.into_iter());
    for (cells, reason) in
        [([12, 1, 0, 0, 0, 0, 0, 0], "too far from"), ([14, 14, 0, 0, 0, 0, 0, 1], "ends at 32768")]
    {
        let Err(SolveError::OtherBoard(message)) = look_up(&table, &cells) else {
            panic!("{cells:x?}")
        };
        assert!(message.contains(reason), "{message}");
    }
}

#[test]
fn an_older_table_with_a_cut_off_is_exact() {
    let table = SolvedTable::open(fixture("cut-off-2x3-64.table")).unwrap();
    assert_eq!(table.checksum(), "d1e501f5");
    assert_exact(&table, all_boards(6, 5));
}
