//! The results of one chore on one collection, which the store keeps a page at a time.

use sokoscope_core::format::Collection;
use sokoscope_core::solve::{Progress, Status};

use super::super::outcome::lengths;
use crate::library::Library;
use crate::store::{Store, fingerprint};

/// The rows in one record, and on show at a time.
pub const PAGE: usize = 200;
const INVALID: &str = "invalid";
const ENDINGS: [Status; 6] = [
    Status::Solved,
    Status::Unsolvable,
    Status::Exhausted,
    Status::OutOfMemory,
    Status::OutOfTime,
    Status::Stopped,
];

/// How one level ended.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Row {
    /// `None` for an invalid level.
    pub status: Option<Status>,
    /// The moves and pushes of its solution. A search that was cut short may have one too.
    pub lengths: Option<(usize, usize)>,
    /// For a solution that was shortened: the count that mattered, before and after.
    pub gain: Option<(usize, usize)>,
    pub seconds: f64,
}

impl Row {
    pub fn new(progress: &Progress) -> Self {
        Self {
            status: Some(progress.status),
            lengths: progress.solution.as_ref().map(lengths),
            gain: None,
            seconds: progress.seconds,
        }
    }

    pub fn status_name(&self) -> &'static str {
        self.status.map_or(INVALID, Status::name)
    }

    fn read(line: &str) -> Option<Self> {
        let mut words = line.split(' ');
        let (name, microseconds) = (words.next()?, words.next()?.parse::<u64>().ok()?);
        let mut count = || words.next()?.parse().ok();
        Some(Self {
            status: ENDINGS.into_iter().find(|status| status.name() == name),
            lengths: count().zip(count()),
            gain: count().zip(count()),
            seconds: microseconds as f64 / 1e6,
        })
    }

    fn line(&self) -> String {
        let pairs = self.lengths.into_iter().chain(self.gain);
        let counts: String = pairs
            .map(|(one, other)| format!(" {one} {other}"))
            .collect();
        let microseconds = (self.seconds * 1e6) as u64;
        format!("\n{} {microseconds}{counts}", self.status_name())
    }
}

/// The fingerprint of a shelf's levels, as stored tables have it: without the headings that an
/// export gives to untitled ones.
fn edition(levels: &Collection) -> String {
    let text = levels.to_sok();
    let lines = text.split_inclusive('\n');
    fingerprint(&String::from_iter(
        lines.filter(|line| !line.starts_with("Untitled ")),
    ))
}

#[derive(Clone)]
pub struct Table {
    store: Store,
    name: String,
    /// Heads each page, since rows say nothing of a shelf whose levels have changed.
    edition: String,
    pub rows: Vec<Row>,
}

impl Table {
    pub fn open(store: &Store, library: &Library, chore: &str) -> Self {
        let edition = match library.source.is_changing() {
            true => edition(&library.collection),
            false => String::new(),
        };
        Self::read(store, format!("{}/{chore}", library.source.key()), edition)
    }

    pub fn read(store: &Store, name: String, edition: String) -> Self {
        let mut rows = Vec::new();
        for page in 0.. {
            let text = store.results(&name, page).unwrap_or_default();
            let mut lines = text.split('\n');
            if lines.next() == Some(&edition) {
                rows.extend(lines.map_while(Row::read).take(PAGE));
            }
            if rows.len() < (page + 1) * PAGE {
                break;
            }
        }
        Self {
            store: store.clone(),
            name,
            edition,
            rows,
        }
    }

    /// Adds `rows`, and stores them.
    pub fn extend(&mut self, rows: Vec<Row>) {
        let first = self.rows.len() / PAGE;
        self.rows.extend(rows);
        for (page, rows) in self.rows.chunks(PAGE).enumerate().skip(first) {
            let lines: String = rows.iter().map(Row::line).collect();
            (self.store).set_results(&self.name, page, &[&*self.edition, &lines].concat());
        }
    }

    pub fn clear(&mut self) {
        self.store.clear_results(&self.name);
        self.rows.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Disk;

    #[test]
    fn a_shelf_has_the_edition_that_version_2_gave_it() {
        let shelf = |title, author| {
            let level = "#######\n#@ $ .#\n#######".parse().unwrap();
            let entry = sokoscope_core::format::Entry::new(&level, title, author);
            edition(&Collection::new(Some("My levels"), [entry]))
        };
        let backup = include_str!("../../../../browser/fixtures/release-2.json");
        assert!(backup.contains(&shelf(Some("Hall"), Some("Ann"))));
        let untitled = "Collection: My levels\n\n#######\n#@ $ .#\n#######\n";
        assert_eq!(shelf(None, None), fingerprint(untitled));
    }

    #[test]
    fn rows_come_back_until_the_levels_change() {
        let store = Disk::default().open("a");
        let read = |edition: &str| Table::read(&store, "edited/any".into(), edition.into());
        let (mut table, mut rows) = (read("first"), Vec::new());
        for count in 0..2 * PAGE + 3 {
            rows.push(Row {
                status: ENDINGS.get(count % 7).copied(),
                lengths: (count % 2 == 0).then_some((count, 1)),
                gain: (count % 4 == 0).then_some((9, count)),
                seconds: 0.25,
            });
            if count % 150 == 0 {
                table.extend(std::mem::take(&mut rows));
            }
        }
        table.extend(rows);
        assert_eq!(read("first").rows, table.rows);
        assert_eq!(read("second").rows, []);
        table.clear();
        assert_eq!(read("first").rows, []);
    }
}
