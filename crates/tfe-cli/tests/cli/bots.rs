use crate::support::{Shell, wait_until};

/// Plays the first legal move, after running `on_game` at each new game's signal.
fn bot(on_game: &str) -> Shell {
    let shell = Shell::new();
    let script = "while read kind index legal; do if [ $kind = game ]; then ON_GAME; else echo ${legal%%,*}; fi; done";
    shell.write("my bot.sh", script.replace("ON_GAME", on_game));
    shell
}

const RUN: &str = "run -s 'exec:sh \"my bot.sh\"' --seed 1";

#[test]
fn a_bot_plays_the_same_games_as_the_built_in_strategy() {
    let shell = bot("echo $index >> games");
    let built_in = shell.json("run -s priority:order=lrud -c 8 --seed 1");
    assert_eq!(shell.json(&format!("{RUN} -c 8 -t 2"))["digest"], built_in["digest"]);
    let mut announced: Vec<u32> =
        shell.read("games").lines().map(|index| index.parse().unwrap()).collect();
    announced.sort();
    assert_eq!(announced, [0, 1, 2, 3, 4, 5, 6, 7]);
}

#[test]
fn a_faulty_bot_gets_a_clear_error_and_finished_games_are_kept() {
    for (misdeed, cause) in [
        ("sleep 600", "no answer within 2s"),
        ("exit 3", "ended (exit status: 3)"),
        ("exec >&-; sleep 600", "closed its output"),
        ("echo hello; read next", "answered \"hello\""),
        ("yes left", "flooded"),
        ("cat /dev/zero", "flooded"),
        ("while read next; do echo left; done", "left is illegal on board"),
    ] {
        let shell = bot(&format!("if [ $index = 2 ]; then exec 2>&-; {misdeed}; fi"));
        let output = shell.refuses(&format!("{RUN} -t 1 --bot-timeout 2s --out a.jsonl"), cause);
        assert!(String::from_utf8_lossy(&output.stderr).contains("seed 1, game 2, move"));
        assert!(String::from_utf8_lossy(&output.stdout).contains("PARTIAL, 2 of 1,000 games"));
        assert_eq!(shell.read("a.jsonl").lines().count(), 2);
    }
    Shell::new().refuses("run -s exec:./absent", "cannot start \"./absent\"");
}

#[test]
fn no_shell_reads_the_command() {
    let shell = Shell::new();
    shell.refuses("run -t 1 -s 'exec:echo $HOME; touch ran'", "answered \"$HOME; touch ran\"");
}

/// The bot and its child hold standard error open, so the output ends only once both are gone.
#[test]
fn no_child_outlives_the_run() {
    bot("sleep 600 & :").text(&format!("{RUN} -c 2"));
    let mut endings = vec![("INT", "sleep 600"), ("TERM", "sleep 600")];
    if cfg!(target_os = "linux") {
        endings.push(("KILL", "exec sleep 600"));
    }
    for (signal, hang) in endings {
        let shell = bot(&format!("touch hung; {hang}"));
        let child = shell.start(&format!("{RUN} -t 1 --bot-timeout 10m"));
        wait_until(|| shell.path("hung").exists());
        crate::signals::signal(&child, signal);
        let waiting = std::thread::spawn(|| child.wait_with_output().unwrap());
        wait_until(|| waiting.is_finished());
    }
}

#[test]
fn an_edited_bot_never_adds_to_its_earlier_games() {
    let shell = bot(":");
    shell.text(&format!("{RUN} -c 4 --shard 1/2 --out 1.jsonl"));
    shell.write("my bot.sh", shell.read("my bot.sh").replace("%%,*", "##*,"));
    shell.text(&format!("{RUN} -c 4 --shard 2/2 --out 2.jsonl"));
    shell.refuses("merge 1.jsonl 2.jsonl", "fingerprint");
    shell.refuses(&format!("{RUN} --resume --out 1.jsonl"), "fingerprint");
    shell.refuses("replay 1.jsonl -s 'exec:sh \"my bot.sh\"'", "have changed since");
}

/// Asks for seven games, plays the first legal move in each, and notes how many it got.
const MANY: &str = r#"echo games 7; while read kind rest; do if [ $kind = moves ]; then
set -- $rest; echo $(($# / 3)) >> counts; moves=; while [ $# -gt 0 ]; do moves="$moves ${3%%,*}"; shift 3; done
echo $moves; fi; done"#;

#[test]
fn a_bot_that_asks_for_many_games_plays_the_same_ones() {
    let shell = Shell::new();
    shell.write("my bot.sh", MANY);
    for (name, flags) in [("a", "-c 20"), ("b", "-c 9 --size 3x3 --until 32 --save-at 20")] {
        let flags = format!("{flags} --moves --out");
        shell.text(&format!("run -s priority:order=lrud --seed 1 -t 1 {flags} {name}1.jsonl"));
        shell.text(&format!("{RUN} -t 1 {flags} {name}2.jsonl"));
        let [theirs, ours] = [1, 2].map(|side| {
            let rows = shell.read(&format!("{name}{side}.jsonl"));
            let rows =
                rows.lines().map(|row| serde_json::from_str::<serde_json::Value>(row).unwrap());
            let keys = ["index", "score", "board", "move_list", "saved"];
            let mut games = Vec::from_iter(rows.map(|row| keys.map(|key| row[key].to_string())));
            games.sort();
            games
        });
        assert_eq!(ours, theirs);
    }
    assert_eq!(shell.read("counts").lines().max(), Some("7"));
    let compared = shell.json("compare 'exec:sh \"my bot.sh\"' priority:order=lrud -c 2 --seed 1");
    assert_eq!(compared["strategies"][0]["digest"], compared["strategies"][1]["digest"]);
    shell.write("my bot.sh", MANY.replace("echo $moves", "echo $moves left"));
    shell.refuses(RUN, "2 moves for 1 boards");
    shell.write("my bot.sh", MANY.replace("games 7", "games 0"));
    shell.refuses(RUN, "1 to 65536 games");
}
