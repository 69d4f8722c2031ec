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
    shell.refuses("compare greedy", "2 values required");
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
    assert!(page.contains("greedy is better than random") && page.matches("<svg").count() == 3);
    assert!(["<script", "<link", "src="].iter().all(|outside| !page.contains(outside)));
    shell.refuses("run --report a.html", "--overwrite");
    assert_eq!(shell.read("a.html"), page);
    shell.text("run -c 1 --report a.html --overwrite");
    assert!(shell.read("a.html").contains("Best game"));
}
