//! Where collections come from.

use std::rc::Rc;

use sokoscope_core::format::Collection;
use yew::AttrValue;

use super::sentence;
use crate::browser::fetch_text;
use crate::store::Store;

/// The files in `static/levels`, and their names in the menu.
const BUNDLED: [(&str, &str); 4] = [
    ("microban", "Microban"),
    ("microban-2", "Microban II"),
    ("sasquatch", "Sasquatch"),
    ("grigorusha", "GRIGoRusha (hard)"),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// A file of the site, by name.
    Bundled(&'static str),
    /// The user's file or paste, by its id in the store.
    Imported(String),
    /// The levels made in the editor.
    Edited,
    /// The address. It is not kept.
    Link,
}

impl Source {
    pub const FIRST: Self = Self::Bundled(BUNDLED[0].0);

    /// Every source that can be opened, with its name.
    pub fn all(store: &Store) -> Vec<(Self, AttrValue)> {
        let bundled = BUNDLED.map(|(file, name)| (Self::Bundled(file), AttrValue::from(name)));
        let edited = (!store.levels().is_empty()).then(|| (Self::Edited, "My levels".into()));
        let mut all: Vec<_> = bundled.into_iter().chain(edited).collect();
        let built_in = all.len();
        for (id, name) in store.collections() {
            let place = all[built_in..].partition_point(|(_, other)| **other < *name);
            all.insert(built_in + place, (Self::Imported(id), name.into()));
        }
        all
    }

    /// What the stored settings call it.
    pub fn key(&self) -> Option<&str> {
        match self {
            Self::Bundled(file) => Some(file),
            Self::Imported(id) => Some(id),
            Self::Edited => Some("edited"),
            Self::Link => None,
        }
    }

    pub async fn load(&self, store: &Store) -> Result<Collection, String> {
        let text = match self {
            Self::Bundled(file) => fetch_text(&format!("levels/{file}.sok"))
                .await
                .map(Rc::from),
            Self::Imported(id) => store.collection_text(id).await,
            Self::Edited => return Ok(edited(store)),
            Self::Link => None,
        };
        let text = text.ok_or("The collection could not be loaded.")?;
        Collection::parse(&text).map_err(|error| sentence(&error))
    }
}

/// The edited levels that have a board so far, the latest first.
pub fn edited(store: &Store) -> Collection {
    let drafts = store.levels().into_iter().rev();
    let entries =
        drafts.filter_map(|(_, text)| Some(Collection::parse(&text).ok()?.entries()[0].clone()));
    Collection::new(Some("My levels"), entries)
}
