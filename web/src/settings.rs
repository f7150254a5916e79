//! The user's preferences.

use std::ops::Deref;

use js_sys::Reflect;
use serde::{Deserialize, Serialize};
use sokoscope_worker::jobs::solve::Config;
use wasm_bindgen::UnwrapThrowExt;
use yew::prelude::*;

use crate::browser::{matches_media, window};
use crate::store::{Store, use_store};

/// The default memory limit where there is room for it.
pub const MOST_MEGABYTES: u32 = 1024;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Theme {
    #[default]
    System,
    Light,
    Dark,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub theme: Theme,
    pub search: Config,
    /// The most workers for one search, or 0 for as many as there are cores.
    pub workers: u32,
    /// Steps a second in playback.
    pub speed: u32,
    /// Whether positions are judged as they are played.
    pub coach: bool,
    pub dead_squares: bool,
    /// Whether the evaluation shows: the moves to go, and the cost of every push within reach.
    pub every_push: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            theme: Theme::System,
            search: Config::default(),
            workers: 0,
            speed: 8,
            coach: true,
            dead_squares: false,
            every_push: false,
        }
    }
}

impl Settings {
    /// The defaults, with a memory limit that this device can bear.
    pub fn for_device() -> Self {
        let gigabytes = Reflect::get(&window().navigator(), &"deviceMemory".into());
        let agent = window().navigator().user_agent().unwrap_or_default();
        let is_handheld = agent.contains("Mobi") || matches_media("(pointer: coarse)");
        let mut settings = Self::default();
        settings.search.megabytes =
            default_megabytes(gigabytes.ok().and_then(|size| size.as_f64()), is_handheld);
        settings
    }
}

/// An eighth of the device's memory, as a power of two. A phone ends a tab long before its memory is
/// full, and Safari and Firefox do not tell how much there is.
fn default_megabytes(gigabytes: Option<f64>, is_handheld: bool) -> u32 {
    const LEAST: u32 = 128;
    const MOST_IN_HAND: u32 = 512;
    const UNKNOWN_IN_HAND: u32 = 256;
    let (most, unknown) = match is_handheld {
        true => (MOST_IN_HAND, UNKNOWN_IN_HAND),
        false => (MOST_MEGABYTES, MOST_MEGABYTES),
    };
    let eighth = gigabytes.map_or(unknown, |size| (size * 1024.0 / 8.0) as u32);
    1 << eighth.clamp(LEAST, most).ilog2()
}

/// The settings as they are stored, and the way to change them. It is a context.
#[derive(Clone)]
pub struct SettingsHandle {
    settings: Settings,
    store: Store,
}

impl PartialEq for SettingsHandle {
    fn eq(&self, other: &Self) -> bool {
        self.settings == other.settings
    }
}

impl Deref for SettingsHandle {
    type Target = Settings;

    fn deref(&self) -> &Settings {
        &self.settings
    }
}

/// For the component that provides the context.
#[hook]
pub fn use_stored_settings() -> SettingsHandle {
    let store = use_store();
    let settings = *use_memo(store.setting_records(), |_| store.settings());
    SettingsHandle { settings, store }
}

#[hook]
pub fn use_settings() -> SettingsHandle {
    use_context().unwrap_throw()
}

/// A callback that writes its value into the settings.
pub fn setter<T: 'static>(settings: &SettingsHandle, set: fn(&mut Settings, T)) -> Callback<T> {
    let store = settings.store.clone();
    Callback::from(move |value| store.change_settings(|settings| set(settings, value)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_memory_limit_suits_the_device() {
        let sizes = [None, Some(0.25), Some(2.0), Some(6.0), Some(32.0)];
        let limits = |is_handheld| sizes.map(|size| default_megabytes(size, is_handheld));
        assert_eq!(limits(false), [1024, 128, 256, 512, 1024]);
        assert_eq!(limits(true), [256, 128, 256, 512, 512]);
    }
}
