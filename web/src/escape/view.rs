//! Draws a tour: the board, what is said, the pushes and the controls.

use std::rc::Rc;

use gloo_timers::callback::Timeout;
use sokoscope_core::deadlock::Detector;
use sokoscope_core::deadlock::proof::Proof;
use sokoscope_core::level::Level;
use sokoscope_core::play::Router;
use web_sys::HtmlElement;
use yew::prelude::*;

use super::tour::{CaseId, Moment, Tour, TourAction};
use super::{link, words};
use crate::board::{Board, Mark, Tone, is_undo_key, key_direction};
use crate::browser::{copy, use_kept_focus};
use crate::components::{Button, IconButton, icon};
use crate::text;

/// While the proof plays by itself, the time for each moment and for each character said in it.
const PAUSE_MS: u32 = 600;
const READING_MS: u32 = 14;

#[derive(PartialEq, Properties)]
pub struct TourProps {
    pub level: Rc<Level>,
    pub proof: Rc<Proof>,
    pub on_refuted: Option<Callback<()>>,
}

#[component]
pub fn TourView(props: &TourProps) -> Html {
    let tour = use_reducer(|| {
        Tour::new(
            props.level.clone(),
            props.proof.clone(),
            props.on_refuted.is_some(),
        )
    });
    let wants_play = use_state_eq(|| false);
    let is_over = tour.is_done() && tour.outcome().is_none() && tour.path.len() == 1;
    let is_playing = *wants_play && !is_over;
    let (tone, headline, rest) = words::message(&tour);

    let dispatcher = tour.dispatcher();
    let said = is_playing.then(|| (tour.ticked.len(), tour.path.len(), tour.moment.clone()));
    let pause = PAUSE_MS + READING_MS * rest.len() as u32;
    use_effect_with(said, move |said| {
        let timer = said
            .as_ref()
            .map(|_| Timeout::new(pause, move || dispatcher.dispatch(TourAction::Next)));
        move || drop(timer)
    });
    let on_refuted = props.on_refuted.clone();
    use_effect_with(tour.is_done(), move |&is_done| {
        on_refuted.filter(|_| is_done).inspect(|hear| hear.emit(()));
    });
    let frame = use_kept_focus(&[".pushes button:not(.ticked)", "button"]);

    let take = Callback::from({
        let (tour, wants_play) = (tour.dispatcher(), wants_play.setter());
        move |action| {
            wants_play.set(false);
            tour.dispatch(action);
        }
    });
    let on = |action| take.reform(move |()| action);
    let toggle = {
        let take = take.clone();
        move |()| {
            if is_over {
                take.emit(TourAction::Restart);
            }
            wants_play.set(!is_playing);
        }
    };
    let on_key = take.clone();
    let onkeydown = move |event: KeyboardEvent| {
        // The board has had its own keys by now.
        let action = match key_direction(&event) {
            _ if event.default_prevented() => return,
            Some(way) => TourAction::Move(way),
            None if is_undo_key(&event) => TourAction::Back,
            None => return,
        };
        event.prevent_default();
        on_key.emit(action);
    };
    // A dialog has opened before its proof came, so nothing has read the first sentence out.
    let says = use_node_ref();
    use_effect_with(says.clone(), |says| {
        let says = says.cast::<HtmlElement>();
        drop(
            says.filter(|says| matches!(says.closest("dialog"), Ok(Some(_))))
                .map(|says| says.focus()),
        );
    });
    let shown = tour.outcome().unwrap_or(tour.here());
    let all: usize = tour.proof.steps.iter().map(|step| step.cases.len()).sum();
    let url = link(&tour.level).url();
    html! {
        <div class="escape" ref={frame} data-testid="proof" data-done={tour.is_done().to_string()} {onkeydown}>
            <Board
                xsb={tour.level.xsb(&shown.position)}
                marks={marks(&tour)}
                label="The boxes that matter"
                testid="proof-board"
                scrolls=true
                on_move={take.reform(TourAction::Move)}
                on_pick={take.reform(TourAction::WalkTo)}
                on_drag={take.reform(|(from, to)| TourAction::Drag(from, to))}
            />
            <div class="stack">
                <div class="row">
                    <Button label="Back" icon="undo" title="Take the push back (Z)" testid="proof-back" onclick={on(TourAction::Back)} />
                    if !tour.is_exercise {
                        <Button label={if is_playing { "Pause" } else { "Play" }} icon={if is_playing { "pause" } else { "play" }} testid="proof-play" onclick={toggle} />
                        <Button label="Next" testid="proof-next" onclick={on(TourAction::Next)} />
                    }
                    <span class="tools">
                        <IconButton icon="first" label="Start again" onclick={on(TourAction::Restart)} />
                        if !tour.is_exercise {
                            <IconButton icon="link" label="Copy a link to this proof" onclick={move |()| copy(&url, "the link")} />
                        }
                    </span>
                </div>
                <p class={classes!("callout", tone.class())} ref={says} role="status" tabindex="-1" data-testid="proof-says">
                    <strong>{headline}</strong>{" "}{rest}
                </p>
                <>{choices(&tour, &take)}</>
                <p class="muted small">
                    {format!("{} of {} ticked off.", text::number(tour.ticked.len() as u64), text::count(all, "push"))}
                    {(!shown.faded.is_empty()).then_some(" The faded boxes are taken away, which can only help.")}
                </p>
            </div>
        </div>
    }
}

