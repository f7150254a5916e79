//! The line above the board: the level's title, its par, and what can be done with it.

use yew::prelude::*;

use super::dialogs::Popup;
use super::{Desk, par};
use crate::components::{Button, IconButton, Menu, icon};

pub fn view(desk: &Desk) -> Html {
    let (chosen, game, library) = (&desk.chosen, desk.game(), &desk.library);
    let level_button = |way, icon, label: &'static str, testid| {
        let onclick = desk.neighbour(way);
        html! { <IconButton {icon} {label} {testid} disabled={onclick.is_none()} onclick={onclick.unwrap_or_default()} /> }
    };
    // Their addresses hold a whole board, and are not worth making for every move.
    let edit = |is_from_here: bool| {
        let (library, game) = (library.clone(), game.clone());
        move |()| match is_from_here {
            true => library.copy(library.chosen.index, &game.xsb()).visit(),
            false => library.editor(library.chosen.index).visit(),
        }
    };
    html! {
        <div class="heading">
            <div class="title">
                <h1 title={chosen.author.as_ref().map(|author| format!("By {author}"))}>{&chosen.title}</h1>
                <span class="author muted">{chosen.author.clone()}</span>
                {par::view(desk)}
            </div>
            {level_button(-1, "left", "Previous level (Shift+P)", "previous-level")}
            {level_button(1, "right", "Next level (Shift+N)", "next-level")}
            <button type="button" class="quiet share" data-testid="share" aria-label="Share"
                onclick={desk.opens(Popup::Share).reform(drop)}>{icon("link")}<span>{"Share"}</span></button>
            <Menu label="More for this level" testid="level-menu">
                <Button label="Paste moves" icon="paste" testid="paste-moves" onclick={desk.opens(Popup::Paste)} />
                <Button label="Edit this level" icon="pencil" testid="edit-level" onclick={edit(false)} />
                if game.position != *game.level.start() {
                    <Button label="Edit from this position" icon="pencil" testid="edit-position" onclick={edit(true)} />
                }
                <hr />
                <Button label="Keys and gestures" icon="help" testid="keys" onclick={desk.opens(Popup::Help)} />
                <a class="button" href="docs/app.html" target="_blank">{icon("external")}{"Manual"}</a>
            </Menu>
        </div>
    }
}
