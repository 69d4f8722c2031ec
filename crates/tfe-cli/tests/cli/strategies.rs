//! What holds for every strategy.

use crate::support::Shell;

const TRAIN: &str = "train --net 01 --games 10 --out n.safetensors --quiet";

#[test]
fn a_switch_has_three_spellings_and_downgrading_can_be_off() {
    let shell = Shell::new();
    shell.text(TRAIN);
    let moves =
        |spec: &str| shell.json(&format!("hint edc29ab112100010 -s {spec}"))["moves"].take();
    let pruning = |word| moves(&format!("expectimax:depth=3,prune={word}"));
    let [on, off] = ["on", "off"].map(pruning);
    assert_ne!(on, off);
    assert_eq!(["yes", "true", "no", "false"].map(pruning).each_ref(), [&on, &on, &off, &off]);

    let downgrading = |word| moves(&format!("ntuple:weights=n.safetensors,downgrade={word}"));
    assert_eq!(downgrading("off"), downgrading("32768"));
    assert_ne!(downgrading("off"), downgrading("256"));
}

#[cfg(target_os = "linux")]
mod short_of_memory {
    use std::process::{Command, Output};

    use super::*;

    /// Each of these needs more than the megabytes that it is given to spare.
    const HUNGRY: &[(&str, u64)] = &[
        ("expectimax:depth=24 edc29ab112100010", 16),
        ("expectimax:depth=24 --size 4x5 98765/01234/00000/00001", 16),
        ("ntuple:weights=n.safetensors,depth=24 edc29ab112100010", 16),
        ("expert:effort=1e7 edc29ab112100010", 16),
        ("expert:effort=1e7 edc29ab112100010", 150),
    ];

    /// No option makes these need more.
    const FRUGAL: &[&str] = &[
        "random edc29ab112100010",
        "greedy edc29ab112100010",
        "priority edc29ab112100010",
        "montecarlo:rollouts=20000 edc29ab187651210",
        "montecarlo:rollouts=1000 --size 3x3 765/234/100",
        "table:path=t.table --size 2x2 21/00",
        "'exec:sh bot.sh' edc29ab112100010",
    ];

    fn hint_within(megabytes: u64, shell: &Shell, case: &str) -> Output {
        let script = format!("ulimit -v {}; exec \"$0\" hint -t 1 -s {case}", megabytes * 1024);
        let mut command = Command::new("sh");
        command.args(["-c", &script, env!("CARGO_BIN_EXE_tfe")]).current_dir(shell.path(""));
        command.output().unwrap()
    }

    #[test]
    fn each_gives_its_usual_hint_or_an_error() {
        let shell = Shell::new();
        shell.text(TRAIN);
        shell.text("solve --size 2x2 --target 16 --out t.table --quiet");
        shell.write("bot.sh", "while read kind _; do [ $kind = move ] && echo left; done");
        let starts = |&megabytes: &u64| hint_within(megabytes, &shell, FRUGAL[0]).status.success();
        let least = (16..1024).step_by(4).find(starts).unwrap();

        for case in FRUGAL {
            let output = hint_within(least + 16, &shell, case);
            let usual = shell.text(&format!("hint -s {case}"));
            assert_eq!(String::from_utf8_lossy(&output.stdout), usual, "{case}: {output:?}");
        }
        for &(case, spare) in HUNGRY {
            let output = hint_within(least + spare, &shell, case);
            assert_eq!(output.status.code(), Some(1), "{case}: {output:?}");
            assert!(String::from_utf8_lossy(&output.stderr).contains("memory"), "{output:?}");
        }
    }

    #[test]
    fn a_long_replay_as_json_takes_little_memory() {
        let replay =
            "replay --size 6x6 --seed 1 -s expectimax:depth=1 --max-moves 60000 --json | wc -c";
        let script = format!("ulimit -v 150000; \"$0\" {replay}");
        let output = Command::new("sh").args(["-c", &script, env!("CARGO_BIN_EXE_tfe")]).output();
        let bytes = String::from_utf8(output.unwrap().stdout).unwrap();
        assert!(bytes.trim().parse::<u64>().unwrap() > 5_000_000, "{bytes}");
    }

    #[test]
    fn no_strategy_is_left_out() {
        let help = tfe_ai::Spec::help();
        let entries = help.lines().filter(|line| !line.starts_with("    "));
        for name in entries.filter_map(|line| line.trim().split([' ', ':']).next()) {
            let mut cases = HUNGRY.iter().map(|(case, _)| case).chain(FRUGAL);
            assert!(cases.any(|case| case.trim_start_matches('\'').starts_with(name)), "{name}");
        }
    }
}
