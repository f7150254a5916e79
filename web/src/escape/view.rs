//! Draws a tour: the board with its controls, what is said, and the cases.

use std::rc::Rc;

use gloo_timers::callback::Timeout;
use sokoscope_core::deadlock::Detector;
use sokoscope_core::level::{Level, Position};
use sokoscope_worker::jobs::prove::Told;
use web_sys::HtmlElement;
use yew::prelude::*;

use super::tour::{Moment, Station, Tour, TourAction};
use super::{embed_code, link, words};
use crate::board::{Board, Mark, Tone, is_undo_key, key_direction};
use crate::browser::{came_from, copy, use_kept_focus};
use crate::components::{Button, IconButton, choose, icon};
use crate::work::{Task, Update};

/// Each with its share of the normal pauses, in percent.
const SPEEDS: [(&str, u32); 4] = [
    ("Slow", 150),
    ("Normal", 100),
    ("Fast", 60),
    ("Very fast", 30),
];

#[derive(PartialEq, Properties)]
pub struct TourProps {
    pub level: Rc<Level>,
    pub told: Rc<Told>,
    pub on_refuted: Option<Callback<()>>,
}

#[component]
pub fn TourView(
    TourProps {
        level,
        told,
        on_refuted,
    }: &TourProps,
) -> Html {
    let tour = use_reducer(|| Tour::new(level.clone(), told.clone(), on_refuted.is_some()));
    let (wants_play, speed) = (use_state_eq(|| false), use_state_eq(|| SPEEDS[1]));
    let is_showing = matches!(tour.moment, Moment::Showing(..));
    let is_playing = *wants_play && (is_showing || !tour.is_done());

    let dispatcher = tour.dispatcher();
    let pause = tour.pause_ms(is_playing).map(|pause| pause * speed.1 / 100);
    use_effect_with((pause, tour.moment.clone()), move |(pause, _)| {
        let tick = move || dispatcher.dispatch(TourAction::Tick);
        let timer = pause.map(|pause| Timeout::new(pause, tick));
        move || drop(timer)
    });
    let dispatcher = tour.dispatcher();
    use_effect_with(tour.question(), move |question| {
        let task = question.as_ref().map(|question| {
            let position = question.position.clone();
            Task::start(question, move |update| {
                if let Update::Report(replied) = update {
                    dispatcher.dispatch(TourAction::Hear(position.clone(), Rc::new(replied)));
                }
            })
        });
        move || drop(task)
    });
    let on_refuted = on_refuted.clone();
    use_effect_with(tour.is_done(), move |&is_done| {
        on_refuted.filter(|_| is_done).inspect(|hear| hear.emit(()));
    });
    let frame = use_kept_focus(&[".pushes button:not(.ticked)", "button:enabled"]);

    let take = Callback::from({
        let (tour, wants_play) = (tour.dispatcher(), wants_play.setter());
        move |action| {
            wants_play.set(false);
            tour.dispatch(action);
        }
    });
    let on = |action: TourAction| take.reform(move |()| action.clone());
    let toggle = {
        let (take, is_over) = (take.clone(), tour.is_done() && !is_showing);
        move |()| {
            // The idea has been on show, so watching begins with a case.
            if is_over {
                take.emit(TourAction::Restart);
            }
            if !is_playing && !is_showing {
                take.emit(TourAction::Tick);
            }
            wants_play.set(!is_playing);
        }
    };
    let on_key = take.clone();
    let onkeydown = move |event: KeyboardEvent| {
        // The board and the speed have had their own keys by now.
        let action = match key_direction(&event) {
            _ if event.default_prevented() || came_from(&event, "select") => return,
            Some(way) => TourAction::Move(way),
            None if is_undo_key(&event) => TourAction::Back,
            None => return,
        };
        event.prevent_default();
        on_key.emit(action);
    };
    // A dialog has opened before its account came, so nothing has read the first sentence out.
    let says = use_node_ref();
    use_effect_with(says.clone(), |says| {
        let says = says.cast::<HtmlElement>();
        let in_dialog = says.filter(|says| matches!(says.closest("dialog"), Ok(Some(_))));
        drop(in_dialog.map(|says| says.focus()));
    });

    let (tone, headline, rest) = words::message(&tour);
    let (position, marks) = scene(&tour);
    let has_cases = !tour.is_exercise && !tour.cases().is_empty();
    let (url, code) = (link(level).url(), embed_code(level));
    let set_speed = speed.setter();
    html! {
        <div class="escape" ref={frame} data-testid="proof" data-done={tour.is_done().to_string()} {onkeydown}>
            <div class="stack">
                <Board
                    xsb={level.xsb(&position)}
                    {marks}
                    label="The boxes that matter"
                    testid="proof-board"
                    scrolls=true
                    on_move={take.reform(TourAction::Move)}
                    on_pick={take.reform(TourAction::WalkTo)}
                    on_drag={take.reform(|(from, to)| TourAction::Drag(from, to))}
                />
                <div class="row controls">
                    if has_cases {
                        <Button label={if is_playing { "Pause" } else { "Watch" }} class="primary" icon={if is_playing { "pause" } else { "play" }} testid="proof-play" onclick={toggle} />
                        <IconButton label="Next case" icon="next" testid="proof-next" onclick={on(TourAction::Next)} />
                        {choose("Speed", &SPEEDS, |speed| speed.0, *speed, Callback::from(move |speed| set_speed.set(speed)))}
                    }
                    if !tour.path[0].pushes.is_empty() {
                        <span class="tools">
                            <IconButton label="Back" icon="undo" title="Take the push back (Z)" testid="proof-back" onclick={on(TourAction::Back)} />
                            <IconButton icon="first" label="Start again" onclick={on(TourAction::Restart)} />
                        </span>
                    }
                </div>
            </div>
            <div class="stack">
                <p class={classes!("callout", tone.class())} ref={says} role="status" tabindex="-1" data-testid="proof-says"
                    aria-busy={tour.here().verdict.is_none().to_string()}>
                    <strong>{headline}</strong>{" "}{rest}
                </p>
                if tour.is_exercise {
                    {choices(&tour, &take)}
                } else {
                    <div class="about">
                        if let Some(first) = tour.path.get(1).map(|station| station.trip[0]) {
                            <Button label={format!("Accept that {} fails", words::push(first))} testid="proof-accept" onclick={on(TourAction::Accept)} />
                        } else if has_cases || !told.account.is_complete {
                            <p class="muted small" data-testid="proof-length">{words::length(told)}</p>
                        }
                        <span class="tools">
                            <IconButton icon="link" label="Copy a link to this proof" onclick={move |()| copy(&url, "the link")} />
                            <IconButton icon="code" label="Copy the HTML to embed this proof" onclick={move |()| copy(&code, "the HTML")} />
                        </span>
                    </div>
                    if has_cases && tour.path.len() == 1 {
                        {cases(&tour, &take)}
                    }
                }
                if !tour.here().faded.is_empty() {
                    <p class="muted small">{"The faded boxes are taken away, which can only help."}</p>
                }
            </div>
        </div>
    }
}

