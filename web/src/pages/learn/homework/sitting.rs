//! The page on which a student does homework, and hands it in.

use sokoscope_teaching::homework::{HandIn, Homework, LONGEST_TEXT, Question, student, tidy};
use sokoscope_worker::jobs::homework::Asking;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::card::Card;
use super::{MARKS, address, link_field, summary};
use crate::browser::{copy, download, use_kept_focus};
use crate::components::Button;
use crate::pages::learn::crumbs;
use crate::store::use_store;
use crate::text;
use crate::work::use_job;

#[derive(PartialEq, Properties)]
pub struct NameProps {
    pub label: &'static str,
    pub action: &'static str,
    pub on_name: Callback<String>,
}

/// Asks for a name, and gives the same one however a keyboard composes its accents.
#[component]
pub fn NameForm(props: &NameProps) -> Html {
    let field = use_node_ref();
    let (input, on_name) = (field.clone(), props.on_name.clone());
    let onsubmit = move |event: SubmitEvent| {
        event.prevent_default();
        let typed = input
            .cast()
            .as_ref()
            .map(HtmlInputElement::value)
            .unwrap_or_default();
        let name = tidy(&String::from(
            js_sys::JsString::from(typed).normalize("NFC"),
        ));
        if !name.is_empty() {
            on_name.emit(name);
        }
    };
    html! {
        <form class="row fields" {onsubmit}>
            <label class="field">
                <span>{props.label}</span>
                <input type="text" ref={field} required=true pattern=".*\\S.*" maxlength={LONGEST_TEXT.to_string()} />
            </label>
            <button>{props.action}</button>
        </form>
    }
}

#[derive(PartialEq, Properties)]
pub struct SittingProps {
    pub homework: Homework,
}

#[component]
pub fn Sitting(SittingProps { homework }: &SittingProps) -> Html {
    let (store, id) = (use_store(), homework.id());
    let is_renaming = use_state_eq(|| false);
    let name = store.student_name(&id);
    let questions = use_job(name.clone().map(|name| Asking {
        homework: homework.clone(),
        name,
    }));
    let frame = use_kept_focus(&["input", "button"]);

    let on_name = {
        let (store, id, is_renaming) = (store.clone(), id.clone(), is_renaming.setter());
        move |name: String| {
            store.begin_homework(&id, &student(&name), &name);
            is_renaming.set(false);
        }
    };
    let work = name.clone().zip(questions).map(|(name, questions)| {
        let student = student(&name);
        let answers = Vec::from_iter(
            (0..homework.size()).map(|index| store.first_answer(&id, &student, index)),
        );
        let cards =
            questions
                .iter()
                .zip(&answers)
                .enumerate()
                .map(|(index, (question, &given))| {
                    let key = format!("{index} {student}");
                    let (store, id, student) = (store.clone(), id.clone(), student.clone());
                    let on_answer = Callback::from(move |answer| {
                        store.give_answer(&id, &student, index, answer)
                    });
                    html! { <Card {key} {index} question={question.clone()} {given} {on_answer} /> }
                });
        let cards: Html = cards.collect();
        let hand_in = HandIn {
            homework: homework.clone(),
            name,
            answers,
        };
        html! { <><div class="exhibits drill">{cards}</div>{handing_in(&hand_in, &questions)}</> }
    });
    let (rename, is_shown) = (is_renaming.setter(), *is_renaming);
    html! {
        <>
            <div class="welcome" ref={frame}>
                {crumbs(None)}
                <h1 tabindex="-1"><bdi>{&homework.title}</bdi></h1>
                <p>{"Your name chooses your boards, and your first answer to each question counts. Your answers stay in this browser, so you can stop and come back by the same link."}</p>
                <p class="muted">{summary(homework)}</p>
                if let Some(name) = &name {
                    <div class="row">
                        <span data-testid="student">{"For "}<b translate="no"><bdi>{name}</bdi></b></span>
                        <Button label={if is_shown { "That is me" } else { "Not you?" }} class="quiet" onclick={move |()| rename.set(!is_shown)} />
                    </div>
                }
                if name.is_none() || is_shown {
                    <NameForm label="Your name, as your lecturer knows it" action="Begin" {on_name} />
                }
            </div>
            if let Some(work) = work {
                {work}
            } else if name.is_some() {
                <p class="muted awaited" role="status">{"Making your boards…"}</p>
            }
        </>
    }
}

fn handing_in(hand_in: &HandIn, questions: &[Question]) -> Html {
    let HandIn {
        homework,
        name,
        answers,
    } = hand_in;
    let (all, open) = (
        answers.len(),
        answers.iter().filter(|answer| answer.is_none()).count(),
    );
    let pairs = answers.iter().zip(questions);
    let right = pairs
        .filter(|(answer, question)| **answer == Some(question.right))
        .count();
    let (progress, advice) = match open {
        0 => (
            format!("Finished: {right} of {all} right."),
            "Your lecturer has nothing until you send them this link or the file.",
        ),
        _ => (
            format!("{} still to answer.", text::count(open, "question")),
            "You can send your lecturer this link or the file now, and a new one when you have answered more.",
        ),
    };
    let url = address(MARKS, hand_in.parameters()).url();
    let file = format!("{}\n{name}\n\n{url}\n", homework.title);
    let file_name = format!("{} - {name}.txt", homework.title);
    html! {
        <section class="panel handing" aria-label="Hand in">
            <h3 role="status" data-testid="homework-progress">{progress}</h3>
            if open < all {
                <p>{advice}</p>
                {link_field("Your hand-in", "hand-in-link", &url)}
                <div class="row">
                    <Button label="Save the file" icon="download" class={if open == 0 { "primary" } else { "" }} onclick={move |()| download(&file_name, file.as_bytes())} />
                    <Button label="Copy the link" icon="link" onclick={move |()| copy(&url, "your hand-in")} />
                </div>
            } else {
                <p>{"You will hand in from here, as a link or a small file."}</p>
            }
        </section>
    }
}
