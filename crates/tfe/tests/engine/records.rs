//! Writing, resuming and merging records.

use std::fs;

use tfe::batch::Backend;
use tfe::records::{IfExists, Reader, Recorder, merge};
use tfe::run::Run;
use tfe::stats::Shard;
use tfe::strategy::{Greedy, Random, Turn};

use crate::folder::{Folder, run};

fn digest() -> String {
    run().play(Greedy).unwrap().digest
}

#[test]
fn format_1_still_opens() {
    let fixture = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1.jsonl");
    let stored = merge(&[fixture]).unwrap();
    assert_eq!(stored.digest, Run::new(3).seed(1).play(Greedy).unwrap().digest);
    assert!(
        Reader::open(fixture).unwrap().all(|record| record.unwrap().outcome.move_list.is_some())
    );
}

#[test]
fn a_file_cut_anywhere_resumes_to_the_same_digest() {
    let folder = Folder::new();
    let text = folder.text_of("a.jsonl", run());
    let first_rows = text.match_indices('\n').nth(1).unwrap().0 + 2;
    for cut in (0..first_rows)
        .step_by(3)
        .chain(first_rows - 3..first_rows)
        .chain([text.len() - 1, text.len()])
    {
        fs::write(folder.path("a.jsonl"), &text.as_bytes()[..cut]).unwrap();
        assert_eq!(
            folder.play("a.jsonl", IfExists::Resume, run()).unwrap().digest,
            digest(),
            "cut at {cut}"
        );
        assert_eq!(folder.merge(&["a.jsonl"]).unwrap().digest, digest(), "cut at {cut}");
    }
}

#[test]
fn files_resaved_by_editors_merge_and_resume() {
    let folder = Folder::new();
    let whole = folder.text_of("a.jsonl", run());
    let resavings: [fn(&str) -> Vec<u8>; 10] = [
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\n{}", text.replace('\n', "  \n\n")).into(),
        |text| text.lines().rev().collect::<Vec<_>>().join("\n").into(),
        |text| format!("{text}{{\"tfe_record\":1,\"ind\n").into(),
        |text| format!("{text}\0\0\0").into(),
        |text| format!("{text}{{\"tfe_rec{}", "\0".repeat(3 << 20)).into(),
        |text| format!("{}{}", text.trim_end(), "\0".repeat(3 << 20)).into(),
        // As pandas writes a table back that had holes.
        |text| {
            text.replace(",\"board", ".0,\"move_list\":null,\"board")
                .replace(",\"score", ".0,\"score")
                .into()
        },
        // Keys of a user's own, with names that tfe has since taken.
        |text| text.replace('}', ",\"label\":3,\"start\":\"noon\",\"until\":4}").into(),
    ];
    let with_holes: String = whole.split_inclusive('\n').skip(1).step_by(3).collect();
    for resave in resavings {
        fs::write(folder.path("a.jsonl"), resave(&whole)).unwrap();
        assert_eq!(folder.merge(&["a.jsonl"]).unwrap().digest, digest());
        fs::write(folder.path("a.jsonl"), resave(&with_holes)).unwrap();
        assert_eq!(folder.play("a.jsonl", IfExists::Resume, run()).unwrap().digest, digest());
        assert_eq!(folder.merge(&["a.jsonl"]).unwrap().digest, digest());
    }
}

