//! Carries a save in pieces. Whoever lacks it asks for those that are missing, so a lost one costs only itself.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::connection::Timer;
use crate::packet::Extension;

pub(crate) const LARGEST_SAVE: usize = 8 << 20;
const PIECE: usize = 1024;
const PIECES_AT_ONCE: usize = 32;
const ASK_EVERY: Duration = Duration::from_millis(100);

/// What an offer says of its save.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SaveSum {
    length: u32,
    checksum: u32,
}

pub(crate) struct Transfer {
    pub(crate) sum: SaveSum,
    bytes: Vec<u8>,
    /// In the order in which to ask for them.
    missing: Vec<u16>,
    asking: Timer,
}

impl Transfer {
    pub(crate) fn of(bytes: Vec<u8>) -> Self {
        let sum = SaveSum { length: bytes.len() as u32, checksum: crc32fast::hash(&bytes) };
        Self { sum, bytes, missing: Vec::new(), asking: Timer::default() }
    }

    /// Makes `transfer` the one for an offer's save, and keeps it if it is that already.
    pub(crate) fn follow(transfer: &mut Option<Self>, wanted: Option<SaveSum>) {
        if transfer.as_ref().map(|transfer| transfer.sum) != wanted {
            *transfer = wanted.filter(|sum| sum.length as usize <= LARGEST_SAVE).map(|sum| {
                let missing = (0..(sum.length as usize).div_ceil(PIECE) as u16).collect();
                Self { sum, bytes: vec![0; sum.length as usize], missing, asking: Timer::default() }
            });
        }
    }

    pub(crate) fn whole(&self) -> Option<&[u8]> {
        self.missing.is_empty().then_some(&self.bytes)
    }

    /// Those asked for go to the back, since they may be on their way.
    pub(crate) fn request(&mut self, now: Duration) -> Option<Extension> {
        (!self.missing.is_empty() && self.asking.is_due(ASK_EVERY, now)).then(|| {
            let count = self.missing.len().min(PIECES_AT_ONCE);
            let pieces = self.missing[..count].to_vec();
            self.missing.rotate_left(count);
            Extension::WantPieces { checksum: self.sum.checksum, pieces }
        })
    }

    /// Takes a piece, or answers a request for some.
    pub(crate) fn receive(&mut self, packet: &Extension) -> Vec<Extension> {
        match *packet {
            Extension::WantPieces { checksum, ref pieces } if checksum == self.sum.checksum => {
                let piece = |&piece: &u16| {
                    Some(Extension::Piece {
                        checksum,
                        piece,
                        bytes: self.whole()?.chunks(PIECE).nth(piece.into())?.to_vec(),
                    })
                };
                return pieces.iter().take(PIECES_AT_ONCE).filter_map(piece).collect();
            }
            Extension::Piece { checksum, piece, ref bytes }
                if checksum == self.sum.checksum && self.missing.contains(&piece) =>
            {
                if let Some(place) =
                    self.bytes.chunks_mut(PIECE).nth(piece.into()).filter(|place| place.len() == bytes.len())
                {
                    place.copy_from_slice(bytes);
                    self.missing.retain(|&other| other != piece);
                }
            }
            _ => {}
        }
        Vec::new()
    }
}
