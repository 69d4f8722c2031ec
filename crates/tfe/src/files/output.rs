//! The one rule for a file that tfe writes: exists, overwrite, lock, replace whole.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Seek};
use std::path::{Path, PathBuf};

/// What to do if the file already holds something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IfExists {
    /// Refuse.
    Fail,
    /// Replace it, once there is something to put in its place.
    Overwrite,
    /// Keep what it holds, which must be of the same work, and add what is missing.
    Resume,
}

/// The sole right to write one path, claimed before the work so that a bad path costs no time.
///
/// It holds a draft, `PATH.partial`, open and locked. That proves the folder writable and keeps a
/// second writer out, while the file itself stays readable where locks are mandatory. The draft's
/// name is fixed, so what a killed process left is used again and does not pile up.
#[derive(Debug)]
pub struct OutputFile {
    path: PathBuf,
    draft_path: PathBuf,
    draft: File,
    keeps_draft: bool,
}

impl OutputFile {
    /// Claims `path` and changes nothing in it. An empty file counts as absent.
    ///
    /// The error's kind is `AlreadyExists` if `if_exists` refuses the file, and `ResourceBusy` if
    /// another writer has claimed it.
    pub fn claim(path: impl AsRef<Path>, if_exists: IfExists) -> io::Result<Self> {
        let path = path.as_ref();
        // Following a link keeps it one.
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let ends_in_name = path.file_name().is_some_and(|name| {
            path.as_os_str().as_encoded_bytes().ends_with(name.as_encoded_bytes())
        });
        if !ends_in_name || path.exists() && !path.is_file() {
            return Err(io::Error::new(ErrorKind::InvalidInput, "not a regular file"));
        }
        let mut draft_path = path.clone().into_os_string();
        draft_path.push(".partial");
        let draft = open_locked(draft_path.as_ref())?;
        // Until this writer puts something there, a draft may hold another's unfinished work.
        let keeps_draft = draft.metadata()?.len() > 0;
        let output = Self { path, draft_path: draft_path.into(), draft, keeps_draft };
        if let Ok(existing) = output.path.metadata() {
            if if_exists == IfExists::Fail && existing.len() > 0 {
                return Err(io::Error::new(ErrorKind::AlreadyExists, "the file exists"));
            }
            // Renaming would get round a file's protection against writing.
            File::options().write(true).open(&output.path)?;
        }
        Ok(output)
    }

    /// Fails with the kind `StorageFull` unless the disk has room for so many more `bytes`.
    pub fn ensure_room(&self, bytes: u64) -> io::Result<()> {
        match fs4::available_space(&self.draft_path) {
            Ok(free) if free < bytes => Err(io::Error::new(
                ErrorKind::StorageFull,
                format!(
                    "it needs {} MB of disk, and {} MB are free",
                    bytes.div_ceil(1_000_000),
                    free / 1_000_000
                ),
            )),
            // Some network file systems do not tell.
            _ => Ok(()),
        }
    }

    /// The file itself, for one that grows row by row: open to read and write, made if absent.
    pub fn open_in_place(&self) -> io::Result<File> {
        open(&self.path)
    }

    /// Has `write` fill the draft, and only then gives it the file's name. The path holds a whole
    /// file at every moment. On Windows, close whatever has the file open first.
    pub fn replace<T>(&mut self, write: impl FnOnce(&File) -> io::Result<T>) -> io::Result<T> {
        self.keeps_draft = false;
        self.draft.set_len(0)?;
        self.draft.rewind()?;
        let written = write(&self.draft)?;
        self.publish_draft()?;
        Ok(written)
    }

    /// The draft as an earlier writer left it, for work that resumes there. From now on it
    /// outlives this claim, unless it is empty.
    pub fn lasting_draft(&mut self) -> &File {
        self.keeps_draft = true;
        &self.draft
    }

    /// How many bytes the draft holds.
    pub fn draft_length(&self) -> u64 {
        self.draft.metadata().map_or(0, |draft| draft.len())
    }

    /// Gives the draft the file's name, and starts an empty one.
    pub fn publish_draft(&mut self) -> io::Result<()> {
        self.draft.sync_all()?;
        if let Ok(earlier) = self.path.metadata() {
            // Some file systems have no permissions to keep.
            self.draft.set_permissions(earlier.permissions()).ok();
        }
        fs::rename(&self.draft_path, &self.path)?;
        self.draft = open_locked(&self.draft_path)?;
        Ok(())
    }
}

impl Drop for OutputFile {
    fn drop(&mut self) {
        if !self.keeps_draft || self.draft_length() == 0 {
            fs::remove_file(&self.draft_path).ok();
        }
    }
}

fn open(path: &Path) -> io::Result<File> {
    File::options().read(true).write(true).create(true).truncate(false).open(path)
}

fn open_locked(path: &Path) -> io::Result<File> {
    let file = open(path)?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => {
            Err(io::Error::new(ErrorKind::ResourceBusy, "another process is writing this file"))
        }
        // Any other error means a file system without locks, as on some clusters.
        _ => Ok(file),
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    fn refusal(path: &Path, if_exists: IfExists) -> ErrorKind {
        OutputFile::claim(path, if_exists).unwrap_err().kind()
    }

    #[test]
    fn a_file_has_one_writer_and_is_replaced_whole_or_not_at_all() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("page.html");
        let mut output = OutputFile::claim(&path, IfExists::Fail).unwrap();
        output.replace(|mut file| file.write_all(b"good")).unwrap();
        assert_eq!(refusal(&path, IfExists::Overwrite), ErrorKind::ResourceBusy);

        let cut_short = output.replace(|mut file| {
            file.write_all(b"b")?;
            Err::<(), _>(ErrorKind::StorageFull.into())
        });
        assert!(cut_short.is_err());
        assert_eq!(output.ensure_room(u64::MAX).unwrap_err().kind(), ErrorKind::StorageFull);
        drop(output);

        assert_eq!(refusal(&path, IfExists::Fail), ErrorKind::AlreadyExists);
        assert_eq!(refusal(folder.path(), IfExists::Overwrite), ErrorKind::InvalidInput);
        assert_eq!(fs::read(&path).unwrap(), b"good");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }

    #[test]
    fn a_lasting_draft_survives_claims_that_write_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("table");
        let claim = || OutputFile::claim(&path, IfExists::Resume).unwrap();
        claim().lasting_draft().write_all(b"half").unwrap();
        drop(claim());
        claim().publish_draft().unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"half");
    }
}
