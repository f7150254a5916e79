//! The Learn page: the course, each lesson at `#/learn/NAME`, practice sets, homework and linked
//! proofs.

mod answering;
mod course;
mod exhibit;
mod homework;
mod lesson;
mod marking;
mod notes;
mod place;
mod practice;
mod proof;
mod tutor;

use std::rc::Rc;

use sokoscope_teaching::Lesson;
use wasm_bindgen::UnwrapThrowExt;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use crate::browser::fetch_text;
use crate::components::choose;
use crate::route::{Page, Route};
use crate::store::use_store;
use crate::{escape, notice};
use practice::Practice;
use proof::ProofPage;

const PRACTICE: &str = "practice";

/// The file `static/lessons/NAME.html`, once it has come.
#[hook]
fn use_lesson(name: &str) -> Option<Rc<Lesson>> {
    let lesson = use_state(|| None);
    let set = lesson.setter();
    use_effect_with(format!("lessons/{name}.html"), |path| {
        let path = path.clone();
        spawn_local(async move {
            let text = fetch_text(&path)
                .await
                .ok_or_else(|| "it could not be fetched".to_owned());
            match text.and_then(|text| Lesson::parse(&text)) {
                Ok(lesson) => set.set(Some(Rc::new(lesson))),
                Err(cause) => notice::error(format!("Cannot show {path}: {cause}.")),
            }
        });
    });
    (*lesson).clone()
}

/// Lessons are the site's own files, so their markup is trusted.
fn prose(html: &str) -> Html {
    html! { <div class="prose">{Html::from_html_unchecked(html.to_owned().into())}</div> }
}

/// The way back to the course, and to the page between it and this one.
fn crumbs(parent: Option<(&str, Route)>) -> Html {
    html! {
        <p class="eyebrow">
            <a href={Route::new(Page::Learn, "").href()}>{"Course"}</a>
            if let Some((title, route)) = parent {
                {" · "}<a href={route.href()}><bdi>{title}</bdi></a>
            }
        </p>
    }
}

fn difficulty(is_hard: bool, onchange: Callback<bool>) -> Html {
    let name = |is_hard| if is_hard { "Harder" } else { "Easier" };
    choose("Difficulty", &[false, true], name, is_hard, onchange)
}

#[component]
pub fn LearnPage() -> Html {
    let route = use_context::<Route>().unwrap_throw();
    let store = use_store();
    let course = use_lesson("course");
    place::use_place(&route.path, !homework::is_setting(&route));
    if route.path == escape::PATH {
        return html! { <main class="page learn proof"><ProofPage {route} /></main> };
    }
    let content = match (homework::page(&route), course) {
        (Some(page), _) => page,
        _ if route.path == PRACTICE => html! { <Practice {route} /> },
        (_, None) => return html! { <main class="page" aria-busy="true" /> },
        (_, Some(course)) => {
            let entries = Vec::from_iter(course.entries());
            match entries.iter().position(|entry| entry.name == route.path) {
                Some(index) => course::chapter(&entries, index, &store),
                None => course::contents(&course, &store),
            }
        }
    };
    html! { <main class="page learn">{content}</main> }
}
