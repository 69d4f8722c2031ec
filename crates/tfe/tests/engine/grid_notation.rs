//! Boards of every size, as people write them.

use tfe::grid::{Grid, Rules, Size};
use tfe::notation::BoardReader;

use crate::oracle::all_rules;

/// Boards with a tile in them, and their rules.
fn boards() -> impl Iterator<Item = (Grid, Rules)> {
    let of_size = |plain: crate::oracle::Plain| {
        let rules = plain.rules();
        (0..25).map(move |index| {
            (Grid::from_exponents(rules.size, &plain.varied_cells(index)).unwrap(), rules)
        })
    };
    all_rules().skip(1).step_by(4).flat_map(of_size).filter(|(grid, _)| grid.largest_tile() > 0)
}

fn joined(grid: Grid, between_cells: &str, between_rows: &str) -> String {
    let cells = Vec::from_iter(grid.tiles().map(|tile| tile.to_string()));
    Vec::from_iter(cells.chunks(grid.size().columns()).map(|row| row.join(between_cells)))
        .join(between_rows)
}

#[test]
fn every_usual_form_gives_the_board() {
    for (grid, rules) in boards() {
        let hex = grid.to_hex();
        for text in [
            format!("0x{hex}"),
            format!("move 7: board {hex} (score 120)"),
            format!("{{\"board\": \"{hex}\"}}"),
            hex,
            grid.to_string(),
            joined(grid, " ", " "),
            joined(grid, " ", " / "),
            joined(grid, " ", "/"),
            joined(grid, ",", "\r\n"),
            joined(grid, "\t", "\n"),
            format!("[[{}]]", joined(grid, ", ", "], [")),
            format!("[[{}]]", joined(grid, " ", "]\n [")),
            format!("| {} |", joined(grid, " | ", " |\n| ")),
        ] {
            let found =
                BoardReader::new().parse_grid(&text, rules).map_err(|fault| fault.to_string());
            assert_eq!(found, Ok(grid), "{text}");
        }
    }
}

#[test]
fn lists_and_tables_give_every_board() {
    for size in Size::all() {
        let (grids, rules): (Vec<_>, Vec<_>) =
            boards().filter(|(grid, _)| grid.size() == size).unzip();
        let lines = |line: &dyn Fn(&Grid) -> String| {
            String::from_iter(grids.iter().map(|grid| line(grid) + "\n"))
        };
        for text in [
            lines(&|grid| grid.to_hex()),
            lines(&|grid| format!("{grid}\n")),
            "board,left\n".to_owned() + &lines(&|grid| format!("{},0.5", grid.to_hex())),
        ] {
            let rows = BoardReader::new().read_grids(text.as_bytes(), rules[0]).unwrap().rows;
            let found = rows.into_iter().map(|row| row.board.map_err(|fault| fault.to_string()));
            assert_eq!(found.collect::<Result<Vec<_>, _>>().as_ref(), Ok(&grids), "{text}");
        }
    }
}

#[test]
fn the_web_games_columns_are_turned_into_rows() {
    let text = r#"{"grid": {"cells": [[{"value": 2}, null], [null, {"value": 4}], [{"value": 8}, null]]}}"#;
    let found = BoardReader::new().parse_grid(text, Size::new(2, 3).unwrap().into()).unwrap();
    assert_eq!(found.to_hex(), "103/020");
}

#[test]
fn a_board_of_the_wrong_size_is_never_read_and_its_size_is_named() {
    let samples = Vec::from_iter(boards().filter(|(grid, _)| grid.count_empty() < 2).step_by(12));
    for (grid, _) in samples {
        for size in ["2x4", "3x3", "4x4", "5x5"].map(|size| size.parse::<Size>().unwrap()) {
            for text in [grid.to_hex(), grid.to_string()].iter().filter(|_| size != grid.size()) {
                let fault = BoardReader::new().parse_grid(text, size.into()).expect_err(text);
                assert!(
                    fault.to_string().contains(&format!("size={}", grid.size())),
                    "{size} {text}: {fault}"
                );
            }
        }
    }
}

#[test]
fn small_boards_are_found_in_what_other_programs_write() {
    for (text, hex) in [
        ("3 3\n4 0 2\n0 8 8\n2 16 128\n604\n", "201/033/147"),
        ("4 0 2\n0 8 8\n2 16 128\n12 604\n", "201/033/147"),
        ("https://example.org/p/201033147", "201/033/147"),
        ("https://example.org/?board=20103314&turn=3", "2010/3314"),
        ("turn 9, board: 201033147", "201/033/147"),
        ("201f033f147fffff", "201/033/147"),
        ("ffff20103314ffff", "2010/3314"),
    ] {
        let grid = Grid::from_hex(hex).unwrap();
        let found = BoardReader::new().parse_grid(text, grid.size().into());
        assert_eq!(found.map_err(|fault| fault.to_string()), Ok(grid), "{text}");
    }
    let wall_inside =
        BoardReader::new().parse_grid("201f0f3f147fffff", Size::new(3, 3).unwrap().into());
    assert!(wall_inside.is_err());
}

#[test]
fn a_board_of_another_size_is_described_as_it_is() {
    for (text, cause) in [
        (&*"2 4 8 16 2 4 8 16\n".repeat(8), "8 rows of 8 cells"),
        ("3 3\n4 0 2\n0 8 8\n2 16 128\n604\n", "if the size is 3x3"),
        ("https://example.org/p/201033147", "if the size is 3x3"),
    ] {
        let fault = BoardReader::new().parse(text).unwrap_err().to_string();
        assert!(fault.contains(cause), "{fault}");
    }
}
