//! What is stored: text under text keys, the same in the database and in a backup.
//!
//! Later releases must read whatever this one writes. `docs/storage.md` describes the format, and
//! `web/browser/fixtures` holds samples.

use std::collections::BTreeMap;
use std::hash::Hasher;
use std::rc::Rc;

use siphasher::sip::SipHasher13;

use super::{KeptGame, bounds, drafts, games};

pub type Records = BTreeMap<String, Rc<str>>;
/// A key and its new value, or `None` to delete it.
pub type Change = (String, Option<Rc<str>>);

/// What a record holds, which the start of its key tells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A page of the results of Solve all.
    Batch,
    /// Where a game was left, under the game's board and id.
    Bookmark,
    /// What is proved of the shortest solutions of a board.
    Bound,
    /// The name of an imported collection, by its id.
    Collection,
    /// A game or a solution, under its board and its id.
    Game,
    /// What the editor can undo and redo, by the level's id.
    History,
    /// Homework that was set, a hand-in, a student's name or an answer.
    Homework,
    /// What the symbols of a text stand for, as the user has confirmed.
    Legend,
    /// A finished part of a lesson.
    Lesson,
    /// An edited level, finished or not.
    Level,
    /// A level that came in a link.
    Link,
    /// A generated level, under its series.
    Made,
    /// What the search for par has found of a board.
    Par,
    /// The work on a sliding-tile puzzle, or the groups painted for its size.
    Puzzle,
    /// The set of an edited level and its place there, by the level's id.
    Rank,
    /// A set of drawn rules.
    Rules,
    /// The name of a set of edited levels.
    Set,
    Setting,
    /// The tiles of a game whose picture the user has corrected.
    Skin,
    /// The two best solutions that version 1 kept for a board.
    Solution,
    /// The file of an imported collection. These are large, so they sort after all other keys and
    /// are read only when needed.
    Text,
}

const PREFIXES: [(Kind, &str); 21] = [
    (Kind::Batch, "batch/"),
    (Kind::Bookmark, "bookmark/"),
    (Kind::Bound, "bound/"),
    (Kind::Collection, "collection/"),
    (Kind::Game, "game/"),
    (Kind::History, "history/"),
    (Kind::Homework, "homework/"),
    (Kind::Legend, "legend/"),
    (Kind::Lesson, "lesson/"),
    (Kind::Level, "level/"),
    (Kind::Link, "link/"),
    (Kind::Made, "made/"),
    (Kind::Par, "par/"),
    (Kind::Puzzle, "puzzle/"),
    (Kind::Rank, "rank/"),
    (Kind::Rules, "rules/"),
    (Kind::Set, "set/"),
    (Kind::Setting, "setting/"),
    (Kind::Skin, "skin/"),
    (Kind::Solution, "solution/"),
    (Kind::Text, "text/"),
];

impl Kind {
    pub const fn prefix(self) -> &'static str {
        PREFIXES[self as usize].1
    }

    pub fn key(self, id: &str) -> String {
        [self.prefix(), id].concat()
    }

    /// The kind and the id that `key` names.
    pub fn of(key: &str) -> Option<(Self, &str)> {
        let split = |(kind, prefix)| Some((kind, key.strip_prefix(prefix)?));
        PREFIXES.into_iter().find_map(split)
    }

    pub fn holds(self, key: &str) -> bool {
        key.starts_with(self.prefix())
    }
}

/// An id that follows from `text` alone, in every release: the same as version 1 gave a collection.
pub fn fingerprint(text: &str) -> String {
    let mut hasher = SipHasher13::new();
    hasher.write(text.as_bytes());
    hasher.write(&[0xff]);
    format!("{:016x}", hasher.finish())
}

/// `items` by their times, the latest first. A sort would add kilobytes to the page for each type.
pub fn latest_first<T>(items: impl Iterator<Item = (u64, T)>) -> impl Iterator<Item = T> {
    let mut sorted: Vec<(u64, T)> = Vec::new();
    for item in items {
        sorted.insert(sorted.partition_point(|other| other.0 <= item.0), item);
    }
    sorted.into_iter().rev().map(|(_, item)| item)
}

/// Whether `change` must look at what is there, which [`merged`] then does.
pub fn is_merged(change: &Change) -> bool {
    let kinds = [Kind::Bound, Kind::Level, Kind::Rules, Kind::Solution];
    kinds.iter().any(|kind| kind.holds(&change.0)) || supersedes(change)
}

/// Whether `change` is no value, but a deletion on a condition that the database must check too.
pub fn supersedes((key, value): &Change) -> bool {
    Kind::Game.holds(key) && value.as_deref() == Some(games::SUPERSEDED)
}

/// What to write when `change` meets the value `old`, so that the work in neither is lost.
pub fn merged(change: Change, old: Option<&str>) -> Vec<Change> {
    match (Kind::of(&change.0), old, &change.1) {
        (Some((kind @ (Kind::Level | Kind::Rules), id)), Some(old), Some(new)) => {
            drafts::merged(kind, id, old, new)
        }
        (Some((Kind::Bound, board)), Some(old), Some(new)) => {
            vec![(change.0.clone(), Some(bounds::merged(board, old, new)))]
        }
        (Some((Kind::Solution, _)), Some(old), Some(new)) => {
            vec![(change.0.clone(), Some(games::best_lines(old, new)))]
        }
        (Some((_, id)), old, _) if supersedes(&change) => {
            let old = old.and_then(|old| KeptGame::read(id, old));
            Vec::from_iter(
                old.is_none_or(|old| old.is_scratch())
                    .then(|| (change.0.clone(), None)),
            )
        }
        _ => vec![change],
    }
}

/// The starts of the keys to read again when `key` has changed. A board's games are read together,
/// since a move replaces one of them by another.
pub fn affected(key: &str) -> Vec<String> {
    match Kind::of(key) {
        Some((Kind::Text, _)) => Vec::new(),
        Some((Kind::Game | Kind::Bookmark, id)) => {
            let board = id.split_inclusive('/').next().unwrap_or_default();
            vec![Kind::Game.key(board), Kind::Bookmark.key(board)]
        }
        _ => vec![key.into()],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_has_its_prefix_and_texts_sort_last() {
        for (kind, prefix) in PREFIXES {
            assert_eq!(kind.prefix(), prefix);
            assert!(prefix <= Kind::Text.prefix());
        }
    }

    #[test]
    fn a_collection_has_the_id_that_version_1_gave_it() {
        let backup = include_str!("../../browser/fixtures/release-1.json");
        let id = fingerprint("Short\n5#|#@$.#|5#\n\nLong\n6#|#@$-.#|6#\n");
        assert!(backup.contains(&Kind::Text.key(&id)));
    }
}
