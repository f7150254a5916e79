//! The Edit page: draw a level, or type it, and see at once whether it works.

mod analysis;
mod canvas;
mod draft;
mod keeping;

use std::rc::Rc;

use sokoscope_core::level::{Level, MAX_SIDE, Moves};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::board::Board;
use crate::browser::{use_shortcuts, value_of, window};
use crate::components::{Button, IconButton, Select, icon};
use crate::library::export_level;
use crate::route::{Page, Route};
use analysis::use_analysis;
use canvas::{Canvas, Tool};
use draft::{Action, Editor};
use keeping::{Keeper, Kept, drafts, use_keeper};

const UNTITLED: &str = "Untitled";

#[component]
pub fn EditPage() -> Html {
    let keeper = use_keeper();
    let draft = &keeper.editor.draft;
    let dispatcher = keeper.editor.dispatcher();
    let act = Callback::from(move |action| dispatcher.dispatch(action));
    use_shortcuts(shortcuts(act.clone()));

    let canvas = draft.canvas();
    let level = draft.level().map(Rc::new);
    let analysis = use_analysis(level.clone().ok());
    let fault = level.as_ref().err();
    html! {
        <main class="edit">
            <h1 class="unseen">{"Level editor"}</h1>
            <section class="stage" aria-label="Drawing">
                <div class="toolbar">{tools(keeper.editor.tool, &act)}{commands(&keeper.editor, &act)}</div>
                <div class="frame">
                    <Board xsb={canvas.to_string()} marks={analysis.marks(fault)} grid=true
                        on_paint={act.reform(Action::Paint)} />
                </div>
                {analysis.view(fault)}
            </section>
            <section class="panel" aria-label="Level">
                {shelf(&keeper)}
                <label class="field">
                    <span>{"Title"}</span>
                    <input type="text" placeholder={UNTITLED} value={draft.title.clone()}
                        oninput={act.reform(|event: InputEvent| Action::Rename(value_of(&event)))} />
                </label>
                {size(&canvas, &act)}
                <label class="field text">
                    <span>{"Text: # wall, $ box, . goal, @ player, * and + on a goal"}</span>
                    <textarea rows="10" wrap="off" spellcheck="false" autocapitalize="off" value={draft.text.clone()}
                        oninput={act.reform(|event: InputEvent| Action::Type(value_of(&event)))} />
                </label>
                <p class="muted small">
                    {"Changes are saved under My levels. A box pushed onto a striped square can never reach a goal."}
                </p>
                {exits(draft.cropped_level(), &draft.title)}
            </section>
        </main>
    }
}

fn shortcuts(act: Callback<Action>) -> Callback<KeyboardEvent, bool> {
    Callback::from(move |event: KeyboardEvent| {
        let key = event.key().to_ascii_lowercase();
        let tool = key
            .parse()
            .ok()
            .and_then(|number: usize| Tool::ALL.get(number.checked_sub(1)?));
        match (event.ctrl_key() || event.meta_key(), key.as_str(), tool) {
            (true, "z", _) if !event.shift_key() => act.emit(Action::Undo),
            (true, "z" | "y", _) => act.emit(Action::Redo),
            (false, _, Some(&tool)) => act.emit(Action::Pick(tool)),
            _ => return false,
        }
        true
    })
}

fn tools(current: Tool, act: &Callback<Action>) -> Html {
    let buttons = Tool::ALL.map(|tool| {
        let sprite = |shape| html! { <svg class="sprite" viewBox="0 0 1 1" aria-hidden="true">{shape}</svg> };
        let picture = match tool {
            Tool::Wall => sprite(html! { <rect x=".08" y=".08" width=".84" height=".84" rx=".12" fill="var(--wall)" /> }),
            Tool::Eraser => icon("eraser"),
            _ => sprite(html! { <use href={format!("#sprite-{}", tool.name().to_ascii_lowercase())} /> }),
        };
        html! {
            <button type="button" aria-pressed={(tool == current).to_string()}
                title={format!("{} (key {})", tool.name(), tool as usize + 1)} onclick={act.reform(move |_| Action::Pick(tool))}>
                {picture}{tool.name()}
            </button>
        }
    });
    html! { <div class="tools" role="group" aria-label="Tools">{for buttons}</div> }
}

