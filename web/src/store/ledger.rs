//! The records as this tab sees them, and which of its changes the database has yet to take.

use std::collections::BTreeMap;
use std::ops::Bound;
use std::rc::Rc;

use super::records::{Change, Kind, Records, merged, supersedes};

#[derive(Default)]
pub struct Ledger {
    /// All but the texts of collections, which stay only until the database has them.
    records: Records,
    unsaved: BTreeMap<String, Option<Rc<str>>>,
}

impl Ledger {
    pub fn get(&self, key: &str) -> Option<Rc<str>> {
        self.records.get(key).cloned()
    }

    /// The records whose keys start with `prefix`, in order.
    pub fn under<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = (&'a String, &'a Rc<str>)> {
        self.records
            .range::<str, _>((Bound::Included(prefix), Bound::Unbounded))
            .take_while(move |(key, _)| key.starts_with(prefix))
    }

    /// Makes `changes`, and tells whether that leaves more to save.
    pub fn write(&mut self, changes: Vec<Change>) -> bool {
        let mut is_news = false;
        for change in changes {
            let old = self.get(&change.0);
            let condition = change.1.clone().filter(|_| supersedes(&change));
            for (key, value) in merged(change, old.as_deref()) {
                let old = match value.clone() {
                    Some(value) => self.records.insert(key.clone(), value),
                    None => self.records.remove(&key),
                };
                // The database may hold what this tab has not read, so every deletion goes there. A
                // collection's name and text go as a pair.
                if value.is_none() || value != old || Kind::Collection.holds(&key) {
                    self.unsaved.insert(key, condition.clone().or(value));
                    is_news = true;
                }
            }
        }
        is_news
    }

    /// What is left to save: the small records, and then each collection. A file that does not fit
    /// thus holds up nothing else.
    pub fn unsaved(&self) -> (Vec<Change>, Vec<Vec<Change>>) {
        let (mut small, mut files) = (Vec::new(), Vec::new());
        for (key, value) in &self.unsaved {
            let change = (key.clone(), value.clone());
            match Kind::of(key) {
                Some((Kind::Text, _)) => {}
                Some((Kind::Collection, id)) => {
                    let text = Kind::Text.key(id);
                    let text = self.unsaved.get(&text).map(|value| (text, value.clone()));
                    // Removals first, since they make room.
                    let place = if value.is_none() { 0 } else { files.len() };
                    files.insert(place, [change].into_iter().chain(text).collect());
                }
                _ => small.push(change),
            }
        }
        (small, files)
    }

    pub fn unsaved_keys(&self) -> impl Iterator<Item = &String> {
        self.unsaved.keys()
    }

    /// Notes that the database has committed `batch`. What has changed again since stays unsaved.
    pub fn saved(&mut self, batch: &[Change]) {
        let is_current = |(key, value): &Change| self.unsaved.get(key) == Some(value);
        let is_file = batch.iter().any(|(key, _)| Kind::Text.holds(key));
        if is_file && !batch.iter().all(is_current) {
            return;
        }
        for (key, value) in batch {
            if self.unsaved.get(key) == Some(value) {
                self.unsaved.remove(key);
                if Kind::Text.holds(key) {
                    self.records.remove(key);
                }
            }
        }
    }

    /// Notes that the database has lost what it had.
    pub fn forsaken(&mut self) {
        let all = self.records.clone().into_iter();
        self.unsaved
            .extend(all.map(|(key, value)| (key, Some(value))));
    }

    /// Takes in all that the database has under `prefixes`. This tab's unsaved changes stand.
    pub fn refresh(&mut self, prefixes: &[String], found: Records) {
        let held = prefixes.iter().flat_map(|prefix| self.under(prefix));
        let held: Vec<String> = held.map(|(key, _)| key.clone()).collect();
        let is_settled = |key: &String| !self.unsaved.contains_key(key);
        for key in held.into_iter().filter(is_settled) {
            self.records.remove(&key);
        }
        self.records
            .extend(found.into_iter().filter(|(key, _)| is_settled(key)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn put(key: &str, value: &str) -> Change {
        (key.into(), Some(value.into()))
    }

    #[test]
    fn a_change_stays_unsaved_until_that_very_value_is_committed() {
        let mut ledger = Ledger::default();
        ledger.write(vec![put("setting/a", "1")]);
        let (first, _) = ledger.unsaved();
        ledger.write(vec![put("setting/a", "2")]);
        ledger.saved(&first);
        ledger.refresh(&[String::new()], [("setting/a".into(), "1".into())].into());
        assert_eq!(ledger.get("setting/a").as_deref(), Some("2"));

        let (second, _) = ledger.unsaved();
        assert_eq!(second, [put("setting/a", "2")]);
        ledger.saved(&second);
        ledger.refresh(&["setting/".into()], Records::new());
        assert_eq!(ledger.get("setting/a"), None);
    }

    #[test]
    fn each_collection_is_saved_by_itself_and_removals_go_first() {
        let mut ledger = Ledger::default();
        let added = vec![put("collection/a", "A"), put("text/a", "#")];
        let removed = vec![("collection/b".into(), None), ("text/b".into(), None)];
        let small = vec![put("lesson/corner", "done")];
        ledger.write([added.clone(), removed.clone(), small.clone()].concat());
        assert_eq!(ledger.unsaved(), (small, vec![removed, added.clone()]));
        ledger.saved(&added);
        assert_eq!(ledger.get("text/a"), None);
    }
}
