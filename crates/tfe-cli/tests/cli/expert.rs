use crate::support::Shell;

const BUILD: &str = "expert-tables --out x.tables --rounds 3 --quiet";

#[test]
fn the_expert_plays_and_hints_with_tables_or_without() {
    let shell = Shell::new();
    shell.refuses("run -s expert:tables=x.tables", "tfe expert-tables --out x.tables --resume");
    let built = shell.json(BUILD);
    assert_eq!(built["bytes"], shell.path("x.tables").metadata().unwrap().len());
    shell.refuses(BUILD, "--resume");
    assert_eq!(shell.json(&format!("{BUILD} --resume"))["checksum"], built["checksum"]);

    let [plain, with_tables] = ["expert", "expert:tables=x.tables"].map(|spec| {
        let hint = shell.json(&format!("hint edc29ab112100010 -s {spec}"));
        assert!(hint["moves"][hint["best"].as_str().unwrap()]["value"].as_f64() > Some(0.5));
        let run = shell.json(&format!("run -s {spec} --until 2048 -c 3 --seed 1"));
        assert_eq!(run["reached"]["2048"], 1.0);
        run["fingerprint"].as_str().unwrap().to_owned()
    });
    assert!(with_tables != plain && with_tables.ends_with(built["checksum"].as_str().unwrap()));

    shell.write("x.tables", "something else");
    shell.refuses("hint edc29ab112100010 -s expert:tables=x.tables", "--out x.tables --overwrite");
    shell.refuses(&format!("{BUILD} --resume"), "--overwrite");
    shell.misuses("run -s expert:effort=0", "from 1 to 1e7");
    assert!(shell.text("run --help").contains("a later release may play better moves"));
}

#[test]
fn a_trained_expert_plays_and_its_file_names_the_model_for_resuming() {
    let shell = Shell::new();
    let text = shell.text("train --model expert --games 1000 --out e --log c.csv --report c.html");
    assert!(text.contains("1,120 episodes") && text.contains("expert:weights=e"), "{text}");
    assert_eq!(shell.read("c.html").matches("<svg").count(), 2);
    shell.refuses("train --model expert --out e", "--resume");
    shell.misuses("train --out e --resume --alpha 1", "--model ntuple");

    let more = shell.json("train --out e --resume --games 500 --log c.csv");
    assert_eq!((&more["model"], &more["games"]), (&"expert".into(), &1680.into()));
    assert_eq!(shell.read("c.csv").lines().count(), 1 + more["curve"].as_array().unwrap().len());
    shell.text("run -s expert:weights=e,effort=10 -c 1 --seed 1 --moves --out game.jsonl");
    let judged = |flags| shell.json(&format!("review game.jsonl {flags}"))["steps"][0].clone();
    assert_ne!(judged("-s expert:weights=e,effort=10")["outlook"], judged("")["outlook"]);
    shell.refuses("run -s ntuple:weights=e", "not a network of n-tuples");
    shell.misuses("run -s expert:weights=e,tables=t", "weights or tables");
}
