//! Turns the game's events into effects and music.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use smelt_audio::{Clip, DeviceChoice, Effect, Instruments, Listener, Mixer, Position, Song};
use smelt_defs::SoundId;
use smelt_game::{Content, Event, Game, Music, Screen};
use smelt_settings::{Preferences, Settings, Synthesizer, same_name};
use smelt_sim::{PlayerId, SoundSource, World};
use smelt_units::Point;
use smelt_wad::Lump;

use crate::ambient::AmbientSounds;
use crate::settings::typed_path;

/// Every sound carries across this map of any episode, so that its boss is heard coming.
const BOSS_MAP: u8 = 8;
const DEFAULT_DEVICE: &str = "default";

/// Where sound goes, and which kinds are wanted.
pub struct Speakers {
    mixer: Mixer<SoundSource>,
    effects: bool,
    music: bool,
}

impl Speakers {
    /// Plays effects and music through a mixer, which may be a device's or an offline one.
    pub fn new(mixer: Mixer<SoundSource>) -> Self {
        Self { mixer, effects: true, music: true }
    }

    /// Keeps or leaves out the effects.
    pub fn with_effects(self, effects: bool) -> Self {
        Self { effects, ..self }
    }

    /// Keeps or leaves out the music.
    pub fn with_music(self, music: bool) -> Self {
        Self { music, ..self }
    }
}

/// All that is heard. Until it has speakers it does nothing.
#[derive(Default)]
pub(crate) struct Sound(Option<Soundtrack>);

impl Sound {
    /// Starts with the game's song.
    pub(crate) fn new(speakers: Speakers, game: &Game, settings: &Settings, listeners: &[PlayerId]) -> Self {
        let mut sound = Self(Some(Soundtrack::new(speakers, game, settings)));
        sound.follow(game.music().map(Event::Music).as_slice(), game, listeners);
        sound
    }

    /// Takes in the events of a tic, or of a load or a seek, and moves the listeners and what is sounding.
    pub(crate) fn follow(&mut self, events: &[Event], game: &Game, listeners: &[PlayerId]) {
        if let Some(soundtrack) = &mut self.0 {
            soundtrack.follow(events, game, listeners);
        }
    }

    /// Plays one of the menu's sounds.
    pub(crate) fn play(&mut self, sound: SoundId) {
        if let Some(soundtrack) = &mut self.0 {
            soundtrack.play(sound, SoundSource::Everywhere, None);
        }
    }

    /// Holds the music while the player holds the game.
    pub(crate) fn set_paused(&mut self, paused: bool) {
        if let Some(soundtrack) = &mut self.0 {
            soundtrack.held = paused;
            if paused {
                soundtrack.speakers.mixer.update_ambience(&[]);
            }
            soundtrack.pause_music();
        }
    }

    /// Takes in changed settings. Another synthesizer starts the song again.
    pub(crate) fn configure(&mut self, preferences: &Preferences) {
        if let Some(soundtrack) = &mut self.0 {
            soundtrack.speakers.mixer.choose_device(device_choice(preferences));
            soundtrack.configure(preferences);
        }
    }

    /// What the setting for the device can be.
    pub(crate) fn device_names(&self) -> Vec<String> {
        let found = self.0.iter().flat_map(|soundtrack| soundtrack.speakers.mixer.device_names());
        [DEFAULT_DEVICE.to_owned()]
            .into_iter()
            .chain(found.filter(|name| !same_name(name, DEFAULT_DEVICE)))
            .collect()
    }
}

/// The sound device and buffer that the player has set.
pub fn device_choice(preferences: &Preferences) -> DeviceChoice {
    let (mut choice, name) = (DeviceChoice::default(), &preferences.sound_device);
    choice.name = (!name.is_empty() && !same_name(name, DEFAULT_DEVICE)).then(|| name.clone());
    choice.buffer =
        (preferences.sound_buffer > 0).then(|| Duration::from_millis(preferences.sound_buffer.into()));
    choice
}

