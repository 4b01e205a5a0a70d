//! A running game: its frames, its input and its sound.

use smelt_app::{App, Gamepad, GamepadId, Speakers};
use smelt_audio::{Frame, Mixer, Output};
use smelt_settings::{Action, Input};
use wasm_bindgen::prelude::*;

use super::report::thrown;
use super::screen::Screen;
use crate::starting::Playing;

/// One set of files being played.
#[wasm_bindgen]
pub struct Game {
    pub(super) playing: Playing,
    sound: Option<Output>,
}

impl Game {
    pub(super) fn new(playing: Playing) -> Self {
        Self { playing, sound: None }
    }

    fn app(&self) -> &App {
        &self.playing.app
    }

    fn render(&mut self, length: usize, render: fn(&mut Output, &mut [Frame])) -> Vec<f32> {
        let mut frames = vec![Frame::default(); length];
        self.sound.iter_mut().for_each(|output| render(output, &mut frames));
        frames.into_flattened()
    }
}

/// Running.
#[wasm_bindgen]
impl Game {
    /// Runs what has fallen due, and shows the result.
    pub fn frame(&mut self, screen: &mut Screen) -> Result<(), JsError> {
        let (Screen { painter, canvas }, aspect) = (screen, self.app().preferences().aspect_ratio);
        let size = canvas.picture(aspect).size;
        let shown = self.playing.app.frame(painter, size, |frame, batch| {
            canvas.show(batch, frame, aspect);
            Ok(())
        });
        shown.map_err(thrown)
    }

    /// Opens the menu over a live game, and lets go of all keys.
    pub fn pause(&mut self) {
        self.playing.app.pause();
    }

    /// Makes the autosave, if there is progress to keep.
    #[wasm_bindgen(js_name = saveProgress)]
    pub fn save_progress(&mut self, screen: &mut Screen) {
        self.playing.app.save_progress(&mut screen.painter);
    }

    /// Completes the saves and the recording.
    pub fn close(&mut self) -> Result<(), JsError> {
        self.playing.app.close().map(drop).map_err(thrown)
    }

    /// Tells the game whether the page fills the screen, so that its setting says the same.
    #[wasm_bindgen(setter = isFullscreen)]
    pub fn set_fullscreen(&mut self, is_fullscreen: bool) {
        if is_fullscreen != self.is_fullscreen() {
            self.playing.app.toggle_fullscreen();
        }
    }
}

/// What the page asks.
#[wasm_bindgen]
impl Game {
    /// The paths of the game and the mod.
    #[wasm_bindgen(getter)]
    pub fn paths(&self) -> Vec<String> {
        self.playing.paths.clone()
    }

    /// What the screen shows, in a few words.
    #[wasm_bindgen(getter)]
    pub fn caption(&self) -> String {
        self.app().caption()
    }

    /// Which controls are of use.
    #[wasm_bindgen(getter, unchecked_return_type = "'menu' | 'play' | 'demo' | 'idle'")]
    pub fn mode(&self) -> String {
        match self.app() {
            app if app.is_menu_open() => "menu",
            app if app.wants_mouse() => "play",
            app if app.game().demo_length().is_some() => "demo",
            _ => "idle",
        }
        .to_owned()
    }

    /// The tics that the game or the demo has run.
    #[wasm_bindgen(getter)]
    pub fn tic(&self) -> u32 {
        self.app().game().tic()
    }

    /// Whether the player has quit.
    #[wasm_bindgen(getter = isFinished)]
    pub fn is_finished(&self) -> bool {
        self.app().is_finished()
    }

    /// Whether a demo is being recorded.
    #[wasm_bindgen(getter = isRecording)]
    pub fn is_recording(&self) -> bool {
        self.app().game().is_recording()
    }

    /// Whether the settings ask for the full screen.
    #[wasm_bindgen(getter = isFullscreen)]
    pub fn is_fullscreen(&self) -> bool {
        self.app().preferences().fullscreen
    }

    /// Whether the settings allow gamepads.
    #[wasm_bindgen(getter = usesGamepad)]
    pub fn uses_gamepad(&self) -> bool {
        self.app().preferences().gamepad
    }
}

