//! No command replaces a file that it reads.

use crate::support::Shell;

#[test]
fn an_output_that_is_also_an_input_is_refused_however_it_is_spelled() {
    let shell = Shell::new();
    shell.text("run -c 3 --seed 1 --save-at 20 --out in.jsonl");
    let records = shell.read("in.jsonl");
    for name in ["same.jsonl", "same.html", "same.txt", "same.csv"] {
        std::fs::hard_link(shell.path("in.jsonl"), shell.path(name)).unwrap();
    }
    for line in [
        "run --boards in.jsonl --out in.jsonl",
        "run --boards in.jsonl --out ./in.jsonl --resume",
        "run --boards in.jsonl --out same.csv",
        "run --boards in.jsonl --save-at 20 --save-boards same.txt",
        "run -s expert:tables=in.jsonl,effort=1 --out same.jsonl",
        "run -s 'exec:bot --book in.jsonl' --out in.jsonl",
        "compare random greedy --boards in.jsonl --out same.jsonl",
        "compare random table:path=in.jsonl --out in.jsonl",
        "compare in.jsonl greedy --report same.html",
        "merge in.jsonl --save-boards same.txt",
        "review in.jsonl --report same.html",
    ] {
        shell.misuses(&format!("{line} --overwrite"), "would replace in.jsonl");
        assert_eq!(shell.read("in.jsonl"), records, "{line}");
    }
}

#[test]
fn a_loaded_game_may_be_saved_under_another_spelling_of_its_name() {
    let shell = Shell::new();
    let game = tfe::replays::UndoableGame::new(Default::default(), 1, None).to_json();
    shell.write("h.json", &game);
    shell.write("other.json", &game);
    shell.refuses("play -s random --load h.json --save ./h.json", "needs a terminal");
    shell.refuses("play -s random --load h.json --save other.json", "the file exists");
}
