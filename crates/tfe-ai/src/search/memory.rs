//! Memory for searches. One that cannot have its memory fails: a smaller search would play other moves.

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("too little memory is free for this search; ask for a smaller one, or for fewer threads")]
pub(crate) struct OutOfMemory;

/// Makes room for so many `more` items.
#[inline]
pub(super) fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<(), OutOfMemory> {
    if items.capacity() - items.len() >= more { Ok(()) } else { grow(items, more) }
}

/// Adds copies of `value` until there are `length` items.
#[inline]
pub(super) fn extend_to<T: Clone>(
    items: &mut Vec<T>,
    length: usize,
    value: T,
) -> Result<(), OutOfMemory> {
    reserve(items, length - items.len())?;
    items.resize(length, value);
    Ok(())
}

#[cold]
fn grow<T>(items: &mut Vec<T>, more: usize) -> Result<(), OutOfMemory> {
    let capacity = (items.len() + more).max(2 * items.capacity());
    ensure_free((capacity - items.capacity()) * size_of::<T>())?;
    items.try_reserve_exact(capacity - items.len()).map_err(|_| OutOfMemory)
}

pub(super) fn ensure_free(bytes: usize) -> Result<(), OutOfMemory> {
    if crate::pages::is_free(bytes) { Ok(()) } else { Err(OutOfMemory) }
}
