//! BEX's `INCLUDE`, which only a loose patch can use.

use super::reader::{Item, Reader, decode};

/// These stop patches that include each other.
const MOST_INCLUDES: usize = 32;
const MOST_INCLUDED_BYTES: usize = 16 << 20;

/// The patch with each `INCLUDE` line replaced by the file that `read` gives for its name. A line stays if there is
/// no such file, and gets a warning when the patch is applied.
pub fn inline_includes(patch: Vec<u8>, mut read: impl FnMut(&str) -> Option<Vec<u8>>) -> Vec<u8> {
    let (mut included, mut room) = (0, MOST_INCLUDED_BYTES);
    let mut read_within_limit = |file: &str| {
        let bytes = (included < MOST_INCLUDES).then(|| read(file))??;
        room = room.checked_sub(bytes.len())?;
        included += 1;
        Some(bytes)
    };
    let whole = inline(&patch, true, &mut read_within_limit);
    if included == 0 { patch } else { whole.into_bytes() }
}

fn inline(patch: &[u8], keeps_texts: bool, read: &mut dyn FnMut(&str) -> Option<Vec<u8>>) -> String {
    let text = decode(patch);
    let mut reader = Reader::new(&text);
    let mut whole = String::new();
    loop {
        let before = reader.rest();
        let Some(item) = reader.next() else { return whole };
        let source = &before[..before.len() - reader.rest().len()];
        match item {
            Item::Text { .. } if !keeps_texts => {}
            Item::Include { file, with_texts } => match read(file) {
                Some(bytes) => whole += &format!("\n{}\n\n", inline(&bytes, keeps_texts && with_texts, read)),
                None => whole += source,
            },
            _ => whole += source,
        }
    }
}
