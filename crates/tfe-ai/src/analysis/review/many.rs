//! Reviews many games, from files and folders.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use tfe::replays::{GameReader, PlayedGame};

use super::{Overview, ReviewError, Reviewer, read_game, read_games};

/// Adds games to an [`Overview`], one source at a time.
pub struct Survey<'a> {
    reviewer: Reviewer,
    reader: GameReader,
    takes_all: bool,
    cancelled: &'a AtomicBool,
    overview: Overview,
}

/// Hears the name of the present game, and which share of it is done.
type Report<'a> = &'a mut dyn FnMut(&str, f64);

impl<'a> Survey<'a> {
    /// Of the one game that `reader` chooses from each source, until `cancelled` is set.
    pub fn new(reviewer: Reviewer, reader: GameReader, cancelled: &'a AtomicBool) -> Self {
        Self { reviewer, reader, takes_all: false, cancelled, overview: Overview::default() }
    }

    /// Whether to take every game of each source.
    #[must_use]
    pub fn all(self, takes_all: bool) -> Self {
        Self { takes_all, ..self }
    }

    /// Adds a file, or the files of a folder in the order of their names. One that cannot be read
    /// is listed in [`Overview::skipped`].
    pub fn add_path(&mut self, path: &Path, report: Report) -> Result<(), ReviewError> {
        let files = if path.is_dir() { files_in(path) } else { Ok(vec![path.to_owned()]) };
        let files = files.inspect_err(|cause| self.overview.skip(path.display(), cause));
        for file in files.unwrap_or_default() {
            match File::open(&file) {
                Ok(source) => self.add(&file.display().to_string(), source, report)?,
                Err(cause) => self.overview.skip(file.display(), cause),
            }
        }
        Ok(())
    }

    /// The same for anything else that can be read.
    pub fn add(
        &mut self,
        name: &str,
        source: impl Read,
        report: Report,
    ) -> Result<(), ReviewError> {
        let (reader, cancelled) = (self.reader.clone(), self.cancelled);
        let added = if self.takes_all {
            read_games(&reader, source, cancelled, |index, game| {
                let player =
                    game.player.as_ref().map_or(String::new(), |name| format!(" by {name}"));
                self.add_game(format!("{name}, game {index}{player}"), &game, report)
            })
        } else {
            let game = read_game(&reader, source, cancelled).map_err(ReviewError::from);
            game.and_then(|game| self.add_game(name.to_owned(), &game, report))
        };
        if let Err(ReviewError::Unreadable(cause)) = &added {
            self.overview.skip(name, cause);
            return Ok(());
        }
        added
    }

    fn add_game(
        &mut self,
        name: String,
        game: &PlayedGame,
        report: Report,
    ) -> Result<(), ReviewError> {
        let review = self.reviewer.review(game, self.cancelled, |share| report(&name, share))?;
        self.overview.add(name, review);
        Ok(())
    }

    /// What has been added, unless that is no game.
    pub fn finish(self) -> Result<Overview, String> {
        match (self.overview.games(), self.overview.skipped()) {
            ([], []) => Err("there is no game to review".into()),
            ([], [only]) => Err(only.clone()),
            ([], several) => Err(format!("no game could be read: {}", several.join("; "))),
            _ => Ok(self.overview),
        }
    }
}

/// Without hidden files, and with `game-2` before `game-10`.
fn files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut files = paths.collect::<io::Result<Vec<_>>>()?;
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    files.retain(|path| path.is_file() && !name(path).starts_with('.'));
    files.sort_by(|one, other| natord::compare(&name(one), &name(other)));
    Ok(files)
}
