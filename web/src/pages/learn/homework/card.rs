//! One question: to answer, answered, or in the answer key.

use sokoscope_teaching::homework::{Choice, Question, Topic};
use yew::prelude::*;

use super::attempt::{Attempt, Change};
use crate::board::{Board, Mark, Tone, is_undo_key};
use crate::browser::{came_from, use_kept_focus, value_of};
use crate::components::Button;
use crate::game::{Action, Game};
use crate::route::{Page, Route};
use crate::text;

#[derive(PartialEq, Properties)]
pub struct CardProps {
    pub index: usize,
    pub question: Question,
    pub given: Option<u32>,
    /// Without it, the card is part of a key.
    #[prop_or_default]
    pub on_answer: Option<Callback<u32>>,
}

#[component]
pub fn Card(props: &CardProps) -> Html {
    let CardProps {
        question,
        given,
        on_answer,
        ..
    } = props;
    let attempt = use_reducer(|| Attempt::new(question));
    let change = use_callback(attempt.dispatcher(), |change, attempt| {
        attempt.dispatch(change)
    });
    let frame = use_kept_focus(&["[role=status]"]);
    let title = AttrValue::from(format!("Question {}", props.index + 1));
    let on_answer = on_answer.clone().filter(|_| given.is_none());
    let is_open = on_answer.is_some();

    let is_playable =
        props.on_answer.is_some() && matches!(question.topic, Topic::Dead | Topic::Pushes);
    let game = attempt.game.as_ref().filter(|_| is_playable);
    let play = change.reform(Change::Play);
    let can_point = is_open && question.choices.iter().any(|choice| choice.place.is_some());
    let (on_move, on_pick, on_drag) = match game {
        Some(_) => (
            Some(play.reform(Action::Move)),
            Some(play.reform(Action::GoTo)),
            Some(play.reform(|(from, to)| Action::Carry(from, to))),
        ),
        None => (
            None,
            can_point.then(|| change.reform(|cell| Change::Point(cell, None))),
            (can_point && !question.takes_several())
                .then(|| change.reform(|(from, to)| Change::Point(from, Some(to)))),
        ),
    };
    let marks = match is_open {
        true => marks(question, attempt.ticked, Tone::Accent),
        false => marks(question, question.right, Tone::Good),
    };
    let xsb = game.map_or_else(|| question.xsb.clone().into(), Game::xsb);
    let (step, undo) = (game.map_or(0, |game| game.step), play.clone());
    let onkeydown = move |event: KeyboardEvent| {
        if step > 0 && is_undo_key(&event) && !came_from(&event, "input") {
            event.prevent_default();
            undo.emit(Action::Seek(step - 1));
        }
    };
    let lesson = Route::new(Page::Learn, question.topic.lesson()).href();
    html! {
        <section class="panel exhibit question" ref={frame} aria-label={&title} data-testid="question" data-topic={question.topic.name()}
            data-right={given.map(|given| (given == question.right).to_string())} {onkeydown}>
            <div class="heading">
                <h3>{&title}</h3>
                <a class="small" href={lesson} title="The lesson on this">{question.topic.title()}</a>
            </div>
            <p>{&question.ask}</p>
            <Board {xsb} label={title} {marks} coordinates=true scrolls=true {on_move} {on_pick} {on_drag} />
            <div class="stack">
                {game.map(|game| trial(game, &play))}
                if let Some(on_answer) = on_answer {
                    {form(props, &attempt, &change, on_answer)}
                } else if question.topic == Topic::Admissible {
                    <ul class="choices small">{for question.choices.iter().map(|choice| html! { <li>{&choice.label}</li> })}</ul>
                }
                <div role="status" tabindex="-1">{(!is_open).then(|| verdict(question, *given))}</div>
            </div>
        </section>
    }
}

/// Every push on offer, and the boxes or the push that `answer` ticks.
fn marks(question: &Question, answer: u32, tone: Tone) -> Vec<Mark> {
    let mark = |(place, choice): (usize, &Choice)| match (choice.place?, answer >> place & 1 == 1) {
        ((cell, Some(way)), is_ticked) => {
            let tone = if is_ticked { tone } else { Tone::Neutral };
            Some(Mark::Arrow(cell, way, tone, choice.label.clone().into()))
        }
        ((cell, None), is_ticked) => is_ticked.then(|| Mark::Ring(vec![cell], Tone::Bad)),
    };
    question
        .choices
        .iter()
        .enumerate()
        .filter_map(mark)
        .collect()
}

fn trial(game: &Game, play: &Callback<Action>) -> Html {
    let seek = |step| play.reform(move |()| Action::Seek(step));
    let before_push = game.line.step_after(game.pushes().saturating_sub(1));
    html! {
        <div class="row trial">
            if game.step == 0 {
                <span class="muted small">{"You may try moves."}</span>
            } else {
                <span class="muted small">{text::count(game.pushes(), "push")}</span>
            }
            <span class="tools">
                <Button label="Undo" class="quiet" onclick={seek(before_push)} />
                <Button label="Restart" class="quiet" onclick={seek(0)} />
            </span>
        </div>
    }
}

fn form(
    props: &CardProps,
    attempt: &Attempt,
    change: &Callback<Change>,
    on_answer: Callback<u32>,
) -> Html {
    let (question, answer) = (&props.question, attempt.answer());
    let onsubmit = move |event: SubmitEvent| {
        event.prevent_default();
        answer.inspect(|&answer| on_answer.emit(answer));
    };
    let kind = if question.takes_several() {
        "checkbox"
    } else {
        "radio"
    };
    let choices = question.choices.iter().enumerate().map(|(place, choice)| html! {
        <label class="check">
            <input type={kind} name="choice" checked={attempt.ticked >> place & 1 == 1} onchange={change.reform(move |_| Change::Tick(place))} />
            <span>{&choice.label}</span>
        </label>
    });
    let oninput = change.reform(|event: InputEvent| Change::Type(value_of(&event)));
    html! {
        <form class="row" {onsubmit}>
            if question.choices.is_empty() {
                <input type="text" inputmode="numeric" size="4" aria-label="Your answer" value={attempt.typed.clone()} {oninput} />
            } else {
                <div class="choices" role="group" aria-label="Your answer">{for choices}</div>
            }
            <button disabled={answer.is_none()}>{"Give this answer"}</button>
            if answer.is_none() && !attempt.typed.is_empty() {
                <span class="muted small">{"Give a whole number."}</span>
            }
        </form>
    }
}

fn verdict(question: &Question, given: Option<u32>) -> Html {
    let right = question.tell(question.right);
    let (tone, headline, rest) = match given {
        None => (Tone::Neutral, format!("Answer: {right}."), String::new()),
        Some(given) if given == question.right => {
            (Tone::Good, format!("Right: {right}."), String::new())
        }
        Some(given) => (
            Tone::Warning,
            format!("Wrong: {}.", question.tell(given)),
            format!(" The answer is {right}."),
        ),
    };
    html! {
        <p class={classes!("callout", "small", tone.class())} data-testid="feedback" data-answer={right}>
            <strong>{headline}</strong>{rest}{" "}
            // That reason is a move string.
            <span translate={(question.topic == Topic::Pushes).then_some("no")}>{&question.why}</span>
        </p>
    }
}
