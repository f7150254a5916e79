//! The one way to add a level: a screenshot, a photo, a file or text.

use web_sys::{File, HtmlTextAreaElement};
use yew::prelude::*;

use super::import::{Importer, camera_button, file_button, picture_button};
use crate::components::{Button, Dialog};

#[derive(Properties)]
pub struct AddProps {
    pub importer: Importer,
    pub is_open: bool,
    pub onclose: Callback<()>,
}

/// It is cheap to draw, and an importer cannot be compared.
impl PartialEq for AddProps {
    fn eq(&self, _: &Self) -> bool {
        false
    }
}

#[component]
pub fn AddLevel(props: &AddProps) -> Html {
    let (field, error) = (use_node_ref(), use_state_eq(|| None::<String>));
    let forget = error.setter();
    use_effect_with(props.is_open, move |_| forget.set(None));
    let on_files = Callback::from({
        let (importer, onclose) = (props.importer.clone(), props.onclose.clone());
        move |files: Vec<File>| {
            onclose.emit(());
            importer.files(files);
        }
    });
    let choosers = html! {
        <>
            {picture_button(on_files.clone())}
            {camera_button(on_files.clone())}
            {file_button("File", "file-input", on_files)}
        </>
    };
    if !props.is_open {
        // Scripts, and what another app shares, come in through these at any time.
        return html! { <div hidden=true>{choosers}</div> };
    }
    let onclick = {
        let (importer, onclose) = (props.importer.clone(), props.onclose.clone());
        let (field, error) = (field.clone(), error.setter());
        move |()| {
            let text = field.cast::<HtmlTextAreaElement>().map(|it| it.value());
            match importer.text(&text.unwrap_or_default()) {
                Ok(()) => onclose.emit(()),
                Err(cause) => error.set(Some(cause)),
            }
        }
    };
    html! {
        <Dialog title="Add a level" onclose={&props.onclose}>
            <div class="choosers">{choosers}</div>
            <label class="field">
                <span>{"Or the text of a level, or of a whole collection"}</span>
                <textarea ref={field} rows="8" wrap="off" spellcheck="false" aria-label="Level text"
                    placeholder={"#######\n#@ $ .#\n#######"} />
            </label>
            if let Some(error) = &*error {
                <p class="callout faults tone-bad" role="alert" data-testid="error">{error}</p>
            }
            <div class="heading">
                <p class="muted small"><span class="by-keys">{"You can also paste or drop any of these anywhere on the page."}</span></p>
                <Button label="Open the text" class="primary" testid="open-text" {onclick} />
            </div>
        </Dialog>
    }
}
