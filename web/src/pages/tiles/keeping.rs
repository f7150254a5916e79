//! Keeping each puzzle's moves and results, and each size's painted groups, in the store.

use sokoscope_core::tiles::Size;
use sokoscope_worker::jobs::tiles::Painting;
use yew::prelude::*;

use super::state::{Run, State};
use crate::store::Store;

/// `fresh`, with whatever was done on its puzzle before.
pub fn resumed(store: &Store, fresh: State) -> State {
    let record = store.puzzle(&fresh.name());
    record.and_then(|it| fresh.resumed(&it)).unwrap_or(fresh)
}

/// Keeps `state` as it changes. A running search's counts alone are not worth a write.
#[hook]
pub fn use_keeping(store: &Store, state: &super::Handle) {
    let news = |run: &Run| {
        let last = run.searches.last().and_then(|it| it.solution.as_ref());
        (run.is_running, run.searches.len(), last.map(Vec::len))
    };
    let news: Vec<_> = state.runs().map(news).collect();
    let (store, state) = (store.clone(), state.clone());
    use_effect_with((state.line.clone(), state.choice, news), move |_| {
        if let Some(record) = Some(state.record()).filter(|it| !it.is_empty()) {
            store.keep_puzzle(&state.name(), &record);
        }
    });
}

/// The groups that were last painted on a board of `size`.
pub fn painting(store: &Store, size: Size) -> Option<Painting> {
    Painting::parse(&store.puzzle(&size.to_string())?, size)
}

pub fn keep_painting(store: &Store, size: Size, painting: Painting) {
    store.keep_puzzle(&size.to_string(), &painting.to_string());
}
