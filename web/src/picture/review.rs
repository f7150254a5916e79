//! The dialog's body: it runs the jobs that the state calls for, and shows the state.

use std::rc::Rc;

use sokoscope_pictures::{Label, Reading};
use sokoscope_worker::Job;
use sokoscope_worker::jobs::picture::{Learnt, Memorise, Recognise, Settle, Snapshot, UNDECODED};
use sokoscope_worker::jobs::symbols::{Propose, Transcribe, Transcript};
use web_sys::Element;
use yew::prelude::*;

use super::figures::{self, Original, Photo};
use super::state::{Event, Readout, State};
use super::{Upload, is_picture, placing};
use crate::browser::press_solve;
use crate::components::{Button, Checkbox, Dialog, IconButton};
use crate::library::sentence;
use crate::store::{Store, use_store};
use crate::work::{Task, Update};
use crate::{notice, text};

const UNREAD: &str = "It could not be read, for lack of memory or of a connection";

#[derive(PartialEq, Properties)]
pub struct ReviewProps {
    pub upload: Rc<Upload>,
    /// Takes the levels, in the standard symbols.
    pub onopen: Callback<String>,
    pub onclose: Callback<()>,
}

#[component]
pub fn Review(props: &ReviewProps) -> Html {
    let Upload { file, address } = &*props.upload;
    let (store, is_text) = (use_store(), !is_picture(file));
    let state = use_reducer(State::default);
    let send = use_callback(state.dispatcher(), |event, state| state.dispatch(event));
    // What another tab learns meanwhile must not undo the corrections here.
    let memories = use_memo(state.attempt, |_| {
        if is_text {
            store.legends()
        } else {
            store.skins()
        }
    });
    let texts = || memories.iter().map(|(_, text)| text.to_string()).collect();
    let snapshot = state.size.map(|size| Snapshot {
        file: file.into(),
        size,
        skins: texts(),
    });

    let (placement, sender) = (state.placed, send.clone());
    let recognise = (snapshot.clone()).map(|snapshot| Recognise {
        snapshot,
        placement,
    });
    let propose = is_text.then(|| Propose {
        file: file.into(),
        legends: texts(),
    });
    use_effect_with((state.size, state.attempt), move |_| {
        let found = |report: Result<_, _>| report.map_or_else(Event::Failed, Event::Found);
        let proposed = |report: Result<_, _>| report.map_or_else(Event::Failed, Event::Proposed);
        let tasks = (
            recognise.map(|job| start(&job, sender.clone(), found)),
            propose.map(|job| start(&job, sender, proposed)),
        );
        move || drop(tasks)
    });
    let sender = send.clone();
    use_effect_with(state.shortlist().cloned(), move |shortlist| {
        let job = shortlist.clone().map(Settle);
        let task = job.map(|job| start(&job, sender, Event::Settled));
        move || drop(task)
    });

    let ending = use_mut_ref(|| (None, None));
    let open = {
        let (state, store, memories) = (state.clone(), store.clone(), memories.clone());
        let (onopen, file, send) = (props.onopen.clone(), file.clone(), send.clone());
        Callback::from(move |solves: bool| {
            let onopen = onopen.clone();
            let onopen = Callback::from(move |text| {
                onopen.emit(text);
                solves.then(press_solve);
            });
            let Some(reading) = state.reading().cloned() else {
                return;
            };
            match (&state.key, snapshot.clone()) {
                (Some(key), _) => {
                    let (file, key) = (file.clone().into(), (**key).clone());
                    let job = Transcribe { file, key, reading };
                    ending.borrow_mut().0 =
                        Some(transcribe(&job, store.clone(), send.clone(), onopen));
                }
                (None, Some(snapshot)) if state.is_corrected() => {
                    let job = Memorise { snapshot, reading };
                    ending.borrow_mut().1 =
                        Some(memorise(&job, store.clone(), memories.clone(), onopen));
                }
                _ => onopen.emit(reading.xsb()),
            }
        })
    };
    let forget = send.reform(move |()| {
        if is_text {
            store.forget_legends()
        } else {
            store.forget_skins()
        }
        Event::Retry
    });

    let onload = send.reform(|event: yew::Event| {
        let side = |name: &str| {
            js_sys::Reflect::get(&event.target_unchecked_into::<Element>(), &name.into())
                .ok()?
                .as_f64()
        };
        let [width, height] =
            ["naturalWidth", "naturalHeight"].map(|name| side(name).unwrap_or(0.0) as u32);
        Event::Loaded(width, height)
    });
    let on = |event: Event| send.reform(move |()| event.clone());
    let photo = state.size.map(|size| Photo { address, size });
    let original =
        (state.key.as_deref().map(Original::Text)).or(photo.as_ref().map(Original::Photo));
    let (figures, tools) = match (original, &state.placing, state.reading()) {
        (Some(original), None, Some(reading)) => (
            figures::comparison(&state, reading, original, &send),
            brushes(&state, &send),
        ),
        (Some(Original::Photo(photo)), placing, _) => (
            placing::overview(placing.as_ref(), photo, &send),
            placing
                .map(|it| placing::counts(&it, &send))
                .unwrap_or_default(),
        ),
        _ => Default::default(),
    };
    let is_level = state.reading().is_some_and(|it| it.level().is_ok());
    let (title, forgets, forgotten) = match is_text {
        true => (
            "Check the symbols",
            "Forget symbols",
            "Forget the symbols that you have confirmed, and guess again",
        ),
        false => (
            "Read a picture",
            "Forget tiles",
            "Forget the tiles of every game that you have corrected, and read this picture again",
        ),
    };
    html! {
        <Dialog {title} onclose={&props.onclose}>
            <div class="readout stack">
                if !is_text {
                    <img src={address} alt="" hidden=true {onload} onerror={send.reform(|_| Event::Failed(UNDECODED.into()))} />
                }
                if state.placing.is_none() {
                    {message(&state)}
                }
                {figures}
                {tools}
                <div class="row ending">
                    if state.placing.is_some() {
                        <Button label="Read the board" class="primary last" onclick={on(Event::TogglePlacing)} />
                    } else {
                        if !is_text {
                            <Button label="Place the corners" icon="crop" disabled={state.size.is_none()} onclick={on(Event::TogglePlacing)} />
                        }
                        if state.readout == Readout::Failed(sentence(&UNREAD)) {
                            <Button label="Try again" onclick={on(Event::Retry)} />
                        }
                        if !memories.is_empty() {
                            <Button label={forgets} class="quiet" title={forgotten} onclick={forget} />
                        }
                        <div class="row last">
                            <Button label="Open level" testid="open-reading" disabled={!is_level} onclick={open.reform(|()| false)} />
                            <Button label="Solve it" class="primary" testid="picture-solve" disabled={!is_level} onclick={open.reform(|()| true)} />
                        </div>
                    }
                </div>
            </div>
        </Dialog>
    }
}

