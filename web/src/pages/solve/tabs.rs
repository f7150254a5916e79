//! The panel that shows the game as trips or as letters, the level's other games, or the coach's
//! switches.

use yew::prelude::*;

use super::dialogs::Popup;
use super::strip::Strip;
use super::{Desk, coach, games, trips};
use crate::browser::copy;
use crate::components::Button;
use crate::game::Action;
use crate::store::KeptSign;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tab {
    #[default]
    Trips,
    Letters,
    Games,
    Coach,
}

const TABS: [(Tab, &str, &str); 4] = [
    (Tab::Trips, "Trips", "tab-trips"),
    (Tab::Letters, "Letters", "tab-letters"),
    (Tab::Games, "Games", "tab-games"),
    (Tab::Coach, "Coach", "tab-coach"),
];

pub fn view(desk: &Desk) -> Html {
    let buttons = TABS.map(|(tab, name, testid)| {
        let set_tab = desk.tab.setter();
        let count = Some(desk.kept.len()).filter(|&count| tab == Tab::Games && count > 0);
        html! {
            <button type="button" data-testid={testid} aria-pressed={(tab == *desk.tab).to_string()}
                onclick={move |_| set_tab.set(tab)}>
                {name}{count.map(|count| html! { <small>{count}</small> })}
            </button>
        }
    });
    let pages = TABS.map(|(tab, name, _)| {
        let is_shown = tab == *desk.tab;
        let page = match tab {
            Tab::Trips => trips::view(desk, is_shown),
            Tab::Letters => letters(desk, is_shown),
            Tab::Games => games::view(desk),
            Tab::Coach => coach::switches(desk),
        };
        html! { <section class="leaf" aria-label={name} hidden={!is_shown}>{page}</section> }
    });
    html! {
        // Here, and not in the strip, the string changes in the same frame as the status.
        <div class="panel tabs" data-testid="solution" data-lurd={&desk.game().line.lurd}>
            <div class="bar">{for buttons}<KeptSign /></div>
            {for pages}
        </div>
    }
}

fn letters(desk: &Desk, is_shown: bool) -> Html {
    let game = desk.game();
    let (lurd, is_empty) = (game.line.lurd.clone(), game.line.moves.is_empty());
    html! {
        <>
            <div class="rows">
                <Strip line={game.line.clone()} step={game.step} {is_shown} on_seek={desk.plays(Action::Seek)} />
            </div>
            <div class="row tools">
                <Button label="Copy the moves" icon="copy" class="quiet" testid="copy-moves"
                    disabled={is_empty} onclick={move |()| copy(&lurd, "the moves")} />
                <Button label="Paste moves" icon="paste" class="quiet" testid="paste-moves" onclick={desk.opens(Popup::Paste)} />
            </div>
        </>
    }
}
