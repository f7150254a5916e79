//! The store as a context.

use std::rc::Rc;

use gloo_timers::callback::Timeout;
use wasm_bindgen::UnwrapThrowExt;
use wasm_bindgen_futures::spawn_local;
use yew::html::ChildrenProps;
use yew::prelude::*;

use super::Store;
use super::cache::{Cache, Trouble};
use crate::notice;

/// How long the page waits for a database that neither opens nor fails.
const PATIENCE_MS: u32 = 4000;

/// How often the records have changed; 0 while they load.
#[derive(Default)]
struct Revision(u32);

impl Reducible for Revision {
    type Action = ();

    fn reduce(self: Rc<Self>, (): ()) -> Rc<Self> {
        Rc::new(Self(self.0 + 1))
    }
}

/// Loads the user's work, then shows its children, with a warning if work cannot be kept.
#[component]
pub fn StoreProvider(props: &ChildrenProps) -> Html {
    let revision = use_reducer(Revision::default);
    let dispatcher = revision.dispatcher();
    let changed = Callback::from(move |()| dispatcher.dispatch(()));
    let cache = use_memo((), |()| Cache::new(changed.clone()));
    use_effect_with((), {
        let cache = cache.clone();
        move |()| {
            let waiting = cache.clone();
            let timeout = Timeout::new(PATIENCE_MS, move || {
                waiting.trouble.set(Some(Trouble::Denied));
                changed.emit(());
            });
            spawn_local(async move {
                cache.load().await;
                drop(timeout);
            });
        }
    });
    use_effect_with(cache.trouble.get(), |trouble| {
        let cause = match trouble {
            None => return,
            Some(Trouble::Denied) => "This browser does not allow storage",
            Some(Trouble::Full) => "Storage is full or unavailable",
        };
        notice::warn(format!(
            "{cause}, so new work will be lost when this tab closes. To keep it, make a backup \
             with Manage, under the level list."
        ));
    });
    html! {
        if revision.0 > 0 {
            <ContextProvider<Store> context={Store { cache, revision: revision.0 }}>
                {props.children.clone()}
            </ContextProvider<Store>>
        }
    }
}

#[hook]
pub fn use_store() -> Store {
    use_context().unwrap_throw()
}
