use std::process::{Child, Command};

use crate::support::{Shell, wait_until};

pub fn signal(child: &Child, name: &str) {
    let line = format!("kill -{name} {}", child.id());
    assert!(Command::new("sh").args(["-c", &line]).status().unwrap().success());
}

/// The error that `line` ends with when no file may grow past 20 KB.
pub fn on_a_full_disk(shell: &Shell, line: &str) -> String {
    let limited = format!("trap '' XFSZ; ulimit -f 40; exec \"$0\" {line}");
    let mut command = Command::new("sh");
    command.args(["-c", &limited, env!("CARGO_BIN_EXE_tfe")]).current_dir(shell.path(""));
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn an_interrupt_prints_and_keeps_what_has_finished() {
    let shell = Shell::new();
    let child = shell.start("run -s greedy -c 1e12 --out a.jsonl --json");
    wait_until(|| shell.path("a.jsonl").metadata().is_ok_and(|file| file.len() > 0));
    signal(&child, "INT");
    let output = child.wait_with_output().unwrap();
    let summary: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.code(), &summary["partial"]), (Some(130), &true.into()));
    assert_eq!(summary["games"], shell.read("a.jsonl").lines().count());
}

#[test]
fn a_killed_run_resumes_to_the_same_digest() {
    let shell = Shell::new();
    let line = "run -s greedy -c 30000 --seed 1";
    let size = || shell.path("a.jsonl").metadata().map_or(0, |file| file.len());
    for _ in 0..3 {
        let (before, mut child) = (size(), shell.start(&format!("{line} --out a.jsonl --resume")));
        wait_until(|| size() > before || shell.read("a.jsonl").lines().count() == 30_000);
        child.kill().unwrap();
        child.wait().unwrap();
    }
    assert_eq!(shell.json("run --out a.jsonl --resume")["digest"], shell.json(line)["digest"]);
}

#[test]
fn a_full_disk_is_an_error_that_can_be_resumed() {
    let shell = Shell::new();
    let message = on_a_full_disk(&shell, "run -c 5000 --seed 1 --out a.jsonl");
    assert!(message.starts_with("error: a.jsonl: "), "{message}");
    assert_eq!(
        shell.json("run --out a.jsonl --resume")["digest"],
        shell.json("run -c 5000 --seed 1")["digest"]
    );
}

#[test]
fn a_full_disk_leaves_the_old_report() {
    let shell = Shell::new();
    shell.write("a.html", "the good page");
    let message =
        on_a_full_disk(&shell, "compare greedy random priority -c 100 --report a.html --overwrite");
    assert!(message.contains("cannot write a.html"), "{message}");
    assert_eq!(shell.read("a.html"), "the good page");
    assert_eq!(shell.path("").read_dir().unwrap().count(), 1);
}

#[test]
fn an_ignored_hangup_stays_ignored() {
    let shell = Shell::new();
    let line = "trap '' HUP; exec \"$0\" run -s greedy -c 1e12 -t 1 -q --out a.jsonl";
    let mut command = Command::new("sh");
    command.args(["-c", line, env!("CARGO_BIN_EXE_tfe")]).current_dir(shell.path(""));
    let mut child = command.spawn().unwrap();
    let size = || shell.path("a.jsonl").metadata().map_or(0, |file| file.len());
    wait_until(|| size() > 0);
    signal(&child, "HUP");
    // A run that had heard it would write once or twice more.
    for _ in 0..10 {
        let before = size();
        wait_until(|| size() > before);
    }
    signal(&child, "TERM");
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[test]
fn the_advice_after_ctrl_c_finishes_the_work() {
    for work in ["solve --formation 44 --target 128", "expert-tables --rounds 6"] {
        let shell = Shell::new();
        let line = format!("{work} --out t -t 1 --quiet");
        let child = shell.start(&format!("{line} --overwrite"));
        wait_until(|| shell.path("t.work").exists() || shell.path("t.work.partial").exists());
        signal(&child, "INT");
        let advice = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
        assert!(advice.contains("--resume in place of --overwrite"), "{work}: {advice}");
        shell.text(&format!("{line} --resume"));
        assert_eq!(shell.path("").read_dir().unwrap().count(), 1, "{work}");
    }
}
