use crate::support::Shell;

fn mean(summary: &serde_json::Value) -> f64 {
    summary["score"]["mean"].as_f64().unwrap()
}

#[test]
fn other_rules_run_shard_merge_resume_and_replay() {
    let shell = Shell::new();
    let run =
        "run -s greedy --size 3x5 --spawns 2:0.8,4:0.15,8:0.05 --max-moves 150 -c 40 --seed 1";
    let whole = shell.json(run);
    assert_eq!((&whole["size"], &whole["spawns"]), (&"3x5".into(), &"2:0.8,4:0.15,8:0.05".into()));
    assert!((1..40).contains(&whole["cut_off"].as_u64().unwrap()));
    for shard in [1, 2] {
        shell.text(&format!("{run} --shard {shard}/2 --out {shard}.jsonl -q"));
    }
    shell.write("1.jsonl", &shell.read("1.jsonl")[..1000]);
    shell.text("run --resume --out 1.jsonl -q");
    assert_eq!(shell.json("merge 1.jsonl 2.jsonl")["digest"], whole["digest"]);
    let text = shell.text("merge 1.jsonl 2.jsonl --report page.html");
    assert!(text.contains("on 3x5 with new tiles") && text.contains("were cut off"), "{text}");
    assert!(shell.read("page.html").contains("--columns:5"));
    assert!(shell.text("replay 2.jsonl --last 1").contains("the end matches the record"));

    shell.text(&format!("{} --shard 2/2 --out other.jsonl -q", run.replace("3x5", "5x3")));
    shell.refuses("merge 1.jsonl other.jsonl", "its size is 5x3, not 3x5");
}

#[test]
fn the_standard_rules_by_other_flags_are_the_standard_run() {
    let shell = Shell::new();
    let by_spawns = shell.json("run --size 4x4 --spawns 2:0.75,4:0.25 -c 50 --seed 1");
    assert_eq!(by_spawns["digest"], shell.json("run --four-chance 0.25 -c 50 --seed 1")["digest"]);
    assert!(by_spawns.get("size").is_none() && by_spawns.get("cut_off").is_none());
}

#[test]
fn scores_in_the_billions_get_their_text_and_page() {
    let shell = Shell::new();
    let text = shell
        .text("compare random greedy --size 6x6 --spawns 65536:1 -c 3 --seed 1 --report page.html");
    assert!(text.contains("67108864") && text.contains("were cut off"), "{text}");
}

#[test]
fn players_rank_as_expected_and_keep_their_games() {
    let shell = Shell::new();
    let players = "expectimax:nodes=300 montecarlo:rollouts=20 priority greedy random";
    let all = shell.json(&format!("compare {players} --size 3x4 -c 12 --seed 1"));
    let summaries = all["strategies"].as_array().unwrap();
    assert!(
        mean(&summaries[0]) > mean(&summaries[1])
            && mean(&summaries[1]) > 2.0 * mean(&summaries[2])
    );
    let digests =
        Vec::from_iter(summaries.iter().map(|summary| summary["digest"].as_str().unwrap()));
    assert_eq!(
        digests,
        [
            "db7c78e01bb88a48",
            "820780aef83eeeb9",
            "166c47822b8e478b",
            "c0cd642b03158044",
            "b4cd4887ede5fe9a"
        ]
    );
}

#[cfg(unix)]
#[test]
fn a_bot_hears_the_rules_once_and_gets_boards_by_rows() {
    let shell = Shell::new();
    let script = "while read kind first second; do echo $kind $first $second >> heard; \
                  if [ $kind = move ]; then echo ${second%%,*}; fi; done";
    shell.write("bot.sh", script);
    let flags = "--size 2x3 --spawns 2:0.5,8:0.5 -c 3 -t 1 --seed 1";
    let played = shell.json(&format!("run -s 'exec:sh bot.sh' {flags}"));
    assert_eq!(
        played["digest"],
        shell.json(&format!("run -s priority:order=lrud {flags}"))["digest"]
    );
    let heard = shell.read("heard");
    assert!(
        heard.starts_with("rules 2x3 2:0.5,8:0.5\ngame 0 ") && heard.matches("rules").count() == 1
    );
    assert_eq!(heard.lines().nth(2).unwrap().find('/'), Some("move 000".len()));
}

