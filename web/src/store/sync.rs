//! Keeps the ledger in step with the database and with other tabs.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use js_sys::{Array, Promise};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, future_to_promise};
use web_sys::{BroadcastChannel, MessageEvent};
use yew::Callback;

use super::database::{Database, Refused};
use super::ledger::Ledger;
use super::records::{Change, Kind, Records, affected, is_merged};
use super::{eviction, journal};

/// Carries the keys that a tab has written.
const CHANNEL: &str = "sokoscope-records";
/// How long the page waits for its records, and later for a write, before it says so.
const LOAD_PATIENCE_MS: u32 = 4000;
const WRITE_PATIENCE_MS: u32 = 10_000;
/// The pause before what has failed is tried again. It doubles each time.
const FIRST_RETRY_MS: u32 = 1000;
const LONGEST_RETRY_MS: u32 = 60_000;
/// With more changes than this, one read of everything is quicker than a read of each.
const MOST_PREFIXES: usize = 200;

/// Why work is not being kept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trouble {
    /// The database has never opened.
    Denied,
    /// A read failed, or nothing answers.
    Silent,
    /// A write failed.
    Full,
}

/// Works in rounds, one at a time: each writes what is unsaved, then reads what others have written.
#[derive(Default)]
pub struct Syncer {
    ledger: Rc<RefCell<Ledger>>,
    database: Database,
    other_tabs: OnceCell<(BroadcastChannel, EventListener)>,
    on_change: Callback<()>,
    pub trouble: Cell<Option<Trouble>>,
    /// The starts of the keys to read again. The empty one stands for all.
    stale: RefCell<Vec<String>>,
    /// Resolves when no more rounds are due.
    rounds: RefCell<Option<Promise>>,
    is_due: Cell<bool>,
    has_loaded: Cell<bool>,
    /// A collection that did not fit is not offered again with every move.
    has_refused_file: Cell<bool>,
    retry: RefCell<Option<(u32, Timeout)>>,
}

impl Syncer {
    /// Loads the records. `on_change` hears when they, or how safe they are, may have changed.
    pub fn start(ledger: Rc<RefCell<Ledger>>, on_change: Callback<()>) -> Rc<Self> {
        let syncer = Rc::new(Self {
            ledger,
            on_change,
            ..Self::default()
        });
        syncer.ledger.borrow_mut().write(journal::adopt());
        syncer.listen();
        syncer.reload();
        syncer
    }

    fn listen(self: &Rc<Self>) {
        let Ok(channel) = BroadcastChannel::new(CHANNEL) else {
            return;
        };
        let syncer = Rc::downgrade(self);
        let listener = EventListener::new(&channel, "message", move |event| {
            let keys = event.unchecked_ref::<MessageEvent>().data();
            if let (Some(syncer), Ok(keys)) = (syncer.upgrade(), keys.dyn_into::<Array>()) {
                let keys = keys.iter().filter_map(|key| key.as_string());
                syncer.doubt(keys.flat_map(|key| affected(&key)));
                _ = syncer.sync();
            }
        });
        _ = self.other_tabs.set((channel, listener));
    }

    /// Has the keys with these starts read again.
    fn doubt(&self, prefixes: impl IntoIterator<Item = String>) {
        let mut stale = self.stale.borrow_mut();
        for prefix in prefixes {
            if prefix.is_empty() || stale.len() >= MOST_PREFIXES {
                *stale = vec![String::new()];
            } else if !stale.iter().any(|other| prefix.starts_with(other)) {
                stale.push(prefix);
            }
        }
    }

    /// Reads everything again, as after a time in which this tab may have heard nothing.
    pub fn reload(self: &Rc<Self>) {
        self.doubt([String::new()]);
        _ = self.sync();
    }