/// Input. A `code` is a key's W3C code, or the name of another [`Input`], such as `MouseLeft` or `PadSouth`.
#[wasm_bindgen]
impl Game {
    /// A key or button went down or came up.
    #[wasm_bindgen(js_name = setInput)]
    pub fn set_input(&mut self, code: &str, is_down: bool) {
        match Input::from_key_code(code) {
            Some(input) if is_down => self.playing.app.press(input),
            Some(input) => self.playing.app.release(input),
            None => {}
        }
    }

    /// Whether a key or button does anything in play.
    #[wasm_bindgen(js_name = isBound)]
    pub fn is_bound(&self, code: &str) -> bool {
        Input::from_key_code(code)
            .is_some_and(|input| self.app().preferences().bindings.actions(input).next().is_some())
    }

    /// The code of something that is bound to an action, by that binding's key in the settings file.
    #[wasm_bindgen(js_name = codeFor)]
    pub fn code_for(&self, action: &str) -> Option<String> {
        let action = Action::ALL.iter().find(|known| known.setting().key == action)?;
        self.app().preferences().bindings.inputs(*action).first().map(|input| format!("{input:?}"))
    }

    /// Lets go of everything.
    #[wasm_bindgen(js_name = releaseAll)]
    pub fn release_all(&mut self) {
        self.playing.app.release_all();
    }

    /// A character was typed.
    #[wasm_bindgen(js_name = typeCharacter)]
    pub fn type_character(&mut self, typed: char) {
        self.playing.app.type_char(typed);
    }

    /// The free pointer is at this pixel of the canvas.
    #[wasm_bindgen(js_name = pointAt)]
    pub fn point_at(&mut self, screen: &Screen, x: f64, y: f64) {
        let area = screen.canvas.picture(self.app().preferences().aspect_ratio);
        self.playing.app.point_at([x - f64::from(area.corner[0]), y - f64::from(area.corner[1])], area.size);
    }

    /// The mouse moved by this many counts.
    #[wasm_bindgen(js_name = moveMouse)]
    pub fn move_mouse(&mut self, right: f64, back: f64) {
        self.playing.app.move_mouse((right, back));
    }

    /// The touch screen's stick is here, and each gamepad's number is followed by its left and its right stick.
    #[wasm_bindgen(js_name = holdSticks)]
    pub fn hold_sticks(&mut self, touch_x: f32, touch_y: f32, gamepads: &[f32]) {
        let held = gamepads.as_chunks().0.iter().map(|&[id, left_x, left_y, right_x, right_y]| {
            Gamepad::new(GamepadId(id as usize), [left_x, left_y], [right_x, right_y])
        });
        self.playing.app.hold_own_stick([touch_x, touch_y]);
        self.playing.app.hold_gamepads(&held.collect::<Vec<_>>());
    }

    /// A gamepad's button went down or came up.
    #[wasm_bindgen(js_name = setButton)]
    pub fn set_button(&mut self, gamepad: usize, code: &str, is_down: bool) {
        match Input::from_key_code(code) {
            Some(input) if is_down => self.playing.app.press_on(GamepadId(gamepad), input),
            Some(input) => self.playing.app.release_on(GamepadId(gamepad), input),
            None => {}
        }
    }
}

/// Sound, as left and right samples in turn.
#[wasm_bindgen]
impl Game {
    /// The next frames of the effects. The first call starts the sound, which would otherwise pile up unheard.
    #[wasm_bindgen(js_name = renderEffects)]
    pub fn render_effects(&mut self, length: usize) -> Vec<f32> {
        if self.sound.is_none() {
            let (mixer, output) = Mixer::threadless();
            self.playing.app.connect(Speakers::new(mixer));
            self.sound = Some(output);
        }
        self.render(length, Output::render_effects)
    }

    /// The next frames of the song.
    #[wasm_bindgen(js_name = renderSong)]
    pub fn render_song(&mut self, length: usize) -> Vec<f32> {
        self.render(length, Output::render_song)
    }

    /// A number that changes whenever the song does.
    #[wasm_bindgen(getter)]
    pub fn song(&self) -> u32 {
        self.sound.as_ref().map_or(0, |output| output.song_state().changes)
    }

    /// The song's gain, which is 0 while it is paused.
    #[wasm_bindgen(getter = songVolume)]
    pub fn song_volume(&self) -> f32 {
        self.sound
            .as_ref()
            .map(Output::song_state)
            .filter(|song| !song.is_paused)
            .map_or(0.0, |song| song.volume)
    }
}
