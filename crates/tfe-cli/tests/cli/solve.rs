use serde_json::{Value, json};

use crate::support::Shell;

const SOLVE: &str = "solve --formation 44 --target 64 --out 44.table --quiet";

#[test]
fn a_table_hints_and_plays_on_real_boards() {
    let shell = Shell::new();
    let solved = shell.json(SOLVE);
    assert_eq!(solved["bytes"], shell.path("44.table").metadata().unwrap().len());
    let start = solved["start"].as_f64().unwrap();

    // The walls stand in the top rows, so down is legal but breaks the formation.
    let hint = shell.json("hint edcb789a12340001 -s table:path=44.table");
    assert!(hint["moves"]["down"]["value"].is_null() && hint["moves"]["down"].is_object());
    assert!(
        hint["moves"]["left"]["value"].as_f64().is_some_and(|value| 0.5 < value && value < 1.0)
    );
    assert_eq!(hint["best"], "left");
    assert!(0.5 < start && start < 1.0);

    // The table makes the 64, and search the merges that follow.
    let run = shell
        .json("run -s table:path=44.table --board dcba678900010001 --until 16384 -c 200 --seed 1");
    assert!(run["reached"]["16384"].as_f64() > Some(0.2), "{run}");

    shell.refuses(
        "hint 1100000000000000 -s table:path=44.table",
        "does not cover board 1100000000000000",
    );
    shell.refuses("run -s table:path=44.table -q", "does not cover");
    shell.refuses(
        "hint edcb789a12340001 -s table:path=44.table --four-chance 0.2",
        "solved for a chance of a 4 of 0.1",
    );
    shell.write("list.txt", "1100000000000000\nedcb789a12340001\n");
    let output =
        shell.refuses("hint -f list.txt -s table:path=44.table --json", "line 1: the table");
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["line"], 2);

    shell.refuses(SOLVE, "--resume");
    assert_eq!(shell.json(&format!("{SOLVE} --resume"))["checksum"], solved["checksum"]);
    shell.misuses("solve --formation L9 --target 64 --out a", "one of L3");
    shell.misuses("solve --formation L3 --target 32768 --out a", "from 8 to 8192");
}

#[test]
fn solving_resumes_after_a_kill_with_the_same_bytes() {
    let shell = Shell::new();
    let line = "solve --formation 44 --target 128 --four-chance 0.25 --quiet --out";
    shell.text(&format!("{line} whole.table -t 1"));
    let mut child = shell.start(&format!("{line} killed.table -t 2"));
    crate::support::wait_until(|| {
        shell.path("killed.table.work/layer-20").exists() || shell.path("killed.table").exists()
    });
    child.kill().unwrap();
    child.wait().unwrap();
    shell.text(&format!("{line} killed.table -t 3 --resume"));
    let bytes = |name| std::fs::read(shell.path(name)).unwrap();
    assert!(bytes("killed.table") == bytes("whole.table"));
    assert_eq!(shell.path("").read_dir().unwrap().count(), 2);
    assert_eq!(shell.json("hint edcb789a12340001 -s table:path=whole.table")["best"], "left");
}

#[test]
fn a_target_gives_chances_bounds_and_their_basis() {
    let shell = Shell::new();
    let hint = shell.json("hint fedc89ab76540012 --target next --budget 1e6");
    let best = &hint["moves"][hint["best"].as_str().unwrap()];
    assert_eq!((&hint["target"], &hint["exact"]), (&json!(65536), &json!(false)));
    // Whichever way to play did better in its games.
    assert!(hint["basis"] == "solved" || hint["basis"] == "played");
    assert!(
        best["at_least"].as_f64() > Some(0.05)
            && best["chance"].as_f64() >= best["at_least"].as_f64()
    );

    let early = shell.text("hint 1100000000000000 --target 2k --budget 1e5");
    assert!(early.contains("played games") && early.contains("95% interval"), "{early}");
    let reached = shell.text("hint 5500000000000000 --target 32 --csv");
    assert!(
        reached.contains(",target,exact,") && reached.contains(",32,true,exact,1,1,"),
        "{reached}"
    );

    assert!(shell.text("hint fedc89ab70000012").contains("--target next"));
    assert!(!shell.text("hint 1100000000000000").contains("--target"));
    shell.misuses("hint 1100000000000000 --target 4", "from 8 to 131072");
    shell.misuses("hint 1100000000000000 --target 64 --budget soon", "a time such as");
}

#[cfg(unix)]
#[test]
fn a_tables_name_cannot_command_the_terminal() {
    let (shell, name) = (Shell::new(), "a\x1b[2J\u{9b}.table");
    let solved = shell.output(&format!("solve --size 2x2 --score --out '{name}'"));
    shell.text("run --size 2x2 -c 1 --seed 1 --moves --out game.jsonl --quiet");
    let reviewed = shell.output(&format!("review game.jsonl -s 'table:path={name}'"));
    for output in [solved, reviewed] {
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(printed.contains("[2J") && !printed.contains(['\x1b', '\u{9b}']), "{printed}");
    }
}

#[test]
fn the_libraries_advice_is_given_in_flags() {
    let shell = Shell::new();
    shell.text("solve --size 2x2 --target 16 --out cut.table --quiet");
    shell.write("cut.table", &std::fs::read(shell.path("cut.table")).unwrap()[..100]);
    shell.refuses("hint 21/00 -s table:path=cut.table", "solve it again with --overwrite");
    shell.text("compare greedy random -c 2 --out both.jsonl --quiet");
    shell.refuses("review both.jsonl", "choose one with --player");
    shell.text("run -s greedy -c 1 --out own.jsonl --quiet");
    shell.write("own.jsonl", shell.read("own.jsonl").replace("greedy", "mine"));
    shell.refuses("review own.jsonl", "record the game with --moves");
}