/// The position on the board, and what is drawn over it.
fn scene(tour: &Tour) -> (Position, Vec<Mark>) {
    let faded = |station: &Station, position: &Position| {
        Mark::Faded(
            station
                .faded
                .iter()
                .copied()
                .filter(|&cell| !position.has_box(cell))
                .collect(),
        )
    };
    let here = tour.here();
    let (station, mut marks) = match &tour.moment {
        &Moment::Showing(case, made) => {
            let case = &tour.cases()[case];
            let position = case.position(made);
            let at_fault = case
                .at_fault
                .iter()
                .copied()
                .filter(|_| made == case.pushes.len());
            let marks = vec![
                faded(here, &position),
                Mark::Shade(case.stops.clone(), Tone::Accent),
                Mark::Ring(Vec::from_iter(here.empty_goal), Tone::Warning),
                Mark::Ring(at_fault.collect(), Tone::Bad),
            ];
            return (position, marks);
        }
        Moment::Asked(station, ..) => (station, Vec::new()),
        Moment::Failed(station, _) => (
            station,
            station.verdict.iter().flat_map(Mark::of_verdict).collect(),
        ),
        Moment::Choosing | Moment::Back(_) => {
            let idea = here.verdict.iter().flat_map(|verdict| {
                [
                    Mark::Shade(verdict.area.clone(), Tone::Warning),
                    Mark::Ring(verdict.goals.clone(), Tone::Warning),
                ]
            });
            let arrows = here.pushes.iter().map(|&push| {
                let tone = if tour.has_failed(here, push) {
                    Tone::Bad
                } else {
                    Tone::Accent
                };
                Mark::Arrow(push.from, push.direction, tone, words::push(push).into())
            });
            let stuck = here.position.boxes().filter(|_| here.pushes.is_empty());
            (
                here,
                idea.chain(arrows)
                    .chain([Mark::Ring(stuck.collect(), Tone::Bad)])
                    .collect(),
            )
        }
    };
    marks.push(faded(station, &station.position));
    (station.position.clone(), marks)
}

