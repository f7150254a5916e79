//! The Solve page: a level to play, a solver to watch, and a coach between the two.

mod advisers;
mod batch;
mod coach;
mod controls;
mod dialogs;
mod games;
mod outcome;
mod runner;
mod stage;
mod state;
mod statistics;
mod strip;
mod teams;

use std::rc::Rc;

use sokoscope_core::deadlock::proof::Proof;
use wasm_bindgen::UnwrapThrowExt;
use yew::prelude::*;

use crate::escape::use_proof;
use crate::game::{Action, Game};
use crate::library::{Chosen, LibraryPanel, Source, use_library};
use crate::route::Route;
use crate::settings::{SettingsHandle, use_settings};
use crate::store::{KeptGame, use_store};
use dialogs::Popup;
use state::{Counsel, Event, Order, Plan, State};

#[component]
pub fn SolvePage() -> Html {
    let library = use_library();
    let chosen = library.chosen.clone();
    let is_embedded = use_context::<Route>().unwrap_throw().is_embedded();
    // Another level, or a link, gets a new desk, which ends whatever the old one was running.
    let (source, board) = (library.source.key(), chosen.level.xsb(chosen.level.start()));
    let key = format!(
        "{source} {} {} {board}",
        library.level_key(),
        library.links()
    );
    let is_bundled = matches!(library.source, Source::Bundled(_) | Source::Spare);
    let desk = html! { <DeskView {key} {chosen} {is_embedded} {is_bundled} /> };
    html! {
        <main class={if is_embedded { "embedded" } else { "solve" }}>
            <>{desk}</>
            if !is_embedded {
                <LibraryPanel />
            }
        </main>
    }
}

/// What the parts of the page draw from and act on.
struct Desk {
    chosen: Rc<Chosen>,
    state: UseReducerHandle<State>,
    send: Callback<Event>,
    settings: SettingsHandle,
    counsel: Counsel,
    /// That the position is dead, where the coach needs one to explain itself.
    proof: Option<Rc<Proof>>,
    /// The level's games and solutions.
    kept: Vec<KeptGame>,
    show: Callback<Option<Popup>>,
}

impl Desk {
    fn game(&self) -> &Game {
        &self.state.sitting.game
    }

    /// A callback that sends `event`.
    fn on(&self, event: Event) -> Callback<()> {
        self.send.reform(move |()| event.clone())
    }

    /// A callback that acts on the game.
    fn plays<T: 'static>(&self, action: impl Fn(T) -> Action + 'static) -> Callback<T> {
        self.send.reform(move |input| Event::Play(action(input)))
    }

    /// A callback that starts a run under the present settings.
    fn starts(&self, order: Order) -> Callback<()> {
        let workers = match order {
            Order::Optimize(_) => 1,
            _ => teams::count(&self.settings),
        };
        self.on(Event::Start(Plan {
            order,
            config: self.settings.search,
            workers,
        }))
    }

    /// A callback that opens `popup`.
    fn opens(&self, popup: Popup) -> Callback<()> {
        self.show.reform(move |()| Some(popup))
    }
}

#[derive(PartialEq, Properties)]
struct DeskProps {
    chosen: Rc<Chosen>,
    is_embedded: bool,
    is_bundled: bool,
}

#[component]
fn DeskView(
    DeskProps {
        chosen,
        is_embedded,
        is_bundled,
    }: &DeskProps,
) -> Html {
    let (store, settings) = (use_store(), use_settings());
    let games = || store.games(chosen.level.clone(), chosen.from_file.games.clone());
    let state = use_reducer(|| State::new(games()));
    let send = use_callback(state.dispatcher(), |event, state| state.dispatch(event));
    let popup = use_state_eq(|| None);
    let sitting = &state.sitting;
    let gone = sitting.is_gone().then(|| sitting.id.clone());
    use_effect_with((gone, send.clone()), |(gone, send)| {
        if gone.is_some() {
            send.emit(Event::Stored);
        }
    });
    let counsel = state.counsel(&settings, *popup == Some(Popup::SolveAll), *is_bundled);
    let proof = use_proof(coach::to_prove(&sitting.game, &counsel, &settings)).flatten();
    runner::use_runner(&state, &send);
    advisers::use_advisers(
        &sitting.game,
        &counsel,
        &settings,
        send.reform(Event::Heard),
    );
    let desk = Desk {
        chosen: chosen.clone(),
        kept: sitting.games.list(),
        show: use_callback(popup.setter(), |shown, popup| popup.set(shown)),
        state: state.clone(),
        send,
        settings,
        counsel,
        proof,
    };
    crate::browser::use_shortcuts(stage::shortcuts(&desk));

    if *is_embedded {
        return stage::embedded(&desk);
    }
    html! {
        <>
            {stage::view(&desk)}
            <div class="analysis">
                {controls::view(&desk)}
                {coach::view(&desk)}
                {games::view(&desk)}
                {statistics::view(&desk)}
            </div>
            if let Some(popup) = *popup {
                {popup.view(&desk)}
            }
        </>
    }
}
