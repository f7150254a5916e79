//! The library as a context: what it starts with, and the ways to change it.

use std::cell::Cell;
use std::ops::Deref;
use std::rc::Rc;

use sokoscope_core::format::{self, Collection};
use wasm_bindgen::UnwrapThrowExt;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::{Chosen, Library, Source, clip, saved_solutions, sentence, source};
use crate::notice;
use crate::route::{Page, Route};
use crate::store::{Store, use_store};

/// The setting that holds the source's key and the level's index, with a space between.
const PLACE: &str = "place";
/// Shown if not even the first bundled collection can be fetched.
const SPARE_LEVEL: &str = "7#|#.2-$@#|#-$3-#|#.4-#|7#";

thread_local! {
    /// Counts the user's choices, so that a slow load cannot override a later one.
    static CHOICES: Cell<u32> = const { Cell::new(0) };
}

#[derive(Clone)]
pub struct LibraryHandle {
    library: Rc<Library>,
    set: UseStateSetter<Option<Rc<Library>>>,
    store: Store,
}

impl PartialEq for LibraryHandle {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.library, &other.library)
    }
}

impl Deref for LibraryHandle {
    type Target = Library;

    fn deref(&self) -> &Library {
        &self.library
    }
}

impl LibraryHandle {
    /// Chooses the open collection's level at `index`.
    pub fn choose(&self, index: usize) {
        if let Some(entry) = self.collection.entries().get(index) {
            self.switch(Chosen::new(entry).map(|chosen| Library {
                source: self.source.clone(),
                collection: self.collection.clone(),
                chosen: Rc::new(chosen),
            }));
        }
    }

    /// Opens another collection at its first level.
    pub(super) fn open(&self, source: Source) {
        let (handle, choice) = (self.clone(), next_choice());
        spawn_local(async move {
            let library = load(source, 0, &handle.store).await;
            if CHOICES.get() == choice {
                handle.switch(library);
            }
        });
    }

    /// Switches to `library`, or says what is wrong and keeps the level that is there.
    pub(super) fn switch(&self, library: Result<Library, String>) {
        next_choice();
        let library = match library {
            Ok(library) => library,
            Err(error) => return notice::error(error),
        };
        let Chosen { index, level, .. } = &*library.chosen;
        if let Some(key) = library.source.key() {
            self.store.set_setting(PLACE, &format!("{key} {index}"));
            if linked_board(&Route::current()).is_some() {
                Route::default().replace();
            }
        }
        for moves in saved_solutions(&library.collection.entries()[*index], level) {
            self.store.record(level, &moves);
        }
        notice::clear_error();
        self.set.set(Some(Rc::new(library)));
    }
}

fn next_choice() -> u32 {
    CHOICES.set(CHOICES.get() + 1);
    CHOICES.get()
}

async fn load(source: Source, index: usize, store: &Store) -> Result<Library, String> {
    let collection = source.load(store).await?;
    Library::new(source, collection, index)
}

fn linked_board(route: &Route) -> Option<&str> {
    route
        .parameter("level")
        .filter(|_| route.page == Page::Solve)
}

/// The library of a link's level, played along `moves`.
fn linked(board: &str, moves: Option<&str>, route: &Route) -> Result<Library, String> {
    let collection = Collection::parse(board).map_err(|error| sentence(&error))?;
    let mut library = Library::new(Source::Link, collection, 0)?;
    let chosen = Rc::get_mut(&mut library.chosen).unwrap_throw();
    if let Some(moves) = moves {
        let replay = format::replay(&chosen.level, moves).map_err(|error| sentence(&error))?;
        chosen.moves = replay.moves;
    }
    if let Some(title) = route.parameter("title").filter(|title| !title.is_empty()) {
        chosen.title = clip(title).to_owned().into();
    }
    let step = route.parameter("step").and_then(|step| step.parse().ok());
    chosen.step = step.unwrap_or(0).min(chosen.moves.len());
    Ok(library)
}

/// What a visit starts with: the link's level, the last one chosen, or the first of all.
async fn first(route: &Route, store: &Store) -> Library {
    if let Some(board) = linked_board(route) {
        // Bad moves are reported, but do not withhold the level.
        let library = linked(board, route.parameter("moves"), route).or_else(|error| {
            notice::error(error);
            linked(board, None, route)
        });
        if let Ok(library) = library {
            return library;
        }
    }
    let last = store.setting(PLACE).and_then(|place| {
        let (key, index) = place.split_once(' ')?;
        let mut sources = Source::all(store).into_iter().map(|(source, _)| source);
        Some((
            sources.find(|source| source.key() == Some(key))?,
            index.parse().ok()?,
        ))
    });
    for (source, index) in last.into_iter().chain([(Source::FIRST, 0)]) {
        if let Ok(library) = load(source, index, store).await {
            return library;
        }
    }
    notice::warn("The bundled levels could not be loaded.");
    linked(SPARE_LEVEL, None, &Route::default()).unwrap_throw()
}

#[component]
pub fn LibraryProvider(props: &html::ChildrenProps) -> Html {
    let route = use_context::<Route>().unwrap_throw();
    let store = use_store();
    let state = use_state(|| None::<Rc<Library>>);
    let handle = (*state).clone().map(|library| LibraryHandle {
        library,
        set: state.setter(),
        store: store.clone(),
    });
    let (current, set) = (handle.clone(), state.setter());
    use_effect_with(route, move |route| match (current, linked_board(route)) {
        (Some(handle), Some(board)) => {
            handle.switch(linked(board, route.parameter("moves"), route))
        }
        // The editor may have changed them.
        (Some(handle), None) if handle.source == Source::Edited && route.page == Page::Solve => {
            let edited = source::edited(&store);
            if edited != *handle.collection {
                handle.switch(Library::new(Source::Edited, edited, 0));
            }
        }
        (Some(_), None) => {}
        (None, _) => {
            let (route, choice) = (route.clone(), next_choice());
            spawn_local(async move {
                let library = first(&route, &store).await;
                if CHOICES.get() == choice {
                    set.set(Some(Rc::new(library)));
                }
            });
        }
    });
    html! {
        if let Some(context) = handle {
            <ContextProvider<LibraryHandle> {context}>{props.children.clone()}</ContextProvider<LibraryHandle>>
        }
    }
}

#[hook]
pub fn use_library() -> LibraryHandle {
    use_context().unwrap_throw()
}
