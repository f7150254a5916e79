//! Where collections come from.

use std::rc::Rc;

use sokoscope_core::format::Collection;
use yew::AttrValue;

use super::sentence;
use crate::browser::fetch_text;
use crate::store::{Shelf, Store};

/// The files in `static/levels`, and their names in the menu.
const BUNDLED: [(&str, &str); 4] = [
    ("microban", "Microban"),
    ("microban-2", "Microban II"),
    ("sasquatch", "Sasquatch"),
    ("grigorusha", "GRIGoRusha (hard)"),
];

const SPARE_LEVEL: &str = "7#|#.2-$@#|#-$3-#|#.4-#|7#";
const SHELVES: [(Shelf, &str); 2] = [(Shelf::Edited, "My levels"), (Shelf::Linked, "From links")];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// A file of the site, by name.
    Bundled(&'static str),
    /// The user's file or paste, by its id in the store.
    Imported(String),
    /// The levels made in the editor, or those that came in links.
    Shelf(Shelf),
    /// One level, for when not even the first bundled collection can be fetched.
    Spare,
}

impl Source {
    pub const FIRST: Self = Self::Bundled(BUNDLED[0].0);

    /// Every source that can be opened, with its name.
    pub fn all(store: &Store) -> Vec<(Self, AttrValue)> {
        let bundled = BUNDLED.map(|(file, name)| (Self::Bundled(file), AttrValue::from(name)));
        let shelves = SHELVES
            .into_iter()
            .filter(|&(shelf, _)| store.has_drafts(shelf))
            .map(|(shelf, name)| (Self::Shelf(shelf), name.into()));
        let mut all: Vec<_> = bundled.into_iter().chain(shelves).collect();
        let built_in = all.len();
        for (id, name) in store.collections() {
            let place = all[built_in..].partition_point(|(_, other)| **other < *name);
            all.insert(built_in + place, (Self::Imported(id), name.into()));
        }
        all
    }

    /// What the store calls it.
    pub fn key(&self) -> &str {
        match self {
            Self::Bundled(file) => file,
            Self::Imported(id) => id,
            Self::Shelf(Shelf::Edited) => "edited",
            Self::Shelf(Shelf::Linked) => "linked",
            Self::Spare => "spare",
        }
    }

    /// The collection, and for a shelf the id of each of its levels.
    pub async fn load(&self, store: &Store) -> Result<(Collection, Vec<String>), String> {
        let text = match self {
            Self::Bundled(file) => (fetch_text(&format!("levels/{file}.sok")).await)
                .map(Rc::from)
                .ok_or(
                    "The collection could not be fetched. Check the connection, and try again.",
                )?,
            Self::Imported(id) => (store.collection_text(id).await)
                .ok_or("The collection could not be read from this browser's storage.")?,
            Self::Spare => SPARE_LEVEL.into(),
            &Self::Shelf(shelf) => return Ok(shelved(store, shelf)),
        };
        let collection = Collection::parse(&text).map_err(|error| sentence(&error))?;
        Ok((collection, Vec::new()))
    }
}

/// The levels on `shelf` that have a board so far, the latest first, and their ids.
pub fn shelved(store: &Store, shelf: Shelf) -> (Collection, Vec<String>) {
    let drafts = store.drafts(shelf).into_iter();
    let (entries, ids): (Vec<_>, _) = drafts
        .filter_map(|(id, draft)| Some((draft.entry()?, id)))
        .unzip();
    (
        Collection::new(Some(SHELVES[shelf as usize].1), entries),
        ids,
    )
}