#[test]
fn damage_is_named_by_line_and_never_repaired_by_deleting() {
    let folder = Folder::new();
    let text = folder.text_of("a.jsonl", run());
    for (content, cause) in [
        (
            text.replacen("\"score\":", "\"score\":4", 1),
            "line 1: not a valid game record: no game ends",
        ),
        (
            text.replacen("\"index\":1,", "\"index\":99,", 1),
            "line 2: not a valid game record: game 99 is not in",
        ),
        (text.replacen("}\n", "\n", 1), "line 1: not a valid game record: the row is cut off"),
        (text.replace("{", "{\n"), "jq -c . joins them"),
        (format!("[{}]", text.trim().replace('\n', ",")), "jq -c '.[]' converts it"),
        (text.replacen("\"seed\":1", "\"seed\":1.5", 1), "its seed must be a whole number"),
        (text.replacen("\"1/1\"", "1", 1), "its shard must be text such as"),
        (text.replacen("\"count\"", "\"games\"", 1), "it has no count"),
        (text.replace('\n', "\r"), "needs a line of its own that ends in LF"),
        (text.replacen(',', ";", 1), "its JSON is damaged at column 16"),
        (
            text.replacen('\n', "\n\0\0\0", 1),
            "line 2: not a valid game record: the line holds zero bytes",
        ),
        (format!("{}{text}", "\0".repeat(2 << 20)), "line 1: the line is longer than the limit"),
        (text.replacen(":1,", ":4,", 1), "format 4, which needs a newer tfe"),
        ("{\"tfe_record\":7}".to_owned(), "format 7, which needs a newer tfe"),
        ("{\"my notes\": ".to_owned(), "line 1: not a valid game record"),
        (format!("{text}{}", "x".repeat(2 << 20)), "line 13: the line is longer than the limit"),
        (folder.text_of("a.csv", run()), "CSV is for export only"),
    ] {
        let fault = folder.fault_in(content);
        assert!(fault.contains(cause), "{fault}");
    }
}

#[test]
fn merging_gives_the_whole_run_or_names_each_bad_shard() {
    let folder = Folder::new();
    let shard = |number, total| run().shard(Shard::new(number, total).unwrap());
    let texts =
        [1, 2, 3, 4].map(|number| folder.text_of(&format!("{number}.jsonl"), shard(number, 4)));
    let (merged, whole) = (
        folder.merge(&["3.jsonl", "1.jsonl", "4.jsonl", "2.jsonl"]).unwrap(),
        run().play(Greedy).unwrap(),
    );
    assert_eq!((merged.plan, merged.digest, merged.score), (whole.plan, whole.digest, whole.score));
    assert_eq!((merged.reached, merged.best, merged.partial), (whole.reached, whole.best, false));

    fs::write(folder.path("2.jsonl"), &texts[1][..texts[1].len() - 20]).unwrap();
    folder.text_of("4.jsonl", shard(4, 4).seed(2));
    let fault = folder.merge(&["1.jsonl", "1.jsonl", "2.jsonl", "4.jsonl"]).unwrap_err();
    for cause in [
        "shard 1/4 is repeated",
        "shard 2/4 is cut short: 2.jsonl has 2 of its 3 games",
        "shards 3/4 and 4/4 are missing",
        "4.jsonl, line 1: from another run: its seed is 2, not 1 as in 1.jsonl",
    ] {
        assert!(fault.contains(cause), "{fault}");
    }

    let names: Vec<String> = (1..=20).map(|number| format!("many-{number}.jsonl")).collect();
    for (number, name) in (1..).zip(&names) {
        folder.text_of(name, shard(number, 20));
    }
    assert_eq!(
        folder.merge(&Vec::from_iter(names.iter().map(String::as_str))).unwrap().digest,
        digest()
    );
}

#[test]
fn existing_games_are_never_lost() {
    let folder = Folder::new();
    let text = folder.text_of("a.jsonl", run());
    assert!(folder.play("a.jsonl", IfExists::Fail, run()).unwrap_err().contains("exists"));
    for (other, cause) in
        [(run().seed(2), "seed is 1, not 2"), (run().keep_moves(true), "no list of moves")]
    {
        assert!(folder.play("a.jsonl", IfExists::Resume, other).unwrap_err().contains(cause));
    }
    let holder = Recorder::new(folder.path("a.jsonl"), IfExists::Overwrite).unwrap();
    assert!(
        folder
            .play("a.jsonl", IfExists::Resume, run())
            .unwrap_err()
            .contains("another run is writing")
    );
    assert!(holder.play_with(run(), || |_: &mut Turn| tfe::Direction::Left).is_err());
    assert_eq!(fs::read_to_string(folder.path("a.jsonl")).unwrap(), text);
}

#[test]
fn names_stay_text_in_csv() {
    let text = Folder::new().text_of("a.csv", run().name("=1+1,\"x\""));
    assert!(text.starts_with("tfe_record,index,score,moves,largest_tile,board,strategy,"));
    assert_eq!((text.lines().count(), text.matches(",\"'=1+1,\"\"x\"\"\",").count()), (13, 12));
}

