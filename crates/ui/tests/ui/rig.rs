//! A game with its interface, worked by keys and the pointer.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use smelt_author::{Hue, Plan, Wad};
use smelt_game::{Content, Game, LoadOptions, Screen, Setup};
use smelt_render::{AdapterChoice, Canvas, CanvasPainter, Colors, Frame, Gpu};
use smelt_settings::{Input, Preferences};
use smelt_sim::{Buttons, Complevel, Skill, TicCommand};
use smelt_testkit::Screenshot;
use smelt_ui::{Request, Status, Ui, UiEvent};
use smelt_wad::{Archive, Resources};

/// Two rooms joined by a blue door, a step, and a secret closet. The player faces the exit switch.
pub(crate) fn plan() -> Plan {
    let mut plan = Plan::new();
    plan.rect((0, 0), (512, 512));
    plan.rect((128, 320), (256, 448)).floor(24);
    plan.rect((512, 192), (544, 320)).ceiling(0);
    plan.rect((544, 64), (960, 448));
    plan.rect((192, 512), (320, 640)).special(9);
    plan.line((512, 320), (512, 192)).special(26);
    plan.line((0, 192), (0, 320)).special(11);
    plan.player((48, 256)).angle(180);
    for (kind, spot) in [(2, (300, 100)), (3001, (800, 256)), (5, (400, 400)), (2014, (400, 100))] {
        plan.thing(kind, spot);
    }
    plan
}

/// An IWAD of two maps with no flat art at all.
pub(crate) fn bare_wad() -> Wad {
    Wad::minimal().map("MAP01", &plan()).map("MAP02", &plan())
}

pub(crate) fn freedoom(number: u8) -> Archive {
    Archive::open(format!("/usr/share/games/doom/freedoom{number}.wad")).expect("Freedoom is installed")
}

pub(crate) fn paint(canvas: &Canvas, colors: &Colors) -> Screenshot {
    static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::headless(&AdapterChoice::Software).unwrap());
    let size = canvas.bounds().size().as_uvec2();
    let frame = Frame::new(&GPU, size.x, size.y);
    CanvasPainter::new(&GPU).draw(canvas, &frame, colors);
    let image = frame.read(&GPU).unwrap();
    Screenshot::from_rgba(image.width, image.height, &image.rgba)
}

pub(crate) struct Rig {
    pub game: Game,
    pub ui: Ui,
    pub settings: Preferences,
    pub status: Status,
    pub size: [u32; 2],
}

impl Rig {
    /// On the title page.
    pub(crate) fn new(archives: Vec<Archive>) -> Self {
        let content = Arc::new(Content::load(Resources::new(archives), LoadOptions::default()).unwrap());
        let (game, ui) = (Game::new(content.clone()), Ui::new(content));
        Self { game, ui, settings: Preferences::default(), status: Status::default(), size: [320, 200] }
    }

    pub(crate) fn on(wad: &Wad) -> Self {
        Self::new(vec![wad.archive("test.wad")])
    }

    /// In the first map of [`bare_wad`].
    pub(crate) fn playing() -> Self {
        Self::on(&bare_wad()).started(|_| ())
    }

    pub(crate) fn started(mut self, adjust: impl FnOnce(&mut Setup)) -> Self {
        let content = self.game.content();
        let mut setup = Setup::new(content, content.first_map(), Skill::Medium, Complevel::MBF21);
        adjust(&mut setup);
        self.game.start(setup).unwrap();
        self.observe();
        self.wait(2);
        self
    }

    pub(crate) fn tick(&mut self, command: TicCommand) {
        self.game.tick(command).unwrap();
        self.ui.tick(&self.game);
        self.observe();
    }

    pub(crate) fn wait(&mut self, tics: u32) {
        (0..tics).for_each(|_| self.tick(TicCommand::default()));
    }

    pub(crate) fn press_use(&mut self) {
        self.tick(TicCommand { buttons: Buttons::USE, ..TicCommand::default() });
        self.wait(2);
    }

    /// Throws the exit switch and counts the figures to their end.
    pub(crate) fn finish_map(&mut self) {
        self.press_use();
        assert!(matches!(self.game.screen(), Screen::Intermission(_)));
        self.press_use();
    }

    pub(crate) fn send(&mut self, event: UiEvent) -> bool {
        self.ui.handle(event, &self.game, &mut self.settings)
    }

    /// Presses and releases each key, and says whether the last was used up.
    pub(crate) fn press(&mut self, inputs: &[Input]) -> bool {
        inputs.iter().fold(false, |_, &input| {
            let used = self.send(UiEvent::Pressed(input));
            self.send(UiEvent::Released(input));
            used
        })
    }

    pub(crate) fn hold(&mut self, input: Input, milliseconds: u32) {
        self.send(UiEvent::Pressed(input));
        self.pass_time(milliseconds);
        self.send(UiEvent::Released(input));
    }

    pub(crate) fn pass_time(&mut self, milliseconds: u32) {
        for _ in 0..milliseconds / 10 {
            self.ui.advance(Duration::from_millis(10), &self.game, &mut self.settings);
        }
    }

    /// Types on a key that is bound to nothing. What the interface leaves goes to the cheats.
    pub(crate) fn type_text(&mut self, text: &str) {
        for character in text.chars() {
            self.press(&[Input::IntlBackslash]);
            if !self.send(UiEvent::Typed(character)) {
                self.game.type_char(character);
            }
        }
        self.observe();
    }

    /// Moves the pointer over what has been drawn.
    pub(crate) fn point(&mut self, x: f32, y: f32) {
        self.canvas();
        self.send(UiEvent::Pointer([x - 1.0, y]));
        self.send(UiEvent::Pointer([x, y]));
    }

    pub(crate) fn click(&mut self, x: f32, y: f32) {
        self.point(x, y);
        self.press(&[Input::MouseLeft]);
    }

    /// The requests since the last call, apart from sounds.
    pub(crate) fn requests(&mut self) -> Vec<Request> {
        self.ui.take_requests().into_iter().filter(|request| !matches!(request, Request::Sound(_))).collect()
    }

    /// Both layers, over a plain stand-in for the view.
    pub(crate) fn canvas(&mut self) -> Canvas {
        let mut canvas = Canvas::new(self.size[0], self.size[1]);
        canvas.fill(canvas.bounds(), Hue::Grey.shade(8), u8::MAX);
        self.ui.draw_screen(&mut canvas, &self.game, &self.settings, &self.status);
        self.ui.draw_overlay(&mut canvas, &self.settings);
        canvas
    }

    pub(crate) fn screenshot(&mut self) -> Screenshot {
        paint(&self.canvas(), &self.ui.colors(&self.game, &self.settings))
    }

    #[track_caller]
    pub(crate) fn assert_shows(&mut self, name: &str) {
        self.screenshot().assert_matches(&format!("ui/{name}"));
    }

    fn observe(&mut self) {
        for event in self.game.take_events().collect::<Vec<_>>() {
            self.ui.observe(&event, &self.game, &self.settings);
        }
    }
}
