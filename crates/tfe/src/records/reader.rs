//! Reads records one line at a time.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::error::{Problem, RecordError};
use super::json::wrong_layout;
use super::record::Record;
use super::row::OPENING;
use crate::Board;
use crate::files::text::decoded;
use crate::grid::AnyBoard;
use crate::notation::other_form;

const LINE_LIMIT: u64 = 1 << 20;

/// The longest list of moves that leaves room in a line for the rest of its row.
pub(super) const MOST_LISTED_MOVES: u32 = 1_000_000;

/// The records in a JSON Lines file. A last row that was cut off in writing is left out.
pub struct Reader<B = Board, Source = Box<dyn Read>> {
    boards: PhantomData<B>,
    path: PathBuf,
    source: BufReader<Source>,
    line: Vec<u8>,
    number: u64,
    /// Whether the source has an end, as a device may not.
    is_regular: bool,
    /// Whether a last row was left out.
    pub(super) ends_in_cut_row: bool,
    /// Bytes of text read so far.
    pub(super) consumed: u64,
    /// The same, less any zero bytes at the end.
    pub(super) consumed_before_zeros: u64,
}

impl Reader {
    /// Opens the file at `path`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, RecordError> {
        Self::of(path.as_ref())
    }
}

impl<B: AnyBoard> Reader<B> {
    pub(super) fn of(path: &Path) -> Result<Self, RecordError> {
        let file = File::open(path).map_err(|error| Problem::from(error).at(path, None))?;
        let is_regular = file.metadata().is_ok_and(|about| about.is_file());
        Ok(Self { path: path.to_owned(), is_regular, ..Self::of_text(Box::new(decoded(file))) })
    }
}

impl<B: AnyBoard, Source: Read> Reader<B, Source> {
    /// For text that is decoded already, and has no path.
    pub(crate) fn of_text(source: Source) -> Self {
        Self {
            boards: PhantomData,
            path: PathBuf::new(),
            source: BufReader::with_capacity(1 << 16, source),
            line: Vec::new(),
            number: 0,
            is_regular: false,
            ends_in_cut_row: false,
            consumed: 0,
            consumed_before_zeros: 0,
        }
    }

    /// `problem`, placed at the line last read.
    pub(super) fn blame(&self, problem: Problem) -> RecordError {
        problem.at(&self.path, Some(self.number).filter(|&number| number > 0))
    }

    pub(super) fn line_is_terminated(&self) -> bool {
        self.line.ends_with(b"\n")
    }

    /// A power cut can leave zero bytes at the end of a file.
    fn without_zeros(&self) -> &[u8] {
        &self.line[..self.line.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)]
    }

    /// The line without what editors add.
    fn content(&self) -> &[u8] {
        let content = self.without_zeros().trim_ascii();
        content.strip_prefix("\u{feff}".as_bytes()).unwrap_or(content)
    }

    /// Moves to the next line that holds something.
    fn advance(&mut self) -> Result<bool, Problem> {
        loop {
            self.line.clear();
            let length =
                self.source.by_ref().take(LINE_LIMIT + 1).read_until(b'\n', &mut self.line)?;
            if length == 0 {
                return Ok(false);
            }
            self.number += 1;
            self.consumed_before_zeros = self.consumed + self.without_zeros().len() as u64;
            self.consumed += length as u64;
            if length as u64 > LINE_LIMIT && !self.skip_tail_of_zeros()? {
                let advice = wrong_layout(self.content()).map(String::from);
                return Err(advice.map_or(Problem::LineTooLong, Problem::Invalid));
            }
            if !self.content().is_empty() {
                return Ok(true);
            }
        }
    }

    /// Reads on through the zero bytes that the line ends in, and tells if the file ends with them.
    fn skip_tail_of_zeros(&mut self) -> io::Result<bool> {
        while self.is_regular && self.line.ends_with(&[0]) {
            let ahead = self.source.fill_buf()?;
            let length = ahead.len();
            if length == 0 || ahead.iter().any(|&byte| byte != 0) {
                return Ok(length == 0);
            }
            self.source.consume(length);
            self.consumed += length as u64;
        }
        Ok(false)
    }

    fn is_start_of_row(&self) -> bool {
        let content = self.content();
        content.iter().zip(OPENING).all(|(found, expected)| found == expected)
            && serde_json::from_slice::<Value>(content).is_err_and(|error| error.is_eof())
    }

    fn read(&mut self) -> Result<Option<Record<B>>, RecordError> {
        if !self.advance().map_err(|problem| self.blame(problem))? {
            return Ok(None);
        }
        Record::parse(self.content()).map(Some).or_else(|problem| {
            let is_first = self.consumed == self.line.len() as u64;
            let other =
                other_form(&self.line).filter(|_| is_first && !self.content().starts_with(OPENING));
            let error = self
                .blame(other.map_or(problem, |what| Problem::Invalid(format!("this is {what}"))));
            self.ends_in_cut_row = self.is_start_of_row() && matches!(self.advance(), Ok(false));
            if self.ends_in_cut_row { Ok(None) } else { Err(error) }
        })
    }
}

impl<B: AnyBoard, Source: Read> Iterator for Reader<B, Source> {
    type Item = Result<Record<B>, RecordError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}
