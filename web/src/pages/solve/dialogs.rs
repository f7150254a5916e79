//! The Solve page's dialogs.

use std::rc::Rc;

use sokoscope_core::format;
use sokoscope_core::level::{Level, Moves};
use yew::prelude::*;

use super::state::Event;
use super::{Desk, keys, options};
use crate::browser::{copy, value_of};
use crate::components::{Button, Dialog};
use crate::library::Export;
use crate::route::Route;
use crate::sheet::Sheet;

#[derive(Clone, Copy, PartialEq)]
pub enum Popup {
    Share,
    Paste,
    Sheet,
    Options,
    Help,
}

impl Popup {
    pub(super) fn view(self, desk: &Desk) -> Html {
        let onclose = desk.show.reform(|()| None);
        let (title, body) = match self {
            Self::Share => ("Share", share(desk)),
            Self::Paste => {
                let (send, onclose) = (desk.send.clone(), onclose.clone());
                let on_load = move |moves| {
                    send.emit(Event::Paste(moves));
                    onclose.emit(());
                };
                (
                    "Paste moves",
                    html! { <Paste level={desk.game().level.clone()} {on_load} /> },
                )
            }
            Self::Sheet => {
                let (title, author) = (&desk.chosen.title, desk.chosen.author.clone());
                (
                    "Solution sheet",
                    html! { <Sheet game={desk.game().clone()} {title} {author} /> },
                )
            }
            Self::Options => ("Options", options::view(&desk.settings)),
            Self::Help => ("Keys and gestures", keys::help()),
        };
        html! { <Dialog {title} {onclose}>{body}</Dialog> }
    }
}

/// `route`, leading on to this level, these moves and this step.
pub fn link(desk: &Desk, route: Route) -> Route {
    let (chosen, game) = (&desk.chosen, desk.game());
    let mut route = game.link(route, &chosen.title, chosen.author.as_deref());
    if game.step > 0 {
        route = route.with("step", &game.step.to_string());
    }
    route
}

fn share(desk: &Desk) -> Html {
    let route = link(desk, Route::default());
    // First in the address, so that one that is cut off still means an embed.
    let embed = link(desk, Route::default().with("embed", "1"));
    let frame = embed.iframe("Sokoban level");
    let field = |label: &'static str, what, testid: &'static str, text: String| {
        let text = AttrValue::from(text);
        let copied = text.clone();
        html! {
            <div class="copy">
                <label class="field">
                    <span>{label}</span>
                    <input type="text" readonly=true data-testid={testid} value={text} />
                </label>
                <Button label="Copy" icon="copy" onclick={move |()| copy(&copied, what)} />
            </div>
        }
    };
    let (level, lurd) = (desk.game().level.clone(), desk.game().line.lurd.clone());
    html! {
        <>
            {field("A link to this level, these moves and this step", "the link", "share-link", route.url())}
            {field("The board alone, to embed in a page", "the HTML", "share-embed", frame)}
            <div class="row">
                <Button label="Copy level as text" icon="copy" testid="copy-level"
                    onclick={move |()| copy(&level.xsb(level.start()), "the level")} />
                if !lurd.is_empty() {
                    <Button label="Copy the moves" icon="copy" testid="copy-moves" onclick={move |()| copy(&lurd, "the moves")} />
                }
                if !desk.game().line.itinerary.trips.is_empty() {
                    <Button label="A sheet to print" icon="print" testid="open-sheet" onclick={desk.opens(Popup::Sheet)} />
                }
            </div>
            <Export level={desk.game().level.clone()} title={&desk.chosen.title} moves={Rc::new(desk.game().line.moves.clone())} />
        </>
    }
}

#[derive(PartialEq, Properties)]
struct PasteProps {
    level: Rc<Level>,
    on_load: Callback<Moves>,
}

#[component]
fn Paste(PasteProps { level, on_load }: &PasteProps) -> Html {
    let text = use_mut_ref(String::new);
    let error = use_state(|| None);
    let onclick = {
        let (text, error, level, on_load) =
            (text.clone(), error.setter(), level.clone(), on_load.clone());
        move |()| {
            let replay = format::replay(&level, &text.borrow());
            match replay {
                Ok(replay) if replay.moves.is_empty() => {
                    error.set(Some("There are no moves here yet.".into()));
                }
                Ok(replay) => on_load.emit(replay.moves),
                Err(cause) => error.set(Some(format!("These moves cannot be played: {cause}."))),
            }
        }
    };
    let oninput = move |event: InputEvent| drop(text.replace(value_of(&event)));
    html! {
        <>
            <label class="field">
                <span>{"A solution or a game from the start of this level, as in “ulDR” or “up, left, down”"}</span>
                <textarea rows="6" autofocus=true spellcheck="false" data-testid="moves-input" {oninput} />
            </label>
            if let Some(error) = &*error {
                <p class="callout tone-bad" role="alert" data-testid="error">{error}</p>
            }
            <div><Button label="Load the moves" class="primary" testid="load-moves" {onclick} /></div>
        </>
    }
}
