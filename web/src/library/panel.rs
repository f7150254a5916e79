//! The Solve page's left column.

use std::rc::Rc;

use yew::prelude::*;

use super::add::AddLevel;
use super::charset::{CharsetMenu, Reading};
use super::import::{Importer, use_drop_and_paste};
use super::list::LevelList;
use super::ranking::{MOST_RANKED, set_ranked};
use super::{Library, Progress, Source, clip, manage, sentence, use_library};
use crate::components::{Button, Dialog, Menu, Select, icon};
use crate::picture::use_reviews;
use crate::store::use_store;
use crate::text;

#[derive(Clone, PartialEq)]
enum Popup {
    Add,
    Manage,
    /// The invalid level at this index.
    Repair(usize),
}

#[derive(PartialEq, Properties)]
pub struct PanelProps {
    /// Without it, the list has no tally and no filters.
    #[prop_or_default]
    pub progress: Rc<Progress>,
    /// The page's own entries in the collection's menu.
    #[prop_or_default]
    pub actions: Html,
}

#[component]
pub fn LibraryPanel(props: &PanelProps) -> Html {
    let (library, store) = (use_library(), use_store());
    let (redraw, open) = (use_force_update(), library.source.key().to_owned());
    let reviews = use_reviews();
    let importer = Importer {
        library: library.clone(),
        store: store.clone(),
        on_reading: Callback::from(move |file: Reading| {
            file.remember(&open);
            redraw.force_update();
        }),
        on_pictures: reviews.starter(),
    };
    use_drop_and_paste(&importer);
    let popup = use_state(|| None::<Popup>);
    let show = use_callback(popup.setter(), |shown, popup| popup.set(shown));
    let on_invalid = use_callback(show.clone(), |index, show| {
        show.emit(Some(Popup::Repair(index)))
    });

    let mut sources = Source::all(&store);
    // Another tab may have removed the open collection.
    if !sources.iter().any(|(source, _)| *source == library.source) {
        let name = match library.source {
            Source::Spare => "A spare level",
            _ => "Removed",
        };
        sources.push((library.source.clone(), name.into()));
    }
    let (sources, options): (Vec<Source>, Vec<AttrValue>) = sources.into_iter().unzip();
    let place = |wanted: &Source| sources.iter().position(|it| it == wanted).unwrap_or(0);
    let selected = place(&library.coming());
    let name = options[place(&library.source)].clone();
    let opener = library.clone();
    let onchange = move |index: usize| opener.open(sources[index].clone(), "");

    let collection = &library.collection;
    let credit = collection
        .author()
        .map(|author| format!(" by {}", clip(author)));
    let (ranker, source, is_ranked) = (
        store.clone(),
        library.source.clone(),
        library.ranking.is_some(),
    );
    let rank = move |()| set_ranked(&ranker, &source, !is_ranked);
    let order = library
        .ranking
        .as_ref()
        .map(|ranking| match ranking.waiting {
            0 => "Easiest first, by an estimate".into(),
            waiting => format!("Estimating: {} to go", text::count(waiting, "level")),
        });
    // The menu stands above the list for a file in doubt, and under Manage for any other.
    let charset_menu = |is_in_doubt| {
        let file =
            Reading::beside(library.source.key()).filter(|file| file.is_in_doubt == is_in_doubt)?;
        let (importer, chosen) = (importer.clone(), file.clone());
        Some(
            html! { <CharsetMenu {file} onchange={move |charset| importer.reread(&chosen, charset)} /> },
        )
    };
    let [doubted, trusted] = [true, false].map(|it| charset_menu(it).unwrap_or_default());
    let dialog = (*popup).clone().and_then(|popup| {
        let (title, body) = match popup {
            Popup::Add => return None,
            Popup::Manage => (
                "Collection and backup",
                manage::view(&library, &store, name, trusted),
            ),
            Popup::Repair(index) => ("This level has a fault", repair(&library, index)),
        };
        Some(html! { <Dialog {title} onclose={show.reform(|()| None)}>{body}</Dialog> })
    });
    let opener = importer.clone();
    let review =
        reviews.view((move |(xsb, name): (String, String)| opener.reading(&xsb, &name)).into());
    html! {
        <>
            <aside class="library panel" aria-label="Levels">
                <Button label="Add a level" icon="plus" class="add" testid="add" title="From a screenshot, a file or text"
                    onclick={show.reform(|()| Some(Popup::Add))} />
                <div class="heading collection">
                    <><Select key={library.refusals()} label="Collection" {options} {selected} {onchange} /></>
                    <Menu label="More for this collection" testid="collection-menu">
                        {props.actions.clone()}
                        if (2..=MOST_RANKED).contains(&collection.entries().len()) {
                            <Button label={if is_ranked { "Back to its own order" } else { "Sort by difficulty" }} icon="sort" onclick={rank} />
                        }
                        <Button label="Manage" icon="archive" testid="manage" title="Rename, export, remove, back up and restore"
                            onclick={show.reform(|()| Some(Popup::Manage))} />
                    </Menu>
                </div>
                <p class="muted small credit">{text::count(collection.entries().len(), "level")}{credit}</p>
                if let Some(order) = order {
                    <p class="muted small" data-testid="order">{order}</p>
                }
                {doubted}
                <LevelList {on_invalid} progress={&props.progress} />
            </aside>
            <AddLevel {importer} is_open={*popup == Some(Popup::Add)} onclose={show.reform(|()| None)} />
            {dialog}
            {review}
        </>
    }
}

fn repair(library: &Library, index: usize) -> Html {
    let entry = library.collection.entries().get(index);
    html! {
        if let Some(Err(error)) = entry.map(|entry| entry.level()) {
            <p class="callout tone-bad" data-testid="error">{sentence(&error)}</p>
            <a class="button primary" href={library.editor(index).href()}>{icon("pencil")}{"Repair in the editor"}</a>
        }
    }
}
