//! The little that one tab remembers for itself across reloads: where it is.

use std::cell::RefCell;

use web_sys::Storage;

use crate::browser::window;

#[derive(Default)]
pub struct Tab {
    /// The chosen level.
    pub place: Note,
    /// The key of the bookmark of the game on the board.
    pub game: Note,
    /// Its last few visits that kept work on a sliding-tile puzzle, the latest first.
    pub visits: Note,
}

impl Tab {
    pub fn load() -> Self {
        Self {
            place: Note::load("sokoscope-place"),
            game: Note::load("sokoscope-game"),
            visits: Note::load("sokoscope-visits"),
        }
    }
}

#[derive(Default)]
pub struct Note {
    key: &'static str,
    value: RefCell<Option<String>>,
    /// Without it, a reload starts where the user was last in any tab, which does no harm.
    session: Option<Storage>,
}

impl Note {
    fn load(key: &'static str) -> Self {
        let session = window().session_storage().ok().flatten();
        let value = session
            .as_ref()
            .and_then(|session| session.get_item(key).ok()?);
        Self {
            key,
            value: value.into(),
            session,
        }
    }

    pub fn get(&self) -> Option<String> {
        self.value.borrow().clone()
    }

    pub fn set(&self, value: Option<&str>) {
        if self.value.replace(value.map(String::from)).as_deref() != value {
            _ = self.session.as_ref().map(|session| match value {
                Some(value) => session.set_item(self.key, value),
                None => session.remove_item(self.key),
            });
        }
    }
}
