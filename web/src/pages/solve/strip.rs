//! The move string, running beneath the board with the last move made in its middle.

use std::ops::Range;

use web_sys::Element;
use yew::prelude::*;

use super::Desk;
use crate::game::Action;

/// How many letters are drawn on each side. That fills the widest window.
const REACH: usize = 70;

pub fn view(desk: &Desk) -> Html {
    let (line, step) = (&desk.game().line, desk.game().step);
    let letters = |places: Range<usize>| -> Html {
        let letter = |at: usize| {
            let letter = char::from(line.lurd.as_bytes()[at]);
            html! {
                <span key={at} class={letter.is_ascii_uppercase().then_some("push")} data-step={(at + 1).to_string()}
                    aria-current={(at + 1 == step).then_some("step")}>{letter}</span>
            }
        };
        places.map(letter).collect()
    };
    let seek = desk.plays(Action::Seek);
    let onclick = move |event: MouseEvent| {
        let step = (event.target_unchecked_into::<Element>()).get_attribute("data-step");
        if let Some(Ok(step)) = step.map(|step| step.parse()) {
            seek.emit(step);
        }
    };
    html! {
        <div class="strip" data-testid="solution" data-lurd={&line.lurd} translate="no" {onclick}
            title={(!line.lurd.is_empty()).then_some("The moves: left, up, right, down. Capitals are pushes")}>
            <div>{letters(step.saturating_sub(REACH)..step)}</div>
            <div>{letters(step..line.lurd.len().min(step + REACH))}</div>
        </div>
    }
}
