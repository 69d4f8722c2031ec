//! Lists of boards: no row vanishes or is misread, and the other columns come through.

use tfe::notation::{BoardList, BoardReader, NotationError};

const FIRST: &str = "2100004300050a01";
const SECOND: &str = "0120000000110002";

/// Fills in the two boards: `A` and `B` as digits, and `A,` or `B ` as cells with that separator.
/// `A/` and `B/` are four lines.
fn text(template: &str) -> String {
    let mut text = template.to_owned();
    for (name, digits) in [("A", FIRST), ("B", SECOND)] {
        let grid = crate::oracle::hex(digits).grid().map(|row| row.map(|tile| tile.to_string()));
        for between in [",", " ", "\t", ";"] {
            text = text.replace(&format!("<{name}{between}>"), &grid.as_flattened().join(between));
        }
        text =
            text.replace(&format!("<{name}/>"), &grid.clone().map(|row| row.join(" ")).join("\n"));
        text = text.replace(&format!("<{name},/>"), &grid.map(|row| row.join(",")).join("\n"));
        text = text.replace(&format!("<{name}>"), digits);
    }
    let names =
        |stem: &str| (0..16).map(|cell| format!("{stem}{cell}")).collect::<Vec<_>>().join(",");
    text.replace("<cells>", &names("c"))
        .replace("<next>", &names("next_c"))
        .replace("<0-15>", &names(""))
}

fn read(template: &str) -> Result<BoardList, NotationError> {
    BoardReader::new().read(text(template).as_bytes())
}

/// Each row as its line number and `A`, `B`, or `!` for a fault.
fn outline(list: &BoardList) -> String {
    let rows = list.rows.iter().map(|row| {
        let board = row.board.as_ref().map_or("!".to_owned(), |board| board.to_hex());
        format!("{}{}", row.line, board.replace(FIRST, "A").replace(SECOND, "B"))
    });
    rows.collect::<Vec<_>>().join(" ")
}

