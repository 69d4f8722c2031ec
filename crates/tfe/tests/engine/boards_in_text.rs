//! Boards with something around them or between their cells.

use tfe::Board;
use tfe::notation::{BoardReader, NotationError, parse_board, parse_tile};

use crate::oracle::hex;

/// Mixed, with an empty top row and left column, with an empty bottom and right, and full.
const BOARDS: [&str; 4] =
    ["21c00a4310g50062", "00000210003b0141", "1200430021100000", "1234876591abfedc"];

/// Text around the cells: `{a}` to `{p}` are the cells, `{1 }` to `{4 }` the rows with the
/// separator after the digit, `{0 }` all sixteen, and `{hex}` the digits.
fn filled(template: &str, cells: &[String], digits: &str) -> String {
    let mut text = template.replace("{hex}", digits);
    for (letter, cell) in ('a'..).zip(cells) {
        text = text.replace(&format!("{{{letter}}}"), cell);
    }
    for between in [" ", "  ", ",", ", ", "\t", "\t\t", ";", " | ", "|", " & ", "\n", "-", "%2C"] {
        for (row, cells) in (0..).zip([cells].into_iter().chain(cells.chunks(4))) {
            text = text.replace(&format!("{{{row}{between}}}"), &cells.join(between));
        }
    }
    text
}

fn written(template: &str, board: Board, cell: impl Fn(u32) -> String) -> String {
    let cells: Vec<String> = board.grid().as_flattened().iter().map(|&tile| cell(tile)).collect();
    filled(template, &cells, &board.to_hex())
}

fn plain(template: &str) -> String {
    written(template, hex(BOARDS[0]), |tile| tile.to_string())
}

/// `pattern` once for each row, with `@` for the row's number from 1 and `~` from 0.
fn rows(pattern: &str) -> String {
    let row = |row: u8| pattern.replace('@', &(row + 1).to_string()).replace('~', &row.to_string());
    (0..4).map(row).collect()
}

