//! What happens when the system refuses threads.

use std::process::{Command, Output};

use crate::support::Shell;

/// No thread can have a stack of a thousand terabytes.
fn without_threads(shell: &Shell, line: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tfe"));
    command.args(line.split(' ')).current_dir(shell.path(""));
    command.env("RUST_MIN_STACK", "1000000000000000").output().unwrap()
}

#[test]
fn a_hint_is_the_same_and_training_says_why_not() {
    let shell = Shell::new();
    for spec in ["expectimax:depth=4", "montecarlo:rollouts=2000"] {
        let line = format!("hint 7654123423210110 -t 64 -s {spec} --json");
        let output = without_threads(&shell, &line);
        assert_eq!(output.stdout, shell.text(&line).as_bytes(), "{output:?}");
    }
    let output = without_threads(&shell, "train --net 01 --games 10 --out n.safetensors");
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot start a thread"));
}
