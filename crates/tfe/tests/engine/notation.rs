//! Boards as people write them.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tfe::notation::{Boards, parse_board, read_boards};

use crate::oracle::{hex, varied_boards};

const BOARD: &str = "20a1000000h0f300";
const ROWS: [[&str; 4]; 4] =
    [["4", "0", "1024", "2"], ["0"; 4], ["0", "0", "131072", "0"], ["32768", "8", "0", "0"]];

/// The board with these separators and this spelling of an empty cell.
fn written(between_cells: &str, between_rows: &str, empty: &str) -> String {
    ROWS.map(|row| row.map(|cell| if cell == "0" { empty } else { cell }).join(between_cells))
        .join(between_rows)
}

fn web_game() -> String {
    let cell = |row: usize, column: usize| match ROWS[row][column] {
        "0" => "null".to_owned(),
        value => format!(r#"{{"position":{{"x":{column},"y":{row}}},"value":{value}}}"#),
    };
    let columns = [0, 1, 2, 3].map(|column| [0, 1, 2, 3].map(|row| cell(row, column)).join(","));
    format!(r#"{{"grid":{{"size":4,"cells":[[{}]]}},"score":8,"over":false}}"#, columns.join("],["))
}

fn forms() -> Vec<String> {
    let mut forms: Vec<String> = [
        BOARD,
        "0X20A1_0000_00H0_F300",
        "20a1 0000 00h0 f300",
        "20a1\n0000\n00h0\nf300",
        "\"20a1000000h0f300\"",
    ]
    .map(String::from)
    .into();
    for empty in ["0", ".", "_", "-"] {
        for cells in [" ", "\t", ", ", ";", "/", " | "] {
            forms.extend(["\n", cells].map(|rows| written(cells, rows, empty)));
        }
        forms.extend([" / ", "; ", "|", ",", "\n\n", ",\n"].map(|rows| written(" ", rows, empty)));
    }
    let ruled = format!("-----\n| {} |\n-----", written(" | ", " |\n+-+-+\n| ", " "));
    let plain = written(" ", "\n", "0");
    forms.extend([
        written(",", "\n", ""),
        written("\t", "\n", ""),
        written(";", ";", ""),
        written(",", ",\n", "0"),
        written(",", ";", "0"),
        written("\n", "\n", "0"),
        format!("My board;;;;;\n;;;;;\n{};;", written(";", ";;\n", "")),
        format!("\"{}\"", written("\",\"", "\"\n\"", "0")),
        ruled.replace("| 8 |", "| > 8 < |"),
        format!("┌───┬───┐\n│{}│\n└───┴───┘", written("│", "│\n│", " ")),
        format!("+------+\n|{}|\n+------+", written(" ", "|\n|", "0")),
        format!("{plain}\nscore: 20"),
        format!("```\n{plain}\n```"),
        plain.replace("131072", "128k").replace("1024", "1K"),
        plain.replace("32768", "32,768").replace("1024", "1.024"),
        format!("[{}]", written(",", ",", "null")),
        format!("[\n [\n  {}\n ]\n]", written(",\n  ", "\n ],\n [\n  ", "0")),
        format!("[[{}]]", written("  ", "]\n [", "0")),
        format!("[[{}.]]", written(". ", ".]\n [", "0")).replace("1024.", "1.024000e+03"),
        format!("[{}]", written(" ", " ", "0").replace(" 131072", "\n 131072")),
        format!("array([[{}]], dtype=int32)", written(", ", "],\n       [", "0")),
        format!("board = (({}))", written(", ", "), (", "0")),
        format!("[{}]", written(" ", "; ", "0")),
        format!("{{\"board\": [[{}]]}}", written(",", "],[", "0")),
        format!("{{\"board\": \"0x{BOARD}\"}}"),
        web_game(),
        format!("{:?}", web_game()),
    ]);
    forms
}

#[test]
fn every_form_is_read_however_it_was_saved() {
    for form in forms() {
        let titled = format!("Game 3 (before move 120)\n\n{form}\n\n");
        let utf16 = format!("\u{feff}{form}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let windows = format!("\u{feff}{}\r\n", form.replace('\n', "\r\n"));
        for bytes in [
            form.clone().into_bytes(),
            titled.into(),
            utf16,
            windows.into(),
            form.replace('\n', "\r").into(),
        ] {
            let read = read_boards(&bytes[..]);
            assert!(
                matches!(read, Ok(Boards::One(board)) if board == hex(BOARD)),
                "{read:?} from\n{}",
                String::from_utf8_lossy(&bytes)
            );
        }
    }
}

#[test]
fn whatever_a_board_prints_reads_back() {
    for board in varied_boards(300) {
        for text in [
            board.to_string(),
            board.to_hex(),
            format!("{board:#?}"),
            format!("{:?}", board.grid()),
        ] {
            assert_eq!(parse_board(&text).unwrap(), board, "{text}");
        }
    }
}

#[test]
fn what_is_not_a_board_gets_its_cause() {
    let plain = written(" ", "\n", "0");
    for (text, cause) in [
        (" \n".to_owned(), "no board"),
        (plain.replacen(" 0", "", 1), "row 1 has 3 cells (15 in all)"),
        (written(" ", " / ", "0").replacen(" 2 /", " / 2", 1), "row 1 has 3 cells"),
        ("2 2 2 2 2\n".repeat(5), "5 rows of 5 cells"),
        (plain.replace("8 0", "12 0"), "\"12\" in row 4, column 2 is not a tile"),
        (plain.replace("1024", "-4"), "\"-4\" in row 1, column 3"),
        (plain.replace("1024", "2.5"), "\"2.5\""),
        (plain.replace("1024", "x"), "\"x\""),
        (plain.replace("1024", "262144"), "\"262144\""),
        ("2 0 10 1\n0 0 0 0\n0 0 17 0\n15 3 0 0".to_owned(), "look like exponents"),
        ("1024 2048 4096 8192".to_owned(), "4 cells"),
        (BOARD[1..].to_owned(), "16 exponent digits, not 15"),
        (BOARD.replace('h', "z"), "'z' is not an exponent digit"),
        (web_game()[..50].to_owned(), "cut off"),
        ("{\"score\": 4}".to_owned(), "expected a \"board\" key"),
        (",2,2,2,\n".repeat(4), "4 rows of 5 cells"),
        ("2 ".repeat(40_000), "at most 64 KiB"),
    ] {
        let message = read_boards(text.as_bytes()).unwrap_err().to_string();
        assert!(message.contains(cause), "{message} for {text}");
    }
    assert!(read_boards(std::io::repeat(b'\n')).unwrap_err().to_string().contains("16 MiB"));
}

#[test]
fn a_list_gives_each_row_its_line_number_and_its_own_fault() {
    let cells = written(",", ",", "");
    let names = |name: fn(u32) -> String| (0..16).map(name).collect::<Vec<_>>().join(",");
    for (header, good) in [
        (String::new(), BOARD.to_owned()),
        ("my boards".to_owned(), written(" ", " / ", ".")),
        (names(|cell| format!("c{cell}")), cells.clone()),
        (names(|cell| cell.to_string()), cells.clone()),
        (format!(",{}", names(|cell| cell.to_string())), format!("2,{cells}")),
        ("note;Board;best".to_owned(), format!("\"a;b\";0x{BOARD};up")),
    ] {
        let text = format!("{header}\n{good}\n\noops\n{good}\n,,,\n");
        let Ok(Boards::Many(rows)) = read_boards(text.as_bytes()) else { panic!("{text}") };
        let rows: Vec<_> = rows.into_iter().map(|(line, board)| (line, board.ok())).collect();
        assert_eq!(rows, [(2, Some(hex(BOARD))), (4, None), (5, Some(hex(BOARD)))], "{text}");
    }
    for text in [format!("{}\n{BOARD}", &BOARD[1..]), format!("{BOARD}\noops")] {
        assert!(
            matches!(read_boards(text.as_bytes()), Ok(Boards::Many(rows)) if rows.len() == 2),
            "{text}"
        );
    }
}

#[test]
fn columns_that_were_sorted_as_text_are_refused() {
    let mut names: Vec<_> = (0..16).map(|cell| format!("c{cell}")).collect();
    names.sort();
    let text = format!("{}\n{}\n", names.join(","), written(",", ",", "0"));
    assert!(read_boards(text.as_bytes()).unwrap_err().to_string().contains("out of order"));
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(2048),
        failure_persistence: None,
        cases: 2000,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_foreign_character_never_panics_or_gives_another_board(
        form in prop::sample::select(forms()),
        place in any::<prop::sample::Index>(),
        intruder in prop::sample::select(vec!['z', 'é', '?', '\0', '💥']),
    ) {
        let mut letters: Vec<char> = form.chars().collect();
        letters.insert(place.index(letters.len()), intruder);
        if let Ok(Boards::One(board)) = read_boards(String::from_iter(letters).as_bytes()) {
            prop_assert_eq!(board, hex(BOARD));
        }
    }
}
