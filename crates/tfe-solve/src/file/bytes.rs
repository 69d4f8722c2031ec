//! The small pieces that tables and work files are made of.

pub(crate) fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}

/// Appends the checksum of `out[start..]`. The `label` goes into it, so that sound bytes from the
/// wrong place fail too.
pub(crate) fn seal(out: &mut Vec<u8>, start: usize, label: u32) {
    let checksum = checksum(&out[start..], label);
    out.extend(checksum.to_le_bytes());
}

/// What [`seal`] was given, if it is unchanged.
pub(crate) fn unseal(sealed: &[u8], label: u32) -> Option<&[u8]> {
    let (content, stated) = sealed.split_last_chunk()?;
    (checksum(content, label) == u32::from_le_bytes(*stated)).then_some(content)
}

fn checksum(content: &[u8], label: u32) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(label);
    hasher.update(content);
    hasher.finalize()
}
