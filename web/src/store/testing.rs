//! A database for native tests, which several tabs can share.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use yew::Callback;

use super::records::{Records, merged};
use super::{Shared, Store, Tab};

thread_local! {
    static TIME: Cell<u64> = const { Cell::new(0) };
}

fn tick() -> u64 {
    TIME.replace(TIME.get() + 1)
}

#[derive(Default)]
pub struct Disk {
    pub(super) records: Records,
    tabs: RefCell<BTreeMap<String, Rc<Tab>>>,
}

impl Disk {
    /// Loads the page in the tab of this name.
    pub fn open(&self, tab: &str) -> Store {
        let mut shared = Shared::new(format!("v{}", tick()), tick, Callback::noop());
        shared.tab = self
            .tabs
            .borrow_mut()
            .entry(tab.into())
            .or_default()
            .clone();
        let store = Store {
            shared: Rc::new(shared),
            revision: 0,
        };
        self.tell(&store);
        store
    }

    /// Commits what `store` has not saved.
    pub fn save(&mut self, store: &Store) {
        let mut ledger = store.shared.ledger.borrow_mut();
        let (small, files) = ledger.unsaved();
        let batch = [small, files.concat()].concat();
        for change in &batch {
            let old = self.records.get(&change.0).cloned();
            for (key, value) in merged(change.clone(), old.as_deref()) {
                self.records.remove(&key);
                self.records.extend(value.map(|value| (key, value)));
            }
        }
        ledger.saved(&batch);
    }

    /// Lets `store` hear of all that is committed.
    pub fn tell(&self, store: &Store) {
        let mut ledger = store.shared.ledger.borrow_mut();
        ledger.refresh(&[String::new()], self.records.clone());
    }
}
