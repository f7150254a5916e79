//! The records in IndexedDB, over a connection that is made again whenever it fails.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use js_sys::{Array, Function, Promise};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{IdbDatabase, IdbKeyRange, IdbRequest, IdbTransaction, IdbTransactionMode};

use super::records::{Change, Kind, Records, is_merged, merged};
use crate::browser::window;

const DATABASE: &str = "sokoscope";
/// New kinds of record need no new version, so tabs of two releases can share the database.
const DATABASE_VERSION: u32 = 1;
const STORE: &str = "records";
/// Safari may leave a request to open unanswered for good.
const OPEN_PATIENCE_MS: u32 = 10_000;
/// Enough for a phone to write the largest collection.
const TRANSACTION_PATIENCE_MS: u32 = 60_000;

/// The browser refused. Its reasons differ too much between browsers to be worth showing.
pub struct Refused;

impl From<JsValue> for Refused {
    fn from(_: JsValue) -> Self {
        Self
    }
}

#[derive(Default)]
pub struct Database {
    connection: RefCell<Option<Rc<Connection>>>,
    pub has_opened: Cell<bool>,
    /// Set when the database had to be made anew after it had once been open.
    pub was_wiped: Cell<bool>,
}

impl Database {
    /// The records under `prefixes`, as of one moment. Only a prefix within the texts gives texts.
    pub async fn read(&self, prefixes: &[String]) -> Result<Records, Refused> {
        self.with(async |connection| connection.read(prefixes).await)
            .await
    }

    /// Makes all the changes or none, and returns once they are committed.
    pub async fn write(&self, changes: &[Change]) -> Result<(), Refused> {
        self.with(async |connection| connection.write(changes).await)
            .await
    }

    /// A browser may close a connection without a word, so what fails is tried on a new one.
    async fn with<T>(
        &self,
        work: impl AsyncFn(&Connection) -> Result<T, Refused>,
    ) -> Result<T, Refused> {
        let old = self.connection.borrow().clone();
        if let Some(old) = old
            && let Ok(result) = work(&old).await
        {
            return Ok(result);
        }
        let (connection, is_new) = Connection::open().await?;
        if self.has_opened.replace(true) && is_new {
            self.was_wiped.set(true);
        }
        let connection = Rc::new(connection);
        self.connection.replace(Some(connection.clone()));
        work(&connection).await
    }
}

struct Connection {
    database: IdbDatabase,
    _makes_way: EventListener,
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.database.close();
    }
}

impl Connection {
    /// Also tells whether the database did not exist.
    async fn open() -> Result<(Self, bool), Refused> {
        let factory = window().indexed_db()?.ok_or(Refused)?;
        let request = factory.open_with_u32(DATABASE, DATABASE_VERSION)?;
        let is_new = Rc::new(Cell::new(false));
        let (upgraded, created) = (request.clone(), is_new.clone());
        // It outlives our patience, or a late answer would leave a database without its store.
        EventListener::once(&request, "upgradeneeded", move |_| {
            created.set(true);
            // If this fails, so does every transaction.
            _ = upgraded
                .result()
                .and_then(|new| IdbDatabase::from(new).create_object_store(STORE));
        })
        .forget();
        answered(&request, OPEN_PATIENCE_MS).await?;
        let database = IdbDatabase::from(request.result()?);
        let closed = database.clone();
        let _makes_way = EventListener::new(&database, "versionchange", move |_| closed.close());
        let connection = Self {
            database,
            _makes_way,
        };
        Ok((connection, is_new.get()))
    }

    async fn read(&self, prefixes: &[String]) -> Result<Records, Refused> {
        let transaction = self.database.transaction_with_str(STORE)?;
        let store = transaction.object_store(STORE)?;
        let mut requests = Vec::new();
        for prefix in prefixes {
            let end = match prefix.as_str() {
                "" => Kind::Text.prefix().into(),
                _ => format!("{prefix}\u{ffff}"),
            };
            let range = IdbKeyRange::bound(&prefix.into(), &end.into())?;
            requests.push((
                store.get_all_keys_with_key(&range)?,
                store.get_all_with_key(&range)?,
            ));
        }
        committed(&transaction).await?;
        let mut records = Records::new();
        for (keys, values) in requests {
            let (keys, values) = (Array::from(&keys.result()?), Array::from(&values.result()?));
            let pairs = keys.iter().zip(values.iter());
            records
                .extend(pairs.filter_map(|(key, value)| {
                    Some((key.as_string()?, value.as_string()?.into()))
                }));
        }
        Ok(records)
    }

    /// Merging inside the transaction keeps what another tab has just written.
    async fn write(&self, changes: &[Change]) -> Result<(), Refused> {
        let transaction = self
            .database
            .transaction_with_str_and_mode(STORE, IdbTransactionMode::Readwrite)?;
        let written: Result<(), Refused> = async {
            let store = transaction.object_store(STORE)?;
            for change in changes {
                let mut old = None;
                if is_merged(change) {
                    let request = store.get(&JsValue::from(&change.0))?;
                    answered(&request, TRANSACTION_PATIENCE_MS).await?;
                    old = request.result()?.as_string();
                }
                for (key, value) in merged(change.clone(), old.as_deref()) {
                    match value {
                        Some(value) => store.put_with_key(&JsValue::from(&*value), &key.into())?,
                        None => store.delete(&key.into())?,
                    };
                }
            }
            committed(&transaction).await
        }
        .await;
        written.inspect_err(|Refused| _ = transaction.abort())
    }
}

async fn answered(request: &IdbRequest, patience_ms: u32) -> Result<(), Refused> {
    let listen = |succeed: &Function, fail: &Function| {
        request.set_onsuccess(Some(succeed));
        request.set_onerror(Some(fail));
    };
    outcome(&listen, patience_ms).await
}

async fn committed(transaction: &IdbTransaction) -> Result<(), Refused> {
    let listen = |succeed: &Function, fail: &Function| {
        transaction.set_oncomplete(Some(succeed));
        transaction.set_onabort(Some(fail));
    };
    outcome(&listen, TRANSACTION_PATIENCE_MS).await
}

/// Waits until one of the two functions that `listen` is given is called, or patience runs out.
async fn outcome(listen: &dyn Fn(&Function, &Function), patience_ms: u32) -> Result<(), Refused> {
    let mut _deadline = None;
    let promise = Promise::new(&mut |succeed, fail| {
        listen(succeed.unchecked_ref(), fail.unchecked_ref());
        _deadline = Some(Timeout::new(patience_ms, move || {
            _ = fail.call0(&JsValue::NULL);
        }));
    });
    Ok(JsFuture::from(promise).await.map(drop)?)
}
