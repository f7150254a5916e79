//! The records in IndexedDB.

use std::rc::Rc;

use idb::{
    DatabaseEvent, Factory, KeyRange, ObjectStore, ObjectStoreParams, Query, TransactionMode,
};
use wasm_bindgen::JsValue;

use super::records::{Change, Kind, Records, VERSION, merge};

const DATABASE: &str = "sokoscope";
const STORE: &str = "records";

/// The browser refused. Its reasons differ too much between browsers to be worth showing.
pub struct Refused;

impl From<idb::Error> for Refused {
    fn from(_: idb::Error) -> Self {
        Self
    }
}

pub struct Database(idb::Database);

impl Database {
    pub async fn open() -> Result<Self, Refused> {
        let mut request = Factory::new()?.open(DATABASE, Some(VERSION))?;
        request.on_upgrade_needed(|event| {
            // If this fails, so does the first read.
            if let Ok(database) = event.database() {
                _ = database.create_object_store(STORE, ObjectStoreParams::new());
            }
        });
        let mut database = request.await?;
        // Make way when a later release, in another tab, wants to upgrade.
        database.on_version_change(|event| {
            if let Ok(database) = event.database() {
                database.close();
            }
        });
        Ok(Self(database))
    }

    fn reader(&self) -> Result<ObjectStore, idb::Error> {
        self.0
            .transaction(&[STORE], TransactionMode::ReadOnly)?
            .object_store(STORE)
    }

    /// Every record, with or without the texts of collections.
    pub async fn read_all(&self, with_texts: bool) -> Result<Records, Refused> {
        let before_texts = KeyRange::upper_bound(&Kind::Text.prefix().into(), None)?;
        let range = (!with_texts).then_some(Query::KeyRange(before_texts));
        let store = self.reader()?;
        let keys = store.get_all_keys(range.clone(), None)?.await?;
        let values = store.get_all(range, None)?.await?;
        let record =
            |(key, value): (JsValue, JsValue)| Some((key.as_string()?, value.as_string()?.into()));
        Ok(keys.into_iter().zip(values).filter_map(record).collect())
    }

    pub async fn read(&self, key: &str) -> Result<Option<Rc<str>>, Refused> {
        read(&self.reader()?, key).await
    }

    /// Makes all the changes or none. Solutions are merged inside the transaction, so another
    /// tab's better one survives.
    pub async fn write(&self, changes: &[Change]) -> Result<(), Refused> {
        let transaction = self.0.transaction(&[STORE], TransactionMode::ReadWrite)?;
        let store = transaction.object_store(STORE)?;
        let written: Result<(), Refused> = async {
            for (key, value) in changes {
                let Some(value) = value.clone() else {
                    store.delete(JsValue::from(key))?.await?;
                    continue;
                };
                let old = match Kind::of(key) {
                    Some((Kind::Solution, _)) => read(&store, key).await?,
                    _ => None,
                };
                let value = merge(key, old.as_deref(), value);
                store
                    .put(&JsValue::from(&*value), Some(&key.into()))?
                    .await?;
            }
            Ok(())
        }
        .await;
        if written.is_err() {
            _ = transaction.abort();
            return written;
        }
        transaction
            .await?
            .is_committed()
            .then_some(())
            .ok_or(Refused)
    }
}

async fn read(store: &ObjectStore, key: &str) -> Result<Option<Rc<str>>, Refused> {
    let value = store.get(JsValue::from(key))?.await?;
    Ok(value.and_then(|value| value.as_string()).map(Rc::from))
}
