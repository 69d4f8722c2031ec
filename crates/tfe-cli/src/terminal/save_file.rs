//! Where games are saved.

use std::path::{Path, PathBuf};

use anyhow::Result;
use tfe::files::IfExists;
use tfe::replays::UndoableGame;

use super::history::History;
use crate::whole_file::WholeFile;

/// The files of one sitting. Each stays claimed to the end, which keeps a second `play` out, and
/// none that holds moves is replaced by another game or by an empty one.
#[derive(Default)]
pub struct SaveFiles {
    /// The file that the user named.
    named: Option<PathBuf>,
    slots: Vec<Slot>,
}

struct Slot {
    file: WholeFile,
    /// The seed of the game in it, if that has moves.
    owner: Option<u64>,
}

impl Slot {
    fn claim(path: &Path, if_exists: IfExists, owner: Option<u64>) -> Result<Self> {
        Ok(Self { file: WholeFile::claim(path, "a saved game", &["json"], if_exists)?, owner })
    }
}

fn as_owner(game: &UndoableGame) -> Option<u64> {
    (game.game().moves() > 0).then(|| game.seed())
}

impl SaveFiles {
    /// Claims `path`. `held` is the game in it, if that is the one to go on with.
    pub fn named(path: &Path, if_exists: IfExists, held: Option<&UndoableGame>) -> Result<Self> {
        let slot = Slot::claim(path, if_exists, held.and_then(as_owner))?;
        Ok(Self { named: Some(path.to_owned()), slots: vec![slot] })
    }

    /// Saves `game` in its own file, or else in one that holds no moves, or else in a new one.
    pub fn save(&mut self, game: &UndoableGame) -> Result<&Path> {
        let owner = as_owner(game);
        let is_free = |slot: &Slot| slot.owner.is_none() || slot.owner == owner;
        let position = self.slots.iter().position(is_free).unwrap_or(self.slots.len());
        if position == self.slots.len() {
            self.slots.push(self.new_slot()?);
        }
        let slot = &mut self.slots[position];
        slot.file.write(&format!("{}\n", game.to_json()))?;
        slot.owner = owner;
        Ok(slot.file.path())
    }

    /// Keeps the latest moves of the game that was given up, if it is saved under the user's name.
    pub fn after_retry(&mut self, history: &History) -> Result<()> {
        let game = history.last_with_moves();
        let has_file = |seed| self.slots.iter().any(|slot| slot.owner == Some(seed));
        if self.named.is_some() && as_owner(game).is_some_and(has_file) {
            self.save(game)?;
        }
        Ok(())
    }

    /// Saves the last game that was played, if the user named a file.
    pub fn on_leaving(&mut self, history: &History) -> Result<Option<&Path>> {
        self.named.is_some().then(|| self.save(history.last_with_moves())).transpose()
    }

    /// `NAME-1.json` and so on beside the named file, or `game-1.json` in the current folder.
    fn new_slot(&self) -> Result<Slot> {
        let model = self.named.as_deref().unwrap_or(Path::new("game.json"));
        let stem = model.file_stem().unwrap_or_default().display();
        let mut names =
            (1u64..).map(|number| model.with_file_name(format!("{stem}-{number}.json")));
        // A draft beside a name means that another sitting has claimed it.
        let is_unused =
            |name: &PathBuf| !name.exists() && !name.with_extension("json.partial").exists();
        Slot::claim(&names.find(is_unused).expect("there is no end of names"), IfExists::Fail, None)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::super::session::tests::history;
    use super::*;

    fn play_on(history: &mut History) {
        history.step(history.game().legal_moves().iter().next().unwrap(), None).unwrap();
    }

    fn game_in(path: &Path) -> UndoableGame {
        UndoableGame::read(fs::File::open(path).unwrap()).unwrap()
    }

    /// A game of one move, as if it had been loaded from `path` to be saved there.
    fn loaded(path: &Path) -> (History, SaveFiles) {
        let mut history = history(None);
        play_on(&mut history);
        fs::write(path, history.played().to_json()).unwrap();
        let files = SaveFiles::named(path, IfExists::Overwrite, Some(history.played())).unwrap();
        (history, files)
    }

    #[test]
    fn a_retry_keeps_the_saved_game_with_its_latest_moves() {
        let folder = tempfile::tempdir().unwrap();
        let (path, beside) = (folder.path().join("h.json"), folder.path().join("h-1.json"));
        let (mut history, mut files) = loaded(&path);
        play_on(&mut history);
        let first = history.played().clone();
        history.retry(2);
        files.after_retry(&history).unwrap();
        assert_eq!(game_in(&path), first);
        assert_eq!(files.on_leaving(&history).unwrap(), Some(&*path));

        play_on(&mut history);
        assert_eq!(files.on_leaving(&history).unwrap(), Some(&*beside));
        assert_eq!([&game_in(&path), &game_in(&beside)], [&first, history.played()]);
    }

    #[test]
    fn a_game_with_every_move_taken_back_replaces_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("h.json");
        let (mut history, mut files) = loaded(&path);
        history.undo();
        files.on_leaving(&history).unwrap();
        assert_eq!(game_in(&path).game().moves(), 1);
    }

    #[test]
    fn a_new_file_gets_the_last_game_that_has_moves() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("h.json");
        let mut files = SaveFiles::named(&path, IfExists::Fail, None).unwrap();
        let mut history = history(None);
        for seed in [2, 3] {
            play_on(&mut history);
            history.retry(seed);
            files.after_retry(&history).unwrap();
        }
        files.on_leaving(&history).unwrap();
        assert_eq!((game_in(&path).seed(), game_in(&path).game().moves()), (2, 1));
    }

    #[test]
    fn a_second_sitting_is_kept_out_until_the_first_ends() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("h.json");
        let second = || SaveFiles::named(&path, IfExists::Overwrite, None).err();
        let (history, mut files) = loaded(&path);
        assert!(second().unwrap().to_string().contains("another process"));
        files.save(history.played()).unwrap();
        assert!(second().is_some());
        drop(files);
        assert!(second().is_none());
    }
}
