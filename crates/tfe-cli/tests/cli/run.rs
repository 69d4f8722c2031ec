use crate::support::Shell;

#[test]
fn json_has_the_promised_keys_and_the_pinned_digest() {
    let summary = Shell::new().json("run -c 1e3 --seed 1");
    assert_eq!(
        (&summary["strategy"], &summary["seed"], &summary["games"]),
        (&"random".into(), &1.into(), &1000.into())
    );
    assert_eq!(
        (&summary["digest"], &summary["partial"]),
        (&"34e1970277a5c309".into(), &false.into())
    );
    for path in [
        "/moves",
        "/seconds",
        "/reached/128",
        "/reached_ci95/128/0",
        "/score/mean",
        "/score/sd",
        "/score/ci95/1",
        "/score/min",
        "/score/median",
        "/score/max",
    ] {
        assert!(summary.pointer(path).is_some_and(|value| value.as_f64().unwrap() > 0.0), "{path}");
    }
}

#[test]
fn the_chosen_seed_reproduces_the_run_on_any_back_end() {
    let shell = Shell::new();
    let first = shell.json("run --count 3000");
    let again = shell.json(&format!("run -c 3000 -t 3 --backend scalar --seed {}", first["seed"]));
    assert_eq!((&again["digest"], &again["backend"]), (&first["digest"], &"scalar".into()));
    assert_ne!(shell.json("run -c 1")["seed"], first["seed"]);
}

#[test]
fn the_text_shows_every_part_and_quiet_nothing() {
    let shell = Shell::new();
    let text = shell.text("run --seed 1");
    for part in [
        "1,000 games, seed 1",
        "95% interval",
        "median",
        "reached",
        "###",
        "best game",
        "moves/s",
        "34e1970277a5c309",
    ] {
        assert!(text.contains(part), "{part} in {text}");
    }
    assert!(shell.text("run -c 1").contains("warning: too few games"));
    assert_eq!(shell.text("run -q"), "");
}

#[test]
fn with_no_fours_the_games_are_those_of_version_0_1() {
    let summary = Shell::new().json("run -c 100000 --seed 1 --four-chance 0");
    assert!((summary["score"]["mean"].as_f64().unwrap() - 1208.0).abs() < 8.0);
}

#[test]
fn a_mistake_gets_one_clear_line() {
    let shell = Shell::new();
    for (flags, cause) in [
        ("-c 0", "from 1 to 1e15"),
        ("-c -5", "from 1 to 1e15"),
        ("-c 1.5", "whole number"),
        ("-t 0", "from 1 to 1024"),
        ("--seed x", "whole number"),
        ("--four-chance 10", "from 0 to 1"),
        ("--four-chance nan", "from 0 to 1"),
        ("--backend gpu", "auto, scalar"),
        ("--cuont 5", "--count"),
        ("--shard 0/2 --seed 1", "I from 1 to N"),
        ("--shard 1/2", "needs --seed"),
        ("--resume", "--out"),
        ("--out games.txt", ".jsonl or .csv"),
        ("--out a.csv --resume", "for export only"),
        ("--report a.txt", "must end in .html"),
        ("--bot-timeout 5", "with its unit"),
        ("--strategy gredy", "random, greedy, priority"),
        ("--strategy priority:ordr=ldru", "priority takes order=ldru"),
        ("--strategy priority:order=lldr", "once each"),
        ("--strategy greedy:depth=1", "takes no options"),
        ("--strategy exec:", "needs a command"),
    ] {
        shell.misuses(&format!("run {flags}"), cause);
    }
}

#[test]
fn a_bad_file_is_a_fault_in_every_command() {
    let shell = Shell::new();
    shell.write("corrupt.w", "no weights");
    for command in ["run -s", "compare greedy", "replay --seed 1 -s", "hint 1100000000000000 -s"] {
        for file in ["absent.w", "corrupt.w"] {
            shell.refuses(&format!("{command} ntuple:weights={file}"), file);
        }
        shell.misuses(&format!("{command} ntuple:wieghts=absent.w"), "weights=FILE");
    }
    shell.refuses("run --report nowhere/a.html", "cannot write");
    shell.refuses("run --out nowhere/a.jsonl", "nowhere");
}

#[test]
fn help_lists_the_strategies() {
    let help = Shell::new().text("run --help");
    assert!(
        ["greedy", "order=ldru", "exec:COMMAND", "--force"].iter().all(|part| help.contains(part)),
        "{help}"
    );
}

#[test]
fn a_closed_pipe_is_no_fault() {
    let shell = Shell::new();
    for line in ["run -c 100000", "replay --seed 1 -s greedy"] {
        let mut child = shell.start(line);
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}

#[test]
fn completions_know_the_flags() {
    assert!(Shell::new().text("completions bash").contains("--four-chance"));
}
