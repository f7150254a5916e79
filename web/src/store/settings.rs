//! [`Settings`] in the store, a record a field, so that two tabs can each change their own.

use js_sys::{JSON, Object, Reflect};
use serde_wasm_bindgen::{from_value, to_value};
use wasm_bindgen::JsCast;
use yew::prelude::*;

use super::{Store, use_store};
use crate::settings::{Settings, SettingsHandle};

/// The settings, which start as stored and are stored as they change.
#[hook]
pub fn use_stored_settings() -> SettingsHandle {
    let store = use_store();
    let settings = use_reducer_eq(|| load(&store));
    let saved = use_mut_ref(|| fields(&settings));
    use_effect_with(*settings, move |settings| {
        let old = saved.replace(fields(settings));
        for (name, json) in saved.borrow().iter().filter(|field| !old.contains(field)) {
            store.set_setting(name, json);
        }
    });
    settings
}

/// Puts the stored settings into effect, as after a restore.
pub fn reload_settings(store: &Store, settings: &SettingsHandle) {
    let stored = load(store);
    settings.dispatch(Box::new(move |settings| *settings = stored));
}

fn object(settings: &Settings) -> Object {
    to_value(settings)
        .map(JsCast::unchecked_into)
        .unwrap_or_default()
}

/// The name of each field, and its value as JSON.
fn fields(settings: &Settings) -> Vec<(String, String)> {
    let object = object(settings);
    let field = |name| {
        let json = JSON::stringify(&Reflect::get(&object, &name).ok()?).ok()?;
        Some((name.as_string()?, json.as_string()?))
    };
    Object::keys(&object).iter().filter_map(field).collect()
}

/// A stored field that makes no sense keeps its default, and spoils no other.
fn load(store: &Store) -> Settings {
    let with_stored = |settings: &Settings, name: &str| {
        let (object, value) = (object(settings), JSON::parse(&store.setting(name)?).ok()?);
        Reflect::set(&object, &name.into(), &value).ok()?;
        from_value(object.into()).ok()
    };
    let defaults = Settings::default();
    fields(&defaults)
        .iter()
        .fold(defaults, |settings, (name, _)| {
            with_stored(&settings, name).unwrap_or(settings)
        })
}
