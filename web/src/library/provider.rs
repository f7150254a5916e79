//! The library as a context: what it starts with, and the ways to change it.

use std::cell::{Cell, RefCell};
use std::ops::Deref;
use std::rc::Rc;

use wasm_bindgen::UnwrapThrowExt;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::ranking::{Ranking, use_ranking};
use super::{Chosen, Library, Source, endless, link};
use crate::browser::is_framed;
use crate::notice;
use crate::route::{Page, Route};
use crate::store::{Store, use_store};

const NO_LEVEL: &str = "The address holds no level, and may be cut off.";

/// The library, or in a frame the reason why there is none.
type Shown = Option<Result<Rc<Library>, String>>;

/// What changes the library.
struct Librarian {
    store: Store,
    show: UseStateSetter<Shown>,
    /// The source and the key of the level that the user chose last. Another may be on show, as
    /// while that one is half drawn.
    wanted: RefCell<Option<(Source, String)>>,
    /// Counts the choices, so that a slow load cannot override a later one.
    choices: Cell<u32>,
    /// The collection that the user has asked for, until it or another is on show.
    awaited: RefCell<Option<Source>>,
    links: Cell<u32>,
    refusals: Cell<u32>,
}

#[derive(Clone)]
pub struct LibraryHandle {
    library: Rc<Library>,
    /// If the collection is listed by difficulty.
    pub(super) ranking: Option<Rc<Ranking>>,
    librarian: Rc<Librarian>,
}

impl PartialEq for LibraryHandle {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.library, &other.library) && self.ranking == other.ranking
    }
}

impl Deref for LibraryHandle {
    type Target = Library;

    fn deref(&self) -> &Library {
        &self.library
    }
}

impl LibraryHandle {
    /// The levels' indices, as they are listed.
    pub fn order(&self) -> Vec<usize> {
        match &self.ranking {
            Some(ranking) => ranking.order.clone(),
            None => (0..self.collection.entries().len()).collect(),
        }
    }

    /// The indices of the nearest valid levels that are listed before and after the chosen one.
    pub fn neighbours(&self) -> [Option<usize>; 2] {
        let (order, entries) = (self.order(), self.collection.entries());
        let mut sides = order.split(|&index| index == self.chosen.index);
        let is_valid = |index: &&usize| entries[**index].level().is_ok();
        [
            sides
                .next()
                .and_then(|it| it.iter().rfind(is_valid).copied()),
            sides
                .next()
                .and_then(|it| it.iter().find(is_valid).copied()),
        ]
    }

    /// Chooses the open collection's level at `index`.
    pub fn choose(&self, index: usize) {
        match self.collection.entries().get(index) {
            Some(_) if index == self.chosen.index => self.librarian.note(self, true),
            Some(entry) => self.switch(Chosen::new(entry).map(|chosen| Library {
                chosen: Rc::new(chosen),
                ..Library::clone(self)
            })),
            None => {}
        }
    }

    /// Opens a collection at the level with this key, or else at its first.
    pub fn open(&self, source: Source, level: &str) {
        let (handle, level) = (self.clone(), level.to_owned());
        let choice = self.librarian.next_choice();
        self.librarian.awaited.replace(Some(source.clone()));
        (self.librarian.show).set(Some(Ok(Rc::new(Library::clone(self)))));
        spawn_local(async move {
            let library = handle.librarian.load(source, &level).await;
            if handle.librarian.choices.get() == choice {
                handle.switch(library);
            }
        });
    }

    /// Switches to `library`, or says what is wrong and keeps the level that is there.
    pub(super) fn switch(&self, library: Result<Library, String>) {
        match library {
            Ok(library) => {
                notice::clear_error();
                link::leave();
                self.librarian.note(&library, true);
                self.librarian.show(library);
            }
            Err(error) => {
                notice::error(error);
                self.librarian.refusals.update(|count| count + 1);
                self.librarian.show(Library::clone(self));
            }
        }
    }

    /// The collection that is on its way, or else the one that is open.
    pub(super) fn coming(&self) -> Source {
        let awaited = self.librarian.awaited.borrow().clone();
        awaited.unwrap_or_else(|| self.source.clone())
    }

    /// How many choices have failed. A menu must go back after each.
    pub(super) fn refusals(&self) -> u32 {
        self.librarian.refusals.get()
    }

    /// How many links have been followed. Each may have put another game on the board.
    pub fn links(&self) -> u32 {
        self.librarian.links.get()
    }
}

impl Librarian {
    fn next_choice(&self) -> u32 {
        self.choices.update(|count| count + 1);
        self.choices.get()
    }

    fn show(&self, library: Library) {
        self.next_choice();
        self.awaited.take();
        self.show.set(Some(Ok(Rc::new(library))));
    }

    fn note(&self, library: &Library, is_choice: bool) {
        let (source, level) = (library.source.clone(), library.level_key());
        self.store
            .set_place(&format!("{} {level}", source.key()), is_choice);
        self.wanted.replace(Some((source, level)));
    }

    async fn load(&self, source: Source, level: &str) -> Result<Library, String> {
        let level = match (&source, level) {
            (&Source::Made(series), "") => endless::opening(series, &self.store).await?,
            _ => level.into(),
        };
        let levels = source.load(&self.store).await?;
        Library::new(source, levels, &level)
    }

    fn at_present(&self, source: Source, id: &str) -> Result<Library, String> {
        let levels = source.at_present(&self.store);
        Library::new(source, levels, id)
    }

