//! The Solve page: a level to play, a solver to watch, and a coach between the two.

mod advisers;
mod batch;
mod caption;
mod coach;
mod controls;
mod dialogs;
mod evaluation;
mod games;
mod heading;
mod hint;
mod keys;
mod known;
mod options;
mod outcome;
mod par;
mod review;
mod runner;
mod stage;
mod state;
mod statistics;
mod strip;
mod tabs;
mod teams;
mod trips;

use std::rc::Rc;

use sokoscope_core::analyze::GameReview;
use wasm_bindgen::UnwrapThrowExt;
use yew::prelude::*;

use crate::browser::{document, focus_board, prefers_stillness, use_kept_focus, use_shortcuts};
use crate::components::{Button, Dialog};
use crate::game::{Action, Game};
use crate::library::{
    Chosen, LibraryHandle, LibraryPanel, Progress, Source, use_library, use_progress,
};
use crate::route::Route;
use crate::settings::{SettingsHandle, use_settings};
use crate::store::{KeptGame, use_store};
use batch::{OptimizeAll, SolveAll};
use dialogs::Popup;
use state::{Counsel, Event, Order, Plan, State};

/// The dialogs that are about the collection, and so outlast a level.
#[derive(Clone, Copy, PartialEq)]
enum Errand {
    SolveAll,
    OptimizeAll,
}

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
    let is_first = use_mut_ref(|| true);
    use_effect_with(key.clone(), move |_| {
        // Whatever led to this level may have gone with the last one.
        let is_astray = document()
            .active_element()
            .is_none_or(|it| it.tag_name() == "BODY");
        if !is_first.replace(false) && is_astray {
            focus_board();
        }
    });
    let (progress, errand) = (use_progress(), use_state_eq(|| None));
    let set = use_callback(errand.setter(), |wanted, errand| errand.set(wanted));
    let opens = |errand| set.reform(move |()| Some(errand));
    let batch = match *errand {
        Some(Errand::SolveAll) => Some(("Solve all", html! { <SolveAll /> })),
        Some(Errand::OptimizeAll) => Some(("Optimise all", html! { <OptimizeAll /> })),
        None => None,
    };
    let actions = html! {
        <>
            <Button label="Solve all" icon="chip" testid="solve-all" onclick={opens(Errand::SolveAll)} />
            <Button label="Optimise all" icon="crop" testid="optimize-all" title="Shorten the collection's solutions"
                onclick={opens(Errand::OptimizeAll)} />
        </>
    };
    let desk = html! {
        <DeskView {key} {chosen} {is_embedded} {is_bundled} is_busy={batch.is_some()} progress={&progress} />
    };
    html! {
        <main class={if is_embedded { "embedded" } else { "solve" }}>
            <>{desk}</>
            if !is_embedded {
                <LibraryPanel {progress} {actions} />
            }
            if let Some((title, body)) = batch {
                <Dialog {title} onclose={set.reform(|()| None)}>{body}</Dialog>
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
    review: Option<Rc<GameReview>>,
    /// The level's games and solutions.
    kept: Vec<KeptGame>,
    show: Callback<Option<Popup>>,
    library: LibraryHandle,
    progress: Rc<Progress>,
    /// The indices of the valid levels before and after this one.
    neighbours: [Option<usize>; 2],
    is_embedded: bool,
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
            Order::Optimize(prefer) => teams::count_shortening(&self.settings, prefer),
            _ => teams::count(&self.settings),
        };
        let (send, config) = (self.send.clone(), self.settings.search);
        Callback::from(move |()| {
            // Space should pause the solution, and not ask for another.
            focus_board();
            let plays = !prefers_stillness();
            send.emit(Event::Start(Plan {
                order,
                config,
                workers,
                plays,
            }));
        })
    }

    /// A callback that goes to the nearest valid level in this direction, if there is one.
    fn neighbour(&self, way: isize) -> Option<Callback<()>> {
        let index = self.neighbours[usize::from(way > 0)]?;
        let library = self.library.clone();
        Some(Callback::from(move |()| library.choose(index)))
    }

    /// A callback that goes to the level to play next, if there is one.
    fn onward(&self) -> Option<Callback<()>> {
        let index = (self.progress.next(&self.library)).filter(|_| !self.is_embedded)?;
        let library = self.library.clone();
        Some(Callback::from(move |()| library.choose(index)))
    }

    /// A callback that opens `popup`.
    fn opens(&self, popup: Popup) -> Callback<()> {
        // What the dialog says of the game should stay true.
        let (pause, show) = (self.on(Event::Replay(false)), self.show.clone());
        Callback::from(move |()| {
            pause.emit(());
            show.emit(Some(popup));
        })
    }
}

#[derive(PartialEq, Properties)]
struct DeskProps {
    chosen: Rc<Chosen>,
    is_embedded: bool,
    is_bundled: bool,
    /// Whether the cores are at work on the whole collection.
    is_busy: bool,
    progress: Rc<Progress>,
}

#[component]
fn DeskView(
    DeskProps {
        chosen,
        is_embedded,
        is_bundled,
        is_busy,
        progress,
    }: &DeskProps,
) -> Html {
    let (store, settings) = (use_store(), use_settings());
    let games = || store.games(chosen.level.clone(), chosen.from_file.games.clone());
    let state = use_reducer(|| State::new(progress.solved.share_with(games())));
    let send = use_callback(state.dispatcher(), |event, state| state.dispatch(event));
    let (library, route) = (use_library(), use_context::<Route>().unwrap_throw());
    let popup = use_state_eq(|| {
        let has_trips = !state.sitting.game.line.itinerary.trips.is_empty();
        (has_trips && route.parameter("sheet").is_some()).then_some(Popup::Sheet)
    });
    let neighbours = use_memo(library.clone(), |library| library.neighbours());
    let sitting = &state.sitting;
    let gone = sitting.is_gone().then(|| sitting.id.clone());
    use_effect_with((gone, send.clone()), |(gone, send)| {
        if gone.is_some() {
            send.emit(Event::Stored);
        }
    });
    use_effect_with((*is_busy, send.clone()), |(is_busy, send)| {
        if *is_busy {
            send.emit(Event::Stop);
            send.emit(Event::Replay(false));
        }
    });
    let counsel = state.counsel(&settings, *is_busy, *is_bundled);
    let is_free = !is_busy && !is_embedded && state.running().is_none();
    par::use_par(&sitting.games, is_free);
    let review = review::use_review(&state, !is_embedded);
    runner::use_runner(&state, &send);
    advisers::use_advisers(
        &state,
        &counsel,
        &settings,
        send.reform(|heard| Event::Heard(Box::new(heard))),
    );
    let desk = Desk {
        chosen: chosen.clone(),
        kept: sitting.games.list(),
        show: use_callback(popup.setter(), |shown, popup| popup.set(shown)),
        progress: progress.clone(),
        neighbours: if *is_embedded { [None; 2] } else { *neighbours },
        library,
        is_embedded: *is_embedded,
        state: state.clone(),
        send,
        settings,
        counsel,
        review,
    };
    use_shortcuts(keys::shortcuts(&desk));
    let frame = use_kept_focus(&[".board"]);

    if *is_embedded {
        return html! { <div class="desk" ref={frame}>{stage::embedded(&desk)}</div> };
    }
    html! {
        <div class="desk" ref={frame}>
            {stage::view(&desk)}
            <div class="analysis">
                {controls::view(&desk)}
                {tabs::view(&desk)}
            </div>
            if let Some(popup) = *popup {
                {popup.view(&desk)}
            }
        </div>
    }
}
