//! The user's work: collections, edited levels, best solutions, lesson progress and settings.
//!
//! Components reach it through [`use_store`], and render again when it changes. Reads and writes
//! are immediate; the database follows in the background.

mod backup;
mod cache;
mod database;
mod provider;
mod records;
mod settings;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use js_sys::{Date, Math};
use sokoscope_core::level::{Level, Moves};

use cache::Cache;
pub use provider::{StoreProvider, use_store};
pub use records::Best;
use records::{Kind, solution_key, solution_value};
pub use settings::{reload_settings, use_stored_settings};

/// A handle on the user's work. Two differ if the work changed in between.
#[derive(Clone)]
pub struct Store {
    cache: Rc<Cache>,
    revision: u32,
}

impl PartialEq for Store {
    fn eq(&self, other: &Self) -> bool {
        self.revision == other.revision
    }
}

impl Store {
    fn get(&self, key: &str) -> Option<Rc<str>> {
        self.cache.records.borrow().get(key).cloned()
    }

    fn set(&self, key: String, value: Rc<str>) {
        self.cache.write(vec![(key, Some(value))]);
    }

    /// The id and the value of each record of `kind`, in the order of the ids.
    fn list(&self, kind: Kind) -> Vec<(String, Rc<str>)> {
        let records = self.cache.records.borrow();
        let from_first = records.range(kind.key("")..);
        from_first
            .map_while(|(key, value)| {
                Some((key.strip_prefix(kind.prefix())?.into(), value.clone()))
            })
            .collect()
    }

    /// A setting. Any release may have written it, so ignore a value that makes no sense.
    pub fn setting(&self, name: &str) -> Option<Rc<str>> {
        self.get(&Kind::Setting.key(name))
    }

    pub fn set_setting(&self, name: &str, value: &str) {
        self.set(Kind::Setting.key(name), value.into());
    }

    /// Whether the lesson, or the part of one, with this id is finished.
    pub fn is_done(&self, lesson: &str) -> bool {
        self.get(&Kind::Lesson.key(lesson)).is_some()
    }

    pub fn mark_done(&self, lesson: &str) {
        self.set(Kind::Lesson.key(lesson), "done".into());
    }

    /// Whether a solution of `level` is kept. Unlike [`best`](Self::best) it replays nothing.
    pub fn is_solved(&self, level: &Level) -> bool {
        self.get(&solution_key(level)).is_some()
    }

    /// The best solutions of `level`, whichever collection it came from.
    pub fn best(&self, level: &Level) -> Option<Best> {
        Best::read(level, &self.get(&solution_key(level))?)
    }

    /// Keeps `moves` if they solve `level` and are the best so far by moves or by pushes.
    pub fn record(&self, level: &Level, moves: &Moves) {
        if let Some(replay) = level
            .replay(moves.directions())
            .ok()
            .filter(|replay| replay.solved)
        {
            self.set(
                solution_key(level),
                solution_value(&replay.moves, &replay.moves),
            );
        }
    }

    /// The id and the name of each imported collection.
    pub fn collections(&self) -> Vec<(String, Rc<str>)> {
        self.list(Kind::Collection)
    }

    pub async fn collection_text(&self, id: &str) -> Option<Rc<str>> {
        self.cache.fetch(&Kind::Text.key(id)).await
    }

    /// Keeps a collection and returns its id. The same text is kept only once.
    pub fn add_collection(&self, name: &str, text: Rc<str>) -> String {
        let mut hasher = DefaultHasher::new();
        text.hash(&mut hasher);
        let id = format!("{:016x}", hasher.finish());
        self.cache.write(vec![
            (Kind::Text.key(&id), Some(text)),
            (Kind::Collection.key(&id), Some(name.into())),
        ]);
        id
    }

    /// Forgets a collection, but not the solutions of its levels.
    pub fn remove_collection(&self, id: &str) {
        self.cache.write(
            [Kind::Text, Kind::Collection]
                .map(|kind| (kind.key(id), None))
                .into(),
        );
    }

    /// The id and the SOK text of each edited level, the most recently edited last.
    pub fn levels(&self) -> Vec<(String, Rc<str>)> {
        self.list(Kind::Level)
    }

    /// Keeps an edited level in place of `previous`, and returns its id. The id is new each time,
    /// so two tabs that edit the same level end with a level each.
    pub fn save_level(&self, previous: Option<&str>, text: &str) -> String {
        let id = format!(
            "{:014}-{:08x}",
            Date::now() as u64,
            (Math::random() * f64::from(u32::MAX)) as u32
        );
        let mut changes = vec![(Kind::Level.key(&id), Some(text.into()))];
        changes.extend(previous.map(|id| (Kind::Level.key(id), None)));
        self.cache.write(changes);
        id
    }

    pub fn remove_level(&self, id: &str) {
        self.cache.write(vec![(Kind::Level.key(id), None)]);
    }

    /// Everything, as the text of a backup file. `None` if that is too large for the browser.
    pub async fn backup(&self) -> Option<String> {
        backup::write(&self.cache.fetch_all().await)
    }

    /// Adds a backup's work to what is here. Returns how many records were sound, and how many not.
    pub fn restore(&self, text: &str) -> Result<(usize, usize), &'static str> {
        let (changes, damaged) = backup::read(text)?;
        let sound = changes.len();
        self.cache.write(changes);
        Ok((sound, damaged))
    }
}