    /// Has another round made.
    pub fn sync(self: &Rc<Self>) -> Promise {
        self.is_due.set(true);
        let start = || {
            let syncer = self.clone();
            future_to_promise(async move {
                while syncer.is_due.take() {
                    syncer.round().await;
                }
                syncer.rounds.take();
                Ok(JsValue::NULL)
            })
        };
        self.rounds.borrow_mut().get_or_insert_with(start).clone()
    }

    /// Has a round made that tries even what was refused.
    pub fn insist(self: &Rc<Self>) -> Promise {
        self.has_refused_file.set(false);
        self.sync()
    }

    /// Tries to save everything now, and tells whether all is committed.
    pub async fn flush(self: &Rc<Self>) -> bool {
        _ = JsFuture::from(self.insist()).await;
        self.ledger.borrow().unsaved_keys().next().is_none()
    }

    async fn round(self: &Rc<Self>) {
        let patience = match self.has_loaded.replace(true) {
            true => WRITE_PATIENCE_MS,
            false => LOAD_PATIENCE_MS,
        };
        let waiting = self.clone();
        let _slow = Timeout::new(patience, move || waiting.report(Some(Trouble::Silent)));
        let is_written = self.write().await;
        let is_read = self.read().await;
        let trouble = match (is_read, is_written) {
            _ if !self.database.has_opened.get() => Some(Trouble::Denied),
            (false, _) => Some(Trouble::Silent),
            (_, false) => Some(Trouble::Full),
            _ => None,
        };
        let last = self.retry.take().map(|(pause, _)| pause);
        if trouble.is_some() {
            let pause = last.map_or(FIRST_RETRY_MS, |last| LONGEST_RETRY_MS.min(2 * last));
            let syncer = Rc::downgrade(self);
            let retry = Timeout::new(pause, move || {
                syncer.upgrade().inspect(|syncer| _ = syncer.insist());
            });
            self.retry.replace(Some((pause, retry)));
        }
        journal::update(&self.ledger.borrow());
        self.report(trouble);
    }

    fn report(&self, trouble: Option<Trouble>) {
        self.trouble.set(trouble);
        self.on_change.emit(());
    }

    async fn write(&self) -> bool {
        let (small, files) = self.ledger.borrow().unsaved();
        if !self.has_refused_file.get() {
            for file in files {
                if !self.commit(&file).await {
                    self.has_refused_file.set(true);
                }
            }
        }
        (small.is_empty() || self.commit(&small).await) && !self.has_refused_file.get()
    }

    async fn commit(&self, batch: &[Change]) -> bool {
        let result = self.database.write(batch).await;
        self.rescue();
        if result.is_err() {
            return false;
        }
        self.ledger.borrow_mut().saved(batch);
        let keys = batch.iter().map(|(key, _)| key);
        let merged = batch.iter().filter(|change| is_merged(change));
        self.doubt(merged.map(|(key, _)| key.clone()));
        if let Some((channel, _)) = self.other_tabs.get() {
            let told = keys.filter(|key| !Kind::Text.holds(key));
            _ = channel.post_message(&told.map(JsValue::from).collect::<Array>());
        }
        eviction::guard(batch);
        true
    }

    async fn read(&self) -> bool {
        let prefixes = self.stale.take();
        if prefixes.is_empty() {
            return true;
        }
        let result = self.database.read(&prefixes).await;
        self.rescue();
        let Ok(found) = result else {
            self.doubt(prefixes);
            return false;
        };
        self.ledger.borrow_mut().refresh(&prefixes, found);
        true
    }

    /// If the browser has emptied the database, this tab holds the only copy of the work.
    fn rescue(&self) {
        if self.database.was_wiped.take() {
            self.ledger.borrow_mut().forsaken();
            self.is_due.set(true);
        }
    }

    /// The saved texts of collections whose keys start with `prefix`.
    pub async fn texts(&self, prefix: String) -> Result<Records, Refused> {
        self.database.read(&[prefix]).await
    }

    /// Whether the ledger lacks nothing that the database has.
    pub fn is_current(&self) -> bool {
        self.stale.borrow().is_empty()
    }
}