/// Keeps the legend, and opens the levels that it reads.
fn transcribe(
    job: &Transcribe,
    store: Store,
    send: Callback<Event>,
    onopen: Callback<String>,
) -> Task<Transcribe> {
    Task::start(job, move |update| match update {
        Update::Report(Ok(Transcript { legend, sok })) => {
            store.keep_legend(&legend);
            onopen.emit(sok);
        }
        Update::Report(Err(error)) => send.emit(Event::Failed(error)),
        Update::Failed => fail(&send),
        Update::Done => {}
    })
}

/// The dialog says it instead of a notice, for as long as it is true.
fn fail(send: &Callback<Event>) {
    notice::clear_error();
    send.emit(Event::Failed(UNREAD.into()));
}

/// Runs `job` until the task is dropped, and passes on what comes of it.
fn start<J: Job>(job: &J, send: Callback<Event>, heard: fn(J::Report) -> Event) -> Task<J> {
    Task::start(job, move |update| match update {
        Update::Report(report) => send.emit(heard(report)),
        Update::Failed => fail(&send),
        Update::Done => {}
    })
}

/// Keeps the game's tiles, and then opens the level whether that worked or not.
fn memorise(
    job: &Memorise,
    store: Store,
    skins: Rc<Vec<(String, Rc<str>)>>,
    onopen: Callback<String>,
) -> Task<Memorise> {
    let xsb = job.reading.xsb();
    Task::start(job, move |update| match update {
        Update::Report(Learnt { skin, replaces }) => {
            let replaced = skins
                .iter()
                .zip(replaces)
                .filter(|(_, is_replaced)| *is_replaced);
            store.keep_skin(&skin, replaced.map(|((id, _), _)| id.as_str()));
        }
        Update::Done | Update::Failed => onopen.emit(xsb.clone()),
    })
}

fn message(state: &State) -> Html {
    let (tone, text) = match (&state.readout, state.reading()) {
        (Readout::Failed(error), _) => ("tone-bad", error.clone()),
        (_, Some(reading)) => verdict(state, reading),
        _ => ("tone-neutral", "Reading…".into()),
    };
    let is_error = matches!(state.readout, Readout::Failed(_));
    html! { <p class={classes!("callout", tone)} role="status" data-testid={if is_error { "error" } else { "verdict" }}>{text}</p> }
}

fn verdict(state: &State, reading: &Reading) -> (&'static str, String) {
    let level = match reading.level() {
        Ok(level) => level,
        Err(error) => return ("tone-bad", sentence(&error)),
    };
    let boxes = text::count(level.goals().count(), "box");
    if let Some(key) = &state.key {
        let (tone, how) = match (key.is_remembered, key.adds_wall) {
            (_, true) => (
                "tone-warning",
                "The board has no outer wall, so one is added here",
            ),
            (true, _) => (
                "tone-good",
                "These are symbols that you have confirmed before",
            ),
            _ => (
                "tone-warning",
                "The symbols are not the standard ones, so this is a guess",
            ),
        };
        return (tone, format!("{how}. Check it: a level with {boxes}."));
    }
    match reading.doubts().len() {
        0 => (
            "tone-good",
            format!("A level with {boxes}. Check it against the picture."),
        ),
        doubts => (
            "tone-warning",
            format!(
                "A level with {boxes}. Check the {} in doubt.",
                text::count(doubts, "marked cell")
            ),
        ),
    }
}

fn brushes(state: &State, send: &Callback<Event>) -> Html {
    let brush = |label: Label| {
        let ground = if label == Label::Wall {
            "wall"
        } else {
            "floor"
        };
        html! {
            <button type="button" aria-pressed={(label == state.brush).to_string()} onclick={send.reform(move |_| Event::Brush(label))}>
                <svg viewBox="0 0 1 1" aria-hidden="true"><path class={ground} d="M0 0h1v1H0z" />{figures::sprite(label, [0, 0])}</svg>
                <span>{label.name()}</span>
            </button>
        }
    };
    html! {
        <>
            <div class="label-picker" role="group" aria-label="What a tap makes of a cell">{for Label::ALL.map(brush)}</div>
            <div class="row">
                if state.key.is_none() {
                    <Checkbox label="A tap changes all look-alikes" checked={state.paints_alike} onchange={send.reform(Event::PaintAlike)} />
                }
                <Button label="Swap boxes and goals" onclick={send.reform(|()| Event::Swap)} />
                <IconButton label="Undo" icon="undo" disabled={!state.can_undo()} onclick={send.reform(|()| Event::Undo)} />
            </div>
        </>
    }
}