fn tick(is_ticked: bool) -> Html {
    html! { if is_ticked { {icon("check")}<span class="unseen">{", ticked off"}</span> } }
}

fn cases(tour: &Tour, take: &Callback<TourAction>) -> Html {
    let item = |index: usize| {
        let (case, is_settled) = (&tour.cases()[index], tour.is_settled(index));
        let is_shown = matches!(tour.moment, Moment::Showing(shown, _) if shown == index);
        html! {
            <li style={format!("--depth:{}", case.depth)}>
                <button type="button" class={classes!("quiet", is_settled.then_some("ticked"))}
                    aria-current={is_shown.then_some("true")} data-testid="proof-case"
                    onclick={take.reform(move |_| TourAction::Show(index))}>
                    {&case.name}{tick(is_settled)}
                </button>
            </li>
        }
    };
    html! { <ol class="cases" aria-label="Cases">{for (0..tour.cases().len()).map(item)}</ol> }
}

/// In an exercise, the pushes on offer or the rules to choose from.
fn choices(tour: &Tour, take: &Callback<TourAction>) -> Html {
    let here = tour.here();
    let (key, title, buttons): (_, _, Html) = if let Moment::Asked(..) = tour.moment {
        let rules = Detector::ALL
            .iter()
            .copied()
            .filter(|&rule| rule <= Detector::Matching);
        let button = |rule| html! { <Button label={words::rule(rule)} onclick={take.reform(move |()| TourAction::Name(rule))} /> };
        (0, "Rules".to_owned(), rules.map(button).collect())
    } else {
        // Until a push is answered, the pushes from before it stay.
        let path = &tour.path[..tour.path.len() - usize::from(here.verdict.is_none())];
        let here = &path[path.len() - 1];
        let way: Vec<String> = path[1..]
            .iter()
            .map(|station| words::push(station.trip[0]))
            .collect();
        let title = match way.is_empty() {
            true => "Pushes from the start".to_owned(),
            false => format!("Pushes after {}", way.join(", ")),
        };
        let button = |&push| {
            let is_ticked = tour.has_failed(here, push);
            html! {
                <button type="button" class={classes!(is_ticked.then_some("ticked"))} data-testid="proof-push"
                    onclick={take.reform(move |_| TourAction::Push(push))}>
                    {words::push(push)}{tick(is_ticked)}
                </button>
            }
        };
        (path.len(), title, here.pushes.iter().map(button).collect())
    };
    html! {
        <fieldset {key} class="pushes">
            <legend>{title}</legend>
            <div class="row">{buttons}</div>
        </fieldset>
    }
}
