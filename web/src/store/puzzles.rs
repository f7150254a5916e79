//! The work done on sliding-tile puzzles. Each visit writes a record of its own for a puzzle, so
//! that no tab overwrites another's.

use super::Store;
use super::records::{Kind, fingerprint, latest_first};

/// Nothing lists them for the user to delete, so the oldest give way.
const MAX_RECORDS: usize = 1000;
/// The reloads through which a tab knows its own records.
const MAX_VISITS: usize = 20;

/// The time and the text of the record `id`, unless it is damaged.
pub(super) fn read<'a>(id: &str, value: &'a str) -> Option<(u64, &'a str)> {
    let (head, text) = value.split_once('\n')?;
    let (time, check) = head.split_once(' ')?;
    (check == fingerprint(&[id, text].concat())).then_some((time.parse().ok()?, text))
}

impl Store {
    /// The text that this tab last kept under `name`, or else the latest that any did.
    pub fn puzzle(&self, name: &str) -> Option<String> {
        let (prefix, own) = (fingerprint(name) + "/", self.shared.tab.visits.get());
        let records = self.list(&Kind::Puzzle.key(&prefix));
        let sound = records.iter().filter_map(|(visit, value)| {
            let is_own = own
                .iter()
                .flat_map(|own| own.split(' '))
                .any(|it| it == visit);
            read(&(prefix.clone() + visit), value).map(|(time, text)| (is_own, time, text))
        });
        Some(sound.max_by_key(|it| (it.0, it.1))?.2.into())
    }

    pub fn keep_puzzle(&self, name: &str, text: &str) {
        if self.puzzle(name).as_deref() == Some(text) {
            return;
        }
        let (visit, note) = (self.shared.visit.as_str(), &self.shared.tab.visits);
        let earlier = note.get().unwrap_or_default();
        let earlier = earlier.split_terminator(' ').filter(|&it| it != visit);
        let visits: Vec<_> = [visit]
            .into_iter()
            .chain(earlier)
            .take(MAX_VISITS)
            .collect();
        note.set(Some(&visits.join(" ")));

        let id = [&fingerprint(name), "/", visit].concat();
        let (key, check) = (Kind::Puzzle.key(&id), fingerprint(&[&id, text].concat()));
        let mut changes = Vec::new();
        if self.get(&key).is_none() {
            let time = |value: &str| value.split(' ').next()?.parse().ok();
            let all = self.list(Kind::Puzzle.prefix()).into_iter();
            let all = latest_first(all.map(|(id, value)| (time(&value).unwrap_or(0), id)));
            changes.extend(
                all.skip(MAX_RECORDS - 1)
                    .map(|id| (Kind::Puzzle.key(&id), None)),
            );
        }
        changes.push((key, Some(format!("{} {check}\n{text}", self.now()).into())));
        self.write(changes);
    }
}

#[cfg(test)]
mod tests {
    use crate::store::Disk;

    #[test]
    fn each_tab_finds_its_own_work_again_and_a_backup_brings_back_what_is_sound() {
        let mut disk = Disk::default();
        for tab in ["a", "b"] {
            let store = disk.open(tab);
            store.keep_puzzle("3x3", tab);
            disk.save(&store);
        }
        for tab in ["a", "b"] {
            let reloaded = disk.open(tab);
            assert_eq!(reloaded.puzzle("3x3").as_deref(), Some(tab));
            assert_eq!(reloaded.puzzle("4x4"), None);
        }

        let mut backup = disk.records.clone();
        let mut last = backup.last_entry().unwrap();
        last.insert(format!("{}!", last.get()).into());
        let store = Disk::default().open("d");
        assert_eq!(store.absorb(&backup), 1);
        assert_eq!(store.puzzle("3x3").as_deref(), Some("a"));
    }
}
