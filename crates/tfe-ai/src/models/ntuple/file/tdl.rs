//! Reads the `.w` files of TDL2048+.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use crc32fast::Hasher;
use half::f16;

use super::faults::{cut_short, damaged, explain_end, invalid};
use super::{Contents, header, numbers};
use crate::models::ntuple::error::NetworkError;
use crate::models::ntuple::history::History;
use crate::models::ntuple::shape::{MAX_PATTERNS, Pattern, Shape};
use crate::models::ntuple::tables::Tables;

const MAX_TABLES: u64 = 16 * MAX_PATTERNS as u64;
const MAX_EXTRA_BLOCKS: usize = 16;

/// Where one table's weights are.
struct Entry {
    stage: usize,
    pattern: Pattern,
    bytes_each: u64,
    start: u64,
}

pub(super) fn read(
    file: File,
    path: &Path,
    thresholds: &[u32],
    symmetries: Option<bool>,
) -> Result<Contents, NetworkError> {
    let at = NetworkError::at(path);
    let length = file.metadata().map_err(&at)?.len();
    // The whole file is surveyed first, so that nothing is allocated for weights that are not there.
    let entries = Survey { file: BufReader::new(&file), length }.entries().map_err(&at)?;
    let shape = shape_of(&entries, thresholds).map_err(&at)?;
    let has_symmetries = symmetries.unwrap_or_else(|| has_symmetries(&shape));
    let tables = Tables::new(shape, false)?;
    let checksum = header::hex(fill(&file, &entries, &tables).map_err(&at)?);
    let history = History::default();
    Ok(Contents { tables, has_symmetries, largest_known_tile: 32768, checksum, history })
}

/// The file does not say whether a table serves all eight images of its pattern. That is the usual
/// way, so it is taken to, unless every image has a table of its own.
fn has_symmetries(shape: &Shape) -> bool {
    let images: Vec<_> = shape.patterns.iter().map(Pattern::images).collect();
    let has_table = |image| images.iter().any(|other| other[0] == image);
    // A pattern that is its own image, such as the middle square, shows nothing either way.
    let has_other_images = |own: &[_; 8]| own.iter().any(|&image| image != own[0]);
    let is_spelled_out = images.iter().any(has_other_images)
        && images.iter().flatten().all(|&image| has_table(image));
    !is_spelled_out
}

fn shape_of(entries: &[Entry], thresholds: &[u32]) -> io::Result<Shape> {
    let stages = 1 + entries.iter().map(|entry| entry.stage).max().unwrap_or(0);
    if stages != thresholds.len() + 1 {
        return Err(invalid(match stages {
            1 => "it has no further stages".to_owned(),
            _ => format!(
                "it has {stages} stages but does not say where they begin; give each threshold, \
                 as in stages=16384/24576"
            ),
        }));
    }
    let first_stage = entries.iter().filter(|entry| entry.stage == 0);
    let patterns: Vec<_> = first_stage.map(|entry| entry.pattern.to_string()).collect();
    let shape = patterns.join(",").parse::<Shape>().and_then(|shape| shape.with_stages(thresholds));
    let shape = shape.map_err(|error| invalid(error.to_string()))?;
    let is_stored = |stage, pattern: &Pattern| {
        entries.iter().any(|entry| entry.stage == stage && entry.pattern == *pattern)
    };
    if shape.tables().count() != entries.len()
        || !shape.tables().all(|table| is_stored(table.stage, table.pattern))
    {
        return Err(invalid("its stages differ in their patterns"));
    }
    Ok(shape)
}

/// Returns the checksum of the weights as they are stored.
fn fill(mut file: &File, entries: &[Entry], tables: &Tables) -> io::Result<u32> {
    let (weights, mut hasher, mut finite) = (tables.weights(), Hasher::new(), true);
    let mut set = |place: usize, weight: f32| {
        finite &= weight.is_finite();
        weights[place].set(weight);
    };
    for table in tables.shape().tables() {
        for entry in entries
            .iter()
            .filter(|entry| entry.stage == table.stage && entry.pattern == *table.pattern)
        {
            file.seek(SeekFrom::Start(entry.start))?;
            match entry.bytes_each {
                2 => numbers::read(file, &table, &mut hasher, |place, bytes| {
                    set(place, f16::from_le_bytes(bytes).into())
                }),
                4 => numbers::read(file, &table, &mut hasher, |place, bytes| {
                    set(place, f32::from_le_bytes(bytes))
                }),
                _ => numbers::read(file, &table, &mut hasher, |place, bytes| {
                    set(place, f64::from_le_bytes(bytes) as f32)
                }),
            }?;
        }
    }
    numbers::ensure_finite(finite).map(|()| hasher.finalize())
}

struct Survey<'a> {
    file: BufReader<&'a File>,
    length: u64,
}

impl Survey<'_> {
    fn entries(&mut self) -> io::Result<Vec<Entry>> {
        if self.number(1)? == u64::from(b'w') {
            self.number(1)?;
        }
        match self.number(4)? {
            count @ ..=MAX_TABLES => (0..count).map(|_| self.entry()).collect(),
            count => Err(invalid(format!("it has {count} tables, and the limit is {MAX_TABLES}"))),
        }
    }

    fn entry(&mut self) -> io::Result<Entry> {
        match self.number(1)? {
            4 | 128 => {}
            old @ (0..=2 | 127) => {
                return Err(invalid(format!(
                    "it has TDL2048+'s old table version {old}; load and save it with that program"
                )));
            }
            other => return Err(invalid(format!("it has the unknown table version {other}"))),
        }
        let signature = self.number(8)?;
        if signature >> 48 != 0 {
            let name = signature.to_le_bytes().escape_ascii().to_string();
            return Err(invalid(format!("its feature {name} is not a pattern of cells")));
        }
        let (bytes_each, count) = (self.number(2)?, self.number(8)?);
        let cells = (1..=8)
            .find(|cells| count == 1 << (4 * cells))
            .filter(|_| matches!(bytes_each, 2 | 4 | 8));
        let cells = cells.ok_or_else(|| {
            damaged(format!("a table claims {count} weights of {bytes_each} bytes"))
        })?;
        let digit = |place: u32| (signature >> (4 * place) & 15) as u8;
        // The top digit is the stage, unless it is a cell. The count of digits that follows it
        // is no guide, since older files have 0 there.
        if (cells..7).any(|place| digit(place) != 0) {
            let name = signature as u32;
            return Err(invalid(format!("its feature {name:08x} is not a pattern of cells")));
        }
        let entry = Entry {
            stage: if cells < 8 { digit(7).into() } else { 0 },
            pattern: Pattern((0..cells).rev().map(digit).collect()),
            bytes_each,
            start: self.file.stream_position()?,
        };
        self.skip(bytes_each, count)?;
        for _ in 0..MAX_EXTRA_BLOCKS {
            match self.number(2)? {
                0 => return Ok(entry),
                bytes_each => self.number(8).and_then(|count| self.skip(bytes_each, count))?,
            }
        }
        Err(damaged("a table does not end"))
    }

    fn number(&mut self, size: usize) -> io::Result<u64> {
        let mut bytes = [0; 8];
        self.file.read_exact(&mut bytes[..size]).map_err(explain_end)?;
        Ok(u64::from_le_bytes(bytes))
    }

    fn skip(&mut self, bytes_each: u64, count: u64) -> io::Result<()> {
        let end = self.file.stream_position()?.saturating_add(bytes_each.saturating_mul(count));
        if end > self.length {
            return Err(cut_short());
        }
        self.file.seek(SeekFrom::Start(end)).map(drop)
    }
}
