//! The learned weights that are built into the players of `tfe-ai`, which alone reads them.

#![no_std]

/// The network of `expert`, as `tfe train --model expert` wrote it.
pub static EXPERT: &[u8] = include_bytes!("../expert.safetensors");

/// The evaluator of `expectimax`.
pub static SURVIVAL: &[u8] = include_bytes!("../survival.bin");
