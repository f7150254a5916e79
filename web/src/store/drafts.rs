//! Single levels, drawn in the editor or brought by a link, and the versions and histories that
//! drawn rules share with them. Each keeps its id for life.

use std::rc::Rc;

use sokoscope_core::format::{Collection, Entry};
use sokoscope_core::level::{Level, LevelError};

use super::Store;
use super::records::{Change, Kind, fingerprint, latest_first};

const TITLE: &str = "\nTitle: ";
/// Part the texts of a history, and its past from its future. No text field lets them through.
const STEP: char = '\u{1e}';
const PRESENT: char = '\u{1d}';
/// The most steps that can be undone, and the most text that they may hold.
const MOST_UNDOS: usize = 500;
const MOST_UNDO_BYTES: usize = 1 << 20;

/// A level as it is drawn, finished or not.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Draft {
    /// As in the editor's text field.
    pub text: Rc<str>,
    pub title: String,
    pub author: String,
}

impl Draft {
    /// The text with every form of floor as a space.
    pub fn squares(&self) -> String {
        self.text.replace(['-', '_', '\u{a0}'], " ")
    }

    /// The level with its margins, so that its cells are those of the text.
    pub fn level(&self) -> Result<Level, LevelError> {
        Level::from_rows(self.squares().split('\n'))
    }

    /// The level without margins, as it is played and exported.
    pub fn cropped_level(&self) -> Option<Level> {
        let squares = self.squares();
        let rows: Vec<&str> = squares.trim_end().split('\n').map(str::trim_end).collect();
        let indent = |row: &&str| row.find(|square| square != ' ');
        let left = rows.iter().filter_map(indent).min()?;
        let drawn = rows.iter().skip_while(|row| row.is_empty());
        Level::from_rows(drawn.map(|row| row.get(left..).unwrap_or_default())).ok()
    }

    /// The draft as a place in a collection, unless it has nothing like a board yet.
    pub fn entry(&self) -> Option<Entry> {
        let Self { title, author, .. } = self;
        if let Some(level) = self.cropped_level() {
            return Some(Entry::new(&level, Some(title), Some(author)));
        }
        let rows = self.squares().replace(' ', "-").replace("\n\n", "\n-\n");
        let collection = Collection::parse(&format!("{rows}{TITLE}{title}\nAuthor: {author}"));
        collection.ok()?.entries().first().cloned()
    }
}

/// The texts that the editor can go back and forward to, the nearest last.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct History {
    pub past: Vec<Rc<str>>,
    pub future: Vec<Rc<str>>,
}

impl History {
    /// Notes a step that has replaced the text `old`.
    pub fn push(&mut self, old: Rc<str>) {
        let Self { past, future } = self;
        past.push(old);
        let mut bytes = 0;
        let fits = |text: &&Rc<str>| {
            bytes += text.len();
            bytes <= MOST_UNDO_BYTES
        };
        let kept = past.iter().rev().take(MOST_UNDOS).take_while(fits).count();
        past.drain(..past.len() - kept);
        future.clear();
    }

    pub fn undo(&mut self, text: &mut Rc<str>) {
        (self.future).extend(self.past.pop().map(|old| std::mem::replace(text, old)));
    }

