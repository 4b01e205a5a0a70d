//! A window for the error that ends the program. It is drawn without the GPU, which may be the cause.

use std::convert::Infallible;
use std::num::NonZeroU32;
use std::rc::Rc;

use anyhow::Result;
use embedded_graphics::mono_font::{MonoTextStyle, iso_8859_1::FONT_10X20};
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_text::TextBox;
use embedded_text::style::{HeightMode, TextBoxStyle};
use softbuffer::{Context, Surface};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::{Key, NamedKey};
use winit::window::{Window, WindowId};

use super::shared::sendable;
use super::system::{self, WindowSystem};
use crate::report;

const WIDTH: u32 = 620;
const MARGIN: u32 = 20;
const BACKGROUND: u32 = 0x2b_2f_3a;

type Paragraph = (String, Rgb888);

/// Shows the error, and the warnings that came before it, until the player has read them.
pub(crate) fn show(windows: &mut WindowSystem, error: &anyhow::Error, warnings: &[String]) {
    let mut paragraphs = vec![
        ("Smelt cannot go on".to_owned(), Rgb888::new(255, 196, 74)),
        (smelt_wad::printable(&format!("{error:#}")), Rgb888::WHITE),
    ];
    let grey = Rgb888::new(170, 176, 190);
    paragraphs.extend(report::in_short(warnings).into_iter().map(|warning| (warning, grey)));
    paragraphs.push(("Press Enter to close this window.".to_owned(), grey));
    // If this fails too, there is no other way to tell anyone.
    let _ = windows.connect("").and_then(|_| windows.run(&mut ErrorWindow { paragraphs, surface: None }));
}

struct ErrorWindow {
    paragraphs: Vec<Paragraph>,
    surface: Option<Surface<Rc<Window>, Rc<Window>>>,
}

impl ErrorWindow {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        let height = write(&self.paragraphs, &mut Sheet { pixels: &mut [], width: WIDTH, zoom: 1 });
        let attributes = system::window_attributes().with_title("Smelt: error");
        let window =
            Rc::new(event_loop.create_window(attributes.with_inner_size(LogicalSize::new(WIDTH, height)))?);
        let context = Context::new(window.clone()).map_err(sendable)?;
        self.surface = Some(Surface::new(&context, window).map_err(sendable)?);
        Ok(())
    }

    fn draw(&mut self) -> Result<()> {
        let Some(surface) = &mut self.surface else { return Ok(()) };
        let (size, zoom) = (surface.window().inner_size(), surface.window().scale_factor().max(1.0) as u32);
        let [Some(width), Some(height)] = [size.width, size.height].map(NonZeroU32::new) else {
            return Ok(());
        };
        surface.resize(width, height).map_err(sendable)?;
        let mut pixels = surface.buffer_mut().map_err(sendable)?;
        pixels.fill(BACKGROUND);
        write(&self.paragraphs, &mut Sheet { pixels: &mut pixels, width: size.width, zoom });
        pixels.present().map_err(sendable)
    }
}

impl ApplicationHandler for ErrorWindow {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        event_loop.set_control_flow(ControlFlow::Wait);
        if self.surface.is_none() && self.open(event_loop).is_err() {
            event_loop.exit();
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, window: WindowId, event: WindowEvent) {
        // The game's window may still have events on their way.
        let is_over = self.surface.as_ref().is_some_and(|surface| surface.window().id() == window)
            && match event {
                WindowEvent::CloseRequested | WindowEvent::Destroyed => true,
                WindowEvent::RedrawRequested => self.draw().is_err(),
                WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                    let closes = matches!(event.logical_key, Key::Named(NamedKey::Enter | NamedKey::Escape));
                    closes && event.state.is_pressed() && !event.repeat
                }
                _ => false,
            };
        if is_over {
            event_loop.exit();
        }
    }
}

/// Writes paragraphs one below the other, and returns the height that they need.
fn write(paragraphs: &[Paragraph], sheet: &mut Sheet) -> u32 {
    let size = Size::new(sheet.size().width.saturating_sub(2 * MARGIN), 0);
    paragraphs.iter().fold(MARGIN, |top, (text, color)| {
        let area = Rectangle::new(Point::new(MARGIN as i32, top as i32), size);
        let style = TextBoxStyle::with_height_mode(HeightMode::FitToText);
        let paragraph =
            TextBox::with_textbox_style(text, area, MonoTextStyle::new(&FONT_10X20, *color), style);
        let Ok(_) = paragraph.draw(sheet);
        top + paragraph.bounds.size.height + MARGIN
    })
}

/// A window's pixels, of which each point of the text takes `zoom` across and down.
struct Sheet<'a> {
    pixels: &'a mut [u32],
    width: u32,
    zoom: u32,
}

impl OriginDimensions for Sheet<'_> {
    fn size(&self) -> Size {
        Size::new(self.width, self.pixels.len() as u32 / self.width) / self.zoom
    }
}

impl DrawTarget for Sheet<'_> {
    type Color = Rgb888;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb888>>>(&mut self, points: I) -> Result<(), Infallible> {
        let bounds = self.bounding_box();
        for Pixel(point, color) in points.into_iter().filter(|Pixel(point, _)| bounds.contains(*point)) {
            for pixel in Rectangle::new(point * self.zoom as i32, Size::new_equal(self.zoom)).points() {
                self.pixels[(pixel.y as u32 * self.width + pixel.x as u32) as usize] = color.into_storage();
            }
        }
        Ok(())
    }
}
