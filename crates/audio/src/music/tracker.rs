//! Plays MOD, S3M, XM and IT modules, through xmrsplayer.

use self_cell::self_cell;
use xmrs::prelude::Module;
use xmrsplayer::xmrsplayer::XmrsPlayer;

use super::Song;
use crate::{Frame, SAMPLE_RATE, Unplayable, frame_of};

/// Four times what the trackers themselves allow, of orders, instruments, samples or patterns.
const MAX_COUNT: usize = 1024;
/// In all of a module's patterns.
const MAX_ROWS: usize = 32_768;

/// Looks for a tracker's signature, since the MOD reader accepts almost anything.
pub(super) fn is_module(bytes: &[u8]) -> bool {
    let is_mod = matches!(
        bytes.get(1080..1084),
        Some(b"M.K." | b"M!K!" | b"FLT4" | b"FLT8" | b"OKTA" | b"CD81")
            | Some([b'1'..=b'9', b'C', b'H', b'N'] | [b'1'..=b'3', b'0'..=b'9', b'C', b'H'])
    );
    is_mod || bytes.starts_with(b"Extended Module:") || is_it(bytes) || is_s3m(bytes)
}

fn is_it(bytes: &[u8]) -> bool {
    bytes.starts_with(b"IMPM")
}

fn is_s3m(bytes: &[u8]) -> bool {
    bytes.get(44..48) == Some(b"SCRM")
}

self_cell!(
    /// A module, and the player that borrows it.
    struct Playing {
        owner: Module,
        #[not_covariant]
        dependent: XmrsPlayer,
    }
);

pub(super) fn open(song: &Song) -> Result<impl Iterator<Item = Frame> + use<>, Unplayable> {
    if !has_sane_sizes(&song.bytes) {
        return Err(Unplayable::new("it claims more patterns or samples than a module can have"));
    }
    let module = Module::load(&song.bytes).map_err(Unplayable::new)?;
    let mut playing = Playing::new(module, |module| {
        let mut player = XmrsPlayer::new(module, SAMPLE_RATE, 0);
        player.set_max_loop_count(if song.looping { 0 } else { 1 });
        player
    });
    Ok(std::iter::from_fn(move || playing.with_dependent_mut(|_, player| player.sample(true)).map(frame_of)))
}

/// The IT and S3M readers allocate whatever a header claims, which one wrong byte can make gigabytes.
fn has_sane_sizes(bytes: &[u8]) -> bool {
    let number = |at: usize, width: usize| {
        let digits = bytes.get(at..at.saturating_add(width)).unwrap_or_default();
        digits.iter().rfold(0, |number, &digit| number << 8 | usize::from(digit))
    };
    let [orders, instruments, samples, patterns] = [32, 34, 36, 38].map(|at| number(at, 2));
    if !is_it(bytes) {
        // An S3M's header has its three counts where an IT's has its first three.
        return !is_s3m(bytes) || orders.max(instruments).max(samples) <= MAX_COUNT;
    }
    // After the header and the orders come the offsets of the instruments, samples and patterns.
    let total = |first: usize, count: usize, field: usize, width: usize| {
        let offsets = (first..first + count).map(|index| number(192 + orders + 4 * index, 4));
        let sizes =
            offsets.filter(|&offset| offset != 0).map(|offset| number(offset.saturating_add(field), width));
        sizes.fold(0, usize::saturating_add)
    };
    // Compression cannot go below a bit a sample, but a file may have been cut short.
    let max_sample_frames = bytes.len().saturating_mul(8).max(1 << 24);
    orders.max(instruments).max(samples).max(patterns) <= MAX_COUNT
        && total(instruments, samples, 48, 4) <= max_sample_frames
        && total(instruments + samples, patterns, 2, 2) <= MAX_ROWS
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An IT module with one sample's header at 200 and one pattern's at 280.
    fn module(sample_frames: u32, rows: u16) -> Vec<u8> {
        let mut bytes = [b"IMPM", &[0; 300][..]].concat();
        (bytes[36], bytes[38]) = (1, 1);
        bytes[192..200].copy_from_slice(&[200, 0, 0, 0, 24, 1, 0, 0]);
        bytes[248..252].copy_from_slice(&sample_frames.to_le_bytes());
        bytes[282..284].copy_from_slice(&rows.to_le_bytes());
        bytes
    }

    #[test]
    fn a_module_that_claims_gigabytes_is_refused() {
        assert!(has_sane_sizes(&module(100_000, 64)));
        assert!(!has_sane_sizes(&module(1 << 29, 64)));
        assert!(!has_sane_sizes(&module(100_000, u16::MAX)));
    }
}
