//! The Tiles page: moves for a sliding-tile puzzle, and below them a lesson in pattern databases.

mod address;
mod board;
mod compare;
mod estimate;
mod groups;
mod keeping;
mod search;
mod setup;
mod state;
mod steps;

use std::{cell::RefCell, rc::Rc};

use sokoscope_core::tiles::Board;
use sokoscope_worker::jobs::tiles::{Choice, Errand, Order, Painting, Tiles};
use yew::prelude::*;

use crate::notice;
use crate::route::Page;
use crate::store::{Store, use_store};
use crate::work::Task;
use state::{Action, State};

type Handle = UseReducerHandle<State>;

/// The state for a board and its goal, with the work that was done on it before.
fn opened(store: &Store, (board, is_blank_last): (Board, bool), is_strong: bool) -> State {
    keeping::resumed(
        store,
        State::new(
            board,
            Choice {
                is_strong,
                is_blank_last,
            },
        ),
    )
}

#[component]
pub fn TilesPage() -> Html {
    let store = use_store();
    let route = address::use_address(&store);
    let state = use_reducer(|| {
        let linked = address::linked(&route).unwrap_or_else(|_| address::first(None, true));
        opened(&store, linked, false)
    });
    let cap = use_state(|| compare::DEFAULT_CAP);
    let size = state.size();
    let painting = (address::painting(&route, size).unwrap_or_default())
        .or_else(|| keeping::painting(&store, size))
        .unwrap_or_else(|| Painting::rows(&state.goal()));

    use_effect_with(route, {
        let (state, store) = (state.clone(), store.clone());
        move |route| match address::linked(route) {
            _ if route.page != Page::Tiles => {}
            Ok(linked) if linked == (*state.start(), state.choice.is_blank_last) => {}
            Ok(linked) => {
                notice::clear_error();
                state.dispatch(Action::Open(
                    opened(&store, linked, state.choice.is_strong).into(),
                ));
            }
            Err(message) => notice::error(message),
        }
    });
    keeping::use_keeping(&store, &state);
    use_errand(&state, Errand::Compare(*cap));
    use_errand(&state, Errand::Contest(painting, *cap));
    use_play(&state);

    let steps = state.line.steps(state.origin);
    let taken = steps.partition_point(|step| step.start < state.line.made);
    html! {
        <main class="page tiles">
            <section class="panel puzzle" aria-label="The puzzle">
                <div class="heading">
                    <h1>{"Sliding tiles"}</h1>
                    {setup::scramble(&state, &store)}
                    {search::button(&state)}
                </div>
                {board::view(&state, steps.get(taken))}
                {steps::playback(&state, &steps, taken)}
                {search::status(&state)}
                {setup::offer(&state, &store)}
            </section>
            <div class="stack">
                {steps::list(&state, &steps, taken)}
                {setup::view(&state, &store)}
                {search::view(&state)}
            </div>
            <header>
                <h2>{"How the solver sees it"}</h2>
                <p class="muted">
                    {"A solver is only as fast as its guess of how many moves are left. A pattern \
                      database makes that guess by solving, in advance, every position of a few \
                      tiles. Slide some tiles and watch the guess change."}
                </p>
            </header>
            {estimate::view(&state)}
            // An empty node holds each one's place, or the panels above would be rebuilt and lose the focus.
            {estimate::chart(&state).unwrap_or_default()}
            {search::rounds(&state).unwrap_or_default()}
            {Html::from_html_unchecked(include_str!("lesson.html").into())}
            if size.takes_tables() {
                <groups::Groups state={state.clone()} {painting} cap={*cap} />
                {compare::view(&state, &cap)}
            }
        </main>
    }
}

/// Keeps a worker on the job that the state wants done for `errand`.
#[hook]
fn use_errand(state: &Handle, errand: Errand) -> Rc<RefCell<Option<Task<Tiles>>>> {
    let task = use_mut_ref(|| None);
    let (slot, state) = (task.clone(), state.clone());
    let workers = state.workers * u32::from(errand == Errand::Play);
    use_effect_with((state.job(errand), workers), move |(job, _)| {
        let hear = move |update| state.dispatch(Action::Update(errand, update));
        slot.replace(job.as_ref().map(|job| Task::start(job, hear)));
        move || drop(slot.take())
    });
    task
}

/// Keeps the worker beside the board told of the line, and of what to solve.
#[hook]
fn use_play(state: &Handle) {
    let task = use_errand(state, Errand::Play);
    let worker = (state.job(Errand::Play), state.workers);
    let give = move |order| task.borrow().iter().for_each(|task| task.send(&order));
    let (look_up, order) = (give.clone(), state.order());
    use_effect_with(
        (*state.start(), state.line.moves.clone(), worker.clone()),
        move |(start, moves, _)| look_up(Order::LookUp(*start, moves.to_vec())),
    );
    use_effect_with((state.ticket, state.is_solving(), worker), move |_| {
        give(order)
    });
}

fn send<T>(state: &Handle, action: impl Fn(T) -> Action + 'static) -> Callback<T> {
    let state = state.dispatcher();
    Callback::from(move |value| state.dispatch(action(value)))
}

/// A table's name, and the class that gives its colour.
fn table_style(group: usize) -> (&'static str, &'static str) {
    const CLASSES: [&str; 6] = [
        "table-a", "table-b", "table-c", "table-d", "table-e", "table-f",
    ];
    let name = "ABCDEFGHIJKLMNOP".get(group..=group).unwrap_or_default();
    (name, CLASSES[group % CLASSES.len()])
}

/// The name of the tables that a board of this size has under `choice`.
fn tables_name(choice: Choice, board: &Board) -> &'static str {
    match (Choice::is_offered(board.size()), choice.is_strong) {
        (true, true) => "6-6-3",
        (true, false) => "5-5-5",
        (false, _) => "Preset",
    }
}

fn loading(percent: u32) -> Html {
    html! {
        <label class="field">
            <span>{"Preparing the tables"}</span>
            <progress max="100" value={percent.to_string()} />
        </label>
    }
}
