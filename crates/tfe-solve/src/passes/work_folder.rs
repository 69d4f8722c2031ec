//! `TABLE.work`, where an unfinished table keeps what it needs to go on.
//!
//! Each file there is sealed with a checksum and gets its name only once it is whole, so the process
//! may be killed at any moment.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::layer::{Bitmap, Reached};
use crate::error::bad_data;
use crate::file::bytes::{seal, take, unseal};
use crate::file::format::Index;
use crate::file::words::{WORDS_PER_BLOCK, put_words, take_words};
use crate::problem::Problem;
use crate::slots::Layout;

/// Goes into every checksum, so that a later release does not misread these files.
const WORK_FORMAT: u32 = 1;

const PROBLEM: &str = "problem";
const CHECKPOINT: &str = "checkpoint";
const UNFINISHED: &str = "unfinished";
const LAYER_PREFIX: &str = "layer-";

/// How many words of a bitmap make one task for a thread.
const WORDS_PER_PART: usize = 64 * WORDS_PER_BLOCK;

/// How far the pass back has come.
pub(super) struct Checkpoint {
    /// The last layer that was solved.
    pub layer: usize,
    /// The table so far.
    pub index: Index,
    /// The values of the states of that layer and the next.
    pub values: Vec<Vec<u32>>,
}

pub(crate) struct WorkFolder(PathBuf);

impl WorkFolder {
    pub fn beside(table: &Path) -> Self {
        let mut path = table.as_os_str().to_owned();
        path.push(".work");
        Self(path.into())
    }

    /// What the work here is for, if there is any.
    pub fn problem(&self) -> io::Result<Option<Problem>> {
        let parts = self.read(PROBLEM)?;
        parts.map(|parts| Ok(serde_json::from_slice(&parts.concat())?)).transpose()
    }

    pub fn begin(&self, problem: &Problem) -> io::Result<()> {
        self.clear()?;
        fs::create_dir_all(&self.0)?;
        self.write(PROBLEM, &[serde_json::to_vec(problem)?])
    }

    /// Removes the solver's files, and the folder unless it holds others.
    pub fn clear(&self) -> io::Result<()> {
        let entries = match self.0.read_dir() {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
            entries => entries?,
        };
        // Without this file the rest count as absent, should the clearing be cut short.
        remove_if_there(&self.0.join(PROBLEM))?;
        for entry in entries {
            let name = entry?.file_name();
            let name = name.to_string_lossy();
            if name.starts_with(LAYER_PREFIX) || name == CHECKPOINT || name == UNFINISHED {
                fs::remove_file(self.0.join(&*name))?;
            }
        }
        fs::remove_dir(&self.0).ok();
        Ok(())
    }

    pub fn bytes(&self) -> u64 {
        let entries = self.0.read_dir().into_iter().flatten().flatten();
        entries.filter_map(|entry| Some(entry.metadata().ok()?.len())).sum()
    }

    pub fn has_layer(&self, layer: usize) -> bool {
        self.0.join(layer_name(layer)).exists()
    }

    pub fn remove_layer(&self, layer: usize) -> io::Result<()> {
        remove_if_there(&self.0.join(layer_name(layer)))
    }

    pub(super) fn save_layer(&self, reached: &Reached) -> io::Result<()> {
        let pack = |words: &[u64]| {
            let mut bytes = Vec::new();
            words
                .chunks(WORDS_PER_BLOCK)
                .for_each(|block| put_words(block.iter().copied(), &mut bytes));
            bytes
        };
        let parts = reached
            .states
            .par_chunks(WORDS_PER_PART)
            .chain(reached.afterstates.par_chunks(WORDS_PER_PART));
        self.write(&layer_name(reached.layout.layer), &parts.map(pack).collect::<Vec<_>>())
    }

    pub(super) fn load_layer(&self, layout: Layout) -> io::Result<Reached> {
        let name = layer_name(layout.layer);
        let parts = self.read(&name)?.ok_or_else(|| self.damaged(&name))?;
        let (mut states, mut afterstates): (Bitmap, Bitmap) =
            (vec![0; layout.words], vec![0; layout.words]);
        let unpack = |(words, part): (&mut [u64], &Vec<u8>)| {
            let mut bytes = &part[..];
            for block in words.chunks_mut(WORDS_PER_BLOCK) {
                block.copy_from_slice(&take_words(&mut bytes)?[..block.len()]);
            }
            Some(())
        };
        let places =
            states.par_chunks_mut(WORDS_PER_PART).chain(afterstates.par_chunks_mut(WORDS_PER_PART));
        let is_whole =
            places.len() == parts.len() && places.zip(&parts).try_for_each(unpack).is_some();
        if is_whole {
            Ok(Reached { layout, states, afterstates })
        } else {
            Err(self.damaged(&name))
        }
    }

    pub fn save_checkpoint(
        &self,
        layer: usize,
        index: &Index,
        values: &[&[u32]],
    ) -> io::Result<()> {
        let as_bytes =
            |values: &&[u32]| values.iter().flat_map(|value| value.to_le_bytes()).collect();
        let mut parts = vec![serde_json::to_vec(&(layer, index))?];
        parts.extend(values.iter().map(as_bytes));
        self.write(CHECKPOINT, &parts)
    }

    pub(super) fn load_checkpoint(&self) -> io::Result<Option<Checkpoint>> {
        let Some(parts) = self.read(CHECKPOINT)? else { return Ok(None) };
        let (json, values) = parts.split_first().ok_or_else(|| self.damaged(CHECKPOINT))?;
        let (layer, index) = serde_json::from_slice(json)?;
        let as_values = |bytes: &Vec<u8>| {
            bytes.as_chunks().0.iter().map(|&value| u32::from_le_bytes(value)).collect()
        };
        Ok(Some(Checkpoint { layer, index, values: values.iter().map(as_values).collect() }))
    }

    /// A file is a list of parts, each after its length.
    fn write(&self, name: &str, parts: &[Vec<u8>]) -> io::Result<()> {
        let mut bytes =
            Vec::with_capacity(parts.iter().map(|part| 8 + part.len()).sum::<usize>() + 4);
        for part in parts {
            bytes.extend((part.len() as u64).to_le_bytes());
            bytes.extend(part);
        }
        seal(&mut bytes, 0, WORK_FORMAT);
        fs::write(self.0.join(UNFINISHED), bytes)?;
        fs::rename(self.0.join(UNFINISHED), self.0.join(name))
    }

    fn read(&self, name: &str) -> io::Result<Option<Vec<Vec<u8>>>> {
        let sealed = match fs::read(self.0.join(name)) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            sealed => sealed?,
        };
        let split = |mut bytes: &[u8]| {
            let mut parts = Vec::new();
            while let Some(length) = take(&mut bytes).map(u64::from_le_bytes) {
                parts.push(bytes.split_off(..length as usize)?.to_vec());
            }
            Some(parts)
        };
        unseal(&sealed, WORK_FORMAT).and_then(split).map(Some).ok_or_else(|| self.damaged(name))
    }

    pub fn damaged(&self, name: &str) -> io::Error {
        bad_data(format!(
            "the unfinished work in {} is damaged ({name}); start again with the option overwrite",
            self.0.display()
        ))
    }
}

fn layer_name(layer: usize) -> String {
    format!("{LAYER_PREFIX}{layer}")
}

fn remove_if_there(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
        .or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })
}
