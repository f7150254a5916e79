//! The text and the options of a call.

use std::fmt::Display;

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use sokoscope_core::deadlock::DetectorSet;
use sokoscope_core::format::{Collection, Entry};
use wasm_bindgen::JsError;

pub struct Request {
    pub collection: Collection,
    /// Those not yet taken.
    options: Map<String, Value>,
}

pub fn refuse(option: &str, cause: impl Display) -> JsError {
    JsError::new(&format!("option {option}: {cause}"))
}

impl Request {
    pub fn new(text: &str, options: &str) -> Result<Self, JsError> {
        Ok(Self {
            collection: Collection::parse(text)?,
            options: serde_json::from_str(options)?,
        })
    }

    pub fn take<T: DeserializeOwned>(&mut self, name: &str) -> Result<Option<T>, JsError> {
        let value = self.options.remove(name).map(serde_json::from_value);
        value.transpose().map_err(|error| refuse(name, error))
    }

    pub fn seconds(&mut self, name: &str, default: f64) -> Result<f64, JsError> {
        match self.take(name) {
            Ok(None) => Ok(default),
            Ok(Some(seconds)) if seconds >= 0.0 => Ok(seconds),
            _ => Err(refuse(
                name,
                "expected a number of seconds, such as 10 or 0.5",
            )),
        }
    }

    pub fn detectors(&mut self) -> Result<DetectorSet, JsError> {
        Ok(self.take("deadlocks")?.unwrap_or(DetectorSet::ALL))
    }

    /// The chosen level, or the only one. Every other option must have been taken.
    pub fn entry(mut self) -> Result<Entry, JsError> {
        let level: Option<usize> = self.take("level")?;
        if let Some(name) = self.options.keys().next() {
            return Err(refuse(name, "there is no such option"));
        }
        let entries = self.collection.entries();
        let count = entries.len();
        let entry = match level {
            Some(level) => entries.iter().find(|entry| entry.number() == level),
            None => entries.first().filter(|_| count == 1),
        };
        let cause = || {
            refuse(
                "level",
                format_args!("choose one of the text's levels, 1 to {count}"),
            )
        };
        entry.cloned().ok_or_else(cause)
    }
}
