//! The small pieces that tables and work files are made of.

/// The words that [`put_words`] takes at once.
pub(crate) const WORDS_PER_BLOCK: usize = 64;

/// Appends up to 64 words without their zero bytes: a `u64` that marks the words that are not zero,
/// and for each of those a byte that marks its bytes that are not zero, and then these bytes.
pub(crate) fn put_words(words: impl Iterator<Item = u64>, out: &mut Vec<u8>) {
    let mut packed = [0; 9 * WORDS_PER_BLOCK + 1];
    let (mut word_marks, mut length) = (0u64, 0);
    for (number, word) in words.enumerate().filter(|&(_, word)| word != 0) {
        word_marks |= 1 << number;
        let marks_at = length;
        length += 1;
        let mut byte_marks = 0;
        for (place, byte) in word.to_le_bytes().into_iter().enumerate() {
            packed[length] = byte;
            length += usize::from(byte != 0);
            byte_marks |= u8::from(byte != 0) << place;
        }
        packed[marks_at] = byte_marks;
    }
    out.extend(word_marks.to_le_bytes());
    out.extend(&packed[..length]);
}

/// Undoes [`put_words`], and moves `bytes` on. `None` if they end too soon.
pub(crate) fn take_words(bytes: &mut &[u8]) -> Option<[u64; WORDS_PER_BLOCK]> {
    let mut words = [0; WORDS_PER_BLOCK];
    let mut word_marks = u64::from_le_bytes(take(bytes)?);
    while word_marks != 0 {
        let [mut byte_marks] = take(bytes)?;
        let word = &mut words[word_marks.trailing_zeros() as usize];
        while byte_marks != 0 {
            *word |= u64::from(*bytes.split_off_first()?) << (8 * byte_marks.trailing_zeros());
            byte_marks &= byte_marks - 1;
        }
        word_marks &= word_marks - 1;
    }
    Some(words)
}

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
