//! The page on which a lecturer sets homework, and finds what was set before.

use std::rc::Rc;

use sokoscope_teaching::homework::{Homework, LONGEST_TEXT, Topic, tidy};
use yew::prelude::*;

use super::intake::Intake;
use super::{MARKS, PATH, address, homework_of, limits, summary};
use crate::browser::{history_note, random_id, set_history_note, value_of};
use crate::components::{Checkbox, choose};
use crate::pages::learn::{crumbs, difficulty};
use crate::route::Route;
use crate::store::use_store;
use crate::text;

const UNTITLED: &str = "Sokoban homework";

/// The form as it stands, which may lack a title or topics.
#[derive(Clone, PartialEq)]
struct Form(Homework);

enum Change {
    Title(String),
    Topic(Topic, bool),
    Each(usize),
    Hard(bool),
}

impl Form {
    fn new() -> Self {
        Self(Homework {
            title: String::new(),
            topics: Topic::ALL.into(),
            each: 1,
            is_hard: false,
            set: "00000000".into(),
        })
    }

    fn finished(&self, set: String) -> Option<Homework> {
        let title = Some(tidy(&self.0.title)).filter(|title| !title.is_empty());
        (!self.0.topics.is_empty()).then(|| Homework {
            title: title.unwrap_or(UNTITLED.into()),
            set,
            ..self.0.clone()
        })
    }
}

impl Reducible for Form {
    type Action = Change;

    fn reduce(self: Rc<Self>, change: Change) -> Rc<Self> {
        let Self(mut form) = Rc::unwrap_or_clone(self);
        match change {
            Change::Title(title) => form.title = title,
            Change::Topic(changed, is_on) => {
                let is_set = |topic: &Topic| {
                    if *topic == changed {
                        is_on
                    } else {
                        form.topics.contains(topic)
                    }
                };
                form.topics = Topic::ALL.into_iter().filter(is_set).collect();
            }
            Change::Each(each) => form.each = each,
            Change::Hard(is_hard) => form.is_hard = is_hard,
        }
        Rc::new(Self(form))
    }
}

#[component]
pub fn Setting() -> Html {
    let store = use_store();
    // The form waits on its entry of the history, for a reload or for Back.
    let form = use_reducer(|| {
        let noted = history_note().and_then(|note| homework_of(&Route::parse(&note)).ok());
        noted.map_or_else(Form::new, Form)
    });
    let noted = form
        .finished(form.0.set.clone())
        .filter(|_| *form != Form::new());
    use_effect_with(
        noted.map(|it| address(PATH, it.parameters()).href()),
        |note| {
            set_history_note(note.as_deref());
        },
    );
    let change = use_callback(form.dispatcher(), |change, form| form.dispatch(change));
    let onsubmit = {
        let form = form.clone();
        move |event: SubmitEvent| {
            event.prevent_default();
            if let Some(homework) = form.finished(random_id()) {
                address(MARKS, homework.parameters()).visit();
            }
        }
    };
    let topics = Topic::ALL.map(|topic| {
        let onchange = change.reform(move |is_on| Change::Topic(topic, is_on));
        html! { <Checkbox label={topic.title()} checked={form.0.topics.contains(&topic)} {onchange} /> }
    });
    let earlier = store.homework_links().filter_map(|link| {
        let homework = homework_of(&Route::parse(&link)).ok()?;
        let hand_ins = text::count(store.hand_ins(&homework.id()).len(), "hand-in");
        Some(html! {
            <li>
                <a href={address(MARKS, homework.parameters()).href()} data-testid="earlier-homework">
                    <b><bdi>{&homework.title}</bdi></b>
                    <span class="muted">{format!("{} {hand_ins}.", summary(&homework))}</span>
                </a>
            </li>
        })
    });
    let earlier: Vec<Html> = earlier.collect();
    let size = form.0.size();
    html! {
        <div class="desk">
            <div class="welcome">
                {crumbs(None)}
                <h1 tabindex="-1">{"Set homework"}</h1>
                <p>{"Choose the topics and hand out one link. Each student’s name gives other boards, and their first answers count. Drop what they hand in here, and the marks come out as a table."}</p>
            </div>
            <form class="panel" {onsubmit}>
                <label class="field">
                    <span>{"Title"}</span>
                    <input type="text" placeholder={UNTITLED} maxlength={LONGEST_TEXT.to_string()} value={form.0.title.clone()}
                        oninput={change.reform(|event: InputEvent| Change::Title(value_of(&event)))} />
                </label>
                <fieldset><legend>{"Topics"}</legend><div class="topics">{for topics}</div></fieldset>
                <div class="row fields">
                    {choose("Questions on each topic", &[1, 2, 3, 4, 5], |each: usize| each.to_string(), form.0.each, change.reform(Change::Each))}
                    {difficulty(form.0.is_hard, change.reform(Change::Hard))}
                </div>
                <div class="row">
                    <button class="primary" disabled={size == 0}>{"Make the link"}</button>
                    <span class="muted" role="status">{if size == 0 { "Choose a topic.".into() } else { text::count(size, "question") }}</span>
                </div>
            </form>
            <section class="stack">
                <h2>{"Mark homework"}</h2>
                if !earlier.is_empty() {
                    <ul class="lessons plain">{for earlier}</ul>
                }
                <Intake />
            </section>
            {limits()}
        </div>
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_form_gives_a_link_that_reads_back_once_it_has_a_topic() {
        let none = Topic::ALL.map(|topic| Change::Topic(topic, false));
        let form = none.into_iter().fold(Rc::new(Form::new()), Form::reduce);
        assert_eq!(form.finished("12345678".into()), None);
        let changes = [
            Change::Topic(Topic::Admissible, true),
            Change::Topic(Topic::Nodes, true),
            Change::Title(" A&B = #1 ".into()),
            Change::Each(5),
        ];
        let homework = changes
            .into_iter()
            .fold(form, Form::reduce)
            .finished("12345678".into())
            .unwrap();
        let link = address(PATH, homework.parameters()).href();
        assert_eq!(
            link,
            "#/learn/homework?title=A%26B%20%3D%20%231&topics=nodes_admissible&each=5&set=12345678"
        );
        assert_eq!(homework_of(&Route::parse(&link)), Ok(homework));
    }
}