fn assert_all_read(templates: &[String], cell: impl Fn(u32) -> String + Copy) {
    let mut failures = Vec::new();
    for template in templates {
        for board in BOARDS.map(hex) {
            let text = written(template, board, cell);
            match parse_board(&text) {
                Ok(read) if read == board => {}
                read => {
                    failures.push(format!("{read:?} from\n{text}"));
                    break;
                }
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

fn printed_by_programs() -> Vec<String> {
    let grid = rows("{@ }\n");
    let mut forms: Vec<String> = [
        "tensor([[{1, }],\n        [{2, }],\n        [{3, }],\n        [{4, }]], device='cuda:0')",
        "<tf.Tensor: shape=(4, 4), dtype=int32, numpy=\narray([[{1, }],\n [{2, }],\n [{3, }],\n [{4, }]], dtype=int32)>",
        "(array([{0, }]), 4.0, False, {'score': 16})",
        "([[{1, }], [{2, }], [{3, }], [{4, }]], 4, False)",
        "In [8]: env.board\nOut[8]: \narray([[{1, }],\n       [{2, }],\n       [{3, }],\n       [{4, }]])",
        "[array([{1, }]), array([{2, }]), array([{3, }]), array([{4, }])]",
        "{'score': 8, 'cells': [{0, }], 'over': False}",
        "{\"step\": 2, \"state\": [[{1,}],[{2,}],[{3,}],[{4,}]], \"mask\": [0, 0, 0, 0]}",
        "2031-04-02 08:16:32 INFO {\"board\": \"{hex}\", \"seed\": \"1111222233334444\"}",
        "rbind(c({1, }), c({2, }), c({3, }), c({4, }))",
        " [1] {1 } {2 } {3 }\n[13] {4 }",
        "int board[4][4] = {\n  {{1, }}, // top\n  {{2, }},\n  {{3, }},\n  {{4, }}\n};",
        "static const int start[16] = { {0, } };",
        "Game { cells: [[{1, }], [{2, }], [{3, }], [{4, }]], score: 64 }",
        "vec![vec![{1, }], vec![{2, }], vec![{3, }], vec![{4, }]]",
        "Grid{tiles=[[{1, }], [{2, }], [{3, }], [{4, }]], moves=2}",
        "\\begin{pmatrix} {1 & } \\\\ {2 & } \\\\ {3 & } \\\\ {4 & } \\end{pmatrix}",
        "'{1 }\\n{2 }\\n{3 }\\n{4 }\\n'",
        "https://example.org/2048/play?board={0,}&score=16#top",
        "https://example.org/?b={0%2C}",
        "https://example.org/4/{0-}",
        "See <https://example.org/p/{hex}?seed=4>. Thanks!",
        "Is {hex} lost?\nI had 4 moves left.",
        "saved as {hex}.png",
"uint64_t b = 0x{hex}ULL;",
"\x1b]0;game\x07{0 }",
"board {hex} next 1111222233334444",
        "12:00:04.016 [main] INFO Game - {0 }",
        "move 16: {0 }",
        "[16] {0 }",
        "17 {0 } 31540",
        "16 {0,}",
        "31540\n{0 }\n08:16:32",
        "step 2 state {1 } | {2 } | {3 } | {4 } reward 4",
        "{0\n}",
        "> {1 } {2 } {3 }\n> {4 }",
        "Board: {1 }\n       {2 }\n       {3 }\n       {4 }",
        "{1 }    Score: 2048\n{2 }    Best: 4096\n{3 }\n{4 }    31540",
    ]
    .map(String::from)
    .into();
    forms.extend([
        format!("   0  1  2  3\n{}", rows("~  {@  }\n")),
        format!(",0,1,2,3\n{}", rows("~,{@,}\n")),
        format!("   a  b  c  d\n{}\n[4 rows x 4 columns]", rows("~  {@  }\n")),
        format!("     [,1] [,2] [,3] [,4]\n{}", rows("[@,] {@  }\n")),
        format!("\"\",\"V1\",\"V2\",\"V3\",\"V4\"\n{}", rows("\"@\",{@,}\n")),
        format!(">> B\n\nB =\n\n{}\n>> ", rows("     {@  }\n")),
        format!("4×4 Matrix{{Int64}}:\n{grid}"),
        format!("[\n{}]", rows("    [\n        {@\n}\n    ],\n")),
        format!("grid:\n{}score: 8", rows("  - [{@, }]\n")),
        format!("\\begin{{tabular}}{{|c|c|c|c|}}\n\\hline\n{}", rows("{@ & } \\\\ \\hline\n")),
        format!("|    | 0 | 1 | 2 | 3 |\n|---:|--:|--:|--:|--:|\n{}", rows("| ~ | {@ | } |\n")),
        format!("On 2 May 2031, at 16:32, you wrote:\n{}>\nWhy left?", rows("> > {@ }\n")),
        format!("/*\n{} */", rows(" * {@ }\n")),
        format!("Score: 4 Moves: 2\n{grid}Move (w/a/s/d)? 2"),
        format!("31540\n{grid}4"),
        format!("rewards: [0, 4, 0, 4]\n{grid}mask: 0 0 0 0\nvalues: 0.5 0.25 0.1 0.1"),
        format!("{grid}legal moves: [0, 1, 2, 3]\ndigest 00aa11bb22cc33dd"),
        format!("{grid}\n{{hex}}"),
        format!("# an example: 1111222233334444\n{grid}"),
        rows("{@\t\t}\t\n"),
        rows("// {@ }\n"),
        rows("% {@ }\n"),
        rows("-- {@ }\n"),
        rows("- {@ }\n"),
        rows("• {@ }\n"),
        format!("{grid}0 1 2 3"),
        rows("@. {@ }\n"),
        rows("@) {@ }\n"),
        rows("{@ }  @\n"),
        rows("row ~: {@, }\n"),
        rows("row[~] = [{@, }]\n"),
        rows("2031-04-02 08:16:32,004 - game - INFO - {@ }\n"),
        rows("1933056992 {@ }\n"),
        rows("[  16.000@] worker_2  | {@ }\n"),
        rows("[16:0@] <player2> {@ }\n"),
    ]);
    forms
}

#[test]
fn what_programs_print_is_read() {
    assert_all_read(&printed_by_programs(), |tile| tile.to_string());
}

#[test]
fn the_same_forms_are_read_as_exponents_when_asked() {
    let board = hex(BOARDS[0]);
    let mut failures = Vec::new();
    for template in printed_by_programs() {
        let text = written(&template, board, |tile| tile.checked_ilog2().unwrap_or(0).to_string());
        let is_refused = template.contains("{hex}") || parse_board(&text).is_err();
        match BoardReader::new().exponents(true).parse(&text) {
            Ok(read) if read == board && is_refused => {}
            // A small number beside the cells can now be one of them.
            Err(NotationError::Ambiguous(_)) if template.starts_with("17 ") => {}
            read => failures.push(format!("{read:?} from\n{text}")),
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
fn empty_cells_can_be_left_blank_in_any_drawing() {
    let tall = "|   |   |   |   |\n";
    let forms = [
        format!("| | | | |\n|--|--|--|--|\n{}", rows("| {@ | } |\n")),
        "|{1|}|\n|-|-|-|-|\n|{2|}|\n|{3|}|\n|{4|}|".to_owned(),
        "| {1 | } |\n|:-:|-:|:-|:-:|\n| {2 | } |\n| {3 | } |\n| {4 | } |".to_owned(),
        "{1,} / {2,} / {3,} / {4,}".to_owned(),
        "|{1|}| / |{2|}| / |{3|}| / |{4|}|".to_owned(),
        format!("+---+\n{}", rows(&format!("{tall}| {{@ | }} |\n{tall}+---+\n"))),
        rows("08:16 INFO +---+---+\n08:16 INFO | {@ | } |\n"),
        rows("# | {@ | } |\n# +-------+\n"),
        "| {1 | } |  Score\n| {2 | } |  128\n| {3 | } |\n| {4 | } |  q: quit".to_owned(),
        format!(",0,1,2,3\n{}", rows("~,{@,}\n")),
        rows("{@|}\n"),
        rows("{@ & } \\\\\n"),
    ];
    assert_all_read(&forms, |tile| if tile == 0 { String::new() } else { tile.to_string() });
}

#[test]
fn each_cell_can_be_wrapped_in_something() {
    let (spaced, listed) = ([rows("{@ }\n")], ["[{0, }]".to_owned(), rows("[{@, }]\n")]);
    let or = |empty: &str, tile: u32| if tile == 0 { empty.to_owned() } else { tile.to_string() };
    assert_all_read(&spaced, |tile| format!("\x1b[1;48;5;{}m{tile:4}\x1b[0m", tile % 7));
    assert_all_read(&spaced, |tile| format!("^[[32m{tile}^[[m"));
    assert_all_read(&spaced, |tile| format!("[{:>5}]", or("", tile)));
    assert_all_read(&spaced, |tile| or("____", tile));
    assert_all_read(&spaced, |tile| or("•", tile));
    assert_all_read(&listed, |tile| format!("{tile}u"));
    assert_all_read(&spaced, |tile| format!("**{tile}**"));
    assert_all_read(&listed, |tile| format!("np.uint16({tile})"));
    assert_all_read(&listed, |tile| format!("'{}'", or("", tile)));
    assert_all_read(
        &listed,
        |tile| if tile == 0 { "None".into() } else { format!("Some(Tile({tile}))") },
    );
    let tables = [
        format!("<table border=\"2\">{}</table>", rows("<tr>{@ }</tr>")),
        format!("<table>\n{}</table>", rows("<tr>\n{@\n}\n</tr>\n")),
    ];
    assert_all_read(&tables, |tile| format!("<td class=\"t{tile}\">{}</td>", or("&nbsp;", tile)));
}

#[test]
fn two_readings_are_refused_by_name() {
    for template in [
        "8 {0 }".to_owned(),
        "{hex} 1111222233334444".to_owned(),
        "before [{0, }] after 1111222233334444".to_owned(),
        "{0,},3,4,{0,}".to_owned(),
        format!("{}best so far 1111222233334444", rows("{@ }\n")),
        rows("{@ }  ->  2 2 2 2\n"),
        rows("193305699200000@ {@ }\n"),
    ] {
        let read = parse_board(&plain(&template));
        assert!(matches!(read, Err(NotationError::Ambiguous(_))), "{read:?} from {template}");
    }
}

#[test]
fn a_board_is_never_cut_from_a_larger_or_broken_grid() {
    for template in [
        rows("{@ } 2\n"),
        format!("{}2 0 0 4", rows("{@ }\n")),
        format!("{}2 0 12 4", rows("{@ }\n")),
        format!("{}2 0 0 4 12", rows("{@ } 2\n")),
        "{1 }\n{2 } 56\n{3 }\n{4 }".to_owned(),
        "|{1|}|\n|2|4|8|\n|{3|}|\n|{4|}|".to_owned(),
        "{1 } {2 }\n{3 } {4 }".to_owned(),
        "[[{1,},{2,}],[{3,},{4,}]]".to_owned(),
        "Title,,,\n{1,}\n{2,}\n{3,}".to_owned(),
        "{1 };\n2 4 8;\n{3 };\n{4 };".to_owned(),
    ] {
        let read = parse_board(&plain(&template));
        assert!(read.is_err(), "{read:?} from {template}");
    }
}

#[test]
fn tiles_are_read_as_players_write_them() {
    let tiles = ["2", "16k", "32k", "64k", "65k", "128K", "131k", "32,768"]
        .map(|text| parse_tile(text).unwrap());
    assert_eq!(tiles, [2, 16384, 32768, 65536, 65536, 131072, 131072, 32768]);
    assert!(["0", "", "3k", "1000", "262144"].iter().all(|text| parse_tile(text).is_err()));
    assert_eq!(
        parse_board("131k 65k . . / . . . . / . . . . / . . . 2").unwrap(),
        hex("hg00000000000001")
    );
}
