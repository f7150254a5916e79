//! The order of the open collection by difficulty.
//!
//! The estimates are stored in pages. Each is headed by a fingerprint of its boards, and says nothing
//! once they have changed.

use std::cell::RefCell;
use std::rc::Rc;

use sokoscope_core::difficulty::Difficulty;
use sokoscope_core::format::{Collection, Entry};
use sokoscope_worker::jobs::design::Ranking as Job;
use yew::prelude::*;

use super::{Library, Source};
use crate::store::{Store, fingerprint};
use crate::work::{Task, Update};

/// A longer collection would hold up the page while each of its boards is read.
pub const MOST_RANKED: usize = 10_000;
const PAGE: usize = 500;

#[derive(Debug, PartialEq, Eq)]
pub struct Ranking {
    /// The levels' indices, the easiest first, and last those without an estimate.
    pub order: Vec<usize>,
    /// By index.
    pub estimates: Vec<Option<Difficulty>>,
    /// How many levels have yet to be tried.
    pub waiting: usize,
}

impl Ranking {
    /// `pages` are the estimates so far of each page of `count` levels.
    fn new(pages: &[Vec<Option<Difficulty>>], count: usize) -> Self {
        let estimate = |index: usize| *pages.get(index / PAGE)?.get(index % PAGE)?;
        let estimates: Vec<_> = (0..count).map(estimate).collect();
        let points = |index: usize| estimates[index].map_or(u32::MAX, Difficulty::points);
        let mut order = Vec::new();
        for index in 0..count {
            order.insert(
                order.partition_point(|&it| points(it) <= points(index)),
                index,
            );
        }
        Self {
            order,
            waiting: count.saturating_sub(pages.iter().map(Vec::len).sum()),
            estimates,
        }
    }
}

fn table(source: &Source) -> String {
    format!("{}/difficulty", source.key())
}

fn setting(source: &Source) -> String {
    format!("order/{}", source.key())
}

/// Chooses between the order by difficulty and the collection's own.
pub fn set_ranked(store: &Store, source: &Source, is_ranked: bool) {
    store.set_setting(
        &setting(source),
        if is_ranked { "difficulty" } else { "own" },
    );
}

fn boards(entries: &[Entry]) -> Vec<String> {
    entries.iter().map(Entry::board_text).collect()
}

fn read(page: &str, edition: &str) -> Vec<Option<Difficulty>> {
    let mut words = page.split(' ');
    let is_current = words.next() == Some(edition);
    let estimates = words.map(|word| word.parse().ok().map(Difficulty::new));
    estimates.take_while(|_| is_current).collect()
}

/// The ranking so far, if the user has asked for one. It works out what is missing.
#[hook]
pub(super) fn use_ranking(library: Option<&Library>, store: &Store) -> Option<Rc<Ranking>> {
    let library = library.filter(|library| {
        store.setting(&setting(&library.source)).as_deref() == Some("difficulty")
            && library.collection.entries().len() <= MOST_RANKED
    });
    let collection: Option<Rc<Collection>> = library.map(|it| it.collection.clone());
    let table = library.map(|it| table(&it.source)).unwrap_or_default();
    let entries = collection.as_deref().map_or(&[][..], Collection::entries);
    let editions = use_memo(collection.clone(), |_| {
        Vec::from_iter(
            entries
                .chunks(PAGE)
                .map(|it| fingerprint(&boards(it).join("|"))),
        )
    });
    let stored = (0..editions.len()).map(|page| store.results(&table, page).unwrap_or_default());
    let stored: Vec<_> = stored.collect();
    let pages = use_memo((stored.clone(), editions.clone()), |(stored, editions)| {
        Vec::from_iter(
            stored
                .iter()
                .zip(&**editions)
                .map(|(page, it)| read(page, it)),
        )
    });
    let ranking = use_memo((pages.clone(), entries.len()), |(pages, count)| {
        Ranking::new(pages, *count)
    });

    let mut sizes = entries.chunks(PAGE).zip(&*pages);
    let next = sizes.position(|(entries, known)| known.len() < entries.len());
    let (store, collection) = (store.clone(), collection.clone());
    use_effect_with(
        next.map(|page| (table, page, editions[page].clone())),
        move |next| {
            let task = next
                .clone()
                .zip(collection)
                .map(|((table, page, edition), collection)| {
                    let known = pages[page].len();
                    let text = RefCell::new(if known == 0 {
                        edition
                    } else {
                        stored[page].to_string()
                    });
                    let entries = collection.entries();
                    let boards =
                        boards(&entries[page * PAGE + known..entries.len().min((page + 1) * PAGE)]);
                    Task::start(&Job { boards }, move |update| {
                        if let Update::Report(found) = update {
                            let word = |it: Difficulty| format!(" {}", it.points());
                            text.borrow_mut()
                                .extend(found.into_iter().map(|it| it.map_or(" -".into(), word)));
                            store.set_results(&table, page, &text.borrow().clone());
                        }
                    })
                });
            move || drop(task)
        },
    );
    library.map(|_| ranking)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_easiest_come_first_and_a_page_of_other_boards_says_nothing() {
        let ranking = Ranking::new(&[read("abc 30 - 7 30", "abc")], 5);
        assert_eq!((ranking.order, ranking.waiting), (vec![2, 0, 3, 1, 4], 1));
        assert_eq!(read("abc 30 - 7", "abd"), []);
    }
}
