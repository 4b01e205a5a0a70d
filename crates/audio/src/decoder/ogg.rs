//! Finds damaged pages in an Ogg file, which symphonia passes over without telling its caller.

use symphonia::core::checksum::Crc32;
use symphonia::core::io::Monitor;

const MARKER: &[u8] = b"OggS";
const CHECKSUM: std::ops::Range<usize> = 22..26;
/// A page's header ends with the number of its segments. Their lengths follow, and then their bytes.
const HEADER_BYTES: usize = 27;

/// What is wrong with the pages of a file, if it is Ogg. A missing end is left for the decoder to meet.
pub(super) fn damage(file: &[u8]) -> Option<&'static str> {
    let mut rest = file.starts_with(MARKER).then_some(file)?;
    while let Some(page) = first_page(rest).filter(|page| is_intact(page)) {
        rest = &rest[page.len()..];
    }
    // Other things than pages, such as a tag, may follow the last one.
    let has_more_pages = rest.windows(MARKER.len()).skip(1).any(|bytes| bytes == MARKER);
    has_more_pages.then_some("one of its Ogg pages is damaged")
}

fn first_page(bytes: &[u8]) -> Option<&[u8]> {
    let body = HEADER_BYTES + usize::from(*bytes.get(HEADER_BYTES - 1)?);
    let body_bytes: usize = bytes.get(HEADER_BYTES..body)?.iter().copied().map(usize::from).sum();
    bytes.get(..body + body_bytes)
}

fn is_intact(page: &[u8]) -> bool {
    let mut checksum = Crc32::new(0);
    for part in [&page[..CHECKSUM.start], &[0; 4], &page[CHECKSUM.end..]] {
        checksum.process_buf_bytes(part);
    }
    page[CHECKSUM] == checksum.crc().to_le_bytes()
}
