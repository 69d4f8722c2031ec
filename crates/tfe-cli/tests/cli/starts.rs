use serde_json::Value;

use crate::support::Shell;

const BOARDS: &str = "0x5432000000000001\n0x6000000011000000\n0x0000000000000765\n";

fn without_time(mut summary: Value) -> Value {
    summary["seconds"].take();
    summary
}

#[test]
fn a_game_starts_on_the_board_and_ends_at_the_tile() {
    let shell = Shell::new();
    let flags = "-s greedy --seed 1 --board '1k 1k . . / . . . . / . . . . / . . . 2' --until 2k";
    let summary = shell.json(&format!("run {flags} -c 10"));
    assert_eq!((&summary["moves"], &summary["score"]["mean"]), (&10.into(), &2048.0.into()));
    assert_eq!((&summary["reached"]["2048"], &summary["until"]), (&1.0.into(), &2048.into()));
    let replay = shell.json(&format!("replay {flags}"));
    assert_eq!(
        (&replay["start"], &replay["board"]),
        (&"aa00000000000001".into(), &summary["best"]["board"])
    );
}

#[test]
fn a_list_of_exponents_is_read_as_such_only_when_told() {
    let shell = Shell::new();
    shell.write("hex.txt", BOARDS);
    let cells = |line: &str| Vec::from_iter(line[2..].chars().map(String::from)).join(",") + "\n";
    shell.write("cells.csv", String::from_iter(BOARDS.lines().map(cells)));
    shell.refuses("run --boards cells.csv", "--exponents");
    assert_eq!(
        without_time(shell.json("run --seed 1 --boards cells.csv --exponents")),
        without_time(shell.json("run --seed 1 --boards hex.txt"))
    );
}

#[test]
fn a_record_is_enough_to_resume_merge_and_replay() {
    let shell = Shell::new();
    shell.write("boards.txt", BOARDS);
    let line =
        "run -s greedy --label bold --seed 1 -c 40 --boards boards.txt --until 256 --save-at 300";
    let whole = without_time(shell.json(&format!("{line} --save-boards whole.txt")));
    for shard in 1..=2 {
        shell.text(&format!("{line} -t 1 --shard {shard}/2 --out {shard}.jsonl"));
    }
    let keep_rows = |name, rows| {
        shell.write(name, String::from_iter(shell.read(name).split_inclusive('\n').take(rows)))
    };
    keep_rows("1.jsonl", 2);
    shell.refuses("run --resume --out 1.jsonl", "give --boards again");
    shell.text("run --resume --out 1.jsonl --boards boards.txt --save-boards first.txt");
    shell.write("boards.txt", BOARDS.replace("765", "764"));
    keep_rows("2.jsonl", 9);
    shell.refuses("run --resume --out 2.jsonl --boards boards.txt", "its start is 3 boards");
    shell.text("run --resume --out 2.jsonl --save-boards second.txt");

    assert_eq!(without_time(shell.json("merge 1.jsonl 2.jsonl --save-boards merged.txt")), whole);
    assert_eq!(shell.read("merged.txt"), shell.read("whole.txt"));
    assert_eq!(shell.read("first.txt") + &shell.read("second.txt"), shell.read("whole.txt"));
    assert_eq!(shell.json("replay 2.jsonl -i 22")["start"], "6000000011000000");
    let next = shell.json("run --boards merged.txt -c 100");
    assert_eq!(next["starts"]["count"], shell.read("merged.txt").lines().count());
}

#[test]
fn bad_boards_are_faults_and_bad_flags_mistakes() {
    let shell = Shell::new();
    shell.write("boards.txt", BOARDS);
    shell.write("bad.txt", BOARDS.replace("0x6000", "0x600"));
    shell.refuses("run --boards bad.txt --out a.jsonl", "bad.txt: line 2");
    shell.refuses("run --board boards.txt", "read it with --boards");
    shell.refuses("compare greedy random --boards absent.txt", "absent.txt");
    assert!(!shell.path("a.jsonl").exists());
    for (flags, cause) in [
        ("--until 1000", "1000"),
        ("--board 5432000000000001 --boards boards.txt", "cannot be used with"),
        ("--save-at 100", "needs --save-boards or --out"),
        ("--save-boards a.txt", "needs --save-at"),
        ("--save-at 100 --save-boards a.jsonl", "must end in .txt"),
        (
            "--boards boards.txt --save-at 100 --save-boards ./boards.txt --overwrite",
            "would replace",
        ),
    ] {
        shell.misuses(&format!("run {flags}"), cause);
    }
    assert_eq!(shell.read("boards.txt"), BOARDS);
}

#[test]
fn losses_are_the_same_after_shards_a_merge_and_a_resume() {
    let shell = Shell::new();
    shell.write("boards.txt", BOARDS);
    for starts in ["", " --boards boards.txt --until 256"] {
        let run = format!("run -s greedy -c 300 --seed 6{starts}");
        let whole = shell.json(&format!("{run} --out all.jsonl --overwrite"))["losses"].take();
        assert!(whole["games"].as_u64() > Some(0), "{whole}");
        for shard in 1..=2 {
            shell.text(&format!("{run} --shard {shard}/2 --out {shard}.jsonl --overwrite"));
        }
        assert_eq!(shell.json("merge 2.jsonl 1.jsonl")["losses"], whole);
        let rows = shell.read("all.jsonl");
        shell.write("all.jsonl", &rows[..rows.len() / 2]);
        assert_eq!(shell.json("run --out all.jsonl --resume")["losses"], whole);
    }
}

#[test]
fn games_that_had_their_tile_at_the_start_are_pointed_out() {
    let shell = Shell::new();
    shell.write("boards.txt", BOARDS);
    let warning = "10 of the games had their tile before their first move";
    for command in ["run", "compare random greedy"] {
        let output =
            shell.output(&format!("{command} -c 30 --seed 1 --boards boards.txt --until 128"));
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(said.contains(warning), "{said}");
    }
}
