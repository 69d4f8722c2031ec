//! The safetensors header of a network's file.

use std::collections::HashMap;
use std::io::{self, Read};

use safetensors::Dtype;
use safetensors::tensor::{Metadata, TensorInfo};
use serde::de::DeserializeOwned;

use super::faults::{cut_short, damaged, explain_end, invalid};
use crate::models::ntuple::history::History;
use crate::models::ntuple::shape::{Shape, TableId};

const FORMAT: &str = "tfe-ntuple";
/// A file that names no rules is written as version 1, which every release reads.
const VERSION: u32 = 2;
const SIZE_LIMIT: u64 = 16 << 20;

/// The entries that `header_checksum` covers, in its order.
const COVERED: [&str; 4] = ["patterns", "stages", "largest_known_tile", "history"];
/// It covers these too, where they stand.
const RULES: [&str; 2] = ["size", "spawns"];

/// A table's weights, or temporal coherence's sums for them.
pub(super) struct Tensor<'a> {
    pub table: TableId<'a>,
    pub is_coherence: bool,
}

impl Tensor<'_> {
    /// All of a file's tensors, in the order of the checksum.
    pub fn all(shape: &Shape, coherent: bool) -> impl Iterator<Item = Tensor<'_>> {
        let kinds = [false, true].into_iter().take(1 + usize::from(coherent));
        kinds.flat_map(|is_coherence| {
            shape.tables().map(move |table| Tensor { table, is_coherence })
        })
    }

    pub fn name(&self) -> String {
        let kind = if self.is_coherence { "coherence" } else { "weights" };
        format!("{kind}.{}.{}", self.table.stage, self.table.pattern)
    }

    fn dimensions(&self) -> Vec<usize> {
        std::iter::once(self.table.entries()).chain(self.is_coherence.then_some(2)).collect()
    }
}

pub(crate) struct Header {
    pub shape: Shape,
    pub history: History,
    pub largest_known_tile: u32,
    pub coherent: bool,
    pub checksum: String,
    /// Where each of [`Tensor::all`] starts in the file.
    pub starts: Vec<u64>,
}

pub(super) fn hex(checksum: u32) -> String {
    format!("{checksum:08x}")
}

fn header_checksum(entries: &HashMap<String, String>) -> String {
    let covered = COVERED.map(|key| entries.get(key).map_or("", String::as_str));
    let rules = RULES.into_iter().filter_map(|key| Some(entries.get(key)?.as_str()));
    let covered = Vec::from_iter(covered.into_iter().chain(rules));
    hex(crc32fast::hash(covered.join("\n").as_bytes()))
}

/// The bytes before the tensors. Their number does not depend on `checksum`.
pub(super) fn write(
    shape: &Shape,
    coherent: bool,
    history: &History,
    largest_known_tile: u32,
    checksum: u32,
) -> io::Result<Vec<u8>> {
    let rules = history.own_rules(shape.size);
    let entries = [
        ("format", FORMAT.to_owned()),
        ("version", rules.map_or(1, |_| VERSION).to_string()),
        ("patterns", shape.to_string()),
        ("stages", serde_json::to_string(shape.stages())?),
        ("largest_known_tile", largest_known_tile.to_string()),
        ("history", serde_json::to_string(history)?),
        ("checksum", hex(checksum)),
    ];
    let mut entries: HashMap<_, _> =
        entries.into_iter().map(|(key, text)| (key.to_owned(), text)).collect();
    let named =
        rules.into_iter().flat_map(|rules| [rules.size.to_string(), rules.spawns.to_string()]);
    entries.extend(RULES.map(String::from).into_iter().zip(named));
    entries.insert("header_checksum".to_owned(), header_checksum(&entries));
    let tensors = Tensor::all(shape, coherent).scan(0, |end, tensor| {
        let shape = tensor.dimensions();
        let start = std::mem::replace(end, *end + 4 * shape.iter().product::<usize>());
        Some((tensor.name(), TensorInfo { dtype: Dtype::F32, shape, data_offsets: (start, *end) }))
    });
    let metadata = Metadata::new(Some(entries), tensors.collect()).map_err(io::Error::other)?;
    let mut json = serde_json::to_vec(&metadata)?;
    json.resize(json.len().next_multiple_of(8), b' ');
    Ok([&(json.len() as u64).to_le_bytes(), &json[..]].concat())
}

/// Reads a header, and makes sure that a file of this `length` holds all that it promises.
pub(super) fn read(mut file: impl Read, length: u64) -> io::Result<Header> {
    let mut size = [0; 8];
    file.read_exact(&mut size).map_err(explain_end)?;
    let size = u64::from_le_bytes(size);
    if size > SIZE_LIMIT {
        return Err(damaged(format!("its header is over the limit of {} MiB", SIZE_LIMIT >> 20)));
    }
    let data_length = length.checked_sub(8 + size).ok_or_else(cut_short)?;
    let metadata: Metadata =
        serde_json::from_reader(io::BufReader::new(file.take(size))).map_err(damaged)?;
    let entries = metadata.metadata().as_ref();
    let entries = entries
        .filter(|entries| entries.get("format").is_some_and(|format| format == FORMAT))
        .ok_or_else(|| {
            invalid("a safetensors file, but not a network of n-tuples from `tfe train`")
        })?;
    let text = |key: &str| entries.get(key).ok_or_else(|| damaged(format!("{key} is missing")));
    let version: u32 = parse(text("version")?)?;
    if version > VERSION {
        return Err(invalid(format!(
            "it has format version {version}, which is newer than this tfe's {VERSION}; upgrade tfe"
        )));
    }
    if version == 0 || *text("header_checksum")? != header_checksum(entries) {
        return Err(damaged("its header does not match its checksum"));
    }
    let stages: Vec<u32> = parse(text("stages")?)?;
    let board = entries.get("size").map(|size| size.parse()).transpose().map_err(damaged)?;
    let shape = Shape::on(board.unwrap_or_default(), text("patterns")?)
        .and_then(|shape| shape.with_stages(&stages))
        .map_err(damaged)?;
    let coherent = metadata.tensors().len() > shape.tables().count();
    let start = |tensor: Tensor| {
        let fits =
            |info: &&TensorInfo| info.dtype == Dtype::F32 && info.shape == tensor.dimensions();
        let info = metadata.info(&tensor.name()).filter(fits);
        let info =
            info.ok_or_else(|| damaged(format!("{} is missing or misshapen", tensor.name())))?;
        Ok((8 + size).saturating_add(info.data_offsets.0 as u64))
    };
    let starts = Tensor::all(&shape, coherent).map(start).collect::<io::Result<_>>()?;
    match data_length.cmp(&(metadata.data_len() as u64)) {
        std::cmp::Ordering::Less => Err(cut_short()),
        std::cmp::Ordering::Greater => Err(damaged("it goes on after its last tensor")),
        std::cmp::Ordering::Equal => Ok(Header {
            history: parse(text("history")?)?,
            largest_known_tile: parse(text("largest_known_tile")?)?,
            checksum: text("checksum")?.clone(),
            shape,
            coherent,
            starts,
        }),
    }
}

fn parse<T: DeserializeOwned>(text: &str) -> io::Result<T> {
    serde_json::from_str(text).map_err(damaged)
}
