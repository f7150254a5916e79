//! [`Settings`] in the store, a record a value, so that two tabs can each change their own.

use std::rc::Rc;

use js_sys::{JSON, Object, Reflect};
use serde_wasm_bindgen::{from_value, to_value};
use sokoscope_core::solve::Method;
use wasm_bindgen::{JsCast, JsValue};

use super::Store;
use super::records::Kind;
use crate::settings::{MOST_MEGABYTES, Settings};

const MEMORY: &str = "search.megabytes";

impl Store {
    /// The records that [`settings`](Self::settings) follows from, which are quick to compare.
    pub fn setting_records(&self) -> Vec<(String, Rc<str>)> {
        self.list(Kind::Setting.prefix())
    }

    /// A stored value that makes no sense keeps its default, and spoils no other.
    pub fn settings(&self) -> Settings {
        let mut settings = Settings::for_device();
        for (name, _) in leaves(&settings) {
            let stored = self.leaf(&name);
            settings =
                (stored.and_then(|value| with(&settings, &name, &value))).unwrap_or(settings);
        }
        // Each of two tabs may have changed one of the pair.
        if !settings.search.method.serves(settings.search.goal) {
            settings.search.method = Method::Auto;
        }
        settings
    }

    pub fn change_settings(&self, edit: impl FnOnce(&mut Settings)) {
        let mut settings = self.settings();
        let old = leaves(&settings);
        edit(&mut settings);
        for (name, json) in leaves(&settings).iter().filter(|leaf| !old.contains(leaf)) {
            self.set_setting(name, json);
        }
    }

    /// After a restore: a memory limit from a larger device would kill this one's tab.
    pub(super) fn spare_device(&self, before: &Settings) {
        let default = Settings::for_device().search.megabytes;
        let safe = before.search.megabytes.max(default);
        if default < MOST_MEGABYTES && self.settings().search.megabytes > safe {
            self.change_settings(|settings| settings.search.megabytes = safe);
        }
    }

    /// The stored value of `theme` or `search.goal`. Version 1 has one record for all of `search`,
    /// and in it the memory limit that was then the default.
    fn leaf(&self, name: &str) -> Option<JsValue> {
        let own = |name: &str| JSON::parse(&self.setting(name)?).ok();
        own(name).or_else(|| {
            let (group, field) = name.split_once('.')?;
            let value = Reflect::get(&own(group)?, &field.into()).ok()?;
            (name != MEMORY || value != MOST_MEGABYTES).then_some(value)
        })
    }
}

/// The name of each value, and the value as JSON.
fn leaves(settings: &Settings) -> Vec<(String, String)> {
    fn collect(prefix: &str, group: &JsValue, leaves: &mut Vec<(String, String)>) {
        for field in Object::keys(group.unchecked_ref::<Object>()) {
            let name = prefix.to_owned() + &field.as_string().unwrap_or_default();
            let value = Reflect::get(group, &field).unwrap_or_default();
            if value.is_object() {
                collect(&(name + "."), &value, leaves);
            } else if let Some(json) = JSON::stringify(&value)
                .ok()
                .and_then(|json| json.as_string())
            {
                leaves.push((name, json));
            }
        }
    }
    let mut leaves = Vec::new();
    if let Ok(all) = to_value(settings) {
        collect("", &all, &mut leaves);
    }
    leaves
}

/// `settings` with `value` under `name`, if that makes sense.
fn with(settings: &Settings, name: &str, value: &JsValue) -> Option<Settings> {
    let all = to_value(settings).ok()?;
    let (group, field) = match name.split_once('.') {
        Some((group, field)) => (Reflect::get(&all, &group.into()).ok()?, field),
        None => (all.clone(), name),
    };
    Reflect::set(&group, &field.into(), value).ok()?;
    from_value(all).ok()
}
