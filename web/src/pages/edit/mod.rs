//! The Edit page: draw a level, or type it, and see at once whether it works.

mod analysis;
mod canvas;
mod draft;
mod feedback;
mod keeping;
mod selection;
mod sets;

use std::rc::Rc;

use sokoscope_core::level::{Direction, MAX_SIDE};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::board::{Board, Mark, Tone};
use crate::browser::{use_shortcuts, value_of};
use crate::components::{Button, IconButton, icon};
use crate::library::{LibraryHandle, Source, export_level, use_library};
use crate::route::Route;
use crate::store::{Draft, History, KeptSign};
use analysis::use_analysis;
use canvas::{Canvas, Tool};
use draft::{Action, Editor};
use feedback::use_feedback;
use keeping::{Keeper, address, use_keeper};
use selection::Command;
use sets::Shelves;

#[component]
pub fn EditPage() -> Html {
    let (keeper, library) = (use_keeper(), use_library());
    let Editor {
        draft,
        history,
        hand,
        ..
    } = keeper.editor();
    let actor = keeper.clone();
    let act = Callback::from(move |action| actor.act(action));
    let picked = use_state_eq(Tool::default);
    let tool = *picked;
    let releaser = act.clone();
    let pick = Callback::from(move |tool| {
        if tool != Tool::Select {
            releaser.emit(Action::Selection(Command::Release));
        }
        picked.set(tool);
    });
    let canvas = draft.canvas();
    let selected = hand.cells(&canvas);
    use_shortcuts(shortcuts(act.clone(), pick.clone(), tool == Tool::Select));
    let is_arranging = use_state_eq(|| false);
    let shelves = Shelves::new(&keeper, &draft);

    let level = draft.level().map(Rc::new);
    let analysis = use_analysis(level.clone().ok());
    let fault = level.as_ref().err();
    let (mut marks, feedback) = use_feedback(analysis.solvable(), &act);
    marks.splice(0..0, analysis.marks(fault));
    let has_selection = !selected.is_empty();
    marks.push(Mark::Shade(selected, Tone::Accent));
    let arrange = |is_open| {
        let is_arranging = is_arranging.clone();
        Callback::from(move |()| is_arranging.set(is_open))
    };
    html! {
        <main class="edit">
            <h1 class="unseen">{"Level editor"}</h1>
            <section class="stage" aria-label="Drawing">
                <div class="toolbar">{tools(tool, &pick)}{commands(&history, &act)}</div>
                if tool == Tool::Select {
                    {selection_commands(has_selection, hand.has_copy(), &act)}
                }
                <div class="frame">
                    <Board xsb={canvas.to_string()} {marks} grid=true
                        on_paint={act.reform(move |stroke| Action::Paint(stroke, tool))} />
                </div>
                {analysis.view(fault, &shelves.name)}
            </section>
            <section class="panel" aria-label="Level">
                {feedback}
                {shelves.menu(arrange(true))}
                <div class="fields">
                    <label class="field">
                        <span>{"Title"}</span>
                        <input type="text" placeholder={shelves.name.clone()} value={draft.title.clone()}
                            oninput={act.reform(|event: InputEvent| Action::Rename(value_of(&event)))} />
                    </label>
                    <label class="field">
                        <span>{"Author"}</span>
                        <input type="text" value={draft.author.clone()}
                            oninput={act.reform(|event: InputEvent| Action::Credit(value_of(&event)))} />
                    </label>
                </div>
                {size(&canvas, &act)}
                <label class="field text">
                    <span>{"Text: # wall, $ box, . goal, @ player, * and + on a goal"}</span>
                    <textarea translate="no" rows="10" wrap="off" spellcheck="false" autocapitalize="off" value={draft.text.clone()}
                        oninput={act.reform(|event: InputEvent| Action::Type(value_of(&event)))} />
                </label>
                if let Some(name) = keeper.pasted() {
                    <p class="callout tone-accent" role="status" data-testid="pasted">
                        {format!("The editor takes the first board. Every level and solution that you pasted is on the Solve page, in the collection “{name}”.")}
                    </p>
                }
                {exits(&keeper, &draft, &shelves.name, library)}
            </section>
            if *is_arranging {
                {shelves.dialog(arrange(false))}
            }
        </main>
    }
}

fn shortcuts(
    act: Callback<Action>,
    pick: Callback<Tool>,
    is_selecting: bool,
) -> Callback<KeyboardEvent, bool> {
    Callback::from(move |event: KeyboardEvent| {
        let key = event.key().to_ascii_lowercase();
        let tool = key
            .parse()
            .ok()
            .and_then(|number: usize| Tool::ALL.get(number.checked_sub(1)?));
        let has_control = event.ctrl_key() || event.meta_key();
        let way = Direction::ALL
            .into_iter()
            .find(|way| key.strip_prefix("arrow") == Some(way.name()));
        let command = match (has_control, key.as_str()) {
            (true, "c") => Some(Command::Copy),
            (true, "x") => Some(Command::Cut),
            (true, "v") => Some(Command::Paste),
            (true, _) => way.map(Command::Nudge),
            (false, "delete" | "backspace") => Some(Command::Erase),
            (false, "escape") => Some(Command::Release),
            _ => None,
        };
        if let Some(command) = command.filter(|_| is_selecting) {
            act.emit(Action::Selection(command));
            return true;
        }
        match (has_control, key.as_str(), tool) {
            (true, "z", _) if !event.shift_key() => act.emit(Action::Undo),
            (true, "z" | "y", _) => act.emit(Action::Redo),
            (false, _, Some(&tool)) => pick.emit(tool),
            _ => return false,
        }
        true
    })
}