#[test]
fn hints_read_and_write_other_sizes() {
    let shell = Shell::new();
    let hint = shell.json("hint --size 2x4 2 2 4 8 / . . . 8");
    assert_eq!(
        (&hint["board"], &hint["moves"]["left"]["board"]),
        (&"1123/0003".into(), &"2230/3000".into())
    );
    assert_eq!(shell.json("hint --size 2x4 1123/0003"), hint);
    let text =
        shell.text("hint --size 6x6 qq0000/000000/000000/000000/000000/000001 -s montecarlo");
    assert!(text.contains("best move") && text.contains("67108864"), "{text}");
}

#[test]
fn a_table_of_a_small_board_plays_perfectly_and_gives_exact_losses() {
    let shell = Shell::new();
    let perfect =
        shell.json("solve --size 2x3 --score --out score.table -q")["start"].as_f64().unwrap();
    let run = shell.json("run -s table:path=score.table -c 5000 --seed 1");
    let [low, high] = [0, 1].map(|side| run["score"]["ci95"][side].as_f64().unwrap());
    assert!(low < perfect && perfect < high, "{perfect}: {run}");

    let judged = |player: &str, index: u64| {
        shell.json(&format!(
            "replay --size 2x3 --seed 1 -i {index} -s {player} --judge table:path=score.table"
        ))
    };
    assert_eq!(judged("table:path=score.table", 0)["loss"], 0.0);
    // Whatever a player does not score, it loses by its moves; only luck is left over.
    let games = (0..60).map(|index| judged("random", index));
    let accounted: f64 =
        games.map(|game| game["score"].as_f64().unwrap() + game["loss"].as_f64().unwrap()).sum();
    assert!((accounted / 60.0 / perfect - 1.0).abs() < 0.1, "{accounted} for {perfect}");

    let chance =
        shell.json("solve --size 2x3 --target 64 --out 64.table -q")["start"].as_f64().unwrap();
    let reached = &shell.json("run -s table:path=64.table -c 5000 --seed 1")["reached_ci95"]["64"];
    assert!(
        reached[0].as_f64() < Some(chance) && Some(chance) < reached[1].as_f64(),
        "{chance}: {reached}"
    );
    shell.misuses("run -s table:path=64.table --size 3x2", "was solved for 2x3");
}

#[test]
fn mistakes_in_the_rules_are_named() {
    let shell = Shell::new();
    shell.misuses("run --size 7x7", "from 2x2 to 6x6");
    shell.misuses("run --spawns 2:0.8,4:0.1", "add up to 0.9, not 1");
    shell.misuses("run --spawns 2:1 --four-chance 0.5", "cannot be used with");
    shell.misuses("run --until 262144", "not a tile");
    shell.misuses("run -s expert --size 5x5", "random, greedy, priority, expectimax, montecarlo");
    shell.misuses("hint --size 3x3 123/000/000 --target 64", "tfe solve --size");
    shell.misuses("solve --size 3x4 --score --out a.table", "up to nine cells");
    shell.misuses("solve --formation L3 --score --out a.table", "cannot be used with");
    shell.refuses("hint 123/000/001", "--size 3x3");
    shell.refuses("run --size 3x3 --board 1100000000000000", "--size 4x4");
}

#[test]
fn a_tables_chances_keep_their_own_goal_and_scale() {
    let shell = Shell::new();
    shell.text("solve --size 2x3 --target 16 --out 16.table --quiet");
    shell.text("solve --size 2x3 --target 64 --out 64.table --quiet");
    let game = "--size 2x3 --seed 1 -s expectimax:depth=3";
    for last in ["", "--last 2"] {
        let replay = shell.json(&format!("replay {game} --judge table:path=16.table {last}"));
        let steps = replay["steps"].as_array().unwrap();
        let has_values = |step: usize| {
            steps[step]["values"].as_object().unwrap().values().any(|value| value.is_number())
        };
        assert_eq!(
            (has_values(0), has_values(steps.len() - 1)),
            (last.is_empty(), false),
            "{replay}"
        );
    }
    shell.text(&format!("run {game} -c 1 --out game.jsonl --quiet"));
    let first = &shell.json("review game.jsonl -s table:path=64.table")["steps"][0];
    assert_eq!((&first["goal"], &first["basis"]), (&64.into(), &"exact".into()));
}
