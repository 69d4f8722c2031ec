//! A file that is written once the work is done, such as a report.

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use tfe::files::{IfExists, OutputFile};

use crate::exit;

/// Claimed before the work, so that a bad path costs no time, and replaced whole or not at all.
pub struct WholeFile {
    path: PathBuf,
    output: OutputFile,
}

impl WholeFile {
    /// Holding the name to `extensions` keeps a slip of the hand from replacing records or weights.
    pub fn claim(
        path: &Path,
        what: &str,
        extensions: &[&str],
        if_exists: IfExists,
    ) -> Result<Self> {
        let (shown, extension) = (path.display(), path.extension().unwrap_or_default());
        if !extensions.iter().any(|allowed| extension.eq_ignore_ascii_case(allowed)) {
            return Err(exit::usage(format!(
                "{shown}: {what}'s name must end in .{}",
                extensions[0]
            )));
        }
        let output = OutputFile::claim(path, if_exists).map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists => anyhow!("{shown}: {error}; replace it with --overwrite"),
            _ => anyhow!("cannot write {shown}: {error}"),
        })?;
        Ok(Self { path: path.to_owned(), output })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn write(&mut self, text: &str) -> Result<()> {
        let written = self.output.replace(|mut draft| draft.write_all(text.as_bytes()));
        written.with_context(|| format!("cannot write {}", self.path.display()))
    }
}
