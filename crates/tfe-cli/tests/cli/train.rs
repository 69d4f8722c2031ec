use crate::support::{Shell, wait_until};

const QUICK: &str = "train --net 0123,45 -t 1 --seed 1 --out n.safetensors";

#[test]
fn a_trained_network_plays_and_hints() {
    let shell = Shell::new();
    let text = shell.text(&format!("{QUICK} --games 2000 --log c.csv --report c.html"));
    assert!(text.contains("1 MB of memory") && text.contains("2,000 games"), "{text}");
    assert_eq!(shell.read("c.html").matches("<svg").count(), 2);

    let more =
        shell.json("train --out n.safetensors --resume --games 1000 --log c.csv --report c.html");
    assert_eq!((&more["games"], &more["partial"]), (&3000.into(), &false.into()));
    let log = shell.read("c.csv");
    let games: Vec<_> = log.lines().map(|row| row.split(',').next().unwrap()).collect();
    assert_eq!(games, ["games", "1000", "2000", "3000"]);

    std::fs::copy(shell.path("n.safetensors"), shell.path("a, b")).unwrap();
    let verdict = shell.json("compare 'ntuple:weights=a, b,depth=1' greedy -c 100 --seed 1");
    assert_eq!(verdict["differences"][0]["verdict"], "better");
    let hint = shell.json("hint 1212212112122120 -s ntuple:weights=n.safetensors,depth=2");
    assert!(hint["moves"]["left"].is_null() && hint["moves"]["down"]["value"].is_number());
}

#[test]
fn the_chance_of_a_four_is_kept_for_resuming() {
    let shell = Shell::new();
    assert!(shell.text(&format!("{QUICK} --games 10 --four-chance 0.5")).contains("a 4 0.5"));
    let legs = &shell.json(&format!("{QUICK} --resume --method td"))["legs"];
    assert_eq!([&legs[0]["four_chance"], &legs[1]["four_chance"]], [0.5; 2]);
}

#[test]
fn a_log_has_one_writer_and_after_a_kill_goes_on_from_the_checkpoint() {
    let shell = Shell::new();
    let games = || {
        let log = shell.read("c.csv");
        Vec::from_iter(log.lines().skip(1).map(|row| row.split(',').next().unwrap().to_owned()))
    };
    shell.text(&format!("{QUICK} --method td --games 1000 --log c.csv"));
    let mut child = shell.start(&format!("{QUICK} --resume --games 1e9 --log c.csv"));
    wait_until(|| games().len() > 2);
    shell.refuses("train --out m.safetensors --net 01 --overwrite --log c.csv", "is writing");
    child.kill().unwrap();
    child.wait().unwrap();
    shell.text(&format!("{QUICK} --resume --games 1000 --log c.csv"));
    assert_eq!(games(), ["1000", "2000"]);
}

#[test]
fn faults_are_refused_before_training() {
    let shell = Shell::new();
    shell.write("n.safetensors", "precious");
    shell.write("c.csv", "precious");
    shell.refuses(QUICK, "--overwrite");
    shell.refuses(&format!("{QUICK} --resume"), "cut short");
    shell.refuses("train --out m.safetensors --log c.csv", "c.csv: the file exists");
    shell.refuses("train --out m.safetensors --resume --log c.csv", "other than a learning curve");
    shell.refuses("train --out missing/n.safetensors", "missing/n.safetensors: ");
    for (line, cause) in [
        ("train --out m.safetensors --alpha 0", "alpha must be"),
        ("train --out m.safetensors --net 4x7", "4x6, 8x6"),
        ("train --out m.safetensors --log c.txt", "must end in .csv"),
        ("train --out m.csv", "names the weights"),
        ("run -s ntuple", "weights=FILE"),
    ] {
        let output = shell.output(line);
        assert_eq!(output.status.code(), Some(2), "{line}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
    assert_eq!([shell.read("n.safetensors"), shell.read("c.csv")], ["precious"; 2]);
    assert_eq!(shell.path("").read_dir().unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn an_interrupt_saves_and_a_kill_or_a_full_disk_keeps_the_checkpoint() {
    use crate::signals::{on_a_full_disk, signal};

    let shell = Shell::new();
    let child = shell.start(&format!("{QUICK} --games 1e9 --log c.csv --json"));
    wait_until(|| shell.read("c.csv").lines().count() > 1);
    signal(&child, "INT");
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(130));

    let weights = || std::fs::read(shell.path("n.safetensors")).unwrap();
    for _ in 0..3 {
        let (before, mut child) =
            (weights(), shell.start(&format!("{QUICK} --resume --checkpoint 1ms")));
        wait_until(|| weights() != before);
        child.kill().unwrap();
        child.wait().unwrap();
    }
    let before = weights();
    let message = on_a_full_disk(&shell, &format!("{QUICK} --resume --games 10"));
    assert!(message.contains("cannot save") && weights() == before, "{message}");
    assert!(shell.json(&format!("{QUICK} --resume --games 10"))["games"].as_u64() > Some(1150));
}

#[test]
fn what_a_file_does_not_decide_is_said() {
    let shell = Shell::new();
    shell.text(&format!("{QUICK} --games 10 --method td --four-chance 0.5"));
    let warnings = |flags: &str| {
        shell.json(&format!("run -s ntuple:weights=n.safetensors -c 300 {flags}"))["warnings"]
            .to_string()
    };
    assert!(warnings("").contains("trained with a chance of a 4 of 0.5"));
    assert!(!warnings("--four-chance 0.5").contains("trained"));

    let text = shell.text(&format!("{QUICK} --resume --method tc --lambda 0"));
    assert!(text.contains("--restarts from 0 to 10") && !text.contains("--lambda"), "{text}");
}
