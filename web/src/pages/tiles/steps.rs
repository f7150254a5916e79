//! The moves as steps to follow with the puzzle in hand: the next one, playback, and the list.

use yew::prelude::*;

use super::state::{Action, Step};
use super::{Handle, send};
use crate::components::{Playback, icon};
use crate::text;

/// The steps listed at a time. A large board has a thousand.
const PAGE: usize = 60;

/// `taken` is how many of `steps` lead to the board on show.
pub fn playback(state: &Handle, steps: &[Step], taken: usize) -> Html {
    let ends: Vec<usize> = [0].into_iter().chain(steps.iter().map(Step::end)).collect();
    let on_seek = send(state, move |step: usize| {
        Action::Seek(ends[step.min(ends.len() - 1)])
    });
    let caption = match steps.get(taken) {
        Some(step) => {
            let others = match step.tiles.len() - 1 {
                0 => String::new(),
                count => format!(", with {} ahead", text::count(count, "tile")),
            };
            html! {
                <>
                    <b>{format!("Slide {} {}", step.tile(), step.direction.name())}</b>{others}
                    <span class="muted">{format!(" · {} of {}", taken + 1, steps.len())}</span>
                </>
            }
        }
        None => {
            html! { <span class="muted">{text::count(state.line.made, "move")}{" made"}</span> }
        }
    };
    html! {
        <>
            <p class="caption" data-testid="next-step">{caption}</p>
            <Playback length={steps.len()} step={taken} {on_seek} />
        </>
    }
}

pub fn list(state: &Handle, steps: &[Step], taken: usize) -> Html {
    let first = taken.min(steps.len().saturating_sub(1)) / PAGE * PAGE;
    let shown = &steps[first..steps.len().min(first + PAGE)];
    let chips = shown.iter().zip(first..).map(|(step, index)| {
        let (start, way) = (step.start, step.direction.name());
        let onclick = send(state, move |_| Action::Seek(start));
        let class = classes!(way, (index < taken).then_some("muted"));
        html! {
            <li {class} {onclick} aria-current={(index == taken).then_some("step")}>
                {usize::from(step.tile())}{icon("right")}<span class="unseen">{way}</span>
            </li>
        }
    });
    let title = match steps.len() {
        ..=PAGE => "Steps".into(),
        all => format!("Steps {} to {} of {all}", first + 1, first + shown.len()),
    };
    let moves: Vec<_> = state.line.moves.iter().map(u8::to_string).collect();
    html! {
        <section class="panel" hidden={steps.is_empty()}>
            <h2>{title}</h2>
            <ol class="tile-steps" translate="no" aria-label="The tile to push, and which way" data-testid="solution" data-moves={moves.join(" ")}>
                {for chips}
            </ol>
        </section>
    }
}
