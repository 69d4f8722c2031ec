//! Writing, resuming and merging records.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;
use tfe::records::{IfExists, Reader, Recorder, merge};
use tfe::run::Run;
use tfe::stats::{Shard, Summary};
use tfe::strategy::{Greedy, Turn};

struct Folder(TempDir);

fn run() -> Run<'static> {
    Run::new(12).seed(1).name("grëedy").threads(1)
}

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn play(&self, name: &str, if_exists: IfExists, run: Run) -> Result<Summary, String> {
        let recorder =
            Recorder::new(self.path(name), if_exists).map_err(|error| error.to_string())?;
        recorder.play_with(run, || Greedy).map_err(|error| error.to_string())
    }

    fn text_of(&self, name: &str, run: Run) -> String {
        self.play(name, IfExists::Overwrite, run).unwrap();
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn merge(&self, names: &[&str]) -> Result<Summary, String> {
        let paths: Vec<_> = names.iter().map(|name| self.path(name)).collect();
        let folder = self.path("").display().to_string();
        merge(&paths).map_err(|error| error.to_string().replace(&folder, ""))
    }

    fn fault_in(&self, content: impl AsRef<[u8]>) -> String {
        fs::write(self.path("bad.jsonl"), &content).unwrap();
        assert!(self.play("bad.jsonl", IfExists::Resume, run()).is_err());
        assert_eq!(fs::read(self.path("bad.jsonl")).unwrap(), content.as_ref());
        self.merge(&["bad.jsonl"]).unwrap_err()
    }
}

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
    let resavings: [fn(&str) -> Vec<u8>; 6] = [
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\n{}", text.replace('\n', "  \n\n")).into(),
        |text| text.lines().rev().collect::<Vec<_>>().join("\n").into(),
        |text| format!("{text}{{\"tfe_record\":1,\"ind\n").into(),
        |text| format!("{text}\0\0\0").into(),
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
        (text.replacen("}\n", "\n", 1), "line 1: not a valid game record: EOF"),
        (text.replacen(":1,", ":2,", 1), "format 2, which needs a newer tfe"),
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
