//! N-tuple networks, and their files.

pub mod cells;
pub mod error;
pub mod file;
pub mod grid_network;
pub mod history;
mod index;
mod layout;
pub mod memory;
pub mod network;
mod patterns;
pub mod reads;
pub mod recipe;
pub mod shape;
pub mod slots;
pub mod tables;
