//! Where a report goes.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

/// A path that was writable, and free or allowed to be replaced, before the games were played.
pub struct ReportFile {
    path: PathBuf,
    overwrite: bool,
}

impl ReportFile {
    pub fn new(path: &Path, overwrite: bool) -> Result<Self> {
        let shown = path.display();
        // This also keeps a slip of the hand from replacing records with a page.
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        ensure!(
            extension == "html" || extension == "htm",
            "{shown}: a report's name must end in .html"
        );
        let probe = if path.exists() {
            ensure!(overwrite, "{shown}: the file exists; replace it with --overwrite");
            File::options().write(true).open(path)
        } else {
            tempfile::tempfile_in(path.with_file_name("."))
        };
        probe
            .map_err(|error| std::io::Error::from(error.kind()))
            .with_context(|| format!("cannot write {shown}"))?;
        Ok(Self { path: path.to_owned(), overwrite })
    }

    pub fn write(self, page: &str) -> Result<()> {
        let file =
            if self.overwrite { File::create(&self.path) } else { File::create_new(&self.path) };
        file.and_then(|mut file| file.write_all(page.as_bytes()))
            .with_context(|| format!("cannot write {}", self.path.display()))
    }
}
