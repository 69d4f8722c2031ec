//! The networks with which the expert of `tfe-ai` plays small boards, as `tfe train --model expert`
//! wrote them. They are apart from `tfe-weights`, as a crate may take only 10 MB.

#![no_std]

/// For 2x4 and 4x2.
pub static EXPERT_2X4: &[u8] = include_bytes!("../expert-2x4.safetensors");

/// For 3x3.
pub static EXPERT_3X3: &[u8] = include_bytes!("../expert-3x3.safetensors");

/// For 3x4 and 4x3.
pub static EXPERT_3X4: &[u8] = include_bytes!("../expert-3x4.safetensors");
