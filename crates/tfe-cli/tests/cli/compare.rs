use crate::support::Shell;

#[test]
fn each_pair_gets_a_verdict() {
    let shell = Shell::new();
    let line = "compare greedy random priority:order=ldru priority:order=dlur --seed 1 -c 300";
    let comparison = shell.json(line);
    let verdicts: Vec<_> = comparison["differences"]
        .as_array()
        .unwrap()
        .iter()
        .map(|pair| pair["verdict"].clone())
        .collect();
    assert_eq!(verdicts, ["better", "better", "better", "worse", "worse", "inconclusive"]);
    assert_eq!(
        comparison["strategies"][0]["digest"],
        shell.json("run -s greedy --seed 1 -c 300")["digest"]
    );
    let text = shell.text(line);
    assert!(
        text.contains("greedy is better than random: +") && text.contains("games would settle it"),
        "{text}"
    );
    shell.misuses("compare greedy", "2 values required");
}

#[test]
fn its_records_tell_the_strategies_apart() {
    let shell = Shell::new();
    let comparison = shell.json("compare random greedy -c 20 --out both.jsonl");
    assert_eq!(shell.read("both.jsonl").lines().count(), 40);
    assert_eq!(
        shell.json("replay both.jsonl -s random")["score"],
        comparison["strategies"][0]["score"]["max"]
    );
    shell.refuses("replay both.jsonl --index 3", "choose one with --strategy");
}

#[test]
fn reports_stand_alone_and_are_not_overwritten() {
    let shell = Shell::new();
    shell.text("compare greedy random -c 100 --report a.html");
    let page = shell.read("a.html");
    assert!(page.contains("greedy is better than random") && page.matches("<svg").count() == 4);
    assert!(["<script", "<link", "src="].iter().all(|outside| !page.contains(outside)));
    shell.refuses("run --report a.html", "--overwrite");
    assert_eq!(shell.read("a.html"), page);
    shell.text("run -c 1 --report a.html --overwrite");
    assert!(shell.read("a.html").contains("Best game"));
}

/// All but the times.
fn figures(mut comparison: serde_json::Value) -> serde_json::Value {
    for summary in comparison["strategies"].as_array_mut().unwrap() {
        summary["seconds"].take();
        summary["backend"].take();
    }
    let times = comparison["seconds_per_move"].take();
    assert!(times.as_array().unwrap().iter().all(|time| time.as_f64().is_some()), "{times}");
    comparison
}

#[test]
fn it_shards_resumes_and_merges_and_finished_runs_give_the_same() {
    let shell = Shell::new();
    let (games, labels) = ("--seed 1 -c 60 --until 256", "--label bold --label 'at random'");
    let line = format!("compare greedy random {games} {labels}");
    let whole = figures(shell.json(&format!("{line} --tile 128")));
    assert_eq!(
        (&whole["tile"], &whole["strategies"][1]["label"]),
        (&128.into(), &"at random".into())
    );

    for shard in 1..=2 {
        shell.text(&format!("{line} --shard {shard}/2 --out {shard}.jsonl"));
    }
    shell.write("2.jsonl", &shell.read("2.jsonl")[..3000]);
    shell.refuses("merge 1.jsonl 2.jsonl", "at random: shard 2/2 is cut short");
    shell.refuses("compare random greedy --resume --out 2.jsonl", "its strategy is");
    shell.text("compare --resume --out 2.jsonl");
    assert_eq!(figures(shell.json("merge 2.jsonl 1.jsonl --tile 128")), whole);
    assert_eq!(shell.json("replay 1.jsonl -s 'at random'")["strategy"], "random");

    shell.text(&format!("run -s greedy {games} --out a.jsonl"));
    shell.text(&format!("run -s random {games} --out b.jsonl"));
    assert_eq!(figures(shell.json(&format!("compare a.jsonl b.jsonl {labels} --tile 128"))), whole);
    shell.refuses("compare a.jsonl", "two strategies or more");
    shell.refuses("compare a.jsonl absent.jsonl", "absent.jsonl");
    shell.misuses("compare a.jsonl greedy --seed 5", "--seed is for playing");
    shell.misuses("compare a.jsonl b.jsonl -c 5", "--count is for playing");
    shell.misuses("compare a.jsonl b.jsonl --label one", "one --label for each of the 2");
}

#[test]
fn players_play_the_games_of_records_in_the_order_given() {
    let shell = Shell::new();
    shell.write("boards.txt", "0x1100000000000000\n0x3210000000000001\n");
    for games in ["--boards boards.txt --until 64", "--size 3x3 --max-moves 30"] {
        let games = format!("-c 20 --seed 4 {games}");
        for shard in [1, 2] {
            shell.text(&format!(
                "run -s priority {games} --shard {shard}/2 --out {shard}.jsonl --overwrite"
            ));
        }
        let played = shell.json(&format!("compare random priority greedy {games}"));
        let mixed = shell.json("compare random 2.jsonl 1.jsonl greedy -t 2");
        for key in ["differences", "rates"] {
            assert_eq!(mixed[key], played[key]);
        }
        assert_eq!(mixed["strategies"][2]["digest"], played["strategies"][2]["digest"]);
    }
    shell.misuses("compare 1.jsonl 2.jsonl greedy --label mine", "each of the 2 strategies");
}
