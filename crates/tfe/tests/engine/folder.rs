//! A scratch folder to record small runs in.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;
use tfe::records::{IfExists, Recorder, merge};
use tfe::run::Run;
use tfe::stats::Summary;
use tfe::strategy::Greedy;

pub struct Folder(TempDir);

pub fn run() -> Run<'static> {
    Run::new(12).seed(1).name("grëedy").threads(1)
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn play(&self, name: &str, if_exists: IfExists, run: Run) -> Result<Summary, String> {
        let recorder =
            Recorder::new(self.path(name), if_exists).map_err(|error| error.to_string())?;
        recorder.play_with(run, || Greedy).map_err(|error| error.to_string())
    }

    pub fn text_of(&self, name: &str, run: Run) -> String {
        self.play(name, IfExists::Overwrite, run).unwrap();
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn merge(&self, names: &[&str]) -> Result<Summary, String> {
        let paths: Vec<_> = names.iter().map(|name| self.path(name)).collect();
        let folder = self.path("").display().to_string();
        merge(&paths).map_err(|error| error.to_string().replace(&folder, ""))
    }

    pub fn fault_in(&self, content: impl AsRef<[u8]>) -> String {
        fs::write(self.path("bad.jsonl"), &content).unwrap();
        assert!(self.play("bad.jsonl", IfExists::Resume, run()).is_err());
        assert_eq!(fs::read(self.path("bad.jsonl")).unwrap(), content.as_ref());
        self.merge(&["bad.jsonl"]).unwrap_err()
    }
}
