//! `tfe review`, and the saved games of `tfe play`.

use crate::support::Shell;

const SAVED_GAME: &str = include_str!("../../../tfe/tests/fixtures/game-1.json");

#[test]
fn a_record_is_reviewed_as_text_as_json_and_as_a_page() {
    let shell = Shell::new();
    let run = shell.json("run -s greedy -c 3 --seed 1 --board edc29ab112100010 --out games.jsonl");
    let review = shell.json("review games.jsonl --top 2 --report game.html");
    assert_eq!(review["board"], run["best"]["board"]);
    assert_eq!(review["steps"].as_array().unwrap().len(), run["best"]["moves"]);
    assert_eq!(review["mistakes"].as_array().unwrap().len(), 2);
    let worst = format!("move {}, blunder", review["mistakes"][0]["move"]);
    for shown in [shell.text("review games.jsonl"), shell.read("game.html")] {
        assert!(shown.contains(&worst) && shown.contains("the chance of 32768"), "{shown}");
    }
    assert!(shell.read("game.html").contains("<svg"));
    shell.refuses("review games.jsonl --report game.html", "exists");
    shell.refuses("review games.jsonl --index 3", "index 3");
}

#[test]
fn a_table_judges_the_boards_that_it_holds() {
    let shell = Shell::new();
    shell.text("solve --size 2x3 --target 32 --out small.table --quiet");
    shell.write("boards.txt", "110/000\n200/001\n");
    let review = shell.json("review boards.txt -s table:path=small.table");
    assert_eq!((&review["size"], &review["steps"][0]["basis"]), (&"2x3".into(), &"exact".into()));
}

#[test]
fn a_broken_game_is_refused_with_its_move() {
    let shell = Shell::new();
    shell.write("game.json", SAVED_GAME);
    assert_eq!(shell.json("review game.json")["over"], false);
    shell.write("broken.json", SAVED_GAME.replace("\"moves\":\"l", "\"moves\":\"lx"));
    shell.refuses("review broken.json", "broken.json: move 2");
    shell.refuses("play --load broken.json", "broken.json: move 2");
    shell.refuses("play --save game.json", "exists");
    assert_eq!(shell.read("game.json"), SAVED_GAME);
}

#[test]
fn many_games_give_habits_and_a_list_for_practice() {
    let shell = Shell::new();
    shell.text("run -s greedy -c 4 --seed 1 --out games.jsonl");
    let all = shell.json("review games.jsonl --all --save-mistakes mistakes.txt --report all.html");
    let games = all["games"].as_array().unwrap();
    assert!(
        games.len() == 4 && games[0].get("steps").is_none() && all["accuracy"]["ci95"].is_array()
    );
    let worst = all["habits"].as_array().unwrap().iter().map(|habit| &habit["examples"][0]);
    let worst = worst
        .max_by(|one, other| one["loss"].as_f64().partial_cmp(&other["loss"].as_f64()).unwrap())
        .unwrap();
    assert!(
        shell.read("mistakes.txt").starts_with(&format!("0x{}", worst["board"].as_str().unwrap()))
    );
    assert!(shell.read("all.html").contains(worst["why"].as_str().unwrap()));
    shell.text("run --boards mistakes.txt -c 3");
    shell.refuses("play --boards mistakes.txt", "needs a terminal");
    shell.refuses("play --boards all.html", "all.html");

    shell.write("game.json", SAVED_GAME);
    assert!(shell.text("review game.json games.jsonl").starts_with("2 games"));
    shell.refuses("review game.json all.html --quiet", "skipped all.html");
    shell.misuses("review mistakes.txt --save-mistakes mistakes.txt --force", "would replace");
}

#[test]
fn a_judge_adds_regret_and_changes_no_game() {
    let shell = Shell::new();
    shell.text("solve --size 2x3 --score --out small.table --quiet");
    let flags = "--size 2x3 -c 50 --seed 1";
    let judged = shell.json(&format!("run -s greedy {flags} --judge table:path=small.table"));
    assert_eq!(judged["digest"], shell.json(&format!("run -s greedy {flags}"))["digest"]);
    let both = shell.json(&format!(
        "compare greedy table:path=small.table {flags} --judge table:path=small.table"
    ));
    assert_eq!(both["strategies"][0]["regret"], judged["regret"]);
    assert_eq!(
        (&both["strategies"][1]["regret"]["mean"], &judged["regret"]["unit"]),
        (&0.0.into(), &"points".into())
    );
    assert!(shell.text("run -c 2 --judge expert").contains("in goals lost in a game"));
    shell.misuses("run --judge random", "no values");
}
