//! The Solve page: a level to play, a solver to watch, and a coach between the two.

mod advice;
mod batch;
mod coach;
mod controls;
mod dialogs;
mod outcome;
mod run;
mod stage;
mod statistics;
mod strip;
mod teams;

use std::cell::RefCell;
use std::rc::Rc;

use wasm_bindgen::UnwrapThrowExt;
use yew::prelude::*;

use crate::game::{Action, Game};
use crate::library::{Chosen, LibraryPanel, use_library};
use crate::route::Route;
use crate::settings::{SettingsHandle, use_settings};
use crate::store::{Best, use_store};
use advice::{Counsel, use_counsel};
use dialogs::Popup;
use run::{Runner, use_runner};

thread_local! {
    /// The game as it was left, for the way back from another page.
    static PARKED: RefCell<Option<(Rc<Chosen>, Game)>> = RefCell::default();
}

#[component]
pub fn SolvePage() -> Html {
    let chosen = use_library().chosen.clone();
    let is_embedded = use_context::<Route>().unwrap_throw().is_embedded();
    // A new choice gets a new desk, which ends whatever the old one was running.
    let desk = html! { <DeskView key={Rc::as_ptr(&chosen).addr()} chosen={chosen.clone()} {is_embedded} /> };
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
    game: UseReducerHandle<Game>,
    act: Callback<Action>,
    settings: SettingsHandle,
    runner: Runner,
    counsel: Counsel,
    /// The best solutions that the user has kept.
    best: Rc<Option<Best>>,
    show: Callback<Option<Popup>>,
}

impl Desk {
    /// A callback that does `action`.
    fn on(&self, action: Action) -> Callback<()> {
        self.act.reform(move |()| action.clone())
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
}

#[component]
fn DeskView(
    DeskProps {
        chosen,
        is_embedded,
    }: &DeskProps,
) -> Html {
    let game = use_reducer(|| match PARKED.take() {
        Some((parked, game)) if Rc::ptr_eq(&parked, chosen) => game,
        _ => {
            let mut game = Game::new(chosen.level.clone());
            game.apply(Action::Load(chosen.moves.clone(), chosen.step));
            game
        }
    });
    PARKED.set(Some((chosen.clone(), Game::clone(&game))));
    let act = use_callback(game.dispatcher(), |action, game| game.dispatch(action));
    let popup = use_state_eq(|| None);
    let settings = use_settings();
    let runner = use_runner(&game, &settings, &act);
    let store = use_store();
    let best = use_memo(store.clone(), |store| store.best(&game.level));
    use_effect_with(game.line.clone(), {
        let level = game.level.clone();
        move |line| {
            if line.is_solution {
                store.record(&level, &line.moves);
            }
        }
    });
    let is_busy = runner.is_running() || *popup == Some(Popup::SolveAll);
    let desk = Desk {
        counsel: use_counsel(&game, &settings, is_busy),
        chosen: chosen.clone(),
        show: use_callback(popup.setter(), |shown, popup| popup.set(shown)),
        game,
        act,
        settings,
        runner,
        best,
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
                {statistics::view(&desk)}
            </div>
            if let Some(popup) = *popup {
                {popup.view(&desk)}
            }
        </>
    }
}
