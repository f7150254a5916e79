//! A solution to step through, on a board of its own.

use sokoscope_core::level::{Level, Moves, Position};
use yew::prelude::*;

use crate::board::{Board, Mark};
use crate::components::Playback;

/// The step on show. It goes back to 0 when `key`, which stands for the solution, changes.
#[hook]
pub fn use_step<K: Clone + PartialEq + 'static>(key: K) -> (usize, Callback<usize>) {
    let state = use_state(|| (key.clone(), 0));
    let step = if state.0 == key { state.1 } else { 0 };
    (
        step,
        Callback::from(move |step| state.set((key.clone(), step))),
    )
}

pub fn position(level: &Level, solution: &Moves, step: usize) -> Position {
    let mut position = level.start().clone();
    (solution.as_slice().iter().take(step)).for_each(|&step| position.apply(step));
    position
}

pub fn view(
    level: &Level,
    solution: &Moves,
    (step, on_seek): (usize, Callback<usize>),
    marks: Vec<Mark>,
) -> Html {
    html! {
        <div class="stack replay">
            <Board xsb={level.xsb(&position(level, solution, step))} {marks} />
            <Playback length={solution.len()} {step} {on_seek} />
        </div>
    }
}
