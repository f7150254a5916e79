//! What is stored: text under text keys, the same in the database and in a backup.
//!
//! Later releases must read whatever this one writes. `docs/storage.md` describes the format, and
//! `web/browser/fixtures` holds a sample.

use std::collections::BTreeMap;
use std::rc::Rc;

use sokoscope_core::format::{self, Collection};
use sokoscope_core::level::{Level, Moves};

/// The version of the database, and of backups.
pub const VERSION: u32 = 1;

pub type Records = BTreeMap<String, Rc<str>>;
/// A key and its new value, or `None` to delete it.
pub type Change = (String, Option<Rc<str>>);

/// What a record holds, which the start of its key tells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// The name of an imported collection, by its id.
    Collection,
    /// A finished part of a lesson.
    Lesson,
    /// An edited level, finished or not, as SOK. Ids sort by the time of the last edit.
    Level,
    Setting,
    /// Two lines, the best solutions by moves and by pushes, under the level's board.
    Solution,
    /// The file of an imported collection. These are large, so they sort after all other keys and
    /// are read only when needed.
    Text,
}

impl Kind {
    const ALL: [Self; 6] = [
        Self::Collection,
        Self::Lesson,
        Self::Level,
        Self::Setting,
        Self::Solution,
        Self::Text,
    ];

    pub const fn prefix(self) -> &'static str {
        [
            "collection/",
            "lesson/",
            "level/",
            "setting/",
            "solution/",
            "text/",
        ][self as usize]
    }

    pub fn key(self, id: &str) -> String {
        [self.prefix(), id].concat()
    }

    /// The kind and the id that `key` names.
    pub fn of(key: &str) -> Option<(Self, &str)> {
        let split = |kind: Self| Some((kind, key.strip_prefix(kind.prefix())?));
        Self::ALL.into_iter().find_map(split)
    }
}

/// The best solutions known for a level. They may be the same one.
#[derive(Clone, PartialEq)]
pub struct Best {
    pub by_moves: Moves,
    pub by_pushes: Moves,
}

impl Best {
    /// Replays a solution record. `None` unless both of its lines solve `level`.
    pub fn read(level: &Level, value: &str) -> Option<Self> {
        let replay = |line| {
            format::replay(level, line)
                .ok()
                .filter(|replay| replay.solved)
        };
        let (by_moves, by_pushes) = value.split_once('\n')?;
        Some(Self {
            by_moves: replay(by_moves)?.moves,
            by_pushes: replay(by_pushes)?.moves,
        })
    }
}

pub fn solution_key(level: &Level) -> String {
    Kind::Solution.key(&level.xsb(level.start()))
}

pub fn solution_value(by_moves: &Moves, by_pushes: &Moves) -> Rc<str> {
    format!("{by_moves}\n{by_pushes}").into()
}

/// What to keep when `new` arrives for a key that holds `old`: no better solution is ever lost.
pub fn merge(key: &str, old: Option<&str>, new: Rc<str>) -> Rc<str> {
    let (Some(old), Some((Kind::Solution, _))) = (old, Kind::of(key)) else {
        return new;
    };
    let pushes = |line: &str| line.bytes().filter(u8::is_ascii_uppercase).count();
    let lines = || old.split('\n').chain(new.split('\n'));
    let by_moves = lines().min_by_key(|line| (line.len(), pushes(line)));
    let by_pushes = lines().min_by_key(|line| (pushes(line), line.len()));
    [by_moves, Some("\n"), by_pushes]
        .into_iter()
        .flatten()
        .collect::<String>()
        .into()
}

/// A record from a backup in the form in which it is stored, or `None` if it is damaged.
pub fn verified(key: &str, value: &str) -> Option<Rc<str>> {
    match Kind::of(key)? {
        (Kind::Solution, board) => {
            let level = Level::from_rows(board.split('\n')).ok()?;
            let best = Best::read(&level, value)?;
            Some(solution_value(&best.by_moves, &best.by_pushes))
        }
        (Kind::Text, _) => Collection::parse(value).is_ok().then(|| value.into()),
        _ => Some(value.into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const KEY: &str = "solution/######\n#@ $.#\n######";

    #[test]
    fn merging_keeps_the_best_by_each_count() {
        assert_eq!(
            &*merge(KEY, Some("RRR\nRRR"), "lllR\nlllR".into()),
            "RRR\nlllR"
        );
        assert_eq!(
            &*merge(KEY, Some("RRR\nlllR"), "lRR\nlRR".into()),
            "lRR\nlllR"
        );
        assert_eq!(&*merge("setting/a", Some("1"), "22".into()), "22");
    }

    #[test]
    fn only_real_solutions_are_restored() {
        assert_eq!(verified(KEY, "2r\nRR").as_deref(), Some("rR\nrR"));
        for (key, value) in [
            (KEY, "r\nr"),
            (KEY, "rR"),
            ("solution/#", "\n"),
            ("text/1", ""),
            ("x", ""),
        ] {
            assert_eq!(verified(key, value), None);
        }
    }

    #[test]
    fn a_damaged_solution_is_refused_or_still_solves() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut damage = |text: &str| -> String {
            let symbols = "#@$.*+ \nlurdR9()é".chars().collect::<Vec<_>>();
            let mut slip = |symbol| {
                if random.u8(..20) == 0 {
                    symbols[random.usize(..symbols.len())]
                } else {
                    symbol
                }
            };
            text.chars().map(&mut slip).collect()
        };
        for _ in 0..20_000 {
            let (key, value) = (damage(KEY), damage("rlrR\nrR"));
            if let (Some(value), Some((Kind::Solution, board))) =
                (verified(&key, &value), Kind::of(&key))
            {
                let level = Level::from_rows(board.split('\n')).unwrap();
                assert!(Best::read(&level, &merge(&key, Some(&value), value.clone())).is_some());
            }
        }
    }
}
