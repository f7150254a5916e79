//! All the records as one JSON file.

use std::collections::BTreeMap;

use js_sys::JSON;
use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::{Serializer, from_value};
use wasm_bindgen::JsValue;

use super::records::{Change, Records, VERSION, verified};

const FORMAT: &str = "sokoscope-backup";
const NOT_A_BACKUP: &str =
    "This file is not a Sokoscope backup, or it is damaged. Nothing was changed.";
const TOO_NEW: &str = "This backup is from a later release of Sokoscope. Nothing was changed.";

#[derive(Serialize, Deserialize)]
struct Backup {
    format: String,
    version: u32,
    /// Read only once the version is known.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    records: JsValue,
}

pub fn write(records: &Records) -> Option<String> {
    let json = Serializer::json_compatible();
    let records =
        serde::Serializer::collect_map(&json, records.iter().map(|(key, value)| (key, &**value)));
    let backup = Backup {
        format: FORMAT.into(),
        version: VERSION,
        records: records.ok()?,
    };
    JSON::stringify(&backup.serialize(&json).ok()?)
        .ok()?
        .as_string()
}

/// The sound records of a backup, and the number of damaged ones.
pub fn read(text: &str) -> Result<(Vec<Change>, usize), &'static str> {
    let json = JSON::parse(text).map_err(|_| NOT_A_BACKUP)?;
    let backup: Backup = from_value(json).map_err(|_| NOT_A_BACKUP)?;
    if backup.format != FORMAT {
        return Err(NOT_A_BACKUP);
    } else if backup.version > VERSION {
        return Err(TOO_NEW);
    }
    let records: BTreeMap<String, String> = from_value(backup.records).map_err(|_| NOT_A_BACKUP)?;
    let total = records.len();
    let sound: Vec<Change> = records
        .into_iter()
        .filter_map(|(key, value)| verified(&key, &value).map(|value| (key, Some(value))))
        .collect();
    let damaged = total - sound.len();
    Ok((sound, damaged))
}
