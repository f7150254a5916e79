//! The envelopes around each job's own messages.
//!
//! A worker runs one job at a time. It says `Ready` once; then each `Start` is answered by any
//! number of reports and exactly one `Ended`.

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_wasm_bindgen::preserve;
use wasm_bindgen::{JsValue, UnwrapThrowExt};

#[derive(Serialize, Deserialize)]
pub enum ToWorker {
    /// A job's name and the job.
    Start(String, #[serde(with = "preserve")] JsValue),
    Command(#[serde(with = "preserve")] JsValue),
    /// Pauses or resumes.
    Pause(bool),
    Cancel,
}

#[derive(Serialize, Deserialize)]
pub enum ToPage {
    Ready,
    Report(#[serde(with = "preserve")] JsValue),
    /// Something went wrong that the job can do without.
    Warning(String),
    /// The warnings that start with this no longer hold.
    Withdrawal(String),
    /// The error if the job failed, and the bytes that the worker now holds for good.
    Ended(Option<String>, usize),
}

/// A message as it is posted.
pub fn encode(message: &impl Serialize) -> JsValue {
    serde_wasm_bindgen::to_value(message).unwrap_throw()
}

/// A message as it was posted. Both ends come from one build, so this fails only through a bug.
pub fn decode<T: DeserializeOwned>(message: JsValue) -> T {
    serde_wasm_bindgen::from_value(message).unwrap_throw()
}
