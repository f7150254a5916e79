//! The user's preferences.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use sokoscope_worker::jobs::solve::Config;
use wasm_bindgen::UnwrapThrowExt;
use yew::prelude::*;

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

impl Reducible for Settings {
    type Action = Box<dyn FnOnce(&mut Self)>;

    fn reduce(self: Rc<Self>, edit: Self::Action) -> Rc<Self> {
        let mut settings = *self;
        edit(&mut settings);
        Rc::new(settings)
    }
}

pub type SettingsHandle = UseReducerHandle<Settings>;

#[hook]
pub fn use_settings() -> SettingsHandle {
    use_context().unwrap_throw()
}

/// A callback that writes its value into the settings.
pub fn setter<T: 'static>(settings: &SettingsHandle, set: fn(&mut Settings, T)) -> Callback<T> {
    let settings = settings.dispatcher();
    Callback::from(move |value| settings.dispatch(Box::new(move |settings| set(settings, value))))
}