fn commands(editor: &Editor, act: &Callback<Action>) -> Html {
    let transform = |icon, label: &'static str, transform: fn(&Canvas) -> Canvas| {
        html! { <IconButton {icon} {label} onclick={act.reform(move |()| Action::Transform(transform))} /> }
    };
    html! {
        <div class="row">
            <IconButton icon="undo" label="Undo" disabled={editor.past.is_empty()} onclick={act.reform(|()| Action::Undo)} />
            <IconButton icon="redo" label="Redo" disabled={editor.future.is_empty()} onclick={act.reform(|()| Action::Redo)} />
            {transform("rotate", "Rotate", Canvas::rotated)}
            {transform("mirror", "Mirror", Canvas::mirrored)}
            {transform("expand", "Add a margin", Canvas::padded)}
            {transform("crop", "Crop to the drawing", Canvas::cropped)}
        </div>
    }
}

fn size(&Canvas { width, height, .. }: &Canvas, act: &Callback<Action>) -> Html {
    html! {
        <div class="size">
            <Side label="Width" cells={width} onchange={act.reform(|width| Action::Resize(width, None))} />
            <Side label="Height" cells={height} onchange={act.reform(|height| Action::Resize(None, height))} />
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct SideProps {
    label: &'static str,
    cells: usize,
    onchange: Callback<Option<usize>>,
}

#[component]
fn Side(props: &SideProps) -> Html {
    // Not a `value`, which every render would put back over a number still being typed.
    let input = use_node_ref();
    use_effect_with((input.clone(), props.cells), |(input, cells)| {
        if let Some(input) = input.cast::<HtmlInputElement>() {
            input.set_value(&cells.to_string());
        }
    });
    let onchange = props
        .onchange
        .reform(|event: Event| value_of(&event).parse().ok());
    html! {
        <label class="field">
            <span>{props.label}</span>
            <input ref={input} type="number" min="1" max={MAX_SIDE.to_string()} {onchange} />
        </label>
    }
}

/// The menu of the user's levels, with New and Delete.
fn shelf(keeper: &Keeper) -> Html {
    let id = keeper.id();
    let mut all: Vec<Kept> = drafts(&keeper.store).collect();
    let selected = all
        .iter()
        .position(|(other, _)| *other == id)
        .unwrap_or_else(|| {
            all.insert(0, (id.clone(), keeper.editor.draft.clone()));
            0
        });
    let options: Vec<AttrValue> = all
        .iter()
        .map(|(_, draft)| {
            let Canvas { width, height, .. } = draft.canvas();
            format!("{} ({width} × {height})", name(&draft.title)).into()
        })
        .collect();
    let [chooser, starter, deleter] = [(); 3].map(|()| keeper.clone());
    let delete = move |()| {
        let question = format!("Delete “{}”?", name(&deleter.editor.draft.title));
        if window().confirm_with_message(&question) == Ok(true) {
            deleter.id().inspect(|id| deleter.store.remove_level(id));
            deleter.open_latest();
        }
    };
    html! {
        <div class="shelf">
            <Select label="My levels" {options} {selected} onchange={move |index: usize| chooser.open(all[index].clone())} />
            <Button label="New" icon="plus" onclick={move |()| starter.open(Kept::default())} />
            <IconButton label="Delete this level" icon="trash" disabled={id.is_none()} onclick={delete} />
        </div>
    }
}

/// The ways to take a finished level elsewhere.
fn exits(level: Option<Level>, title: &str) -> Html {
    let disabled = level.is_none();
    let exit = |action: fn(&Level, &str)| {
        let (level, title) = (level.clone(), name(title).to_owned());
        move |()| level.iter().for_each(|level| action(level, &title))
    };
    html! {
        <div class="row">
            <Button label="Play or solve" class="primary" icon="play" {disabled}
                onclick={exit(|level, title| Route::new(Page::Solve, "").with_level(level).with("title", title).visit())} />
            <Button label="Export as SOK" icon="download" {disabled}
                onclick={exit(|level, title| export_level(level, title, None, &Moves::default()))} />
        </div>
    }
}

fn name(title: &str) -> &str {
    if title.trim().is_empty() {
        UNTITLED
    } else {
        title
    }
}
