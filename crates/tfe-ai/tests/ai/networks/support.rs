//! A scratch file to train into, and a reader of it that follows only `docs/formats.md`.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::path::PathBuf;

use safetensors::SafeTensors;
use tempfile::TempDir;
use tfe::records::IfExists;
use tfe::{Bitboard, GameRng, Symmetry};
use tfe_ai::ntuple::{Budget, Method, Network, NetworkError, Settings, Trained, Training};

pub fn settings(shape: &str, method: Method, games: u64) -> Settings {
    let mut settings = Settings::default();
    settings.shape = Some(shape.parse().unwrap());
    (settings.method, settings.budget) = (Some(method), Some(Budget::Games(games)));
    (settings.seed, settings.threads) = (Some(1), Some(1));
    settings
}

pub struct Scratch {
    pub folder: TempDir,
    pub path: PathBuf,
}

impl Scratch {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { path: folder.path().join("net.safetensors"), folder }
    }

    pub fn train(&self, if_exists: IfExists, settings: Settings) -> Result<Trained, NetworkError> {
        Training::new(&self.path, if_exists, settings)?.run(|_| ControlFlow::Continue(()))
    }

    pub fn bytes(&self) -> Vec<u8> {
        std::fs::read(&self.path).unwrap()
    }

    pub fn load(&self, bytes: &[u8]) -> Result<Network, String> {
        std::fs::write(&self.path, bytes).unwrap();
        Network::load(&self.path).map_err(|error| error.to_string())
    }

    pub fn tensors(&self) -> HashMap<String, Vec<f32>> {
        let numbers =
            |bytes: &[u8]| bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
        let bytes = self.bytes();
        let file = SafeTensors::deserialize(&bytes).unwrap();
        file.iter().map(|(name, tensor)| (name.to_owned(), numbers(tensor.data()))).collect()
    }
}

pub fn indices(pattern: &str, board: Bitboard) -> [usize; 8] {
    Symmetry::ALL.map(|symmetry| {
        let cells = board.transform(symmetry).exponents();
        let tiles = pattern.chars().rev().map(|cell| cells[cell.to_digit(16).unwrap() as usize]);
        tiles.fold(0, |index, tile| 16 * index + usize::from(tile))
    })
}

pub fn boards() -> impl Iterator<Item = Bitboard> {
    let mut rng = GameRng::new(3, 0);
    (0..300).map(move |_| {
        Bitboard(rng.next_u64() & rng.next_u64() & (rng.next_u64() | 0x3333_3333_3333_3333))
    })
}
