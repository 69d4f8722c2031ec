//! Where the game is saved.

use std::path::{Path, PathBuf};

use anyhow::Result;
use tfe::files::IfExists;
use tfe::replays::UndoableGame;

use crate::whole_file::WholeFile;

#[derive(Default)]
pub struct SaveFile {
    /// The file that the user named, which every game goes to.
    named: Option<PathBuf>,
    /// Otherwise the file of the last save, with that game's seed.
    chosen: Option<(PathBuf, u64)>,
}

fn claim(path: &Path, if_exists: IfExists) -> Result<WholeFile> {
    WholeFile::claim(path, "a saved game", &["json"], if_exists)
}

impl SaveFile {
    /// Checks now that `path` can be written.
    pub fn named(path: PathBuf, if_exists: IfExists) -> Result<Self> {
        claim(&path, if_exists)?;
        Ok(Self { named: Some(path), chosen: None })
    }

    pub fn is_named(&self) -> bool {
        self.named.is_some()
    }

    /// With no named file, each game gets a new one in the current folder.
    pub fn save(&mut self, game: &UndoableGame) -> Result<PathBuf> {
        let earlier = self.chosen.take().filter(|&(_, seed)| seed == game.seed());
        let path = self.named.clone().or(earlier.map(|(path, _)| path)).unwrap_or_else(unused_name);
        claim(&path, IfExists::Overwrite)?.write(&format!("{}\n", game.to_json()))?;
        self.chosen = Some((path.clone(), game.seed()));
        Ok(path)
    }
}

fn unused_name() -> PathBuf {
    let mut names = (1u64..).map(|number| PathBuf::from(format!("game-{number}.json")));
    names.find(|name| !name.exists()).expect("there is no end of names")
}
