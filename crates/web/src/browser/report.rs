//! Passes the log, panics and errors on to the page.

use log::{Level, LevelFilter, Metadata, Record};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./messages.js")]
extern "C" {
    #[wasm_bindgen(js_name = showWarning)]
    fn show_warning(text: &str);
    #[wasm_bindgen(js_name = showCrash)]
    fn show_crash(text: &str);
}

#[wasm_bindgen(js_namespace = console)]
extern "C" {
    fn debug(text: &str);
}

#[wasm_bindgen(start)]
fn install() {
    std::panic::set_hook(Box::new(|panic| show_crash(&panic.to_string())));
    if log::set_logger(&Page).is_ok() {
        log::set_max_level(LevelFilter::Debug);
    }
}

/// An exception with the desktop's words.
pub(super) fn thrown(error: anyhow::Error) -> JsError {
    JsError::new(&smelt_wad::printable(&format!("{error:#}")))
}

struct Page;

impl log::Log for Page {
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.target().starts_with("smelt")
    }

    fn log(&self, record: &Record) {
        if self.enabled(record.metadata()) {
            let text = smelt_wad::printable(&record.args().to_string());
            debug(&format!("smelt: {text}"));
            if record.level() <= Level::Warn {
                show_warning(&text);
            }
        }
    }

    fn flush(&self) {}
}
