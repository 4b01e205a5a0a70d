//! The stored files, the list of games, and the ways to start one.

use std::time::Duration;

use anyhow::anyhow;
use js_sys::{Function, Promise, Uint8Array};
use smelt_app::Storage;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_time::SystemTime;

use super::game::Game;
use super::replay::Replay;
use super::report::thrown;
use crate::library;
use crate::loading::Read;
use crate::starting::Launcher;
use crate::store::Store;

#[wasm_bindgen]
extern "C" {
    /// The script's way to get a file.
    #[wasm_bindgen(extends = Function, typescript_type = "(path: string) => Promise<Uint8Array>")]
    pub type Reader;
}

/// A file for the database to store, or to remove if it has no bytes.
#[wasm_bindgen(getter_with_clone)]
pub struct Change {
    /// Its path.
    pub path: String,
    /// Its new contents.
    pub bytes: Option<Uint8Array>,
}

/// A game or a mod.
#[wasm_bindgen(getter_with_clone)]
pub struct Entry {
    /// Its name.
    pub title: String,
    /// A line to go under that.
    pub detail: String,
    /// What to [choose](Smelt::choose) to play it.
    pub paths: Vec<String>,
    /// What to [remove](Smelt::remove_entry) to be rid of it. A built-in one has none.
    #[wasm_bindgen(js_name = ownPaths)]
    pub own_paths: Vec<String>,
}

/// What outlasts any one game.
#[wasm_bindgen]
pub struct Smelt(Launcher, Reader);

/// Files.
#[wasm_bindgen]
impl Smelt {
    /// The host has a zip for each of the `free` games, such as `freedoom1`.
    #[wasm_bindgen(constructor)]
    pub fn new(free: Vec<String>, reader: Reader) -> Self {
        let free = free.iter().filter_map(|stem| library::Game::free(stem)).collect();
        Self(Launcher { free, ..Launcher::default() }, reader)
    }

    /// Whether [`Self::restore`] has a use for a file's bytes.
    #[wasm_bindgen(js_name = needsBytes)]
    pub fn needs_bytes(path: &str) -> bool {
        Store::keeps_bytes_of(path.as_ref())
    }

    /// Takes note of a file in the database, `written` that many milliseconds after 1970 began.
    pub fn restore(&self, path: String, bytes: Vec<u8>, written: f64) {
        self.0.store.restore(
            path.into(),
            bytes,
            SystemTime::UNIX_EPOCH + Duration::from_millis(written as u64),
        );
    }

    /// Takes note that another tab has removed a file.
    pub fn forget(&self, path: &str) {
        self.0.store.forget(path.as_ref());
    }

    /// Deletes a file.
    pub fn remove(&self, path: &str) -> Result<(), JsError> {
        Ok(self.0.store.remove(path.as_ref())?)
    }

    /// What has been written or removed since the last call.
    #[wasm_bindgen(js_name = takeChanges)]
    pub fn take_changes(&self) -> Vec<Change> {
        let changes = self.0.store.take_changes().into_iter();
        changes
            .map(|(path, bytes)| Change {
                path: path.display().to_string(),
                bytes: bytes.as_deref().map(Into::into),
            })
            .collect()
    }

    /// The list of games and mods.
    pub fn entries(&self) -> Result<Vec<Entry>, JsError> {
        let entries = self.0.library().map_err(thrown)?.entries().into_iter();
        Ok(entries
            .map(|library::Entry { title, detail, paths, own_paths }| Entry {
                title,
                detail,
                paths,
                own_paths,
            })
            .collect())
    }

    /// Takes a game or a mod off the list, and deletes its files.
    #[wasm_bindgen(js_name = removeEntry)]
    pub fn remove_entry(&self, own_paths: Vec<String>) -> Result<(), JsError> {
        self.0.library().and_then(|mut library| library.remove(&*self.0.store, &own_paths)).map_err(thrown)
    }
}

/// Starting. `running` is the [`Game::paths`] of the game that goes on if this fails.
#[wasm_bindgen]
impl Smelt {
    /// Starts what a link's query asks for, or else what the player last chose.
    pub async fn visit(&self, query: String) -> Result<Game, JsError> {
        self.0.visit(&query, &self.read()).await.map(Game::new).map_err(thrown)
    }

    /// Starts an entry, or a stored save or demo.
    pub async fn choose(&self, paths: Vec<String>, running: Vec<String>) -> Result<Game, JsError> {
        self.0.choose(&paths, &running, &self.read()).await.map(Game::new).map_err(thrown)
    }

    /// Starts and remembers the files that have these names and contents.
    pub async fn drop(
        &self,
        names: Vec<String>,
        contents: Vec<Uint8Array>,
        running: Vec<String>,
    ) -> Result<Game, JsError> {
        let files = names.into_iter().zip(contents.iter().map(Uint8Array::to_vec)).collect();
        self.0.drop(files, &running, &self.read()).await.map(Game::new).map_err(thrown)
    }

    /// Starts a game's map again and records it, or leaves a recording for the title screen.
    #[wasm_bindgen(js_name = toggleRecording)]
    pub fn toggle_recording(&self, game: &Game) -> Result<Game, JsError> {
        self.0.toggle_recording(&game.playing).map(Game::new).map_err(thrown)
    }

    /// Hands a running game a shader or a settings file. Tells whether the file is one of those.
    pub fn customize(&self, game: &mut Game, name: &str, bytes: &[u8]) -> Result<bool, JsError> {
        self.0.customize(&mut game.playing.app, name, bytes).map_err(thrown)
    }

    /// The demo of a link's query, to be checked or timed.
    pub async fn replay(&self, query: String) -> Result<Replay, JsError> {
        self.0.replay(&query, &self.read()).await.map(Replay).map_err(thrown)
    }
}

impl Smelt {
    fn read(&self) -> impl Read {
        async |path: &str| {
            let failed =
                |error: JsValue| anyhow!(String::from(error.unchecked_into::<js_sys::Error>().message()));
            let promise: Promise = self.1.call1(&JsValue::NULL, &path.into()).map_err(failed)?.into();
            Ok(Uint8Array::from(JsFuture::from(promise).await.map_err(failed)?).to_vec())
        }
    }
}
