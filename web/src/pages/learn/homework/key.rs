//! The answer key for one name, beside what that student answered.

use sokoscope_teaching::homework::{HandIn, Homework};
use sokoscope_worker::jobs::homework::Asking;
use yew::prelude::*;

use super::card::Card;
use super::{KEY, MARKS, address};
use crate::browser::window;
use crate::components::Button;
use crate::pages::learn::crumbs;
use crate::route::Route;
use crate::work::use_job;

pub fn link(homework: &Homework, name: &str) -> Route {
    address(KEY, homework.parameters()).with("name", name)
}

#[derive(PartialEq, Properties)]
pub struct KeyProps {
    pub homework: Homework,
    pub name: String,
    pub hand_in: Option<HandIn>,
}

#[component]
pub fn AnswerKey(
    KeyProps {
        homework,
        name,
        hand_in,
    }: &KeyProps,
) -> Html {
    let questions = use_job(Some(Asking {
        homework: homework.clone(),
        name: name.clone(),
    }));
    let cards = questions.iter().flat_map(|all| all.iter()).enumerate().map(|(index, question)| {
        let given = hand_in.as_ref().and_then(|hand_in| hand_in.answers[index]);
        html! { <Card key={format!("{index} {name}")} {index} question={question.clone()} {given} /> }
    });
    html! {
        <>
            <div class="welcome">
                {crumbs(Some((&homework.title, address(MARKS, homework.parameters()))))}
                <h1 tabindex="-1">{"Answer key for "}<bdi translate="no">{name}</bdi></h1>
                <div class="row"><Button label="Print" icon="print" onclick={|()| drop(window().print())} /></div>
            </div>
            <div class="exhibits drill">{for cards}</div>
        </>
    }
}
