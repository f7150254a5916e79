//! The Tiles page: the sliding-tile puzzle, as a lesson in pattern databases.

mod board;
mod compare;
mod estimate;
mod groups;
mod search;
mod setup;
mod state;

use std::{cell::RefCell, rc::Rc};

use sokoscope_worker::jobs::tiles::{Choice, Errand, Line, Painting, Tiles};
use yew::prelude::*;

use crate::components::Playback;
use crate::notice;
use crate::route::{Page, Route};
use crate::work::Task;
use state::{Action, State};

type Handle = UseReducerHandle<State>;

thread_local! {
    /// The address at which the page was left, with its board and groups.
    static LEFT_AT: RefCell<Option<Route>> = const { RefCell::new(None) };
}

/// The page's address. A return by the menu, whose link is bare, takes up the last one.
#[hook]
fn use_address() -> Route {
    let route = use_context::<Route>().unwrap_or_default();
    let is_bare = route == Route::new(Page::Tiles, "");
    let resumed = use_mut_ref(|| LEFT_AT.take().filter(|_| is_bare));
    let route = resumed.borrow().clone().unwrap_or(route);
    use_effect_with(route.clone(), move |route| {
        if resumed.take().is_some() {
            route.replace();
        }
        if route.page == Page::Tiles && setup::linked(route).is_ok() {
            LEFT_AT.set(Some(route.clone()));
        }
    });
    route
}

#[component]
pub fn TilesPage() -> Html {
    let route = use_address();
    let state = use_reducer(|| {
        let (board, is_blank_last) = setup::linked(&route).unwrap_or_else(|_| setup::first());
        State::new(
            board,
            Choice {
                is_blank_last,
                ..Choice::default()
            },
        )
    });
    let cap = use_state(|| compare::DEFAULT_CAP);

    let painting = setup::painting(&route, state.size()).unwrap_or_default();
    let painting = painting.unwrap_or_else(|| Painting::rows(&state.goal()));

    let current = state.clone();
    use_effect_with(route, move |route| match setup::linked(route) {
        Ok(linked) if linked == (current.line[0], current.choice.is_blank_last) => {}
        Ok((board, is_blank_last)) => current.dispatch(Action::Load(board, is_blank_last)),
        Err(message) => notice::error(message),
    });

    use_errand(&state, Errand::Solve);
    use_errand(&state, Errand::Compare(*cap));
    use_errand(&state, Errand::Contest(painting, *cap));
    let look_up = use_errand(&state, Errand::LookUp);
    use_effect_with(
        (state.line.clone(), state.job(Errand::LookUp)),
        move |(line, _)| {
            if let Some(task) = &*look_up.borrow() {
                task.send(&Line(line.clone()));
            }
        },
    );

    html! {
        <main class="page tiles">
            <header>
                <h1>{"Sliding tiles and pattern databases"}</h1>
                <p class="muted">
                    {"A solver is only as fast as its guess of how many moves are left. A pattern \
                      database makes that guess by solving, in advance, every position of a few \
                      tiles. Slide some tiles and watch the guess change."}
                </p>
            </header>
            <section class="panel" aria-label="The puzzle">
                {board::view(&state)}
                <Playback length={state.line.len() - 1} step={state.step} on_seek={send(&state, Action::Seek)} />
                {board::moves(&state)}
                {setup::view(&state)}
            </section>
            <div class="stack">
                {search::view(&state)}
                {estimate::view(&state)}
            </div>
            // An empty node holds each one's place, or the panels above would be rebuilt and lose the focus.
            {estimate::chart(&state).unwrap_or_default()}
            {search::rounds(&state).unwrap_or_default()}
            {Html::from_html_unchecked(include_str!("lesson.html").into())}
            <groups::Groups state={state.clone()} {painting} cap={*cap} />
            {compare::view(&state, &cap)}
        </main>
    }
}

/// Keeps a worker on the job that the state wants done for `errand`.
#[hook]
fn use_errand(state: &Handle, errand: Errand) -> Rc<RefCell<Option<Task<Tiles>>>> {
    let task = use_mut_ref(|| None);
    let (slot, state) = (task.clone(), state.clone());
    use_effect_with(state.job(errand), move |job| {
        let hear = move |update| state.dispatch(Action::Update(errand, update));
        slot.replace(job.as_ref().map(|job| Task::start(job, hear)));
        move || drop(slot.take())
    });
    task
}

fn send<T>(state: &Handle, action: impl Fn(T) -> Action + 'static) -> Callback<T> {
    let state = state.dispatcher();
    Callback::from(move |value| state.dispatch(action(value)))
}

/// A table's name, and the class that gives its colour.
fn table_style(group: usize) -> (&'static str, &'static str) {
    const STYLES: [(&str, &str); Painting::GROUPS as usize] = [
        ("A", "table-a"),
        ("B", "table-b"),
        ("C", "table-c"),
        ("D", "table-d"),
        ("E", "table-e"),
    ];
    STYLES[group % STYLES.len()]
}

fn loading(percent: u32) -> Html {
    progress("Fetching and verifying the tables", percent)
}

fn progress(doing: &'static str, percent: u32) -> Html {
    html! {
        <label class="field">
            <span>{doing}</span>
            <progress max="100" value={percent.to_string()} />
        </label>
    }
}
