//! Writes rows as JSON Lines or CSV.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use super::error::Problem;
use super::row::Row;
use crate::files::without_formula;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Format {
    JsonLines,
    Csv,
}

impl Format {
    pub fn of(path: &Path) -> Result<Self, Problem> {
        let extension = path.extension().unwrap_or_default();
        if extension.eq_ignore_ascii_case("jsonl") {
            Ok(Self::JsonLines)
        } else if extension.eq_ignore_ascii_case("csv") {
            Ok(Self::Csv)
        } else {
            Err(Problem::Extension)
        }
    }
}

pub(super) struct Writer {
    format: Format,
    buffer: Vec<u8>,
    wrote_header: bool,
}

impl Writer {
    pub fn new(format: Format) -> Self {
        Self { format, buffer: Vec::new(), wrote_header: false }
    }

    /// Hands the rows to the system at once, so that they outlive a killed process.
    pub fn append<'a>(
        &mut self,
        mut file: &File,
        rows: impl Iterator<Item = Row<'a>>,
    ) -> io::Result<()> {
        self.buffer.clear();
        match self.format {
            Format::JsonLines => {
                for row in rows {
                    serde_json::to_writer(&mut self.buffer, &row)?;
                    self.buffer.push(b'\n');
                }
            }
            Format::Csv => {
                let mut table = csv::WriterBuilder::new()
                    .has_headers(!self.wrote_header)
                    .from_writer(&mut self.buffer);
                for mut row in rows {
                    for text in row.texts() {
                        if let Cow::Owned(marked) = without_formula(text) {
                            *text = marked.into();
                        }
                    }
                    table.serialize(row)?;
                    self.wrote_header = true;
                }
                table.flush()?;
            }
        }
        file.write_all(&self.buffer)
    }
}
