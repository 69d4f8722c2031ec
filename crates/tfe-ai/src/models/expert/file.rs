//! The expert's weights as safetensors. `docs/formats.md` specifies the format.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};

use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use tfe::Bitboard;

use super::chances::{Chances, KINDS};
use super::head::{Head, UNITS};
use super::network::Network;
use super::packing::{PackedRows, unpack};
use super::risk::evaluate_by_risk;
use super::rows::WIDTH;
use super::shape::Shape;

const _: () = assert!(cfg!(target_endian = "little"), "tensors are written as they lie in memory");

const FORMAT: &str = "tfe-expert";
const VERSION: &str = "1";

/// Above a checkpoint's size, so that no more of a wrong file is read.
#[cfg(feature = "networks")]
const MOST_BYTES: u64 = 200_000_000;

pub(crate) fn damaged(cause: impl Into<String>) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, cause.into())
}

/// All that a file holds for playing.
pub(crate) struct Weights {
    pub network: Network,
    /// They are learned last, so a checkpoint has none.
    pub chances: Option<Chances>,
    pub checksum: u32,
}

impl Weights {
    fn risks(&self, afterstates: &[Bitboard], risks: &mut [f32]) {
        self.network.risks(afterstates, risks);
    }
}

evaluate_by_risk!(Weights);

/// The start of the file at `path`, which is all of any file of weights.
#[cfg(feature = "networks")]
pub(crate) fn read(path: &std::path::Path) -> io::Result<crate::pages::Pages<u8>> {
    let metadata = path.metadata()?;
    // Opening a pipe could wait for ever.
    if !metadata.is_file() {
        return Err(damaged("it is not a regular file"));
    }
    let mut bytes = crate::pages::Pages::zeroed(metadata.len().min(MOST_BYTES) as usize)?;
    io::Read::read_exact(&mut std::fs::File::open(path)?, &mut bytes)?;
    Ok(bytes)
}

/// The text entries of a safetensors file, which may be cut short after them.
fn entries(bytes: &[u8]) -> BTreeMap<String, String> {
    #[derive(Default, Deserialize)]
    struct Header {
        #[serde(rename = "__metadata__")]
        entries: BTreeMap<String, String>,
    }
    let after_length = bytes.get(size_of::<u64>()..).unwrap_or_default();
    let header = Header::deserialize(&mut serde_json::Deserializer::from_slice(after_length));
    header.unwrap_or_default().entries
}

#[cfg(feature = "networks")]
pub(crate) fn is_of_the_expert(bytes: &[u8]) -> bool {
    entries(bytes).get("format").is_some_and(|format| format == FORMAT)
}

/// A file that has been checked.
pub(crate) struct Stored<'a> {
    entries: BTreeMap<String, String>,
    tensors: SafeTensors<'a>,
    pub checksum: u32,
}

impl<'a> Stored<'a> {
    pub fn of(bytes: &'a [u8]) -> io::Result<Self> {
        let entries = entries(bytes);
        let entry = |name| entries.get(name).map_or("", String::as_str);
        match (entry("format"), entry("version")) {
            (FORMAT, VERSION) => {}
            (FORMAT, other) => {
                let cause =
                    format!("it has format version {other:?}, and this tfe reads {VERSION}");
                return Err(damaged(cause));
            }
            ("tfe-ntuple", _) => return Err(damaged("it holds an n-tuple network, and no expert")),
            _ => return Err(damaged("it is not a file of the expert's weights")),
        }
        let tensors = SafeTensors::deserialize(bytes);
        let tensors =
            tensors.map_err(|_| damaged("it is damaged: it is cut short, or too long"))?;
        let checksum = checksum(entry("shape"), tensors.iter());
        if entry("checksum") != format!("{checksum:08x}") {
            return Err(damaged("it is damaged: its checksum does not match"));
        }
        Ok(Self { entries, tensors, checksum })
    }

    pub fn weights(&self) -> io::Result<Weights> {
        let shape: Shape = self.entry("shape")?;
        shape.check().map_err(damaged)?;
        let count = shape.heads;
        let mut network = Network { heads: self.heads("risk", count)?, ..Network::zeroed(shape)? };
        unpack(self.tensor("rows.steps")?, self.tensor("rows.multiples")?, &mut network.rows)?;
        let chances = self.tensor("passing").is_ok().then(|| self.chances(count)).transpose()?;
        Ok(Weights { network, chances, checksum: self.checksum })
    }

