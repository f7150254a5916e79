//! The only home of the user's work: collections, levels, games, proofs, rules, lesson progress and
//! settings.
//!
//! Components reach it through [`use_store`], and render again when it changes. Reads and writes
//! are immediate; the database follows in the background, and [`KeptSign`] says when it has.

mod backup;
mod bounds;
mod database;
mod drafts;
mod eviction;
mod games;
mod homework;
mod journal;
mod ledger;
mod made;
mod par;
mod provider;
mod puzzles;
mod records;
mod restore;
mod rules;
mod sets;
mod settings;
mod skins;
mod solved;
mod sync;
mod tab;
#[cfg(test)]
mod testing;

use std::cell::RefCell;
use std::rc::Rc;

use yew::Callback;

pub use bounds::Bounds;
pub use drafts::{Draft, History, Shelf};
pub use eviction::warning as eviction_warning;
pub use games::{Bookmark, Cause, KeptGame, Origin, Scorebook};
use ledger::Ledger;
pub use made::{Made, Series};
pub use par::{Best, cost};
pub use provider::{KeptSign, StoreProvider, use_store};
pub use records::fingerprint;
use records::{Change, Kind};
pub use sets::{FIRST_SET, Set};
pub use solved::{Solved, Standing};
use sync::Syncer;
use tab::Tab;
#[cfg(test)]
pub use testing::Disk;

/// The setting that names the level that the user chose last, in any tab.
const PLACE: &str = "place";

struct Shared {
    ledger: Rc<RefCell<Ledger>>,
    /// Without one, the work lasts as long as the page.
    syncer: Option<Rc<Syncer>>,
    /// Tells this load of the page from every other.
    visit: String,
    tab: Rc<Tab>,
    /// Milliseconds since 1970.
    clock: fn() -> u64,
    on_change: Callback<()>,
}

impl Shared {
    fn new(visit: String, clock: fn() -> u64, on_change: Callback<()>) -> Self {
        Self {
            ledger: Rc::default(),
            syncer: None,
            tab: Rc::default(),
            visit,
            clock,
            on_change,
        }
    }
}

/// A handle on the user's work. Two differ if the work changed in between, but both read the latest.
#[derive(Clone)]
pub struct Store {
    shared: Rc<Shared>,
    revision: u32,
}

impl PartialEq for Store {
    fn eq(&self, other: &Self) -> bool {
        self.revision == other.revision
    }
}

impl Store {
    fn get(&self, key: &str) -> Option<Rc<str>> {
        self.shared.ledger.borrow().get(key)
    }

    /// The rest of the key, and the value, of each record whose key starts with `prefix`.
    fn list(&self, prefix: &str) -> Vec<(String, Rc<str>)> {
        let ledger = self.shared.ledger.borrow();
        let found = ledger.under(prefix);
        found
            .map(|(key, value)| (key[prefix.len()..].into(), value.clone()))
            .collect()
    }

    /// Makes `changes` now, and saves them in the background.
    fn write(&self, changes: Vec<Change>) {
        let has_file = changes.iter().any(|(key, _)| Kind::Text.holds(key));
        if self.shared.ledger.borrow_mut().write(changes) {
            self.shared.on_change.emit(());
            match &self.shared.syncer {
                Some(syncer) if has_file => _ = syncer.insist(),
                Some(syncer) => _ = syncer.sync(),
                None => {}
            }
        }
    }

    fn set(&self, key: String, value: &str) {
        self.write(vec![(key, Some(value.into()))]);
    }

    /// The changes that delete each record whose key starts with `prefix`.
    fn deletions(&self, prefix: &str) -> Vec<Change> {
        let ledger = self.shared.ledger.borrow();
        let found = ledger.under(prefix);
        found.map(|(key, _)| (key.clone(), None)).collect()
    }

    fn now(&self) -> u64 {
        (self.shared.clock)()
    }

    /// A setting. Any release may have written it, so ignore a value that makes no sense.
    pub fn setting(&self, name: &str) -> Option<Rc<str>> {
        self.get(&Kind::Setting.key(name))
    }

    pub fn set_setting(&self, name: &str, value: &str) {
        self.set(Kind::Setting.key(name), value);
    }

    /// Where this tab was, or else where the user was last.
    pub fn place(&self) -> Option<String> {
        self.shared
            .tab
            .place
            .get()
            .or_else(|| Some(self.setting(PLACE)?.to_string()))
    }

    /// Notes where this tab is. If the user chose to go there, new tabs start there too.
    pub fn set_place(&self, place: &str, is_choice: bool) {
        self.shared.tab.place.set(Some(place));
        if is_choice {
            self.set_setting(PLACE, place);
        }
    }

    /// Whether the lesson, or the part of one, with this id is finished.
    pub fn is_done(&self, lesson: &str) -> bool {
        self.get(&Kind::Lesson.key(lesson)).is_some()
    }

    pub fn mark_done(&self, lesson: &str) {
        self.set(Kind::Lesson.key(lesson), "done");
    }

    /// The id and the name of each imported collection.
    pub fn collections(&self) -> Vec<(String, Rc<str>)> {
        self.list(Kind::Collection.prefix())
    }

    /// `None` if it cannot be read.
    pub async fn collection_text(&self, id: &str) -> Option<Rc<str>> {
        let key = Kind::Text.key(id);
        if let Some(unsaved) = self.get(&key) {
            return Some(unsaved);
        }
        let syncer = self.shared.syncer.as_ref()?;
        syncer.texts(key.clone()).await.ok()?.remove(&key)
    }

    /// Keeps a collection and returns its id. The same text is kept only once, under the name
    /// that it has.
    pub fn add_collection(&self, name: &str, text: Rc<str>) -> String {
        let id = fingerprint(&text);
        let name = self.get(&Kind::Collection.key(&id)).unwrap_or(name.into());
        self.write(vec![
            (Kind::Text.key(&id), Some(text)),
            (Kind::Collection.key(&id), Some(name)),
        ]);
        id
    }

    /// It does not bring back one that another tab has removed.
    pub fn rename_collection(&self, id: &str, name: &str) {
        let key = Kind::Collection.key(id);
        if self.get(&key).is_some() {
            self.set(key, name);
        }
    }

    /// Forgets a collection, but not the games of its levels.
    pub fn remove_collection(&self, id: &str) {
        let mut changes = self.deletions(&Kind::Batch.key(&format!("{id}/")));
        changes.extend([Kind::Text, Kind::Collection].map(|kind| (kind.key(id), None)));
        self.write(changes);
    }

    /// A page of a table of results. The table's name starts with its collection's id and a slash.
    pub fn results(&self, table: &str, page: usize) -> Option<Rc<str>> {
        self.get(&Kind::Batch.key(&format!("{table}/{page}")))
    }

    pub fn set_results(&self, table: &str, page: usize, rows: &str) {
        self.set(Kind::Batch.key(&format!("{table}/{page}")), rows);
    }

    pub fn clear_results(&self, table: &str) {
        self.write(self.deletions(&Kind::Batch.key(&format!("{table}/"))));
    }
}
