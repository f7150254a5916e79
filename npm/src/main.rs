//! The WebAssembly module of the npm package. Options come in and answers go out as JSON text.
//! `package/engine.js` owns the clock, and steps a [`Call`] to its end.

mod check;
mod request;
mod solve;

use std::sync::{Arc, OnceLock};

use sokoscope_core::answer::Listing;
use sokoscope_core::deadlock::LocalPatterns;
use sokoscope_core::format::Collection;
use wasm_bindgen::prelude::*;

use request::Request;

/// The work between two looks at the clock: a millisecond or two.
const SLICE: u64 = 100_000;

static PATTERNS: OnceLock<Arc<LocalPatterns>> = OnceLock::new();

fn main() {}

#[wasm_bindgen(js_name = loadPatterns)]
pub fn load_patterns(file: &[u8]) -> Result<(), JsError> {
    _ = PATTERNS.set(Arc::new(LocalPatterns::from_bytes(file)?));
    Ok(())
}

/// What one of the package's functions does. `seconds` count from the start of the call.
trait Work {
    /// Does a slice of work, and tells whether there is more to do.
    fn step(&mut self, seconds: f64) -> bool;
    /// The answer as it stands.
    fn answer(&self, seconds: f64) -> serde_json::Result<String>;
}

impl Work for Collection {
    fn step(&mut self, _: f64) -> bool {
        false
    }

    fn answer(&self, _: f64) -> serde_json::Result<String> {
        serde_json::to_string(&Vec::from_iter(self.entries().iter().map(Listing::new)))
    }
}

#[wasm_bindgen]
pub struct Call(Box<dyn Work>);

#[wasm_bindgen]
impl Call {
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, text: &str, options: &str) -> Result<Self, JsError> {
        let request = Request::new(text, options)?;
        Ok(Self(match name {
            "check" => Box::new(check::Check::new(request)?),
            "solve" => Box::new(solve::Solve::new(request)?),
            _ => Box::new(request.collection),
        }))
    }

    pub fn step(&mut self, seconds: f64) -> bool {
        self.0.step(seconds)
    }

    pub fn answer(&self, seconds: f64) -> Result<String, JsError> {
        Ok(self.0.answer(seconds)?)
    }
}
