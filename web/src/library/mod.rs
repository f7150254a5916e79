//! The open collection, and which of its levels is chosen.

mod panel;

use std::rc::Rc;

use sokoscope_core::format::{self, Collection};
use sokoscope_core::level::{Level, Moves};
use wasm_bindgen::UnwrapThrowExt;
use yew::prelude::*;

pub use panel::LibraryPanel;

use crate::notice;
use crate::route::{Page, Route};

const FIRST_LEVEL: &str = "#######|#.  $@#|# $   #|#.    #|#######";

/// The level that the pages work on.
#[derive(Debug, PartialEq, Eq)]
pub struct Chosen {
    /// Its place in the collection, from 0.
    pub index: usize,
    pub title: AttrValue,
    pub author: Option<AttrValue>,
    pub level: Rc<Level>,
    /// The moves that came with it, and the step to show.
    pub moves: Moves,
    pub step: usize,
}

#[derive(PartialEq)]
pub struct Library {
    pub collection: Rc<Collection>,
    pub chosen: Rc<Chosen>,
}

pub enum Action {
    Open(Library),
    /// A solution of the collection's level at an index, found or played.
    Record(usize, Moves),
}

impl Library {
    /// The library with the level at `index` chosen.
    fn new(collection: Rc<Collection>, index: usize, route: &Route) -> Result<Self, String> {
        let entry = &collection.entries()[index];
        let level = entry.level().map_err(|error| error.to_string())?;
        let lurd = route.parameter("moves").or(entry.solutions().next());
        let replay = format::replay(&level, lurd.unwrap_or_default());
        let chosen = Chosen {
            index,
            title: entry
                .title()
                .map_or(format!("Level {}", index + 1), Into::into)
                .into(),
            author: entry.author().map(|author| author.to_owned().into()),
            moves: replay.map_err(|error| error.to_string())?.moves,
            step: route
                .parameter("step")
                .and_then(|step| step.parse().ok())
                .unwrap_or(0),
            level: Rc::new(level),
        };
        Ok(Self {
            collection,
            chosen: Rc::new(chosen),
        })
    }

    fn read(bytes: &[u8], route: &Route) -> Result<Self, String> {
        let collection = Collection::from_bytes(bytes).map_err(|error| error.to_string())?;
        Self::new(Rc::new(collection), 0, route)
    }
}

impl Reducible for Library {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        match action {
            Action::Open(library) => Rc::new(library),
            Action::Record(..) => self,
        }
    }
}

pub type LibraryHandle = UseReducerHandle<Library>;

#[hook]
pub fn use_library() -> LibraryHandle {
    use_context().unwrap_throw()
}

/// Switches to `opened`, or says what is wrong and keeps the level that is there.
fn open(library: &LibraryHandle, opened: Result<Library, String>) {
    match opened {
        Ok(opened) => {
            notice::clear_error();
            library.dispatch(Action::Open(opened));
        }
        Err(error) => notice::error(error),
    }
}

#[component]
pub fn LibraryProvider(props: &html::ChildrenProps) -> Html {
    let route = use_context::<Route>().unwrap_throw();
    let library =
        use_reducer(|| Library::read(FIRST_LEVEL.as_bytes(), &Route::default()).unwrap_throw());
    use_effect_with(route, {
        let library = library.clone();
        move |route| {
            if let (Page::Solve, Some(xsb)) = (route.page, route.parameter("level")) {
                open(&library, Library::read(xsb.as_bytes(), route));
            }
        }
    });
    html! {
        <ContextProvider<LibraryHandle> context={library}>
            {props.children.clone()}
        </ContextProvider<LibraryHandle>>
    }
}