struct Soundtrack {
    speakers: Speakers,
    settings: Settings,
    content: Arc<Content>,
    /// Each effect is decoded when it is first played. `None` if the files lack it or it is damaged.
    clips: HashMap<SoundId, Option<Clip>>,
    ambient: AmbientSounds,
    instruments: Instruments,
    music: Option<Music>,
    /// The two reasons for the music to wait: the player holds the game, or the game's own pause is on.
    held: bool,
    game_paused: bool,
    /// Apart from the game's random numbers, and seeded so that a video always sounds the same.
    random: Xoshiro256PlusPlus,
}

impl Soundtrack {
    fn new(speakers: Speakers, game: &Game, settings: &Settings) -> Self {
        let mut soundtrack = Self {
            speakers,
            settings: settings.clone(),
            content: game.content().clone(),
            clips: HashMap::new(),
            ambient: AmbientSounds::default(),
            instruments: instruments(game.content(), settings),
            music: None,
            held: false,
            game_paused: false,
            random: SeedableRng::seed_from_u64(0),
        };
        soundtrack.configure(settings);
        soundtrack
    }

    fn configure(&mut self, settings: &Settings) {
        // Loudness is heard on a logarithmic scale, so a square makes the slider's steps more even.
        let gain = |percent: u32| (percent as f32 / 100.0).powi(2);
        self.speakers.mixer.set_volumes(gain(settings.effects_volume), gain(settings.music_volume));
        self.speakers.mixer.set_channels(settings.channels as usize);
        let old = std::mem::replace(&mut self.settings, settings.clone());
        if (old.synthesizer, &old.soundfont) != (settings.synthesizer, &settings.soundfont) {
            self.instruments = instruments(&self.content, settings);
            self.start_music();
        }
    }

    fn follow(&mut self, events: &[Event], game: &Game, listeners: &[PlayerId]) {
        if !Arc::ptr_eq(&self.content, game.content()) {
            self.content = game.content().clone();
            self.clips.clear();
            self.instruments = instruments(&self.content, &self.settings);
        }
        // What was heard before the world was replaced came from things that it does not have.
        let fresh_start =
            events.iter().rposition(|event| matches!(event, Event::LevelStarted | Event::Jumped));
        if fresh_start.is_some() {
            self.speakers.mixer.stop(|source| source != SoundSource::Everywhere);
        }
        if let Some(world) = game.world() {
            self.move_sounds(world, listeners, game.map().is_some_and(|map| map.map == BOSS_MAP));
        }

        for (index, event) in events.iter().enumerate() {
            match (event, game.world()) {
                (&Event::Music(music), _) => {
                    self.music = Some(music);
                    self.start_music();
                }
                (&Event::Sound(sound), _) => self.play(sound, SoundSource::Everywhere, None),
                (&Event::World(event), Some(world)) if Some(index) > fresh_start => {
                    self.hear(event, world, listeners);
                }
                _ => {}
            }
        }
        let is_heard = self.speakers.effects && !self.held && !game.is_paused();
        let level = game.world().filter(|_| is_heard && matches!(game.screen(), Screen::Level(_)));
        self.ambient.follow(level, &self.content, &mut self.speakers.mixer, &mut self.random);
        if std::mem::replace(&mut self.game_paused, game.is_paused()) != self.game_paused {
            self.pause_music();
        }
    }

    fn move_sounds(&mut self, world: &World, players: &[PlayerId], hears_everything: bool) {
        if !self.settings.full_sounds {
            let is_gone =
                |source| matches!(source, SoundSource::Thing(_)) && world.sound_position(source).is_none();
            self.speakers.mixer.stop(is_gone);
        }
        let listener = |&player: &PlayerId| {
            let body = world.body(player);
            Listener {
                position: position(body.position),
                facing: body.angle.to_radians() as f32,
                hears_everything,
            }
        };
        if let Some((&first, others)) = players.iter().map(listener).collect::<Vec<_>>().split_first() {
            self.speakers
                .mixer
                .update_for_all(first, others, |source| world.sound_position(source).map(position));
        }
    }

