//! What a link to a proof shows if the position is not dead after all.

use std::rc::Rc;

use sokoscope_core::level::{Level, Moves};
use yew::prelude::*;

use crate::board::Board;
use crate::components::Playback;
use crate::text;

#[derive(PartialEq, Properties)]
pub struct SolvableProps {
    pub level: Rc<Level>,
    pub solution: Rc<Moves>,
}

#[component]
pub fn Solvable(SolvableProps { level, solution }: &SolvableProps) -> Html {
    let step = use_state_eq(|| 0);
    let mut position = level.start().clone();
    (solution.as_slice().iter().take(*step)).for_each(|&made| position.apply(made));
    let (headline, rest) = match solution.is_empty() {
        true => ("This position is solved.", "Every box is on a goal.".into()),
        false => (
            "This position is solvable.",
            format!("Play shows how, in {}.", text::size(solution)),
        ),
    };
    let set_step = step.setter();
    html! {
        <div class="escape" data-testid="proof-solvable" data-own-keys="">
            <div class="stack">
                <Board xsb={level.xsb(&position)} testid="proof-board" />
                if !solution.is_empty() {
                    <Playback length={solution.len()} step={*step} on_seek={move |to| set_step.set(to)} />
                }
            </div>
            <p class="callout tone-good" role="status" data-testid="proof-says">
                <strong>{headline}</strong>{" "}{rest}
            </p>
        </div>
    }
}
