//! The store as a context, and what the page says about how safe the work is.

use std::rc::Rc;

use js_sys::Date;
use wasm_bindgen::UnwrapThrowExt;
use yew::prelude::*;

use super::eviction::is_work;
use super::sync::{Syncer, Trouble};
use super::tab::Tab;
use super::{Shared, Store, journal};
use crate::browser::{document, random_id, use_window_event};
use crate::components::icon;
use crate::notice;

/// How often the records have changed; 0 while they load.
struct Revision(u32);

impl Reducible for Revision {
    type Action = ();

    fn reduce(self: Rc<Self>, (): ()) -> Rc<Self> {
        Rc::new(Self(self.0 + 1))
    }
}

#[derive(PartialEq, Properties)]
pub struct StoreProps {
    /// Without this, the store starts empty and lives in memory alone.
    pub is_lasting: bool,
    pub children: Html,
}

/// Loads the user's work, then shows its children, with a warning while work cannot be kept.
#[component]
pub fn StoreProvider(props: &StoreProps) -> Html {
    let revision = use_reducer(|| Revision(u32::from(!props.is_lasting)));
    let dispatcher = revision.dispatcher();
    let shared = use_memo((), |()| {
        let on_change = Callback::from(move |()| dispatcher.dispatch(()));
        let mut shared = Shared::new(random_id(), || Date::now() as u64, on_change.clone());
        if props.is_lasting {
            shared.tab = Rc::new(Tab::load());
            shared.syncer = Some(Syncer::start(shared.ledger.clone(), on_change));
        }
        shared
    });
    let store = Store {
        shared,
        revision: revision.0,
    };
    let on_leave = Callback::from({
        let store = store.clone();
        move |event| store.leave_or_return(&event)
    });
    use_window_event("visibilitychange", on_leave.clone());
    use_window_event("pagehide", on_leave.clone());
    use_window_event("beforeunload", on_leave);
    use_effect_with(store.trouble(), |trouble| {
        let warning = trouble.map(warning);
        warning.iter().cloned().for_each(notice::warn);
        move || warning.iter().for_each(|warning| notice::withdraw(warning))
    });
    html! {
        if revision.0 > 0 {
            <ContextProvider<Store> context={store}>{props.children.clone()}</ContextProvider<Store>>
        }
    }
}

impl Store {
    fn trouble(&self) -> Option<Trouble> {
        self.shared.syncer.as_ref()?.trouble.get()
    }

    /// A phone ends a hidden tab without notice, and a frozen tab hears nothing of the others.
    fn leave_or_return(&self, event: &Event) {
        let Some(syncer) = &self.shared.syncer else {
            return;
        };
        if event.type_() == "visibilitychange" && !document().hidden() {
            return syncer.reload();
        }
        let ledger = self.shared.ledger.borrow();
        if !journal::write(&ledger) && ledger.unsaved_keys().any(|key| is_work(key)) {
            // Before an unload, this has the browser ask whether to leave.
            event.prevent_default();
        }
    }
}

fn warning(trouble: Trouble) -> String {
    let cause = match trouble {
        Trouble::Denied => "This browser does not allow storage, so",
        Trouble::Silent => "Storage cannot be read just now, so earlier work may not show, and",
        Trouble::Full => "Storage is full or unavailable, so",
    };
    format!(
        "{cause} new work may be lost when this tab closes. To keep it, make a backup with \
         Manage, in the collection's menu."
    )
}

#[hook]
pub fn use_store() -> Store {
    use_context().unwrap_throw()
}

/// Says whether the database has committed every change so far.
#[component]
pub fn KeptSign() -> Html {
    let store = use_store();
    let is_kept = store.shared.ledger.borrow().unsaved_keys().next().is_none();
    let (state, picture, text) = match (is_kept, store.trouble()) {
        (true, None) => ("kept", "check", "Saved"),
        (false, None) => ("saving", "check", "Saving"),
        (_, Some(_)) => ("failed", "alert", "Not all saved"),
    };
    html! {
        <span class="kept muted small" data-testid="kept" data-state={state} title="Your work stays in this browser">
            {icon(picture)}{text}
        </span>
    }
}
