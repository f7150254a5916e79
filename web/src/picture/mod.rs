//! The dialog in which a level is read from a picture or from unknown symbols, checked and
//! corrected.

mod correction;
mod figures;
mod placing;
mod review;
mod state;

use std::rc::Rc;

use web_sys::{File, Url};
use yew::prelude::*;

use review::Review;

pub fn is_picture(file: &File) -> bool {
    file.type_().starts_with("image/")
}

/// A picture, or a text in unknown symbols, with an address for as long as this lives.
#[derive(PartialEq)]
pub struct Upload {
    file: File,
    address: AttrValue,
}

impl Upload {
    fn new(file: File) -> Rc<Self> {
        let address = Url::create_object_url_with_blob(&file).unwrap_or_default();
        let address = address.into();
        Rc::new(Self { file, address })
    }
}

impl Drop for Upload {
    fn drop(&mut self) {
        let _ = Url::revoke_object_url(&self.address);
    }
}

/// The pictures that wait to be reviewed. The first is on show.
pub struct Reviews(UseStateHandle<Vec<Rc<Upload>>>);

#[hook]
pub fn use_reviews() -> Reviews {
    Reviews(use_state(Vec::new))
}

impl Reviews {
    /// A callback that puts pictures in the place of those that wait.
    pub fn starter(&self) -> Callback<Vec<File>> {
        let waiting = self.0.setter();
        Callback::from(move |files: Vec<File>| {
            waiting.set(files.into_iter().map(Upload::new).collect());
        })
    }

    /// The dialog, if a picture waits. `onopen` takes its levels, and what to call them.
    pub fn view(&self, onopen: Callback<(String, String)>) -> Html {
        let Some((upload, rest)) = self.0.split_first() else {
            return Html::default();
        };
        let (waiting, rest) = (self.0.setter(), rest.to_vec());
        let kind = if is_picture(&upload.file) {
            "Picture: "
        } else {
            ""
        };
        let name = [kind, &upload.file.name()].concat();
        let onclose = Callback::from(move |()| waiting.set(rest.clone()));
        let onopen = onclose.reform(move |xsb| onopen.emit((xsb, name.clone())));
        html! { <><Review key={&*upload.address} upload={upload.clone()} {onopen} {onclose} /></> }
    }
}
