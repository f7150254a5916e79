//! The sets into which the user's own levels are sorted, and their order there.
//!
//! Each level has a record of its own place, so two tabs never undo each other's arranging. A level
//! without one, or whose set is gone, is in the first set, which has no record and cannot be removed.

use std::rc::Rc;

use super::records::{Change, Kind, latest_first};
use super::{Draft, Store};

/// The id and the name of the first set.
pub const FIRST_SET: &str = "";
const FIRST_NAME: &str = "My levels";
const NAMELESS: &str = "Unnamed set";
/// A level from before there were sets has this rank less the time of its last change, and so the
/// place that it had then: the latest first. Ranks given since are higher.
const EARLIER: u64 = 100_000_000_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Set {
    pub id: String,
    /// As it was typed.
    pub name: Rc<str>,
    /// In order, each with its id.
    pub levels: Vec<(String, Draft)>,
}

impl Set {
    pub fn shown_name(&self) -> &str {
        shown(&self.name)
    }
}

fn shown(name: &str) -> &str {
    if name.trim().is_empty() {
        NAMELESS
    } else {
        name
    }
}

fn placing(level: &str, set: &str, rank: u64) -> Change {
    (Kind::Rank.key(level), Some(format!("{rank} {set}").into()))
}

impl Store {
    /// The id and the name of each set, in the order in which they were begun.
    fn set_names(&self) -> Vec<(String, Rc<str>)> {
        let mut names = self.list(Kind::Set.prefix());
        names.insert(0, (FIRST_SET.into(), FIRST_NAME.into()));
        names
    }

    /// The id and the shown name of each set that has a level.
    pub fn filled_sets(&self) -> Vec<(String, String)> {
        let levels = self.list(Kind::Level.prefix());
        let has_level = |set: &str| levels.iter().any(|(id, _)| self.set_of(id) == set);
        let filled = self.set_names().into_iter().filter(|(id, _)| has_level(id));
        filled.map(|(id, name)| (id, shown(&name).into())).collect()
    }

    pub fn level_sets(&self) -> Vec<Set> {
        let set = |(id, name)| Set {
            id,
            name,
            levels: Vec::new(),
        };
        let mut sets: Vec<Set> = self.set_names().into_iter().map(set).collect();
        let placed = self.versions(Kind::Level).into_iter().map(|(id, version)| {
            let (set, rank) = self.seat(&id, version.time);
            (u64::MAX - rank, (set, id, version.draft))
        });
        for (set, id, draft) in latest_first(placed) {
            let at = sets.iter().position(|other| other.id == set).unwrap_or(0);
            sets[at].levels.push((id, draft));
        }
        sets
    }

    /// The set that holds the level `id`.
    pub fn set_of(&self, id: &str) -> String {
        self.seat(id, 0).0
    }

    /// The set and the rank of a level that was last changed at `time`.
    fn seat(&self, id: &str, time: u64) -> (String, u64) {
        let read = |id: &str| {
            let value = self.get(&Kind::Rank.key(id))?;
            let (rank, set) = value.split_once(' ')?;
            let set = self.get(&Kind::Set.key(set)).map_or(FIRST_SET, |_| set);
            Some((set.to_owned(), rank.parse().ok()?))
        };
        // The other version of a level that two tabs have changed stands beside it.
        let seat = read(id).or_else(|| read(id.rsplit_once('-')?.0));
        seat.unwrap_or((FIRST_SET.into(), EARLIER.saturating_sub(time)))
    }

    /// What keeps a level where it is when it is changed, or puts a new one at the end of `set`.
    pub(super) fn seating(&self, id: &str, set: &str) -> Option<Change> {
        if self.get(&Kind::Rank.key(id)).is_some() {
            return None;
        }
        let (set, rank) = match self.version(Kind::Level, id) {
            Some(old) => self.seat(id, old.time),
            None => (set.into(), self.last_rank()),
        };
        Some(placing(id, &set, rank))
    }

    fn last_rank(&self) -> u64 {
        let records = self.list(Kind::Rank.prefix()).into_iter();
        let ranks = records.filter_map(|(_, value)| value.split(' ').next()?.parse().ok());
        ranks.fold(EARLIER + self.now(), |last, rank: u64| {
            last.max(rank.saturating_add(1))
        })
    }

    pub fn move_to_set(&self, level: &str, set: &str) {
        self.write(vec![placing(level, set, self.last_rank())]);
    }

    /// Exchanges the level at `index` of `set` with the next.
    pub fn swap_levels(&self, set: &Set, index: usize) {
        let mut ids: Vec<&str> = set.levels.iter().map(|(id, _)| id.as_str()).collect();
        if index + 1 < ids.len() {
            ids.swap(index, index + 1);
            let placed = (self.last_rank()..=u64::MAX).zip(ids);
            self.write(
                placed
                    .map(|(rank, id)| placing(id, &set.id, rank))
                    .collect(),
            );
        }
    }

    pub fn add_set(&self) {
        let name = format!("Set {}", self.set_names().len() + 1);
        self.rename_set(&self.new_draft_id(), &name);
    }

    pub fn rename_set(&self, id: &str, name: &str) {
        self.set(Kind::Set.key(id), name);
    }

    /// Its levels go to the first set.
    pub fn remove_set(&self, id: &str) {
        self.write(vec![(Kind::Set.key(id), None)]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::{Disk, History};

    fn save(store: &Store, id: &str, set: &str) {
        let draft = Draft {
            text: store.now().to_string().into(),
            ..Draft::default()
        };
        store.save_draft_in(set, id, &draft, &History::default());
    }

    fn order(store: &Store) -> Vec<String> {
        let ids = |set: Set| Vec::from_iter(set.levels.into_iter().map(|(id, _)| id)).join(" ");
        store.level_sets().into_iter().map(ids).collect()
    }

    #[test]
    fn levels_of_both_earlier_formats_keep_their_order_through_any_edit() {
        let store = Disk::default().open("a");
        for (id, value) in [
            ("00000000000020-x", "#-#\nTitle: Version 1"),
            ("b", "# #\nTitle: Newest\nAuthor: \nTime: 30\nEdits: v:1"),
            ("c", "# #\nTitle: Oldest\nAuthor: \nTime: 10\nEdits: v:1"),
        ] {
            store.set(Kind::Level.key(id), value);
        }
        assert_eq!(order(&store), ["b 00000000000020-x c"]);
        for id in ["new", "c", "00000000000020-x", "newer", "new"] {
            save(&store, id, FIRST_SET);
        }
        assert_eq!(order(&store), ["b 00000000000020-x c new newer"]);
    }

    #[test]
    fn two_tabs_arrange_one_set_and_removing_it_loses_no_level() {
        let mut disk = Disk::default();
        let first = disk.open("a");
        first.add_set();
        let set = first.level_sets().remove(1).id;
        ["a", "b", "c"].iter().for_each(|id| save(&first, id, &set));
        disk.save(&first);
        let second = disk.open("b");
        first.swap_levels(&first.level_sets()[1], 1);
        (0..9).for_each(|_| save(&second, "d", FIRST_SET));
        second.move_to_set("d", &set);
        disk.save(&first);
        disk.save(&second);

        let restored = Disk::default().open("c");
        assert_eq!(restored.absorb(&disk.records), 0);
        assert_eq!(order(&restored), ["", "a c b d"]);
        restored.remove_set(&set);
        assert_eq!(order(&restored), ["a c b d"]);
    }
}
