//! The little that one tab remembers for itself across reloads: where it is.

use std::cell::RefCell;
use std::collections::BTreeMap;

use web_sys::Storage;

use crate::browser::window;

/// The chosen level. A setting of this name holds the last one that any tab chose.
pub const PLACE: &str = "place";
/// The key of the bookmark of the game on the board.
pub const GAME: &str = "game";

#[derive(Default)]
pub struct Tab {
    notes: RefCell<BTreeMap<&'static str, String>>,
    /// Without it, a reload starts where the user was last in any tab, which does no harm.
    session: Option<Storage>,
}

impl Tab {
    pub fn load() -> Self {
        let session = window().session_storage().ok().flatten();
        let read = |name| Some((name, session.as_ref()?.get_item(&key(name)).ok()??));
        Self {
            notes: RefCell::new([PLACE, GAME].into_iter().filter_map(read).collect()),
            session,
        }
    }

    pub fn recall(&self, name: &str) -> Option<String> {
        self.notes.borrow().get(name).cloned()
    }

    pub fn remember(&self, name: &'static str, value: &str) {
        if self
            .notes
            .borrow_mut()
            .insert(name, value.into())
            .as_deref()
            != Some(value)
        {
            _ = (self.session.as_ref()).map(|session| session.set_item(&key(name), value));
        }
    }

    pub fn forget(&self) {
        for name in self.notes.take().into_keys() {
            _ = (self.session.as_ref()).map(|session| session.remove_item(&key(name)));
        }
    }
}

fn key(name: &str) -> String {
    format!("sokoscope-{name}")
}