#[test]
fn players_with_different_fingerprints_never_mix() {
    let folder = Folder::new();
    let shard = |number, fingerprint: Option<&str>| {
        run().shard(Shard::new(number, 3).unwrap()).fingerprint(fingerprint.map(String::from))
    };
    for (name, number, fingerprint) in [
        ("1.jsonl", 1, None),
        ("2.jsonl", 2, Some("a")),
        ("3.jsonl", 3, Some("a")),
        ("b.jsonl", 3, Some("b")),
    ] {
        folder.text_of(name, shard(number, fingerprint));
    }
    let merged = folder.merge(&["1.jsonl", "2.jsonl", "3.jsonl"]).unwrap();
    assert_eq!((merged.digest, merged.plan.fingerprint), (digest(), Some("a".to_owned())));
    let fault = folder.merge(&["1.jsonl", "2.jsonl", "b.jsonl"]).unwrap_err();
    assert!(fault.contains("fingerprint is \"b\", not \"a\" as in 2.jsonl"), "{fault}");

    let resume = |name, run| folder.play(name, IfExists::Resume, run);
    assert!(resume("2.jsonl", shard(2, Some("b"))).unwrap_err().contains("fingerprint"));
    assert!(resume("1.jsonl", shard(1, Some("b"))).is_ok());
}

#[test]
fn a_rounded_seed_is_restored_or_refused() {
    let (folder, exact, rounded) =
        (Folder::new(), 1_766_672_042_123_456_789, 1_766_672_042_123_456_800);
    let whole = run().seed(exact).play(Greedy).unwrap().digest;
    let text = folder.text_of("a.jsonl", run().seed(exact));
    let half: String = text.split_inclusive('\n').take(6).collect();
    let resume = |text: &str, seed| {
        fs::write(folder.path("a.jsonl"), text).unwrap();
        folder.play("a.jsonl", IfExists::Resume, run().seed(seed)).map(|summary| summary.digest)
    };
    let without_hex = |text: &str| text.replace("seed_hex", "unknown");
    for written_back in [rounded.to_string(), "1.7666720421234568e+18".to_owned()] {
        let half = half.replace(&exact.to_string(), &written_back);
        assert_eq!(resume(&half, exact), Ok(whole.clone()));
        assert!(resume(&without_hex(&half), exact).unwrap_err().contains("rounded"));
    }
    let old = without_hex(&half.replace(&exact.to_string(), &rounded.to_string()));
    assert!(resume(&old, rounded).unwrap_err().contains("rounded"));
    assert_eq!(resume(&without_hex(&half), exact), Ok(whole));

    let truly_round = without_hex(&folder.text_of("a.jsonl", run().seed(rounded)));
    assert!(resume(&truly_round, rounded).is_ok());
}

#[test]
fn scattered_gaps_are_filled_on_the_kernel() {
    let folder = Folder::new();
    let play = |if_exists| {
        let recorder = Recorder::new(folder.path("a.jsonl"), if_exists).unwrap();
        recorder.play_with(Run::new(6000).seed(1), || Random).unwrap().digest
    };
    let whole = play(IfExists::Fail);
    let text = fs::read_to_string(folder.path("a.jsonl")).unwrap();
    fs::write(folder.path("a.jsonl"), String::from_iter(text.split_inclusive('\n').step_by(3)))
        .unwrap();
    assert_eq!(play(IfExists::Resume), whole);
    assert_eq!(folder.merge(&["a.jsonl"]).unwrap().digest, whole);
}

#[test]
fn escape_characters_in_a_record_are_never_shown_raw() {
    let folder = Folder::new();
    let text = folder.text_of("a.jsonl", run().backend(Backend::SCALAR).name("\x1b[2J"));
    fs::write(folder.path("a.jsonl"), text.replace("scalar", "\\u001b[2J")).unwrap();
    let summary = folder.merge(&["a.jsonl"]).unwrap();
    assert_eq!([summary.plan.name(), summary.backend], ["\\u{1b}[2J"; 2]);
}
