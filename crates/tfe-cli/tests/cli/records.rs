use crate::support::Shell;

#[test]
fn shards_merge_into_the_whole_run() {
    let shell = Shell::new();
    for shard in 1..=3 {
        shell.text(&format!("run -c 5000 --seed 4 --shard {shard}/3 --out {shard}.jsonl"));
    }
    let (mut merged, mut whole) =
        (shell.json("merge 2.jsonl 3.jsonl 1.jsonl"), shell.json("run -c 5000 --seed 4"));
    assert!(merged["seconds"].take().as_f64() > Some(0.0));
    whole["seconds"].take();
    assert_eq!(merged, whole);
    shell.refuses("merge 1.jsonl 3.jsonl", "shard 2/3 is missing");
    shell.refuses("merge nothing.jsonl", "nothing.jsonl");
}

#[test]
fn resuming_takes_omitted_flags_from_the_file() {
    let shell = Shell::new();
    let whole = shell.json("run -s greedy -c 50 --four-chance 0.3 --out a.jsonl --moves");
    shell.write("a.jsonl", &shell.read("a.jsonl")[..3000]);
    shell.refuses("run --out a.jsonl", "--resume");
    shell.refuses("run --out a.jsonl --resume -c 60", "its count is 50, not 60");
    assert_eq!(shell.json("run --out a.jsonl --resume")["digest"], whole["digest"]);
    assert_eq!(shell.json("merge a.jsonl")["digest"], whole["digest"]);
}

#[test]
fn a_replay_is_the_same_from_a_list_a_record_or_a_seed() {
    let shell = Shell::new();
    let best = shell.json("run -c 30 --seed 2 --out plain.jsonl")["best"].take();
    shell.text("run -c 30 --seed 2 --out listed.jsonl --moves");
    let replay = shell.json(&format!("replay --seed 2 --index {}", best["index"]));
    assert_eq!((&replay["score"], &replay["board"]), (&best["score"], &best["board"]));
    assert_eq!(shell.json("replay plain.jsonl"), replay);
    assert_eq!(shell.json("replay listed.jsonl"), replay);
    assert!(shell.text("replay listed.jsonl -i 3").ends_with("the end matches the record\n"));
    shell.refuses("replay plain.jsonl -i 30", "no game with index 30");
}

#[test]
fn a_replay_catches_a_forged_record() {
    let shell = Shell::new();
    shell.text("run -c 1 --seed 2 --out plain.jsonl");
    shell.text("run -c 1 --seed 2 --out listed.jsonl --moves");
    for (name, cause) in
        [("plain.jsonl", "but the record has"), ("listed.jsonl", "is illegal on board")]
    {
        shell.write(name, shell.read(name).replace("\"seed\":2", "\"seed\":3"));
        shell.refuses(&format!("replay {name}"), cause);
    }
}

#[test]
fn text_in_a_record_is_never_run_or_rendered() {
    let shell = Shell::new();
    shell.text("run -c 2 --out a.jsonl");
    shell.write("a.jsonl", shell.read("a.jsonl").replace("random", "exec:touch ran <script>"));
    shell.refuses("replay a.jsonl", "never run");
    shell.refuses("run --resume --out a.jsonl", "never run");
    shell.write("b.jsonl", shell.read("a.jsonl").replace('}', ",\"label\":\"nice\"}"));
    shell.refuses("replay b.jsonl -s nice", "never run");
    shell.text("merge a.jsonl --report a.html");
    assert!(
        shell.read("a.html").contains("ran &lt;script&gt;")
            && !shell.read("a.html").contains("<script")
    );
    assert!(!shell.path("ran").exists());
}

#[test]
fn escape_characters_in_a_record_never_reach_the_terminal() {
    let shell = Shell::new();
    shell.text("run -s greedy -c 2 --seed 1 --moves --out a.jsonl");
    shell.text("run -c 2 --seed 1 --out b.jsonl");
    let escape = "\\u001b[2J\\u009b";
    shell.write(
        "a.jsonl",
        shell.read("a.jsonl").replace("greedy", escape).replace("scalar", escape),
    );
    for line in [
        "merge a.jsonl",
        "merge a.jsonl b.jsonl",
        "compare a.jsonl b.jsonl",
        "replay a.jsonl",
        "run --resume --out a.jsonl",
    ] {
        let output = shell.output(line);
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(
            printed.contains("[2J") && !printed.contains(['\x1b', '\u{9b}']),
            "{line}: {printed}"
        );
    }
}

#[test]
fn a_replay_shows_its_last_moves_with_their_values() {
    let shell = Shell::new();
    let flags = "-s montecarlo:rollouts=3 --seed 4 --until 64";
    shell.text(&format!("run {flags} -c 1 --moves --out a.jsonl"));
    let all = shell.json(&format!("replay {flags}"));
    let steps = all["steps"].as_array().unwrap();
    for step in steps {
        let values = step["values"].as_object().unwrap();
        let highest = values.values().filter_map(|value| value.as_f64()).reduce(f64::max);
        assert_eq!(values[step["move"].as_str().unwrap()].as_f64(), highest);
    }
    assert_eq!(shell.json("replay a.jsonl"), all);
    let last = shell.json(&format!("replay {flags} --last 3"));
    assert_eq!(last["steps"].as_array().unwrap()[..], steps[steps.len() - 3..]);
    assert_eq!(shell.json(&format!("replay {flags} --last 1e6")), all);

    let text = shell.text("replay a.jsonl --last 2");
    assert!(
        text.matches("\nmove ").count() == 2 && text.contains("values: the mean points"),
        "{text}"
    );
    assert!(!shell.text("replay a.jsonl --no-values --json").contains("values"));
}