fn marks(tour: &Tour) -> Vec<Mark> {
    let station = tour.outcome().unwrap_or(tour.here());
    let step = tour.step(station);
    let mut marks = vec![Mark::Faded(station.faded.clone())];
    match tour.moment {
        Moment::Asked(..) => return marks,
        Moment::Failed(..) => marks.push(Mark::Ring(step.boxes.clone(), Tone::Bad)),
        _ => {
            marks.push(Mark::Shade(
                Router::new(&tour.level, &station.position).shut_off(),
                Tone::Warning,
            ));
            marks.extend(tour.cases(station.step).map(|id| {
                let tone = if tour.ticked.contains(&id) {
                    Tone::Bad
                } else {
                    Tone::Accent
                };
                let case = tour.case(id);
                Mark::Arrow(case.from, case.push, tone, words::push(tour, id).into())
            }));
        }
    }
    marks.push(Mark::Ring(Vec::from_iter(step.empty_goal), Tone::Warning));
    marks
}

/// The pushes on offer, or the rules to choose from.
fn choices(tour: &Tour, take: &Callback<TourAction>) -> Html {
    let step = tour.here().step;
    let (key, title, buttons): (_, _, Html) = if let Moment::Asked(..) = tour.moment {
        let rules = Detector::ALL
            .iter()
            .copied()
            .filter(|&rule| rule <= Detector::Matching);
        let button = |rule| html! { <Button label={words::rule(rule)} onclick={take.reform(move |()| TourAction::Name(rule))} /> };
        (usize::MAX, "Rules".to_owned(), rules.map(button).collect())
    } else {
        let way: Vec<CaseId> = tour
            .path
            .iter()
            .flat_map(|station| station.pushes.clone())
            .collect();
        let title = match way[..] {
            [] => "Pushes from the start".to_owned(),
            [_, _, _, .., last] => format!(
                "Pushes after {} others, the last {}",
                way.len(),
                words::push(tour, last)
            ),
            _ => format!("Pushes after {}", words::pushes(tour, &way, ", ")),
        };
        (
            step,
            title,
            tour.cases(step)
                .map(|id| push_button(tour, id, take))
                .collect(),
        )
    };
    html! {
        <fieldset {key} class="pushes" hidden={tour.cases(step).next().is_none()}>
            <legend>{title}</legend>
            <div class="row">{buttons}</div>
        </fieldset>
    }
}

fn push_button(tour: &Tour, id: CaseId, take: &Callback<TourAction>) -> Html {
    let is_ticked = tour.ticked.contains(&id);
    let is_shown = tour
        .outcome()
        .is_some_and(|station| station.pushes[0] == id);
    html! {
        <button
            type="button"
            class={classes!(is_ticked.then_some("ticked"))}
            aria-current={is_shown.then_some("true")}
            data-testid="proof-push"
            onclick={take.reform(move |_| TourAction::Push(id.1))}
        >
            {words::push(tour, id)}
            if is_ticked {
                {icon("check")}<span class="unseen">{", ticked off"}</span>
            }
        </button>
    }
}