    fn chances(&self, count: usize) -> io::Result<Chances> {
        let passing =
            bytemuck::try_pod_read_unaligned::<[f32; KINDS]>(self.tensor("passing")?).ok();
        let are_chances = |all: &[f32; KINDS]| all.iter().all(|each| (0.0..=1.0).contains(each));
        let passing = passing.filter(are_chances).ok_or_else(|| unusable("passing"))?;
        Ok(Chances { heads: [self.heads("next", count)?, self.heads("either", count)?], passing })
    }

    pub fn entry<T: DeserializeOwned>(&self, name: &str) -> io::Result<T> {
        let parsed = self.entries.get(name).and_then(|text| serde_json::from_str(text).ok());
        parsed.ok_or_else(|| unusable(name))
    }

    pub fn tensor(&self, name: &str) -> io::Result<&'a [u8]> {
        self.tensors.tensor(name).map(|view| view.data()).map_err(|_| unusable(name))
    }

    fn heads(&self, name: &str, count: usize) -> io::Result<Vec<Head>> {
        let weights = self.tensor(&format!("{name}.weights"))?;
        let heads = Head::all_from_bytes(weights, self.tensor(&format!("{name}.units"))?);
        heads.filter(|heads| heads.len() == count).ok_or_else(|| unusable(name))
    }
}

pub(crate) fn unusable(part: &str) -> io::Error {
    damaged(format!("it is damaged: its `{part}` is missing or unusable"))
}

/// A file that is being put together.
pub(crate) struct Draft {
    entries: BTreeMap<String, String>,
    tensors: BTreeMap<String, (Dtype, Vec<usize>, Vec<u8>)>,
}

impl Draft {
    /// With the heads of `network`, and these `rows` in place of its own.
    pub fn new(network: &Network, rows: PackedRows) -> Self {
        let entries = [("format", FORMAT), ("version", VERSION)];
        let entries = entries.map(|(name, text)| (name.to_owned(), text.to_owned())).into();
        let mut draft = Self { entries, tensors: BTreeMap::new() };
        draft.add_entry("shape", &network.shape);
        draft.add_list("rows.steps", Dtype::U8, rows.steps);
        draft.add_list("rows.multiples", Dtype::U8, rows.multiples);
        draft.add_heads("risk", &network.heads);
        draft
    }

    pub fn add_chances(&mut self, Chances { heads: [next, either], passing }: &Chances) {
        self.add_heads("next", next);
        self.add_heads("either", either);
        self.add_list("passing", Dtype::F32, bytemuck::cast_slice(passing).to_vec());
    }

    fn add_heads(&mut self, name: &str, heads: &[Head]) {
        let (weights, units) = Head::all_to_bytes(heads);
        let weights = (Dtype::I16, vec![heads.len(), WIDTH / 2, UNITS, 2], weights);
        let units = (Dtype::F32, vec![heads.len(), 2, UNITS], units);
        self.tensors.insert(format!("{name}.weights"), weights);
        self.tensors.insert(format!("{name}.units"), units);
    }

    pub fn add_entry(&mut self, name: &str, value: &impl serde::Serialize) {
        self.entries.insert(name.into(), serde_json::to_string(value).expect("it is plain data"));
    }

    pub fn add_list(&mut self, name: &str, kind: Dtype, bytes: Vec<u8>) {
        self.tensors.insert(name.into(), (kind, vec![8 * bytes.len() / kind.bitsize()], bytes));
    }

    /// The file, and its checksum.
    pub fn finish(mut self) -> (Vec<u8>, u32) {
        let views = self.tensors.iter().map(|(name, (kind, dimensions, bytes))| {
            let view = TensorView::new(*kind, dimensions.clone(), bytes);
            (name.as_str(), view.expect("the dimensions are those of the bytes"))
        });
        let checksum = checksum(&self.entries["shape"], views.clone());
        self.entries.insert("checksum".into(), format!("{checksum:08x}"));
        let bytes = safetensors::serialize(views, Some(self.entries.into_iter().collect()));
        (bytes.expect("the header is small"), checksum)
    }
}

/// Of the shape, and of all tensors in the order of their names.
fn checksum<'a>(shape: &str, tensors: impl Iterator<Item = (&'a str, TensorView<'a>)>) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(shape.as_bytes());
    BTreeMap::from_iter(tensors).values().for_each(|tensor| hasher.update(tensor.data()));
    hasher.finalize()
}
