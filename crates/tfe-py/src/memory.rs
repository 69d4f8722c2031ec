//! Rust aborts when memory runs out, where Python raises `MemoryError`. So whatever grows with an
//! argument is allocated here.

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

/// Makes room for `more` items, and for further growth as a vector does by itself.
pub fn grow<T>(items: &mut Vec<T>, more: usize) -> PyResult<()> {
    items.try_reserve(more).map_err(|_| {
        let bytes = items.len().saturating_add(more).saturating_mul(size_of::<T>());
        let megabytes = bytes.div_ceil(1_000_000);
        PyMemoryError::new_err(format!("cannot allocate {megabytes} MB; work in smaller batches"))
    })
}

/// An empty vector that takes `count` items without growing.
pub fn room_for<T>(count: usize) -> PyResult<Vec<T>> {
    let mut items = Vec::new();
    grow(&mut items, count).map(|()| items)
}

pub fn filled<T: Clone>(item: T, count: usize) -> PyResult<Vec<T>> {
    let mut items = room_for(count)?;
    items.resize(count, item);
    Ok(items)
}

pub fn collect<T>(source: impl ExactSizeIterator<Item = T>) -> PyResult<Vec<T>> {
    let mut items = room_for(source.len())?;
    items.extend(source);
    Ok(items)
}

pub fn try_collect<T>(source: impl ExactSizeIterator<Item = PyResult<T>>) -> PyResult<Vec<T>> {
    let mut items = room_for(source.len())?;
    for item in source {
        items.push(item?);
    }
    Ok(items)
}

/// Raises unless so many bytes are free, ahead of a library call that allocates them.
pub fn check_free(bytes: usize) -> PyResult<()> {
    // The compiler would drop an allocation that nothing uses.
    room_for::<u8>(bytes).map(|trial| drop(std::hint::black_box(trial)))
}
