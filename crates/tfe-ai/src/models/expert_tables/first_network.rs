//! The network as tables of version 1 hold it: its one head, then all rows, compressed.

use std::io;

use miniz_oxide::inflate::decompress_slice_iter_to_slice;

use crate::models::expert::file::damaged;
use crate::models::expert::head::{Head, UNITS};
use crate::models::expert::network::Network;
use crate::models::expert::patterns::ROWS;
use crate::models::expert::rows::WIDTH;
use crate::models::expert::shape::Shape;

pub fn read(packed: &[u8]) -> io::Result<Network> {
    let mut network = Network::zeroed(Shape::first())?;
    fill(&mut network, packed).ok_or_else(|| damaged("its network is damaged"))?;
    Ok(network)
}

fn fill(network: &mut Network, packed: &[u8]) -> Option<()> {
    let (weights, rest) = packed.split_at_checked(size_of::<[[i16; UNITS]; WIDTH]>())?;
    let (floats, rows) = rest.split_at_checked(size_of::<[[f32; UNITS]; 2]>())?;
    network.heads = Head::all_from_bytes(weights, floats)?;
    let room = network.rows[..ROWS].as_flattened_mut();
    let filled = decompress_slice_iter_to_slice(room, [rows].into_iter(), true, false);
    (filled == Ok(ROWS * WIDTH)).then_some(())
}
