//! A hint's stages, in words and on the board.

use yew::prelude::*;

use super::Desk;
use super::state::Hint;
use crate::board::{Mark, Tone};
use crate::components::Button;
use crate::game::Action;

pub fn view(desk: &Desk, Hint { told, pushes, .. }: &Hint) -> Html {
    let follow = pushes.clone();
    html! {
        <div class="callout hinted tone-accent" data-testid="fate" data-fate="solvable">
            <ol>{for told.iter().map(|stage| html! { <li data-testid="hint-stage">{&stage.text}</li> })}</ol>
            if !pushes.is_empty() {
                <Button label="Do it" testid="take-hint" onclick={desk.plays(move |()| Action::Follow(follow.clone()))} />
            }
        </div>
    }
}

pub fn marks(Hint { told, pushes, .. }: &Hint) -> Vec<Mark> {
    match (pushes.first(), told.last()) {
        (Some(first), _) => {
            let ahead = pushes.iter().map(|push| push.to());
            vec![Mark::Route([first.from].into_iter().chain(ahead).collect())]
        }
        (None, Some(stage)) => vec![
            Mark::Shade(stage.area.clone(), Tone::Warning),
            Mark::Ring(stage.squares.clone(), Tone::Accent),
        ],
        (None, None) => Vec::new(),
    }
}