    fn hear(&mut self, event: smelt_sim::Event, world: &World, listeners: &[PlayerId]) {
        use smelt_sim::Event::Sound;
        match event {
            Sound(sound, source @ SoundSource::Everywhere) => self.play(sound, source, None),
            Sound(_, SoundSource::Pickup(player)) if !listeners.contains(&player) => {}
            Sound(sound, source) => {
                if let Some(place) = world.sound_position(source) {
                    self.play(sound, source, Some(position(place)));
                }
            }
            _ => {}
        }
    }

    fn play(&mut self, sound: SoundId, origin: SoundSource, position: Option<Position>) {
        if !self.speakers.effects {
            return;
        }
        let pitch = self.pitch(sound);
        if let Some(clip) = self.clips.entry(sound).or_insert_with(|| load_clip(&self.content, sound)) {
            let priority = self.content.definitions().sounds[sound].priority;
            self.speakers.mixer.play(Effect { clip, origin, position, priority, pitch });
        }
    }

    /// Doom varies the chainsaw by half as much as the rest, and two small sounds not at all.
    fn pitch(&mut self, sound: SoundId) -> f32 {
        let spread = match sound {
            _ if !self.settings.pitch_variation => return 1.0,
            SoundId::ITEM_PICKUP | SoundId::TINK => return 1.0,
            SoundId::CHAINSAW_UP
            | SoundId::CHAINSAW_IDLE
            | SoundId::CHAINSAW_FULL
            | SoundId::CHAINSAW_HIT => 0.0625,
            _ => 0.125,
        };
        1.0 + self.random.random_range(-spread..spread)
    }

    fn start_music(&mut self) {
        let Some(Music { lump, looping }) = self.music.filter(|_| self.speakers.music) else { return };
        match self.content.resources().lump(lump) {
            Some(lump) => {
                let name = format!("{}: {}", lump.archive().name(), lump.name());
                self.speakers
                    .mixer
                    .play_music(Song { name, bytes: lump.bytes().into(), looping }, &self.instruments);
            }
            None => self.speakers.mixer.stop_music(),
        }
    }

    fn pause_music(&mut self) {
        self.speakers.mixer.pause_music(self.held || self.game_paused);
    }
}

pub(crate) fn position(point: Point) -> Position {
    [point.x.to_f64() as f32, point.y.to_f64() as f32]
}

fn load_clip(content: &Content, sound: SoundId) -> Option<Clip> {
    let named =
        |sound: SoundId| content.resources().lump(content.definitions().sounds[sound].lump().as_str());
    // The chaingun's sound is the pistol's, unless the files have one for it.
    let lump = named(sound).or_else(|| named(SoundId::PISTOL).filter(|_| sound == SoundId::CHAINGUN))?;
    decode_clip(lump)
}

pub(crate) fn decode_clip(lump: Lump) -> Option<Clip> {
    let warn = |cause: &_| log::warn!("{}", lump.error(format_args!("cannot play this sound: {cause}")));
    let clip = Clip::decode(&lump.bytes()).inspect_err(warn).ok()?;
    if let Some(damage) = clip.damage() {
        log::warn!("{}", lump.error(format_args!("playing this sound although {damage}")));
    }
    Some(clip)
}

fn instruments(content: &Content, settings: &Settings) -> Instruments {
    let fm = Instruments::fm(content.resources().lump("GENMIDI").map(|lump| lump.bytes()).as_deref());
    match settings.synthesizer {
        Synthesizer::Fm => fm,
        Synthesizer::SoundFont => fm.with_soundfont(typed_path(&settings.soundfont)),
    }
}
