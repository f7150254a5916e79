//! All the records as one JSON file.

use std::collections::BTreeMap;
use std::rc::Rc;

use js_sys::JSON;
use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::{Serializer, from_value};
use wasm_bindgen::JsValue;

use super::Store;
use super::records::{Kind, Records};

const FORMAT: &str = "sokoscope-backup";
const VERSION: u32 = 2;
const NOT_A_BACKUP: &str =
    "This file is not a Sokoscope backup, or it is damaged. Nothing was changed.";
const TOO_NEW: &str = "This backup is from a later release of Sokoscope. Nothing was changed.";
const NOT_SAVED: &str = "The backup could not be saved, because storage is full or unavailable. \
    Its work shows in this tab, but keep the file, and try again.";

#[derive(Serialize, Deserialize)]
struct Envelope {
    format: String,
    version: u32,
    /// Read only once the version is known.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    records: JsValue,
}

pub struct Backup {
    /// `None` if it is too large for the browser.
    pub json: Option<String>,
    /// What could not be read, in words.
    pub lacks: Vec<String>,
}

impl Store {
    /// All the work that can be had, saved or not.
    pub async fn backup(&self) -> Backup {
        let (mut records, mut lacks) = (Records::new(), Vec::new());
        if let Some(syncer) = &self.shared.syncer {
            syncer.reload();
            syncer.flush().await;
            if !syncer.is_current() {
                lacks.push("whatever other tabs and earlier visits have stored".into());
            }
            // The names of the texts that are missing are listed below.
            records = (syncer.texts(Kind::Text.prefix().into()).await).unwrap_or_default();
        }
        records.retain(|key, _| self.get(&key.replacen("text", "collection", 1)).is_some());
        records.extend(self.list(""));
        records.retain(|key, _| !Kind::History.holds(key));
        for (id, name) in self.collections() {
            if !records.contains_key(&Kind::Text.key(&id)) {
                records.remove(&Kind::Collection.key(&id));
                lacks.push(format!("the collection “{name}”"));
            }
        }
        Backup {
            json: write(&records),
            lacks,
        }
    }

    /// Adds a backup's work to what is here, and returns once the database has all of it. Gives how
    /// many records were sound, and how many not.
    pub async fn restore(&self, text: &str) -> Result<(usize, usize), &'static str> {
        let records = read(text)?;
        let syncer = self.shared.syncer.as_ref().ok_or(NOT_SAVED)?;
        // What is here decides what is added, so it must be up to date.
        syncer.reload();
        syncer.flush().await;
        let settings = self.settings();
        let damaged = self.absorb(&records);
        self.spare_device(&settings);
        self.shared.tab.forget();
        match syncer.flush().await {
            true => Ok((records.len() - damaged, damaged)),
            false => Err(NOT_SAVED),
        }
    }
}

fn write(records: &Records) -> Option<String> {
    let json = Serializer::json_compatible();
    let records =
        serde::Serializer::collect_map(&json, records.iter().map(|(key, value)| (key, &**value)));
    let envelope = Envelope {
        format: FORMAT.into(),
        version: VERSION,
        records: records.ok()?,
    };
    JSON::stringify(&envelope.serialize(&json).ok()?)
        .ok()?
        .as_string()
}

fn read(text: &str) -> Result<Records, &'static str> {
    let json = JSON::parse(text).map_err(|_| NOT_A_BACKUP)?;
    let envelope: Envelope = from_value(json).map_err(|_| NOT_A_BACKUP)?;
    if envelope.format != FORMAT {
        return Err(NOT_A_BACKUP);
    } else if envelope.version > VERSION {
        return Err(TOO_NEW);
    }
    let records: BTreeMap<String, String> =
        from_value(envelope.records).map_err(|_| NOT_A_BACKUP)?;
    let shared = |(key, value)| (key, Rc::from(value));
    Ok(records.into_iter().map(shared).collect())
}
