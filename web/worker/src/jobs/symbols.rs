//! Guesses what the symbols of a text stand for, and reads it once someone has confirmed that.

use serde::{Deserialize, Serialize};
use sokoscope_core::format::{Collection, Legend};
use sokoscope_pictures::{Key, Reading, Shortlist};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::Blob;

use crate::{Job, Link};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Propose {
    /// A text in UTF-8.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    pub file: JsValue,
    /// Those that were confirmed before, as they are stored.
    pub legends: Vec<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Transcribe {
    #[serde(with = "serde_wasm_bindgen::preserve")]
    pub file: JsValue,
    pub key: Key,
    pub reading: Reading,
}

#[derive(Serialize, Deserialize)]
pub struct Transcript {
    /// The legend to store.
    pub legend: String,
    /// All the levels, in the standard symbols.
    pub sok: String,
}

async fn text(file: &JsValue) -> String {
    let text = JsFuture::from(file.unchecked_ref::<Blob>().text()).await;
    text.ok().and_then(|it| it.as_string()).unwrap_or_default()
}

/// Why `text` gives no level in `legend`.
fn fault(text: &str, legend: &Legend) -> String {
    match Collection::parse_with(text, legend) {
        Ok(all) => (all.entries().iter())
            .find_map(|entry| Some(entry.level().err()?.to_string()))
            .unwrap_or_default(),
        Err(error) => error.to_string(),
    }
}

impl Job for Propose {
    const NAME: &'static str = "propose";
    const MODULE: &'static str = "picture";
    /// A failure is shown in the dialog, and not as a notice.
    type Report = Result<(Key, Shortlist), String>;
    type Command = ();

    async fn run(self, link: &Link<Self>) -> Result<(), String> {
        let text = text(&self.file).await;
        let legends: Vec<Legend> = self.legends.iter().flat_map(|it| it.parse()).collect();
        let proposal = sokoscope_pictures::propose(&text, &legends);
        link.report(&proposal.ok_or_else(|| fault(&text, &Legend::default())));
        Ok(())
    }
}

impl Job for Transcribe {
    const NAME: &'static str = "transcribe";
    const MODULE: &'static str = "picture";
    type Report = Result<Transcript, String>;
    type Command = ();

    async fn run(self, link: &Link<Self>) -> Result<(), String> {
        let (text, legend) = (text(&self.file).await, self.key.legend(&self.reading));
        let read = Collection::parse_with(&text, &legend).ok();
        let transcript = read.filter(Collection::has_level).map(|all| Transcript {
            legend: legend.to_string(),
            sok: all.to_sok(),
        });
        link.report(&transcript.ok_or_else(|| fault(&text, &legend)));
        Ok(())
    }
}