    pub fn redo(&mut self, text: &mut Rc<str>) {
        (self.past).extend(self.future.pop().map(|new| std::mem::replace(text, new)));
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shelf {
    Edited,
    Linked,
}

impl Shelf {
    const fn kind(self) -> Kind {
        match self {
            Self::Edited => Kind::Level,
            Self::Linked => Kind::Link,
        }
    }
}

/// A draft as it is stored.
#[derive(Default)]
pub(super) struct Version {
    pub draft: Draft,
    /// When it was last changed.
    pub time: u64,
    /// How many changes each visit has made to it: a version vector, which tells a later version
    /// from one that has gone another way.
    edits: Vec<(String, u64)>,
}

impl Version {
    /// A text that nobody has changed here, and that every change thus follows.
    pub fn inherited(text: Rc<str>) -> Self {
        let mut version = Self::default();
        version.draft.text = text;
        version
    }

    pub fn read(id: &str, value: &str) -> Self {
        let (text, rest) = value.rsplit_once(TITLE).unwrap_or((value, ""));
        let (title, rest) = rest.split_once('\n').unwrap_or((rest, ""));
        let field = |name| rest.split('\n').find_map(|line| line.strip_prefix(name));
        let count = |pair: &str| {
            let (visit, count) = pair.split_once(':')?;
            Some((visit.to_owned(), count.parse().ok()?))
        };
        // Version 1 has no time but in the id, and writes floor as `-`.
        let (text, time) = match field("Time: ") {
            Some(time) => (text.into(), time),
            None => (
                text.replace('-', " ").into(),
                id.get(..14).unwrap_or_default(),
            ),
        };
        Self {
            draft: Draft {
                text,
                title: title.into(),
                author: field("Author: ").unwrap_or_default().into(),
            },
            time: time.parse().unwrap_or(0),
            edits: (field("Edits: ").unwrap_or_default().split(' '))
                .filter_map(count)
                .collect(),
        }
    }

    pub fn value(&self) -> Rc<str> {
        let Self { draft, time, edits } = self;
        let [title, author] = [&draft.title, &draft.author].map(|text| text.replace('\n', " "));
        let edits = edits
            .iter()
            .map(|(visit, count)| format!("{visit}:{count}"));
        let edits = edits.collect::<Vec<_>>().join(" ");
        let text = &draft.text;
        format!("{text}{TITLE}{title}\nAuthor: {author}\nTime: {time}\nEdits: {edits}").into()
    }

    fn count(&self, visit: &str) -> u64 {
        let found = self.edits.iter().find(|(other, _)| other == visit);
        found.map_or(0, |&(_, count)| count)
    }

    fn raise(&mut self, visit: &str, count: u64) {
        if count > self.count(visit) {
            self.edits.retain(|(other, _)| other != visit);
            self.edits.push((visit.into(), count));
        }
    }

    /// Whether this has a change that `other` lacks.
    fn outruns(&self, other: &Self) -> bool {
        (self.edits.iter()).any(|(visit, count)| *count > other.count(visit))
    }

    /// Whether this has every change that `other` has, and more.
    fn follows(&self, other: &Self) -> bool {
        self.outruns(other) && !other.outruns(self)
    }
}

/// The later of two versions of a draft. If each has changes that the other lacks, both: the one
/// that was changed first becomes a draft of its own.
pub fn merged(kind: Kind, id: &str, old_value: &str, new_value: &Rc<str>) -> Vec<Change> {
    let key = kind.key(id);
    let (old, new) = (Version::read(id, old_value), Version::read(id, new_value));
    if new.follows(&old) || **new_value == *old_value {
        return vec![(key, Some(new_value.clone()))];
    } else if old.follows(&new) {
        return Vec::new();
    }
    let (mut last, other) = if old.time > new.time {
        (old, new)
    } else {
        (new, old)
    };
    for (visit, count) in &other.edits {
        last.raise(visit, *count);
    }
    let mut changes = Vec::new();
    if other.draft != last.draft {
        let value = other.value();
        changes.push((format!("{key}-{}", fingerprint(&value)), Some(value)));
    }
    changes.push((key, Some(last.value())));
    changes
}

impl Store {
    pub(super) fn versions(&self, kind: Kind) -> Vec<(String, Version)> {
        let records = self.list(kind.prefix()).into_iter();
        records
            .map(|(id, value)| (id.clone(), Version::read(&id, &value)))
            .collect()
    }

    pub(super) fn version(&self, kind: Kind, id: &str) -> Option<Version> {
        Some(Version::read(id, &self.get(&kind.key(id))?))
    }

    /// The levels on `shelf` with their ids, the one changed last first.
    pub fn drafts(&self, shelf: Shelf) -> Vec<(String, Draft)> {
        let versions = self.versions(shelf.kind()).into_iter();
        latest_first(versions.map(|(id, version)| (version.time, (id, version.draft)))).collect()
    }

    pub fn has_drafts(&self, shelf: Shelf) -> bool {
        let ledger = self.shared.ledger.borrow();
        ledger.under(shelf.kind().prefix()).next().is_some()
    }

    /// The records that the shelves, the sets and the generated levels follow from, which are quick
    /// to compare.
    pub fn level_records(&self) -> Vec<Vec<(String, Rc<str>)>> {
        let kinds = [Kind::Level, Kind::Link, Kind::Made, Kind::Rank, Kind::Set];
        kinds.iter().map(|kind| self.list(kind.prefix())).collect()
    }

    pub fn draft(&self, id: &str) -> Option<Draft> {
        Some(self.version(Kind::Level, id)?.draft)
    }

    /// Whether a record of version 1, whose id changed with each edit, is of a level that is here.
    pub(super) fn has_twin(&self, id: &str, value: &str) -> bool {
        let version = Version::read(id, value);
        let is_twin = |(_, other): &(_, Version)| other.draft == version.draft;
        version.edits.is_empty() && self.versions(Kind::Level).iter().any(is_twin)
    }

    /// An id for a level or a set of rules that is yet to be drawn.
    pub fn new_draft_id(&self) -> String {
        format!("{:014}-{}", self.now(), self.shared.visit)
    }

    pub fn history(&self, id: &str) -> History {
        let value = self.get(&Kind::History.key(id)).unwrap_or_default();
        let (past, future) = value.split_once(PRESENT).unwrap_or_default();
        let [past, future] =
            [past, future].map(|texts| texts.split_terminator(STEP).map(Rc::from).collect());
        History { past, future }
    }

    #[cfg(test)]
    pub fn save_draft(&self, id: &str, draft: &Draft, history: &History) {
        self.save_draft_in(super::FIRST_SET, id, draft, history);
    }

    /// A level that is new goes to the end of `set`. Any other stays where it is.
    pub fn save_draft_in(&self, set: &str, id: &str, draft: &Draft, history: &History) {
        self.write(Vec::from_iter(self.seating(id, set)));
        self.save_version(Kind::Level, id, draft, history);
    }

    pub(super) fn save_version(&self, kind: Kind, id: &str, draft: &Draft, history: &History) {
        let old = self.version(kind, id);
        let mut version = Version {
            draft: draft.clone(),
            time: self.now(),
            edits: old.map(|old| old.edits).unwrap_or_default(),
        };
        let visit = &self.shared.visit;
        version.raise(visit, version.count(visit).saturating_add(1));
        let join = |texts: &[Rc<str>]| -> String {
            let plain = texts.iter().map(|text| text.replace([STEP, PRESENT], " "));
            plain.map(|text| format!("{text}{STEP}")).collect()
        };
        let history = format!("{}{PRESENT}{}", join(&history.past), join(&history.future));
        self.write(vec![
            (kind.key(id), Some(version.value())),
            (Kind::History.key(id), Some(history.into())),
        ]);
    }

    /// Keeps a link's level and returns its id. A board is kept once, under the last title it had.
    pub fn keep_linked(&self, mut draft: Draft) -> String {
        let id = fingerprint(&draft.text);
        if let Some(old) = self.version(Kind::Link, &id) {
            if draft.title.is_empty() {
                draft = old.draft;
            } else if draft == old.draft {
                return id;
            }
        }
        let version = Version {
            draft,
            time: self.now(),
            edits: Vec::new(),
        };
        self.set(Kind::Link.key(&id), &version.value());
        id
    }

    /// Forgets a level, but not its games.
    pub fn remove_draft(&self, shelf: Shelf, id: &str) {
        let kinds = [shelf.kind(), Kind::History, Kind::Rank];
        self.write(kinds.map(|kind| (kind.key(id), None)).into());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Disk;

    fn draft(text: &str) -> Draft {
        Draft {
            text: text.into(),
            title: "A - b".into(),
            author: "Title: Ann".into(),
        }
    }

    fn texts(store: &Store) -> Vec<String> {
        let drafts = store.drafts(Shelf::Edited).into_iter();
        drafts.map(|(_, draft)| draft.text.to_string()).collect()
    }

    #[test]
    fn a_draft_and_its_history_come_back_as_they_were_typed() {
        let store = Disk::default().open("a");
        let typed = draft("  \n\n -#####\n _#@$.# \n  #####\nTitle: not yet\n");
        let history = History {
            past: vec!["".into(), "#\n".into()],
            future: vec!["".into()],
        };
        store.save_draft("id", &typed, &history);
        assert_eq!(
            (store.draft("id"), store.history("id")),
            (Some(typed), history)
        );
    }

    #[test]
    fn a_draft_is_listed_without_its_margins_or_with_its_fault() {
        let entry = draft("  \n #\n\n #####\n #@$.# \n #####\n ")
            .entry()
            .unwrap();
        let level = entry.level().unwrap();
        assert_eq!(level.xsb(level.start()), "#\n\n#####\n#@$.#\n#####");
        assert_eq!(
            (entry.title(), entry.author()),
            (Some("A - b"), Some("Title: Ann"))
        );
        let broken = draft("#####\n# $.#\n#####").entry().unwrap();
        assert!(broken.level().is_err() && broken.title() == Some("A - b"));
        assert_eq!(draft("#").entry(), None);
    }

    #[test]
    fn a_later_version_replaces_an_earlier_and_two_that_diverge_are_both_kept() {
        let mut disk = Disk::default();
        let save = |store: &Store, text| store.save_draft("id", &draft(text), &History::default());
        let first = disk.open("a");
        save(&first, "1");
        disk.save(&first);
        let second = disk.open("b");
        save(&second, "2");
        disk.save(&second);
        assert_eq!(texts(&disk.open("c")), ["2"]);

        // The first tab has not heard of the second's change.
        save(&first, "3");
        disk.save(&first);
        disk.tell(&first);
        save(&first, "4");
        disk.save(&first);
        assert_eq!(texts(&disk.open("c")), ["4", "2"]);
    }
}
