//! The Solve page's left column.

use js_sys::Uint8Array;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::{Library, open, use_library};
use crate::route::Route;

#[component]
pub fn LibraryPanel() -> Html {
    let library = use_library();
    let onchange = {
        let library = library.clone();
        move |event: Event| {
            let files = event.target_unchecked_into::<HtmlInputElement>().files();
            let Some(file) = files.and_then(|files| files.get(0)) else {
                return;
            };
            let library = library.clone();
            spawn_local(async move {
                if let Ok(buffer) = JsFuture::from(file.array_buffer()).await {
                    open(
                        &library,
                        Library::read(&Uint8Array::new(&buffer).to_vec(), &Route::default()),
                    );
                }
            });
        }
    };
    let levels = library.collection.entries().iter().enumerate().map(|(index, entry)| {
        let library = library.clone();
        let onclick = move |_| open(&library, Library::new(library.collection.clone(), index, &Route::default()));
        html! { <button class="quiet" {onclick}>{format!("{} {}", index + 1, entry.title().unwrap_or_default())}</button> }
    });
    html! {
        <aside class="library panel" aria-label="Levels">
            <input type="file" aria-label="Open a file" data-testid="file-input" {onchange} />
            {for levels}
        </aside>
    }
}
