//! The panel that shows the game's trips, its review, or the level's other games. Each has its tab
//! only once there is something to show.

use yew::prelude::*;

use super::state::{Event, Tab};
use super::{Desk, games, review, trips};
use crate::store::KeptSign;

const TABS: [(Tab, &str, &str); 3] = [
    (Tab::Trips, "Trips", "tab-trips"),
    (Tab::Review, "Review", "tab-review"),
    (Tab::Games, "Games", "tab-games"),
];

pub fn view(desk: &Desk) -> Html {
    let is_offered = |tab| desk.state.offers(tab) && (tab != Tab::Games || games::are_any(desk));
    let shown = desk.state.tab().filter(|&tab| is_offered(tab));
    let buttons = TABS.map(|(tab, name, testid)| {
        let count = Some(desk.kept.len()).filter(|&count| tab == Tab::Games && count > 0);
        html! {
            <button type="button" data-testid={testid} hidden={!is_offered(tab)} aria-pressed={(shown == Some(tab)).to_string()}
                onclick={desk.on(Event::Tab(tab)).reform(drop)}>
                {name}{count.map(|count| html! { <small>{count}</small> })}
            </button>
        }
    });
    let pages = TABS.map(|(tab, name, _)| {
        let is_shown = shown == Some(tab);
        let page = match tab {
            Tab::Trips if is_shown => trips::view(desk),
            Tab::Review if is_shown => review::view(desk),
            Tab::Games => games::view(desk),
            _ => Html::default(),
        };
        html! { <section class="leaf" aria-label={name} hidden={!is_shown}>{page}</section> }
    });
    html! {
        <div class="panel tabs">
            <div class="bar" hidden={!TABS.iter().any(|tab| is_offered(tab.0))}>{for buttons}<KeptSign /></div>
            {for pages}
            if shown.is_none() {
                {orientation()}
            }
        </div>
    }
}

/// What the page is for.
fn orientation() -> Html {
    let point = |href: &'static str, title: &'static str, text: &'static str| {
        html! {
            <li>
                <svg viewBox="0 0 1 1" aria-hidden="true"><use {href} /></svg>
                <p><strong>{title}</strong>{" "}{text}</p>
            </li>
        }
    };
    html! {
        <ul class="orientation">
            {point("#sprite-box", "Sokoban:", "push every box onto a goal. Boxes go one at a time, and cannot be pulled.")}
            {point("#sprite-player", "Play,", "and the coach says if the level can still be won. Hint tells a little more with each press.")}
            {point("#sprite-packed", "Or press Solve", "to watch the way from here, one box at a time.")}
        </ul>
    }
}
