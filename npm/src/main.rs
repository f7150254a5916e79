//! The WebAssembly module of the npm package. Options come in and answers go out as JSON text.
//! `package/engine.js` owns the clock, and steps a [`Call`] to its end.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use sokoscope_answers::{Job, json};
use sokoscope_core::deadlock::LocalPatterns;
use wasm_bindgen::prelude::*;

static PATTERNS: OnceLock<Arc<LocalPatterns>> = OnceLock::new();

fn main() {}

#[wasm_bindgen(js_name = loadPatterns)]
pub fn load_patterns(file: &[u8]) -> Result<(), JsError> {
    _ = PATTERNS.set(Arc::new(LocalPatterns::from_bytes(file)?));
    Ok(())
}

#[wasm_bindgen]
pub fn parse(text: &str, options: &str) -> Result<String, JsError> {
    Ok(json::parse(text, options)?)
}

/// `seconds` count from the start of the call.
#[wasm_bindgen]
pub struct Call(json::Call);

#[wasm_bindgen]
impl Call {
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, text: &str, options: &str) -> Result<Self, JsError> {
        if name == "generate" {
            return Ok(Self(json::Order::new(options)?.start_all()));
        }
        let request = json::Request::new(name, options, PATTERNS.get().cloned())?;
        Ok(Self(request.start(&request.entry(text)?)))
    }

    pub fn step(&mut self, seconds: f64) -> bool {
        self.0.step(elapsed(seconds))
    }

    pub fn progress(&self, seconds: f64) -> Option<String> {
        self.0.progress(elapsed(seconds))
    }

    pub fn finish(self, seconds: f64) -> String {
        self.0.finish(elapsed(seconds))
    }
}

/// A page's fake timers may run backwards.
fn elapsed(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds).unwrap_or_default()
}
