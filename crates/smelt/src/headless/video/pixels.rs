//! The form in which a frame goes to ffmpeg.
//!
//! ffmpeg could convert the colours itself, but it does so slowly, and its pipe would carry nearly three times as much.

use std::io::Write;

use anyhow::Result;
use yuv::{YuvChromaSubsampling, YuvConversionMode, YuvPlanarImageMut, YuvRange, YuvStandardMatrix};

#[derive(Clone, Copy)]
pub(super) enum PixelFormat {
    /// As the frame was drawn.
    Bgr,
    /// BT.709, with colour at half the resolution.
    Yuv420,
    Yuv444,
}

impl PixelFormat {
    /// What ffmpeg is told of its input.
    pub(super) fn arguments(self) -> String {
        let colors = "-color_range tv -colorspace bt709 -color_primaries bt709 -color_trc bt709";
        match self {
            Self::Bgr => "-pix_fmt bgr0".to_owned(),
            Self::Yuv420 => format!("-pix_fmt yuv420p {colors}"),
            Self::Yuv444 => format!("-pix_fmt yuv444p {colors}"),
        }
    }
}

pub(super) struct FrameWriter {
    format: PixelFormat,
    planes: YuvPlanarImageMut<'static, u8>,
}

impl FrameWriter {
    pub(super) fn new(format: PixelFormat, [width, height]: [u32; 2]) -> Self {
        let chroma = match format {
            PixelFormat::Yuv420 => YuvChromaSubsampling::Yuv420,
            PixelFormat::Bgr | PixelFormat::Yuv444 => YuvChromaSubsampling::Yuv444,
        };
        Self { format, planes: YuvPlanarImageMut::alloc(width, height, chroma) }
    }

    pub(super) fn write(&mut self, bgra: &[u8], out: &mut impl Write) -> Result<()> {
        let convert = match self.format {
            PixelFormat::Bgr => return Ok(out.write_all(bgra)?),
            PixelFormat::Yuv420 => yuv::bgra_to_yuv420,
            PixelFormat::Yuv444 => yuv::bgra_to_yuv444,
        };
        let (stride, planes) = (self.planes.width * 4, &mut self.planes);
        convert(
            planes,
            bgra,
            stride,
            YuvRange::Limited,
            YuvStandardMatrix::Bt709,
            YuvConversionMode::Balanced,
        )?;
        for plane in [&planes.y_plane, &planes.u_plane, &planes.v_plane] {
            out.write_all(plane.borrow())?;
        }
        Ok(())
    }
}
