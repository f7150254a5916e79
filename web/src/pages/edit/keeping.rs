//! Which level the editor opens, and saving it as it changes.

use std::cell::RefCell;
use std::rc::Rc;

use wasm_bindgen::UnwrapThrowExt;
use yew::prelude::*;

use super::draft::{Action, Draft, Editor};
use crate::notice;
use crate::route::{Page, Route};
use crate::store::{Store, use_store};

/// A draft, and its id if it is in the store.
pub type Kept = (Option<String>, Draft);

#[derive(Clone)]
pub struct Keeper {
    pub editor: UseReducerHandle<Editor>,
    pub store: Store,
    /// The draft as it was opened or last saved.
    kept: Rc<RefCell<Kept>>,
}

impl Keeper {
    pub fn id(&self) -> Option<String> {
        self.kept.borrow().0.clone()
    }

    pub fn open(&self, kept: Kept) {
        let draft = kept.1.clone();
        *self.kept.borrow_mut() = kept;
        self.editor.dispatch(Action::Open(draft));
    }

    /// Opens the level edited last, or an empty room.
    pub fn open_latest(&self) {
        self.open(latest(&self.store));
    }

    fn save(&self, draft: &Draft) {
        if self.kept.borrow().1 != *draft {
            let id = self
                .store
                .save_level(self.id().as_deref(), &draft.to_stored());
            *self.kept.borrow_mut() = (Some(id), draft.clone());
        }
    }
}

/// The stored drafts, the latest first.
pub fn drafts(store: &Store) -> impl Iterator<Item = Kept> + use<> {
    let levels = store.levels().into_iter().rev();
    levels.map(|(id, stored)| (Some(id), Draft::from_stored(&stored)))
}

fn latest(store: &Store) -> Kept {
    drafts(store).next().unwrap_or_default()
}

/// The level in the address: the user's own draft of it if there is one, or else a copy.
fn linked(route: &Route, store: &Store) -> Option<Kept> {
    let copy = Draft::import(route.parameter("level")?)?;
    let level = copy.cropped_level();
    let own = drafts(store).find(|(_, draft)| draft.cropped_level() == level);
    Some(own.unwrap_or((None, copy)))
}

#[hook]
pub fn use_keeper() -> Keeper {
    let route = use_context::<Route>().unwrap_throw();
    let store = use_store();
    let kept = use_mut_ref(|| latest(&store));
    let editor = use_reducer(|| Editor::from(kept.borrow().1.clone()));
    let keeper = Keeper {
        editor,
        store,
        kept,
    };

    let saver = keeper.clone();
    use_effect_with(keeper.editor.draft.clone(), move |draft| saver.save(draft));
    let opener = keeper.clone();
    use_effect_with(route, move |route| {
        if route.parameter("level").is_none() {
            return;
        }
        // So that a reload opens the edits, and not the original again.
        Route::new(Page::Edit, "").replace();
        match linked(route, &opener.store) {
            Some(kept) => opener.open(kept),
            None => notice::error("The link holds no valid level."),
        }
    });
    keeper
}
