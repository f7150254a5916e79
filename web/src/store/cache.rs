//! The records in memory, kept in step with the database and with other tabs.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use gloo_events::EventListener;
use js_sys::Array;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::spawn_local;
use web_sys::{BroadcastChannel, MessageEvent};
use yew::Callback;

use super::database::{Database, Refused};
use super::records::{Change, Kind, Records, merge};

/// Carries the keys that a tab has written.
const CHANNEL: &str = "sokoscope-records";

/// Why work is not being kept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trouble {
    /// The database did not open.
    Denied,
    /// A write failed.
    Full,
}

/// Reads and writes take effect here at once, so the app works the same without a database.
pub struct Cache {
    /// All but the texts of collections, which stay only until the database has them.
    pub records: RefCell<Records>,
    pub trouble: Cell<Option<Trouble>>,
    database: OnceCell<Database>,
    other_tabs: OnceCell<(BroadcastChannel, EventListener)>,
    on_change: Callback<()>,
}

impl Cache {
    pub fn new(on_change: Callback<()>) -> Self {
        Self {
            records: RefCell::default(),
            trouble: Cell::default(),
            database: OnceCell::new(),
            other_tabs: OnceCell::new(),
            on_change,
        }
    }

    pub async fn load(self: &Rc<Self>) {
        let trouble = self.connect().await.err().map(|Refused| Trouble::Denied);
        self.trouble.set(trouble);
        self.on_change.emit(());
    }

    async fn connect(self: &Rc<Self>) -> Result<(), Refused> {
        let database = Database::open().await?;
        let database = self.database.get_or_init(|| database);
        self.listen();
        // A slow database may open after the page has started without it.
        let early: Vec<Change> = self
            .records
            .borrow()
            .clone()
            .into_iter()
            .map(as_change)
            .collect();
        if !early.is_empty() {
            database.write(&early).await?;
        }
        self.apply(database.read_all(false).await?.into_iter().map(as_change));
        Ok(())
    }

    fn listen(self: &Rc<Self>) {
        let Ok(channel) = BroadcastChannel::new(CHANNEL) else {
            return;
        };
        let cache = Rc::downgrade(self);
        let listener = EventListener::new(&channel, "message", move |event| {
            let keys = event
                .unchecked_ref::<MessageEvent>()
                .data()
                .dyn_into::<Array>();
            if let (Some(cache), Ok(keys)) = (cache.upgrade(), keys) {
                spawn_local(cache.refresh(keys));
            }
        });
        _ = self.other_tabs.set((channel, listener));
    }

    async fn refresh(self: Rc<Self>, keys: Array) {
        for key in keys.iter().filter_map(|key| key.as_string()) {
            if let Some(database) = self.database.get()
                && let Ok(value) = database.read(&key).await
            {
                self.apply([(key, value)]);
            }
        }
        self.on_change.emit(());
    }

    /// Changes the records in memory, and tells whether any differs now.
    fn apply(&self, changes: impl IntoIterator<Item = Change>) -> bool {
        let mut records = self.records.borrow_mut();
        let mut differs = false;
        for (key, value) in changes {
            let old = records.remove(&key);
            let new = value.map(|value| merge(&key, old.as_deref(), value));
            differs |= new != old;
            records.extend(new.map(|value| (key, value)));
        }
        differs
    }

    /// Makes `changes` now, and saves them together in the background.
    pub fn write(self: &Rc<Self>, changes: Vec<Change>) {
        if self.apply(changes.iter().cloned()) {
            self.on_change.emit(());
            spawn_local(self.clone().save(changes));
        }
    }

    async fn save(self: Rc<Self>, changes: Vec<Change>) {
        let Some(database) = self.database.get() else {
            return;
        };
        if database.write(&changes).await.is_err() {
            self.trouble.set(Some(Trouble::Full));
            return self.on_change.emit(());
        }
        let keys = Array::new();
        for (key, _) in &changes {
            match Kind::of(key) {
                Some((Kind::Text, _)) => _ = self.records.borrow_mut().remove(key),
                _ => _ = keys.push(&JsValue::from(key)),
            }
        }
        if let Some((channel, _)) = self.other_tabs.get() {
            _ = channel.post_message(&keys);
        }
    }

    /// A record that may not be in memory.
    pub async fn fetch(&self, key: &str) -> Option<Rc<str>> {
        let held = self.records.borrow().get(key).cloned();
        match held {
            None => self.database.get()?.read(key).await.ok()?,
            held => held,
        }
    }

    /// Every record, saved or not.
    pub async fn fetch_all(&self) -> Records {
        let mut all = match self.database.get() {
            Some(database) => database.read_all(true).await.unwrap_or_default(),
            None => Records::new(),
        };
        all.extend(self.records.borrow().clone());
        all
    }
}

fn as_change((key, value): (String, Rc<str>)) -> Change {
    (key, Some(value))
}
