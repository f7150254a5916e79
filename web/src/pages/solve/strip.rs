//! The move string, with the last move made picked out.

use std::rc::Rc;

use web_sys::Element;
use yew::prelude::*;

use crate::browser::reveal_current;
use crate::game::Line;
use crate::text;

/// The letters that are drawn again together when one of them changes.
const CHUNK: usize = 100;
/// How many chunks are drawn. A longer line shows those around its current move.
const CHUNKS: usize = 12;

#[derive(PartialEq, Properties)]
pub struct StripProps {
    pub line: Rc<Line>,
    pub step: usize,
    pub is_shown: bool,
    pub on_seek: Callback<usize>,
}

#[component]
pub fn Strip(
    StripProps {
        line,
        step,
        is_shown,
        on_seek,
    }: &StripProps,
) -> Html {
    let strip = use_node_ref();
    use_effect_with(
        (strip.clone(), line.clone(), *step, *is_shown),
        |(strip, ..)| reveal_current(strip),
    );

    let length = line.lurd.len();
    let chunks = length.div_ceil(CHUNK);
    // The window moves by a third of itself at a time, so that the text mostly stands still.
    let third = CHUNKS / 3;
    let first =
        ((step / CHUNK / third).saturating_sub(1) * third).min(chunks.saturating_sub(CHUNKS));
    let (from, to) = (first * CHUNK, length.min((first + CHUNKS) * CHUNK));
    let letters = (from..to).step_by(CHUNK).map(|start| {
        let end = to.min(start + CHUNK);
        let current = (start < *step && *step <= end).then_some(*step);
        html! { <Chunk letters={line.lurd[start..end].to_owned()} {start} {current} /> }
    });
    let hidden = |count: usize, step: usize| {
        let label = format!(" … {} … ", text::count(count, "move"));
        html! { if count > 0 { <small data-step={step.to_string()}>{label}</small> } }
    };
    let on_seek = on_seek.clone();
    let onclick = move |event: MouseEvent| {
        let step = event
            .target_unchecked_into::<Element>()
            .get_attribute("data-step");
        if let Some(Ok(step)) = step.map(|step| step.parse()) {
            on_seek.emit(step);
        }
    };
    html! {
        <div ref={strip} class="strip" role="group" aria-label="Moves" tabindex="0" {onclick}>
            {hidden(from, from)}
            <>{for letters}</>
            {hidden(length - to, to + 1)}
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct ChunkProps {
    letters: AttrValue,
    /// The number of moves before the first letter.
    start: usize,
    /// The number of moves made, if the last of them is here.
    current: Option<usize>,
}

#[component]
fn Chunk(props: &ChunkProps) -> Html {
    let letters = (props.start + 1..).zip(props.letters.chars());
    let letters = letters.map(|(step, letter)| {
        let class = letter.is_ascii_uppercase().then_some("push");
        let current = (props.current == Some(step)).then_some("step");
        html! { <span {class} aria-current={current} data-step={step.to_string()}>{letter}</span> }
    });
    letters.collect()
}
