//! Changes that the database has not committed when a tab is left.
//!
//! A browser aborts a page's transactions when the page goes, but finishes a write to local storage.
//! So what is unsaved goes there, and the next page to load takes it on.

use std::cell::Cell;

use js_sys::JSON;
use serde_wasm_bindgen::{from_value, to_value};

use super::ledger::Ledger;
use super::records::Change;
use crate::browser::{local_storage, random_id};

const PREFIX: &str = "sokoscope-unsaved-";
/// Browsers allow about five million characters in all.
const MOST_BYTES: usize = 2 << 20;

thread_local! {
    static KEY: String = PREFIX.to_owned() + &random_id();
    static IS_WRITTEN: Cell<bool> = const { Cell::new(false) };
}

/// Writes down what is unsaved, the small records first, and tells whether all of it fitted.
pub fn write(ledger: &Ledger) -> bool {
    let (small, files) = ledger.unsaved();
    let (mut changes, mut room, mut is_whole) = (Vec::new(), MOST_BYTES, true);
    for batch in [&small].into_iter().chain(&files) {
        let pairs = batch.iter().map(|(key, value)| (key, value.as_deref()));
        let size = |(key, value): (&String, Option<&str>)| key.len() + value.map_or(0, str::len);
        match room.checked_sub(pairs.clone().map(size).sum()) {
            Some(left) => {
                room = left;
                changes.extend(pairs);
            }
            None => is_whole = false,
        }
    }
    IS_WRITTEN.set(!changes.is_empty());
    let key = KEY.with(String::clone);
    if changes.is_empty() {
        local_storage().inspect(|storage| _ = storage.remove_item(&key));
        return is_whole;
    }
    let put = || {
        let json = JSON::stringify(&to_value(&changes).ok()?).ok()?;
        local_storage()?.set_item(&key, &json.as_string()?).ok()
    };
    put().is_some() && is_whole
}

/// Keeps a journal, if there is one, from holding changes that are saved or out of date.
pub fn update(ledger: &Ledger) {
    if IS_WRITTEN.get() {
        write(ledger);
    }
}

/// Takes over the changes that other pages have left.
pub fn adopt() -> Vec<Change> {
    let Some(storage) = local_storage() else {
        return Vec::new();
    };
    let keys = (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?);
    let keys: Vec<String> = keys.filter(|key| key.starts_with(PREFIX)).collect();
    let take = |key: &String| -> Option<Vec<(String, Option<String>)>> {
        let json = storage.get_item(key).ok()??;
        storage.remove_item(key).ok()?;
        from_value(JSON::parse(&json).ok()?).ok()
    };
    let changes = keys.iter().filter_map(take).flatten();
    changes
        .map(|(key, value)| (key, value.map(Into::into)))
        .collect()
}