fn tools(current: Tool, pick: &Callback<Tool>) -> Html {
    let buttons = Tool::ALL.map(|tool| {
        let sprite = |shape| html! { <svg class="sprite" viewBox="0 0 1 1" aria-hidden="true">{shape}</svg> };
        let picture = match tool {
            Tool::Wall => sprite(html! { <rect x=".08" y=".08" width=".84" height=".84" rx=".12" fill="var(--wall)" /> }),
            Tool::Eraser => icon("eraser"),
            Tool::Select => icon("select"),
            _ => sprite(html! { <use href={format!("#sprite-{}", tool.name().to_ascii_lowercase())} /> }),
        };
        html! {
            <button type="button" aria-pressed={(tool == current).to_string()}
                title={format!("{} (key {})", tool.name(), tool as usize + 1)} onclick={pick.reform(move |_| tool)}>
                {picture}{tool.name()}
            </button>
        }
    });
    html! { <div class="tools" role="group" aria-label="Tools">{for buttons}</div> }
}

fn commands(history: &History, act: &Callback<Action>) -> Html {
    let button = |icon, label: &'static str, action: fn() -> Action| {
        html! { <IconButton {icon} {label} onclick={act.reform(move |()| action())} /> }
    };
    html! {
        <div class="row">
            <IconButton icon="undo" label="Undo" disabled={history.past.is_empty()} onclick={act.reform(|()| Action::Undo)} />
            <IconButton icon="redo" label="Redo" disabled={history.future.is_empty()} onclick={act.reform(|()| Action::Redo)} />
            {button("rotate", "Rotate", || Action::Turn(Canvas::rotated))}
            {button("mirror", "Mirror", || Action::Turn(Canvas::mirrored))}
            {button("expand", "Add a margin", || Action::Transform(Canvas::padded))}
            {button("crop", "Crop to the drawing", || Action::Transform(Canvas::cropped))}
        </div>
    }
}

fn selection_commands(has_selection: bool, has_copy: bool, act: &Callback<Action>) -> Html {
    let button = |label: &'static str, command: Command, is_possible: bool| {
        html! { <Button {label} disabled={!is_possible} onclick={act.reform(move |()| Action::Selection(command))} /> }
    };
    html! {
        <div class="row selection" role="group" aria-label="Selection">
            <span class="muted small">
                {if has_selection { "Drag the selection to move it." } else { "Drag over a part of the board." }}
            </span>
            {button("Copy", Command::Copy, has_selection)}
            {button("Cut", Command::Cut, has_selection)}
            {button("Paste", Command::Paste, has_copy)}
        </div>
    }
}

fn size(&Canvas { width, height, .. }: &Canvas, act: &Callback<Action>) -> Html {
    html! {
        <div class="fields">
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
    let cells = props.cells;
    let onchange = props.onchange.reform(move |event: Event| {
        let typed = value_of(&event).parse().ok().filter(|&typed| typed > 0);
        // The field shows the board's size, whatever becomes of the number.
        (event.target_unchecked_into::<HtmlInputElement>()).set_value(&cells.to_string());
        typed
    });
    html! {
        <label class="field">
            <span>{props.label}</span>
            <input ref={input} type="number" min="1" max={MAX_SIDE.to_string()} {onchange} />
        </label>
    }
}

/// The ways to take a finished level elsewhere.
fn exits(keeper: &Keeper, draft: &Draft, name: &str, library: LibraryHandle) -> Html {
    let level = draft.cropped_level();
    let disabled = level.is_none();
    let is_chosen = level.as_ref().is_some_and(|level| {
        let chosen = &library.chosen.level;
        let text = chosen.xsb(chosen.start()).into();
        Draft {
            text,
            ..Draft::default()
        }
        .cropped_level()
        .as_ref()
            == Some(level)
    });
    let player = keeper.clone();
    let play = move |()| {
        // A copy that has not been changed is played where it came from.
        if player.is_stored() || !is_chosen {
            let id = player.keep();
            address(&id).replace();
            library.open(Source::Set(player.store.set_of(&id)), &id);
        }
        Route::default().visit();
    };
    let (name, author) = (name.to_owned(), draft.author.clone());
    let export = move |()| {
        if let Some(level) = &level {
            export_level(level, &name, Some(&author));
        }
    };
    html! {
        <div class="row">
            <Button label="Play or solve" class="primary" icon="play" {disabled} onclick={play} />
            <Button label="Export as SOK" icon="download" {disabled} onclick={export} />
            if keeper.is_stored() {
                <KeptSign />
            }
        </div>
    }
}