#[test]
fn every_row_is_answered_or_reported() {
    let mut failures = Vec::new();
    for (template, expected) in [
        ("<A/>\n\n<B/>", "1A 6B"),
        ("<A/>\n<B/>", "1A 5B"),
        ("move 1\n<A/>\nscore 4\nmove 2\n<B/>\nscore 8", "2A 8B"),
        ("<A/>\nmask: 0 0 0 0\n<B/>\nmask: 0 0 0 0", "1A 6B"),
        ("<A/>\n\n2 0 0 0\n0 0 0\n0 0 0 0\n0 0 0 2\n\n<B/>", "1A 6! 11B"),
        ("<A/>\n\n<B/>\n\n2 0 0 0\n0 0 0 4", "1A 6B 11!"),
        ("<A,/>\n,,,\n<B,/>", "1A 6B"),
        ("<A/>\n\n<B>\n<A >", "1A 6B 7A"),
        ("4.32001E+15\n<A>\n<B>", "1! 2A 3B"),
        ("120000\n<A>\n<B>", "1! 2A 3B"),
        ("#N/A\n<A>\n#VALUE!\n<B>", "1! 2A 3! 4B"),
        ("# mine\n<A>\n# <B>\n#<B>\n<B>", "2A 5B"),
        ("#1,<A>\n#2,<B>\nthird,<A>", "1A 2B 3A"),
        ("tag,board\n#1,<A>\n# 2,<B>\n#3,\n# the end", "2A 3B 4!"),
        ("tag,board\nx,\ny,<A>\nz", "2! 3A 4!"),
        ("x,\ny,<A>\nz,<B>", "1! 2A 3B"),
        ("board,next\n21000043,<A>", "2!"),
        ("<A>\nnot a board\n<B>", "1A 2! 3B"),
        ("<A>\nscore: 4\n<B>\nscore: 8", "1A 3B"),
        ("[\n \"<A>\",\n \"<B>\"\n]", "2A 3B"),
        ("[{\"board\":\"<A>\"},{\"board\":\"<B>\"}]", "1A 1B"),
        ("{\"board\":\"<A>\"}\n{\"board\":\"21\"}\n{\"boa\n{\"board\":\"<B>\"}", "1A 2! 3! 4B"),
        ("0,<A,>\n1,<B,>\n2,<A,>\n4,0,0,0,0,0,0,0,0,0,0,0,0,0,0,2", "1A 2B 3A 4!"),
        ("<A,>,0\n<B,>,3\n<A,>,2", "1A 2B 3A"),
        ("move 2 <A >\nmove 3 <B >\nmove 4 <A >", "1A 2B 3A"),
        ("<A,>,\n<B,>,", "1A 2B"),
        ("Title,,,,,,,,,,,,,,,,\nstep,<cells>\n2,<A,>", "3A"),
        ("Title,,,,,,,,,,,,,,,,\n<A,>,\n<B,>,", "2A 3B"),
        ("[{\n\"board\": \"<A>\",\n\"id\": 1\n}, {\n\"board\": \"<B>\",\n\"id\": 2\n}]", "1A 4B"),
        ("id,board,note", "there is no board in the input"),
        ("<A,>\n<B>\n<A >", "1A 2B 3A"),
        ("2100 0043 0005 0a01\n0120 0000 0011 0002", "1A 2B"),
        ("<cells>,score\n<A,>,4\n<B,>\n<B,>,8", "2A 3! 4B"),
        ("n,board\n1,\"<A/>\"\n2,\"<B/>\"", "2A 6B"),
        ("board,note\n<A>,a 5\" tile\n<B>,6\" too", "2A 3B"),
        ("| n | board |\n|---|---|\n| 1 | <A> |\n| 2 | `<B>` |", "3A 4B"),
    ] {
        let found = read(template).map_or_else(|fault| fault.to_string(), |list| outline(&list));
        if found != expected {
            failures.push(format!("{found}, not {expected}, from\n{}", text(template)));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
fn the_other_columns_come_through() {
    for (template, columns, others) in [
        ("id;Board;note\n7;<A>;\"a;b\"", "id note", "7 a;b"),
        ("step,<cells>,action\n4,<A,>,2", "step action", "4 2"),
        (",<0-15>\n0,<A,>", "column_1", "0"),
        ("step\tstate\tafter\n4\t<A>\t<B>", "step after", &*format!("4 {SECOND}")),
        ("x,x,board\n1,2,<A>", "x x_2", "1 2"),
        ("board,note\n<A>,one,two", "note", "one,two"),
        ("mine,<A>\nyours,<B>", "column_1", "mine"),
        ("{\"board\":\"<A>\",\"id\":7}\n{\"board\":\"<B>\",\"tag\":\"x\"}", "id tag", "7 "),
    ] {
        let list = read(template).unwrap();
        assert!(outline(&list).contains('A') && !outline(&list).contains('!'), "{template}");
        assert_eq!((&*list.columns.join(" "), &*list.rows[0].others.join(" ")), (columns, others));
    }
    let list = read("<next>,<cells>\n<B,>,<A,>").unwrap();
    assert_eq!((&*outline(&list), list.columns.len()), ("2A", 16));
}

#[test]
fn columns_that_could_each_be_the_board_are_refused() {
    for template in ["<A>,<B>\n<B>,<A>", "<A,>,4\n<B,>,8"] {
        assert!(matches!(read(template), Err(NotationError::Ambiguous(_))), "{template}");
    }
}

#[test]
fn exponents_are_decided_once_for_the_whole_input() {
    let (even, odd) = ("2,0,0,4,0,0,0,0,0,0,0,0,0,0,0,0", "1,0,0,5,0,0,0,0,0,0,0,0,0,0,0,0");
    for template in [
        format!("{even}\n{odd}"),
        format!("id,<cells>\n1,{even}\n2,{odd}"),
        format!("a,{even}\nb,{odd}"),
        format!("0,{even}\n1,{odd}\n2,{even}"),
        format!("id,board\n1,\"[{even}]\"\n2,\"[{odd}]\""),
        format!("{{\"board\":[{even}]}}\n{{\"board\":[{odd}]}}"),
        "2 0 0 4\n0 0 0 0\n0 0 0 0\n0 0 0 0\n\n1 0 0 5\n0 0 0 0\n0 0 0 0\n0 0 0 0".to_owned(),
    ] {
        assert!(matches!(read(&template), Err(NotationError::Exponents(1))), "{template}");
        let list = BoardReader::new().exponents(true).read(text(&template).as_bytes()).unwrap();
        let boards = list.rows.iter().map(|row| row.board.as_ref().unwrap().to_hex());
        assert_eq!(boards.take(2).collect::<Vec<_>>(), ["2004000000000000", "1005000000000000"]);
    }
    // Large tiles show that the 1 is a slip.
    assert_eq!(outline(&read(&format!("<A,>\n{odd}\n<B,>")).unwrap()), "1A 2! 3B");
    let fault = BoardReader::new().exponents(true).parse(&text("<A,>")).unwrap_err();
    assert!(fault.to_string().contains("\"32\" in row 3, column 4 is not an exponent"), "{fault}");
}

#[test]
fn a_long_input_needs_a_board_near_its_start() {
    let prose = "only a title\n".repeat(21_000);
    assert!(matches!(read(&format!("{prose}<A/>")), Err(NotationError::Empty)));
    assert_eq!(outline(&read(&format!("<A/>\n{prose}<B/>")).unwrap()), "1A 21005B");
}

#[test]
fn a_log_that_nests_its_board_gives_one_row_with_the_move_beside_it() {
    let entry = |way: &str, board: &str| {
        let earlier = r#"[{"board": "1000000000000000"}]"#;
        format!(
            r#"{{"move": "{way}", "seen": {{"board": "{board}", "top": 4}}, "memory": {{"now": {{"board": "{board}"}}, "past": {earlier}}}}}"#
        ) + "\n"
    };
    // Left and right both lead to the second board, so only the log can tell which was made.
    let log = |way| entry(way, "0110000000000000") + &entry("up", "2002000000000000");
    let list = BoardReader::new().read(log("right").as_bytes()).unwrap();
    assert_eq!(list.columns, ["move", "top"]);
    let rows = list.rows.iter().map(|row| (row.board.as_ref().unwrap().to_hex(), &*row.others[0]));
    assert_eq!(
        Vec::from_iter(rows),
        [("0110000000000000".into(), "right"), ("2002000000000000".into(), "up")]
    );
    for way in ["left", "right"] {
        let game = tfe::replays::read(log(way).as_bytes()).unwrap();
        assert_eq!(game.transcript.moves()[0].direction.name(), way);
    }
    assert!(
        tfe::replays::read(log("down").as_bytes()).unwrap_err().to_string().contains("says down")
    );
}

#[test]
fn different_boards_inside_one_object_stay_rows_of_their_own() {
    let text =
        r#"{"best": {"board": "1100000000000000"}, "rest": [{"board": "2000000000000001"}]}"#;
    assert_eq!(BoardReader::new().read(text.as_bytes()).unwrap().rows.len(), 2);
}
