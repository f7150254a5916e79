//! The Lab page: experiments with searches, heuristics and deadlock rules.

mod compare;
mod estimates;
mod experiment;
mod heat;
mod microscope;
mod notebook;
mod page;
mod replay;
mod results;
mod rulebook;
mod rules;
mod runs;
mod setup;
mod slot;
mod state;
mod table;
mod tool;
mod tree;

use std::ops::Deref;
use std::rc::Rc;

use gloo_timers::callback::Timeout;
use sokoscope_core::solve::Status;
use wasm_bindgen::UnwrapThrowExt;
use yew::prelude::*;

pub use microscope::Microscope;

use crate::browser::{history_note, set_history_note};
use crate::library::use_library;
use crate::notice;
use crate::route::{Page, Route};
use crate::settings::use_settings;
use crate::store::use_store;
use experiment::Subject;
use notebook::{Notebook, STEP};
use slot::{Place, Stage};
use state::{Event, Session, State, Surroundings};
use tool::Tool;

/// How long the microscope rests on a step before the address follows. Browsers refuse addresses
/// that change as fast as it plays.
const REST_MS: u32 = 300;

/// What the tools draw from and act on.
#[derive(Clone, Properties)]
struct Bench {
    state: Rc<State>,
    send: Callback<Event>,
}

impl PartialEq for Bench {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.state, &other.state)
    }
}

impl Deref for Bench {
    type Target = Notebook;

    fn deref(&self) -> &Notebook {
        &self.state.notebook
    }
}

impl Bench {
    fn on<T>(&self, event: impl Fn(T) -> Event + 'static) -> Callback<T> {
        self.send.reform(event)
    }

    /// A link to `tool`, with the experiment as it stands.
    fn tab(&self, tool: Tool, name: &'static str, is_current: bool) -> Html {
        let href = self.link(tool).href();
        html! { <a {href} aria-current={is_current.then_some("page")}>{name}</a> }
    }

    /// What stands in for the result at `place` while there is none.
    fn placeholder(&self, place: Place, doing: &'static str) -> Html {
        let is_stopped = self.state.slot(place).stage == Stage::Stopped;
        slot::placeholder(
            doing,
            is_stopped.then(|| self.on(move |()| Event::Retry(place))),
        )
    }
}

/// How a search stands, as it is said in a table.
const fn ending(status: Status) -> &'static str {
    match status {
        Status::OutOfTime => "out of time",
        Status::OutOfMemory => "out of memory",
        Status::Exhausted => "no solution found",
        _ => status.name(),
    }
}

/// It is there on every page, so that its searches go on, but is drawn only on its own.
#[component]
pub fn Lab() -> Html {
    let route = use_context::<Route>().unwrap_throw();
    let session = use_reducer(Session::default);
    let dispatcher = session.dispatcher();
    let send = Callback::from(move |event| dispatcher.dispatch(event));
    let slots = session
        .0
        .iter()
        .flat_map(|state| state.slots.iter().zip(Place::ALL));
    let runners = slots.map(|(slot, place)| {
        let serial = slot.serial;
        slot.runner(send.reform(move |news| Event::Heard(place, serial, news)))
    });
    let bench = (session.0.clone()).map(|state| Bench {
        state,
        send: send.clone(),
    });
    html! {
        <>
            <>{for runners}</>
            if route.page == Page::Lab {
                <Open {route} {bench} send={send.clone()} />
            }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct OpenProps {
    route: Route,
    bench: Option<Bench>,
    send: Callback<Event>,
}

/// Keeps the state in step with the library, the store and the address, and draws it.
#[component]
fn Open(OpenProps { route, bench, send }: &OpenProps) -> Html {
    let (library, store) = (use_library(), use_store());
    let own = Subject {
        title: library.chosen.title.to_string(),
        level: library.chosen.level.clone(),
    };
    let (megabytes, send) = (use_settings().search.megabytes, send.clone());
    use_effect_with(
        (route.clone(), store, own, megabytes),
        move |(_, store, own, _)| {
            // The address bar may be ahead of the route that the page has heard of.
            let (address, noted) = (Route::current(), history_note());
            if address.page == Page::Lab {
                let (store, own) = (store.clone(), own.clone());
                send.emit(Event::Follow(Box::new(Surroundings {
                    store,
                    own,
                    megabytes,
                    address,
                    noted,
                })));
            }
        },
    );
    let shown = bench.as_ref().map(|Bench { state, .. }| {
        let refusal = state.refusal().map(String::from);
        (
            state.address.clone(),
            state.link(),
            refusal,
            state.notebook.own_rules.clone(),
        )
    });
    use_effect_with(shown, {
        let bench = bench.clone();
        move |_| {
            let wait = bench.and_then(write_address);
            move || drop(wait)
        }
    });
    bench.iter().map(page::view).collect()
}

/// Makes the address say what is on show: at once, or when what this returns has run out.
fn write_address(Bench { state, send }: Bench) -> Option<Timeout> {
    let link = state.link();
    let is_a_step =
        link != state.address && link.clone().without(STEP) == state.address.clone().without(STEP);
    let write = move || {
        let note = state.notebook.own_rules.as_deref();
        match state.refusal() {
            // The user has gone on to another address, of which the state is yet to hear.
            _ if Route::current() != state.address => {}
            Some(cause) => {
                notice::error(format!("This link’s experiment cannot be opened: {cause}."))
            }
            None if link == state.address => set_history_note(note),
            None => {
                send.emit(Event::Addressed(link.clone()));
                link.replace_noting(note);
            }
        }
    };
    if is_a_step {
        return Some(Timeout::new(REST_MS, write));
    }
    write();
    None
}
