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
    assert_eq!(with_tables, plain + built["checksum"].as_str().unwrap());

    shell.write("x.tables", "something else");
    shell.refuses("hint edc29ab112100010 -s expert:tables=x.tables", "--out x.tables --overwrite");
    shell.refuses(&format!("{BUILD} --resume"), "--overwrite");
    shell.misuses("run -s expert:effort=0", "from 1 to 1e7");
    assert!(shell.text("run --help").contains("a later release may play better moves"));
}
