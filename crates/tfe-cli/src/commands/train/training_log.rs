//! A training's learning curve as a CSV file that grows with it.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use tfe::files::{IfExists, OutputFile};
use tfe_ai::ntuple::Point;

const COLUMNS: [&str; 5] = ["games", "moves", "seconds", "sample", "mean"];
const LOGGED_TILES: [u32; 7] = [512, 1024, 2048, 4096, 8192, 16384, 32768];

/// A file with one row for each point of the curve.
pub struct TrainingLog {
    path: PathBuf,
    file: File,
    /// How many points have their rows.
    written: usize,
    _claim: OutputFile,
}

impl TrainingLog {
    /// Starts the file from `curve`, which is what the weights have kept. After a kill, a log goes
    /// further than that, through games that will now be played again.
    pub fn open(path: &Path, if_exists: IfExists, curve: &[Point]) -> Result<Self> {
        let open = || {
            let mut claim = OutputFile::claim(path, if_exists)?;
            if if_exists == IfExists::Resume && !is_log_or_empty(claim.open_in_place()?)? {
                return Err(io::Error::other(
                    "it holds something other than a learning curve as tfe writes it; \
                     a log with a new name gets the whole curve",
                ));
            }
            let rows = std::iter::once(header()).chain(curve.iter().map(row));
            claim.replace(|draft| write(draft, rows))?;
            let mut file = claim.open_in_place()?;
            file.seek(SeekFrom::End(0))?;
            Ok(Self { path: path.to_owned(), file, written: curve.len(), _claim: claim })
        };
        open().map_err(|error: io::Error| match error.kind() {
            ErrorKind::AlreadyExists => {
                anyhow!("{}: {error}; replace it with --overwrite", path.display())
            }
            _ => anyhow!("cannot write {}: {error}", path.display()),
        })
    }

    /// Adds the rows that are missing. If that fails it adds none, and can be tried again.
    pub fn catch_up(&mut self, curve: &[Point]) -> Result<()> {
        if self.written == curve.len() {
            return Ok(());
        }
        let end = self.file.stream_position()?;
        if let Err(error) = write(&self.file, curve[self.written..].iter().map(row)) {
            self.file.set_len(end).ok();
            self.file.seek(SeekFrom::Start(end)).ok();
            return Err(error).with_context(|| format!("cannot write {}", self.path.display()));
        }
        self.written = curve.len();
        Ok(())
    }
}

fn is_log_or_empty(file: File) -> io::Result<bool> {
    const LONGER_THAN_THE_HEADER: u64 = 1024;
    let mut start = csv::Reader::from_reader(file.take(LONGER_THAN_THE_HEADER));
    let found = start.byte_headers()?;
    Ok(found.is_empty() || *found == header())
}

fn header() -> Vec<String> {
    let rates = LOGGED_TILES.map(|tile| format!("reached_{tile}"));
    COLUMNS.map(str::to_owned).into_iter().chain(rates).collect()
}

fn row(Point { games, moves, seconds, sample, mean, reached, .. }: &Point) -> Vec<String> {
    let totals = [
        games.to_string(),
        moves.to_string(),
        format!("{seconds:.2}"),
        sample.to_string(),
        format!("{mean:.1}"),
    ];
    let rates = LOGGED_TILES.map(|tile| format!("{:.5}", reached.get(&tile).unwrap_or(&0.0)));
    totals.into_iter().chain(rates).collect()
}

fn write(file: &File, mut rows: impl Iterator<Item = Vec<String>>) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(file);
    rows.try_for_each(|row| writer.write_record(row))?;
    writer.flush()
}
