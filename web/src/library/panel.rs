//! The Solve page's left column.

use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use super::import::{Importer, file_button, use_drop_and_paste};
use super::list::LevelList;
use super::{Source, clip, manage, use_library};
use crate::components::{Button, Dialog, Select, icon};
use crate::route::{Page, Route};
use crate::settings::use_settings;
use crate::store::use_store;
use crate::text;

#[derive(Clone, PartialEq)]
enum Popup {
    /// With what was wrong with the last try.
    Paste(Option<String>),
    Manage,
}

#[component]
pub fn LibraryPanel() -> Html {
    let (library, store, settings) = (use_library(), use_store(), use_settings());
    let importer = Importer {
        library: library.clone(),
        store: store.clone(),
    };
    use_drop_and_paste(&importer);
    let popup = use_state(|| None::<Popup>);
    let pasted = use_node_ref();
    let set_popup = popup.setter();
    let show = Callback::from(move |popup| set_popup.set(popup));

    let mut sources = Source::all(&store);
    // A link, or a collection that another tab has removed.
    if !sources.iter().any(|(source, _)| *source == library.source) {
        let name = if library.source == Source::Link {
            "From the link"
        } else {
            "Removed"
        };
        sources.push((library.source.clone(), name.into()));
    }
    let (sources, options): (Vec<Source>, Vec<AttrValue>) = sources.into_iter().unzip();
    let selected = sources
        .iter()
        .position(|source| *source == library.source)
        .unwrap_or(0);
    let name = options[selected].clone();
    let opener = library.clone();
    let onchange = move |index: usize| opener.open(sources[index].clone());

    let collection = &library.collection;
    let credit = collection
        .author()
        .map(|author| format!(" by {}", clip(author)));
    let edit = Route::new(Page::Edit, "").with_level(&library.chosen.level);
    let dialog = (*popup).clone().map(|popup| {
        let (title, body) = match popup {
            Popup::Paste(error) => ("Paste levels", paste(&importer, &pasted, error, &show)),
            Popup::Manage => (
                "Collection and backup",
                manage::view(&library, &store, settings, name),
            ),
        };
        html! { <Dialog {title} onclose={show.reform(|()| None)}>{body}</Dialog> }
    });
    html! {
        <aside class="library panel" aria-label="Levels">
            <Select label="Collection" {options} {selected} {onchange} />
            <p class="muted small credit">{text::count(collection.entries().len(), "level")}{credit}</p>
            <LevelList />
            <div class="actions">
                {file_button("Open", "file-input", (move |files| importer.files(files)).into())}
                <Button label="Paste" icon="paste" onclick={show.reform(|()| Some(Popup::Paste(None)))} />
                <a class="button" href={edit.href()} title="Open this level in the editor">{icon("pencil")}{"Edit level"}</a>
                <Button label="Manage" icon="archive" title="Export, remove, back up and restore"
                    onclick={show.reform(|()| Some(Popup::Manage))} />
            </div>
            {dialog}
        </aside>
    }
}

fn paste(
    importer: &Importer,
    field: &NodeRef,
    error: Option<String>,
    show: &Callback<Option<Popup>>,
) -> Html {
    let (importer, source) = (importer.clone(), field.clone());
    let onclick = show.reform(move |()| {
        let text = source.cast::<HtmlTextAreaElement>()?.value();
        importer
            .text(&text, None)
            .err()
            .map(|error| Popup::Paste(Some(error)))
    });
    html! {
        <>
            <p class="muted">{"One level or a whole collection, as XSB, SOK or SLC. You can also paste, or drop a file, anywhere on the page."}</p>
            <textarea ref={field} rows="12" wrap="off" spellcheck="false" autofocus=true aria-label="Level text" />
            if let Some(error) = error {
                <p class="callout tone-bad" role="alert" data-testid="error">{error}</p>
            }
            <Button label="Open levels" class="primary" {onclick} />
        </>
    }
}
