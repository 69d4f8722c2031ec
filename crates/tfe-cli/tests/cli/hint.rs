use std::io::Write;

use serde_json::{Value, json};

use crate::support::Shell;

#[test]
fn json_shows_all_four_moves() {
    let shell = Shell::new();
    let expected = json!({"board": "3100300030003000", "best": "up", "moves": {
        "left": null,
        "right": {"board": "0031000300030003", "points": 0, "value": 0.0},
        "up": {"board": "4100400000000000", "points": 32, "value": 32.0},
        "down": {"board": "0000000040004100", "points": 32, "value": 32.0},
    }});
    assert_eq!(shell.json("hint 3100300030003000 -s greedy"), expected);
    assert_eq!(shell.json("hint 1212212112122121")["best"], Value::Null);
    assert!(shell.text("hint 1212212112122121").contains("the game is over"));
}

#[test]
fn arguments_input_and_files_give_one_answer() {
    let shell = Shell::new();
    let answer = shell.text("hint 3100300030003000");
    assert!(
        ["best move: ", "left: illegal", "32 points", "chance of 2048"]
            .iter()
            .all(|part| answer.contains(part)),
        "{answer}"
    );
    let grid = "8 2 - -\n8 - - -\n8 - - -\n8 - - -\n";
    assert_eq!(shell.text(&format!("hint {grid}")), answer);
    shell.write("board.txt", grid);
    assert_eq!(shell.text("hint --file board.txt"), answer);
    let mut child = shell.start("hint");
    child.stdin.take().unwrap().write_all(grid.as_bytes()).unwrap();
    assert_eq!(child.wait_with_output().unwrap().stdout, answer.as_bytes());
    shell.refuses("hint board.txt", "read it with --file");
    shell.refuses("hint --file absent.txt", "absent.txt: ");
    shell.refuses("hint 2 4 8", "this has 3 cells");
}

#[test]
fn a_bad_row_loses_no_other() {
    let shell = Shell::new();
    shell.write("boards.txt", "3100300030003000\n31003000\n1212212112122121\n");
    let output = shell.refuses(
        "hint -f boards.txt --csv -s greedy",
        "line 2: a board has 16 exponent digits, not 8",
    );
    let table = String::from_utf8(output.stdout).unwrap();
    let rows: Vec<&str> = table.lines().collect();
    assert!(rows[0].starts_with("line,board,best,left_value,left_points,left_board,right_value"));
    assert!(rows[1].starts_with("1,0x3100300030003000,up,,,,0,0,0x0031000300030003,32,32,"));
    assert_eq!(rows[2..], ["3,0x1212212112122121,,,,,,,,,,,,,"]);
    shell.write("again.csv", &table);
    assert_eq!(shell.text("hint -f again.csv --json").lines().count(), 2);
}

#[test]
fn play_explains_itself_without_a_terminal() {
    let shell = Shell::new();
    shell.refuses("play", "needs a terminal");
    shell.misuses("play --board 3100300030003000 --moves l", "move 1: left is illegal");
    shell.refuses("play --board 12", "1 cell");
}

#[test]
fn other_columns_come_through_as_text() {
    let shell = Shell::new();
    shell.write("list.csv", "best,board,@note\n-1.5,3100300030003000,\"=SUM(1,\"\"2\"\")\"\n");
    let table = shell.text("hint -f list.csv --csv -s greedy");
    let rows: Vec<&str> = table.lines().collect();
    assert!(rows[0].ends_with(",down_board,input_best,'@note"), "{table}");
    assert!(rows[1].ends_with(",-1.5,\"'=SUM(1,\"\"2\"\")\""), "{table}");
    let answer = shell.json("hint -f list.csv -s greedy");
    assert_eq!(answer["columns"], json!({"best": "-1.5", "@note": "=SUM(1,\"2\")"}));
    assert_eq!((&answer["line"], &answer["best"]), (&json!(2), &json!("up")));
}

#[test]
fn exponents_are_read_only_when_asked() {
    let shell = Shell::new();
    shell.write("list.csv", "2,0,0,0,0,0,0,0,0,0,0,0,0,0,0,4\n1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,3\n");
    assert!(shell.refuses("hint -f list.csv --json", "--exponents").stdout.is_empty());
    let table = shell.text("hint -f list.csv --exponents -s greedy");
    assert!(table.contains("2000000000000004") && table.contains("1000000000000003"), "{table}");
}

#[test]
fn tiles_that_are_probably_walls_get_a_warning() {
    let shell = Shell::new();
    for (line, warning) in [
        ("hint -s greedy --json 18ff07ff15ff1334", "6 tiles of 32768"),
        ("hint -s greedy 201f033f147fffff", "the board 201/033/147"),
        ("run -c 1 --board 18ff07ff15ff1334", "walls"),
    ] {
        let output = shell.output(line);
        assert!(output.status.success() && !output.stdout.is_empty(), "{output:?}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(warning), "{output:?}");
    }
    assert_eq!(shell.json("hint -s greedy ff00000000000001")["moves"]["left"]["points"], 65536);
}

#[test]
fn a_plain_hint_adds_advice_to_the_values_of_expectimax() {
    let shell = Shell::new();
    let mut hint = shell.json("hint edc29ab112100010");
    let advice = hint.as_object_mut().unwrap().remove("advice").unwrap();
    assert_eq!(hint, shell.json("hint edc29ab112100010 -s expectimax"));
    assert_eq!((&advice["target"], &advice["basis"]), (&32768.into(), &"estimated".into()));
    let best = advice["best"].as_str().unwrap();
    let shown = format!("{best}: chance {:.1}%", 100.0 * advice["chances"][best].as_f64().unwrap());
    let text = shell.text("hint edc29ab112100010");
    assert!(text.contains(&format!("best move: {best}")) && text.contains(&shown), "{text}");

    let [plain, named] = ["", "-s expectimax"]
        .map(|flags| shell.text(&format!("hint edc29ab112100010 --csv {flags}")));
    assert!(plain.lines().zip(named.lines()).all(|(plain, named)| plain.starts_with(named)));
    assert_eq!(shell.json("hint --size 2x3 321/100")["advice"]["basis"], "exact");
}
