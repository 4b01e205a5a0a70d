//! Reports what a set of WADs holds and needs: `smelt inspect`.

mod animations;
mod ceilings;
mod checks;
mod complevel;
mod faults;
mod files;
mod image;
mod problem;
mod report;
mod text;

pub use complevel::{Verdict, needed_complevel};
pub use image::map_image;
pub use report::{Report, ReportOptions};
use smelt_defs::ParseError;
use smelt_wad::WadError;

/// Why the files cannot be inspected.
#[derive(Debug, thiserror::Error)]
pub enum InspectError {
    /// A WAD is damaged.
    #[error(transparent)]
    Wad(#[from] WadError),
    /// A patch or a UMAPINFO lump is refused.
    #[error(transparent)]
    Text(#[from] ParseError),
    /// There is nothing to draw.
    #[error("{0}: there is no map to draw")]
    NoMap(String),
    /// The picture could not be encoded.
    #[error(transparent)]
    Png(#[from] png::EncodingError),
}
