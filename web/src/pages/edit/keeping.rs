//! Which level the editor has open. The address names it, and the store holds it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use wasm_bindgen::UnwrapThrowExt;
use yew::prelude::*;

use super::draft::{Action, Editor};
use super::selection::Hand;
use crate::library::clip;
use crate::notice;
use crate::route::{Page, Route};
use crate::store::{Draft, FIRST_SET, Shelf, Store, use_store};

/// The level that an address names.
struct Opened {
    id: String,
    /// What a new level starts as. It is stored with its first change.
    template: Option<Draft>,
    /// The set that a new level goes into.
    set: String,
    is_mid_stroke: Cell<bool>,
    /// The collection that the last change has kept a paste as.
    pasted: RefCell<Option<String>>,
}

impl Opened {
    /// `?id=` is a stored level, `?level=` a copy, `?new=` an empty room in that set, and else the latest.
    fn new(route: &Route, store: &Store) -> Self {
        let own = match route.parameter("id") {
            Some(id) => Some(id.to_owned()),
            None if route
                .parameter("level")
                .or(route.parameter("new"))
                .is_some() =>
            {
                None
            }
            None => latest(store),
        };
        Self {
            template: own
                .is_none()
                .then(|| copy(route).unwrap_or_else(Draft::empty_room)),
            id: own.unwrap_or_else(|| store.new_draft_id()),
            set: route.parameter("new").unwrap_or(FIRST_SET).into(),
            is_mid_stroke: Cell::default(),
            pasted: RefCell::default(),
        }
    }
}

fn latest(store: &Store) -> Option<String> {
    Some(store.drafts(Shelf::Edited).into_iter().next()?.0)
}

/// The level in the address, valid or not.
fn copy(route: &Route) -> Option<Draft> {
    let rows = route.parameter("level")?;
    let mut draft = Draft::import(rows).unwrap_or_else(|| Draft {
        text: rows.replace('|', "\n").into(),
        ..Draft::default()
    });
    for (name, field) in [("title", &mut draft.title), ("author", &mut draft.author)] {
        if let Some(text) = route.parameter(name) {
            *field = clip(text).into();
        }
    }
    Some(draft)
}

pub fn address(id: &str) -> Route {
    Route::new(Page::Edit, "").with("id", id)
}

/// The address of a level that is yet to be drawn, for the end of `set`.
pub fn new_level(set: &str) -> Route {
    Route::new(Page::Edit, "").with("new", set)
}

#[derive(Clone)]
pub struct Keeper {
    pub store: Store,
    opened: Rc<Opened>,
    /// It outlasts the level, so that a copy can be pasted into another.
    hand: Rc<RefCell<Hand>>,
    redraw: UseForceUpdateHandle,
}

impl Keeper {
    pub fn id(&self) -> &str {
        &self.opened.id
    }

    pub fn is_stored(&self) -> bool {
        self.store.draft(self.id()).is_some()
    }

    /// The level as it is now, whichever tab changed it last.
    pub fn editor(&self) -> Editor {
        let draft = self.store.draft(self.id());
        Editor {
            draft: draft.or(self.opened.template.clone()).unwrap_or_default(),
            history: self.store.history(self.id()),
            is_mid_stroke: self.opened.is_mid_stroke.get(),
            hand: self.hand.borrow().clone(),
            surplus: None,
        }
    }

    pub fn act(&self, action: Action) {
        let mut editor = self.editor();
        let before = editor.draft.clone();
        editor.apply(action);
        self.opened.is_mid_stroke.set(editor.is_mid_stroke);
        if self.hand.replace(editor.hand.clone()) != editor.hand {
            self.redraw.force_update();
        }
        let pasted = (editor.surplus).map(|(name, text)| self.store.add_collection(&name, text));
        if pasted.is_some() || editor.draft != before {
            self.opened.pasted.replace(pasted);
        }
        if editor.draft != before {
            (self.store).save_draft_in(&self.opened.set, self.id(), &editor.draft, &editor.history);
        }
    }

    /// The name of the collection that holds the whole of what has just been pasted.
    pub fn pasted(&self) -> Option<Rc<str>> {
        let id = self.opened.pasted.borrow().clone()?;
        let mut all = self.store.collections().into_iter();
        Some(all.find(|(other, _)| *other == id)?.1)
    }

    /// The set that the level is in, or will go into.
    pub fn set(&self) -> String {
        match self.is_stored() {
            true => self.store.set_of(self.id()),
            false => self.opened.set.clone(),
        }
    }

    /// Stores the level even if it has not been changed, unless its like is stored. Gives the id.
    pub fn keep(&self) -> String {
        let Editor { draft, history, .. } = self.editor();
        if !self.is_stored() {
            let mut all = self.store.drafts(Shelf::Edited).into_iter();
            if let Some((id, _)) = all.find(|(_, other)| *other == draft) {
                return id;
            }
            (self.store).save_draft_in(&self.opened.set, self.id(), &draft, &history);
        }
        self.id().into()
    }

    pub fn delete(&self) {
        self.store.remove_draft(Shelf::Edited, self.id());
        self.open_latest();
    }

    fn open_latest(&self) {
        let latest = latest(&self.store).map(|id| address(&id));
        latest.unwrap_or(Route::new(Page::Edit, "")).replace();
    }
}

#[hook]
pub fn use_keeper() -> Keeper {
    let route = use_context::<Route>().unwrap_throw();
    let store = use_store();
    let last = use_mut_ref(|| None::<(Route, Rc<Opened>)>);
    let opened = match last.take() {
        Some((old, opened)) if old == route => opened,
        // The address has only caught up with the level, perhaps in the middle of a stroke.
        Some((_, opened)) if route == address(&opened.id) => Rc::new(Opened {
            is_mid_stroke: opened.is_mid_stroke.clone(),
            pasted: opened.pasted.clone(),
            ..Opened::new(&route, &store)
        }),
        _ => Rc::new(Opened::new(&route, &store)),
    };
    last.replace(Some((route.clone(), opened.clone())));
    let keeper = Keeper {
        store,
        opened,
        hand: use_mut_ref(Hand::default),
        redraw: use_force_update(),
    };

    // A reload and Back must lead to the stored level, and never to one that is gone.
    let (id, opener) = (keeper.id().to_owned(), keeper.clone());
    let is_gone = keeper.opened.template.is_none() && !keeper.is_stored();
    use_effect_with(
        (route, keeper.is_stored(), is_gone),
        move |(route, is_stored, _)| {
            if Route::current() != *route {
                return;
            }
            if is_gone {
                opener.open_latest();
                notice::error("That level has been deleted, or is kept in another browser.");
            } else if *is_stored && *route != address(&id) {
                address(&id).replace();
            }
        },
    );
    keeper
}
