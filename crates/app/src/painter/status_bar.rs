//! Leaves the status bar as the last frame drew it, unless it has changed.
//!
//! Drawing a view does not touch the rows below it. They are a sixth of the frame, which a software adapter feels.

use glam::IVec2;
use smelt_render::{Canvas, Colors, Frame, Rect};

/// What is below the view in the frame that was drawn last.
#[derive(Default)]
pub(super) struct StatusBar(Option<(wgpu::Texture, Canvas, Colors)>);

impl StatusBar {
    /// The part of the interface that must be drawn over a frame, whose top `view_rows` have just been drawn.
    pub(super) fn changed_part(
        &mut self,
        interface: &Canvas,
        frame: &Frame,
        view_rows: u32,
        colors: &Colors,
    ) -> Canvas {
        let (whole, view_rows) = (interface.bounds(), view_rows as i32);
        let below = interface.within(Rect { min: IVec2::new(0, view_rows), ..whole });
        let wanted = Some((frame.texture().clone(), below, colors.clone()));
        let is_there = std::mem::replace(&mut self.0, wanted) == self.0;
        interface.within(if is_there { Rect { max: whole.max.with_y(view_rows), ..whole } } else { whole })
    }

    /// Notes that something else has been drawn there.
    pub(super) fn forget(&mut self) {
        self.0 = None;
    }
}
