//! Where collections come from.

use std::rc::Rc;

use sokoscope_core::format::Collection;
use yew::AttrValue;

use super::{clip, endless, sentence};
use crate::browser::fetch_text;
use crate::store::{Draft, FIRST_SET, Series, Shelf, Store};

/// The files in `static/levels`, and their names in the menu.
const BUNDLED: [(&str, &str); 4] = [
    ("microban", "Microban"),
    ("microban-2", "Microban II"),
    ("sasquatch", "Sasquatch"),
    ("grigorusha", "GRIGoRusha (hard)"),
];
const SERIES: [(Series, &str); 2] = [
    (Series::Endless, "New levels"),
    (Series::Daily, "Level of the day"),
];
const LINKED: &str = "From links";
const SPARE_LEVEL: &str = "7#|#.2-$@#|#-$3-#|#.4-#|7#";

/// A collection, and where its levels come and go, the id of each.
pub type Levels = (Collection, Vec<String>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// A file of the site, by name.
    Bundled(&'static str),
    /// The user's file or paste, by its id in the store.
    Imported(String),
    /// Generated levels.
    Made(Series),
    /// A set of the levels made in the editor, by its id.
    Set(String),
    /// The levels that came in links.
    Linked,
    /// One level, for when not even the first bundled collection can be fetched.
    Spare,
}

impl Source {
    pub const FIRST: Self = Self::Bundled(BUNDLED[0].0);

    /// Every source that can be opened, with its name.
    pub fn all(store: &Store) -> Vec<(Self, AttrValue)> {
        let bundled = BUNDLED.map(|(file, name)| (Self::Bundled(file), AttrValue::from(name)));
        let mut all = Vec::from(bundled);
        all.extend(SERIES.map(|(series, name)| (Self::Made(series), name.into())));
        let sets = store.filled_sets().into_iter();
        all.extend(sets.map(|(id, name)| (Self::Set(id), clip(&name).to_owned().into())));
        all.extend((store.has_drafts(Shelf::Linked)).then(|| (Self::Linked, LINKED.into())));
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
            Self::Set(id) if id == FIRST_SET => "edited",
            Self::Imported(id) | Self::Set(id) => id,
            Self::Made(series) => series.key(),
            Self::Linked => "linked",
            Self::Spare => "spare",
        }
    }

    /// Whether its levels are records of the store, which come and go.
    pub fn is_changing(&self) -> bool {
        matches!(self, Self::Made(_) | Self::Set(_) | Self::Linked)
    }

    pub async fn load(&self, store: &Store) -> Result<Levels, String> {
        let text = match self {
            Self::Bundled(file) => (fetch_text(&format!("levels/{file}.sok")).await)
                .map(Rc::from)
                .ok_or(
                    "The collection could not be fetched. Check the connection, and try again.",
                )?,
            Self::Imported(id) => (store.collection_text(id).await)
                .ok_or("The collection could not be read from this browser's storage.")?,
            Self::Spare => SPARE_LEVEL.into(),
            _ => return Ok(self.at_present(store)),
        };
        let collection = Collection::parse(&text).map_err(|error| sentence(&error))?;
        Ok((collection, Vec::new()))
    }

    /// The levels of a source that [is changing](Self::is_changing).
    pub fn at_present(&self, store: &Store) -> Levels {
        match self {
            &Self::Made(series) => endless::listed(series, SERIES[series as usize].1, store),
            Self::Set(id) => {
                let set = store.level_sets().into_iter().find(|set| set.id == *id);
                set.map(|set| drawn(set.shown_name(), &set.levels))
                    .unwrap_or_default()
            }
            _ => drawn(LINKED, &store.drafts(Shelf::Linked)),
        }
    }
}

/// Those of `drafts` that have a board so far.
fn drawn(name: &str, drafts: &[(String, Draft)]) -> Levels {
    let with_board = drafts
        .iter()
        .filter_map(|(id, it)| Some((it.entry()?, id.clone())));
    let (entries, ids): (Vec<_>, _) = with_board.unzip();
    (Collection::new(Some(name), entries), ids)
}
