//! Writes a list of boards, for other games to start on.

use std::path::Path;

use anyhow::Result;

use crate::numbers::whole;
use crate::options::ShowOptions;
use crate::output::print;
use crate::whole_file::WholeFile;

pub struct BoardsFile(WholeFile);

impl BoardsFile {
    pub fn claim(path: Option<&Path>, show: &ShowOptions) -> Result<Option<Self>> {
        let Some(path) = path else { return Ok(None) };
        let file = WholeFile::claim(path, "a list of boards", &["txt"], show.if_exists())?;
        Ok(Some(Self(file)))
    }

    pub fn write(mut self, list: &str, show: &ShowOptions) -> Result<()> {
        self.0.write(list)?;
        if !show.quiet && !show.json {
            let count = whole(list.lines().count() as u64);
            print(format_args!("boards saved to {}: {count}\n", self.0.path().display()))?;
        }
        Ok(())
    }
}