    /// Shows the level of a link. Without one, a visit starts where the last one ended.
    fn arrive(self: &Rc<Self>, route: &Route) {
        let linked = link::board(route).map(|board| {
            self.at_present(Source::Linked, &link::follow(board, route, &self.store)?)
        });
        // In another site's page, any other level would pass for the one that its author meant.
        let is_bound = route.is_link() && (route.is_embedded() || is_framed());
        match linked {
            Some(Ok(library)) => {
                self.links.update(|count| count + 1);
                self.note(&library, true);
                return self.show(library);
            }
            Some(Err(error)) if is_bound => return self.show.set(Some(Err(error))),
            None if is_bound => return self.show.set(Some(Err(NO_LEVEL.into()))),
            Some(Err(error)) => notice::error(error),
            None => {}
        }
        if self.wanted.borrow().is_none() {
            let last = self.last_place();
            if self.store.place().is_none() {
                self.store
                    .set_place(&format!("{} 0", Source::FIRST.key()), false);
            }
            self.wanted
                .replace(last.clone().or(Some((Source::FIRST, String::new()))));
            self.fall_back(last);
        }
    }

    fn last_place(&self) -> Option<(Source, String)> {
        let place = self.store.place()?;
        let (key, level) = place.split_once(' ')?;
        let mut sources = Source::all(&self.store).into_iter();
        let (source, _) = sources.find(|(source, _)| source.key() == key)?;
        self.store.set_place(&place, false);
        Some((source, level.into()))
    }

    /// Shows `place` if it can be had, and else the first level of all.
    fn fall_back(self: &Rc<Self>, place: Option<(Source, String)>) {
        let (librarian, choice) = (self.clone(), self.next_choice());
        spawn_local(async move {
            let library = librarian.first_of(place).await;
            if librarian.choices.get() == choice {
                librarian.show(library);
            }
        });
    }

    async fn first_of(&self, place: Option<(Source, String)>) -> Library {
        let is_bundled = matches!(place, Some((Source::FIRST, _)));
        let first = (!is_bundled).then(|| (Source::FIRST, String::new()));
        for (source, level) in place.into_iter().chain(first) {
            match self.load(source.clone(), &level).await {
                Ok(library) => return library,
                Err(_) if source.is_changing() => {}
                Err(error) => notice::error(error),
            }
        }
        self.load(Source::Spare, "").await.unwrap_throw()
    }

    /// Keeps up with the editor and with other tabs, if the wanted level's source is changing.
    fn review(self: &Rc<Self>, shown: &Library) {
        let wanted = self.wanted.borrow().clone();
        // Showing anything would call off the collection that is on its way.
        let is_due = |it: &(Source, _)| it.0.is_changing() && self.awaited.borrow().is_none();
        let Some((mut source, id)) = wanted.filter(is_due) else {
            return;
        };
        if let Source::Set(set) = &mut source
            && self.store.draft(&id).is_some()
        {
            *set = self.store.set_of(&id);
        }
        let library = self.at_present(source.clone(), &id);
        let is_there = library
            .as_ref()
            .is_ok_and(|library| library.level_key() == id);
        if let Some(Err(cause)) = self
            .store
            .draft(&id)
            .filter(|_| !is_there)
            .map(|draft| draft.level())
        {
            notice::error(format!(
                "The level that you are editing cannot be played yet: {cause}. Another is on show."
            ));
        }
        if source == Source::Linked && !is_there {
            link::leave();
        }
        match library {
            Ok(library) if library != *shown => self.show(library),
            Err(_) if shown.source == source => self.fall_back(None),
            _ => {}
        }
    }
}

#[component]
pub fn LibraryProvider(props: &html::ChildrenProps) -> Html {
    let route = use_context::<Route>().unwrap_throw();
    let store = use_store();
    let shown = use_state(|| None);
    let librarian = use_memo((), |()| Librarian {
        store: store.clone(),
        show: shown.setter(),
        wanted: RefCell::default(),
        choices: Cell::default(),
        awaited: RefCell::default(),
        links: Cell::default(),
        refusals: Cell::default(),
    });
    // The editor shows no library, and would have it rebuilt with every stroke.
    let shelves = (route.page != Page::Edit).then(|| store.level_records());
    let (reviewer, current) = (librarian.clone(), (*shown).clone());
    use_effect_with(shelves, move |shelves| {
        if let (Some(_), Some(Ok(library))) = (shelves, current) {
            reviewer.review(&library);
        }
    });
    let played = (shown.as_ref()).and_then(|it: &Result<Rc<Library>, _>| it.as_deref().ok());
    let played = played.filter(|_| matches!(route.page, Page::Solve | Page::Lab));
    endless::use_supply(played, &store);
    let ranking = use_ranking(played, &store);
    let receiver = librarian.clone();
    use_effect_with(route, move |route| receiver.arrive(route));
    match (*shown).clone() {
        None => Html::default(),
        Some(Ok(library)) => html! {
            <ContextProvider<LibraryHandle> context={LibraryHandle { library, ranking, librarian }}>
                {props.children.clone()}
            </ContextProvider<LibraryHandle>>
        },
        Some(Err(error)) => html! {
            <main class="page"><p class="callout tone-bad" role="alert" data-testid="error">{error}</p></main>
        },
    }
}

#[hook]
pub fn use_library() -> LibraryHandle {
    use_context().unwrap_throw()
}
