//! The built-in networks in a build that leaves them out, so that a page can fetch only those that
//! it needs. Such a build has `--cfg tfe_supplied_weights`.

use std::io;
use std::sync::{Mutex, OnceLock};

use super::built_in::{SIZES, number_for};
use super::file::Stored;
use super::shape::Shape;

static FILES: [OnceLock<Vec<u8>>; SIZES.len()] = [const { OnceLock::new() }; SIZES.len()];
static MISSED: Mutex<Option<usize>> = Mutex::new(None);

pub(super) fn file(number: usize) -> io::Result<&'static [u8]> {
    FILES[number].get().map(Vec::as_slice).ok_or_else(|| {
        if let Ok(mut missed) = MISSED.lock() {
            missed.get_or_insert(number);
        }
        io::Error::other("its network has not been supplied")
    })
}

/// Hands over the file of a built-in network.
pub fn supply(bytes: Vec<u8>) -> io::Result<()> {
    let shape: Shape = Stored::of(&bytes)?.entry("shape")?;
    let number = number_for(shape.arena.rules).ok_or(io::ErrorKind::InvalidData)?;
    FILES[number].get_or_init(|| bytes);
    Ok(())
}

/// The size, such as `3x4`, of a network that was missed since the last call. What was worked out
/// without it is worthless.
pub fn missed() -> Option<String> {
    let [rows, columns] = SIZES[MISSED.lock().ok()?.take()?];
    Some(format!("{rows}x{columns}"))
}
