//! Handing levels and solutions back to the user as files.

use std::rc::Rc;
use std::time::Duration;

use sokoscope_core::format::{Collection, Entry};
use sokoscope_core::level::{Level, Moves};
use wasm_bindgen_futures::spawn_local;
use yew::platform::time::sleep;
use yew::prelude::*;

use super::animation::Animation;
use super::{Library, saved, use_library};
use crate::browser::download;
use crate::components::Button;
use crate::notice;
use crate::store::Store;

/// How many frames are drawn between two turns of the page.
const FRAMES_AT_ONCE: usize = 16;
const LONGEST_FILE_NAME: usize = 60;

#[derive(PartialEq, Properties)]
pub struct ExportProps {
    pub level: Rc<Level>,
    pub title: AttrValue,
    pub moves: Rc<Moves>,
}

/// Buttons that save the chosen level, with and without `moves`.
#[component]
pub fn Export(props: &ExportProps) -> Html {
    let library = use_library();
    let is_drawing = use_state(|| false);
    let save_sok = |moves: Rc<Moves>| {
        let library = library.clone();
        move |()| export_chosen(&library, &moves)
    };
    let save_gif = {
        let (level, title, moves) = (
            props.level.clone(),
            props.title.clone(),
            props.moves.clone(),
        );
        let set_drawing = is_drawing.setter();
        move |()| {
            let (level, title, moves, set_drawing) = (
                level.clone(),
                title.clone(),
                moves.clone(),
                set_drawing.clone(),
            );
            set_drawing.set(true);
            spawn_local(async move {
                match animate(&level, &moves).await {
                    Ok(gif) => download(&file_name(&title, "gif"), &gif),
                    Err(_) => notice::error("The animation could not be made."),
                }
                set_drawing.set(false);
            });
        }
    };
    let has_no_moves = props.moves.is_empty();
    html! {
        <div class="row">
            <Button label="Level as SOK" icon="download" onclick={save_sok(Rc::default())} />
            <Button label="Solution as SOK" icon="download" disabled={has_no_moves} onclick={save_sok(props.moves.clone())} />
            <Button label={if *is_drawing { "Drawing…" } else { "Animated GIF" }} icon="download"
                disabled={has_no_moves || *is_drawing} onclick={save_gif} />
        </div>
    }
}

async fn animate(level: &Level, moves: &Moves) -> Result<Vec<u8>, gif::EncodingError> {
    let mut animation = Animation::new(level, moves)?;
    while animation.draw(FRAMES_AT_ONCE)? {
        sleep(Duration::ZERO).await;
    }
    animation.finish()
}

/// Saves the chosen level as SOK, with its notes and its collection's. With `moves` go the games
/// of its file too.
fn export_chosen(library: &Library, moves: &Moves) {
    let (mut collection, title) = (
        Collection::clone(&library.collection),
        &library.chosen.title,
    );
    collection.retain(|entry| entry.number() == library.chosen.index + 1);
    for entry in collection.entries_mut() {
        // Alone, it can no longer be known by its place.
        if entry.title().is_none() {
            entry.set_title(title);
        }
        entry.retain_games(|_| !moves.is_empty());
        entry.add_solution(moves);
    }
    download(&file_name(title, "sok"), collection.to_sok().as_bytes());
}

/// Saves a level of the editor as SOK.
pub fn export_level(level: &Level, title: &str, author: Option<&str>) {
    let entry = Entry::new(level, Some(title), author);
    download(
        &file_name(title, "sok"),
        Collection::new(None, [entry]).to_sok().as_bytes(),
    );
}

/// Saves `collection` as SOK, with each level's games as the user has them.
pub fn export_collection(collection: &Collection, store: &Store, name: &str) {
    let mut collection = collection.clone();
    for entry in collection.entries_mut() {
        saved::write_games(entry, store);
    }
    download(&file_name(name, "sok"), collection.to_sok().as_bytes());
}

/// A name that any file system takes: the words of `title`, joined by hyphens.
fn file_name(title: &str, extension: &str) -> String {
    let title = [".sok", ".xsb", ".slc", ".txt"]
        .iter()
        .fold(title, |title, old| title.trim_end_matches(old));
    let words = title.split(|symbol: char| !symbol.is_alphanumeric());
    let stem = words
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("-");
    let stem: String = stem.chars().take(LONGEST_FILE_NAME).collect();
    format!(
        "{}.{extension}",
        if stem.is_empty() { "level" } else { &stem }
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_title_makes_a_plain_file_name() {
        assert_eq!(file_name("../Café <b>#1</b>", "gif"), "Café-b-1-b.gif");
        assert_eq!(file_name("old.slc", "sok"), "old.sok");
        assert_eq!(file_name("???", "sok"), "level.sok");
    }
}
