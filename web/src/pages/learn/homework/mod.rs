//! Homework: setting it, doing it, and marking it.

mod attempt;
mod card;
mod intake;
mod key;
mod marks;
mod setting;
mod sitting;

use sokoscope_teaching::homework::{HandIn, Homework, Parameters};
use yew::prelude::*;

use crate::route::{Page, Route};
use crate::text;

/// The students' page, or without parameters the one that sets homework.
pub const PATH: &str = "homework";
/// The lecturer's page. A hand-in is a link to it.
const MARKS: &str = "marks";
const KEY: &str = "key";

fn address(path: &str, parameters: Parameters) -> Route {
    let add = |route: Route, (name, value): &(&str, String)| route.with(name, value);
    parameters.iter().fold(Route::new(Page::Learn, path), add)
}

fn homework_of(route: &Route) -> Result<Homework, &'static str> {
    Homework::read(&|name| route.parameter(name))
}

fn hand_in_of(route: &Route) -> Result<HandIn, &'static str> {
    HandIn::read(&|name| route.parameter(name))
}

/// Whether `route` leads to the page that sets homework.
pub fn is_setting(route: &Route) -> bool {
    [PATH, MARKS, KEY]
        .iter()
        .any(|path| *route == Route::new(Page::Learn, path))
}

/// The page at `route`, if it is one of these.
pub fn page(route: &Route) -> Option<Html> {
    let path = [PATH, MARKS, KEY]
        .into_iter()
        .find(|path| *path == route.path)?;
    if is_setting(route) {
        return Some(html! { <setting::Setting /> });
    }
    let view = |homework: Homework| {
        let (key, route) = (homework.id(), route.clone());
        match path {
            PATH => html! { <sitting::Sitting {key} {homework} /> },
            _ => html! { <marks::Lecturer {key} {homework} {route} /> },
        }
    };
    Some(homework_of(route).map_or_else(
        |cause| html! {
            <div class="welcome">
                {super::crumbs(None)}
                <h1 tabindex="-1">{"Homework"}</h1>
                <p class="callout tone-bad" role="alert" data-testid="error">{format!("This link {cause}. Ask for it again.")}</p>
            </div>
        },
        view,
    ))
}

/// "8 harder questions: Dead or alive, Node counts."
fn summary(homework: &Homework) -> String {
    let noun = if homework.is_hard {
        "harder question"
    } else {
        "question"
    };
    let topics = Vec::from_iter(homework.topics.iter().map(|topic| topic.title()));
    format!(
        "{}: {}.",
        text::count(homework.size(), noun),
        topics.join(", ")
    )
}

/// A link to hand to someone, shown whole so that it can be copied without a clipboard too.
fn link_field(label: &'static str, testid: &'static str, url: &str) -> Html {
    let onfocus = |event: FocusEvent| {
        event
            .target_unchecked_into::<web_sys::HtmlInputElement>()
            .select()
    };
    html! { <input type="text" readonly=true translate="no" aria-label={label} data-testid={testid} value={url.to_owned()} {onfocus} /> }
}

fn limits() -> Html {
    html! {
        <section class="stack limits" data-testid="homework-limits">
            <h2>{"What this cannot prevent"}</h2>
            <p>{"There is no server, so everything happens in the student’s own browser. A hand-in holds answers and no marks, and names give different boards, so copying a friend’s answers does not work. But a student can:"}</p>
            <ul>
                <li>{"see the answers first, in a private window or in the answer key, and then answer afresh;"}</li>
                <li>{"give the boards to a solver, this one included, or to someone else;"}</li>
                <li>{"write a hand-in by hand, or under another’s name, or try spellings of their own for easier boards."}</li>
            </ul>
            <p>{"Nothing records when the work was done. Use it for practice and for low stakes, and not as an exam."}</p>
        </section>
    }
}
