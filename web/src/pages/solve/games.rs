//! The level's games and solutions, and its notes.

use std::rc::Rc;

use js_sys::Date;
use sokoscope_core::level::Level;
use wasm_bindgen::JsValue;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::Desk;
use super::state::Event;
use crate::browser::window;
use crate::components::{Button, IconButton, icon};
use crate::library::{clip, credit, fault_list};
use crate::store::{KeptGame, Origin};
use crate::text;

/// Whether there is anything to list.
pub fn are_any(desk: &Desk) -> bool {
    let has_notes = !desk.chosen.notes.is_empty() || !desk.chosen.from_file.faults.is_empty();
    !desk.kept.is_empty() || has_notes || desk.state.sitting.games.hidden() > 0
}

pub fn view(desk: &Desk) -> Html {
    let (sitting, from_file) = (&desk.state.sitting, &desk.chosen.from_file);
    let rows = desk.kept.iter().map(|game| {
        let notes = from_file.notes.iter().find(|(id, _)| *id == game.id);
        html! {
            <Row key={&*game.id} level={&sitting.games.level} game={game.clone()} is_open={game.id == sitting.id} send={&desk.send}
                notes={notes.map(|(_, notes)| AttrValue::from(clip(notes).to_owned()))} />
        }
    });
    let hidden = sitting.games.hidden();
    html! {
        <div class="games stack">
            if desk.kept.is_empty() {
                <p class="muted small">{"Your games and solutions of this level will be listed here."}</p>
            } else {
                <ul>{for rows}</ul>
            }
            if !from_file.faults.is_empty() {
                <p class="callout faults small tone-warning" data-testid="wrong-games">
                    {"In the level's file:\n"}{fault_list(&from_file.faults)}
                </p>
            }
            if from_file.unread > 0 {
                <p class="muted small">{format!("The file has {}.", text::count(from_file.unread, "more game"))}</p>
            }
            if hidden > 0 {
                <Button label={format!("Bring back {}", text::count(hidden, "deleted game"))} class="quiet"
                    onclick={desk.on(Event::Revive)} />
            }
            if !desk.chosen.notes.is_empty() {
                <details>
                    <summary>{"Notes"}</summary>
                    <p class="notes small" data-testid="notes" tabindex="0">{&desk.chosen.notes}</p>
                </details>
            }
        </div>
    }
}

/// What a game is called until it is given a name.
fn name(game: &KeptGame) -> String {
    let what = if game.is_solution { "solution" } else { "game" };
    match game.origin {
        _ if !game.name.is_empty() => game.name.clone(),
        Origin::Player => format!("My {what}"),
        Origin::Helped => format!("My {what}, with help"),
        Origin::Earlier => format!("Earlier {what}"),
        Origin::Solver => format!("The solver's {what}"),
        Origin::File => format!("The file's {what}"),
        Origin::Pasted => format!("Pasted {what}"),
        Origin::Link => format!("Linked {what}"),
    }
}

#[derive(PartialEq, Properties)]
struct RowProps {
    level: Rc<Level>,
    game: KeptGame,
    notes: Option<AttrValue>,
    is_open: bool,
    send: Callback<Event>,
}

#[component]
fn Row(
    RowProps {
        level,
        game,
        notes,
        is_open,
        send,
    }: &RowProps,
) -> Html {
    let is_renaming = use_state_eq(|| false);
    let (item, field) = (use_node_ref(), use_node_ref());
    let (id, name) = (game.id.clone(), name(game));
    use_effect_with(*is_renaming, {
        let (field, name) = (field.clone(), name.clone());
        move |_| {
            // Not a `value`, which every render would put back over what is being typed.
            if let Some(field) = field.cast::<HtmlInputElement>() {
                field.set_value(&name);
                field.select();
                _ = field.focus();
            }
        }
    });
    let renaming = is_renaming.setter();
    let onblur = {
        let (send, id, old, renaming) = (send.clone(), id.clone(), name.clone(), renaming.clone());
        move |event: FocusEvent| {
            let new = event.target_unchecked_into::<HtmlInputElement>().value();
            if new != old {
                send.emit(Event::Rename(id.clone(), clip(&new).into()));
            }
            renaming.set(false);
        }
    };
    let onkeydown = {
        let (item, old) = (item.clone(), name.clone());
        move |event: KeyboardEvent| {
            match event.key().as_str() {
                "Escape" => event
                    .target_unchecked_into::<HtmlInputElement>()
                    .set_value(&old),
                "Enter" if !event.is_composing() => event.prevent_default(),
                _ => return,
            }
            // The field's loss of the focus ends the renaming.
            _ = item.cast::<web_sys::HtmlElement>().map(|item| item.focus());
        }
    };
    let delete = {
        let (send, id, question) = (send.clone(), id.clone(), format!("Delete “{name}”?"));
        move |()| {
            if window().confirm_with_message(&question) == Ok(true) {
                send.emit(Event::Delete(id.clone()));
            }
        }
    };
    let (moves, pushes) = game.lengths();
    let trips = use_memo(game.lurd.clone(), |_| {
        let solution = Some(game).filter(|game| game.is_solution)?;
        Some(solution.moves(level)?.trips())
    });
    let (picture, meaning) = match game.is_solution {
        true => credit(game.origin),
        false => ("begun", "Unfinished"),
    };
    let mut detail = text::length(moves, pushes);
    if let Some(trips) = *trips {
        detail += &format!(", {}", text::count(trips, "trip"));
    }
    // The name that a game starts with says as much.
    if !game.name.is_empty() {
        detail += &format!(" · {meaning}");
    }
    let when = (game.time > 0).then(|| {
        let date = Date::new(&(game.time as f64).into());
        String::from(date.to_locale_string("default", &JsValue::UNDEFINED))
    });
    html! {
        <li ref={item} tabindex="-1" data-testid="game" data-by={game.origin.name()}
            data-solution={game.is_solution.to_string()} aria-current={is_open.then_some("true")}>
            if *is_renaming {
                <input ref={field} type="text" aria-label="Name" {onblur} {onkeydown} />
            } else {
                <button type="button" class="quiet open" title={when} onclick={send.reform(move |_| Event::Open(id.clone()))}>
                    <span class="standing" data-by={if game.is_solution { game.origin.name() } else { "begun" }}>{icon(picture)}</span>
                    <bdi>{&name}</bdi>
                    <span class="small">{detail}</span>
                    if let Some(notes) = notes {
                        <span class="small">{notes}</span>
                    }
                </button>
            }
            <IconButton icon="pencil" label={format!("Rename “{name}”")} testid="rename-game" onclick={move |()| renaming.set(true)} />
            <IconButton icon="trash" label={format!("Delete “{name}”")} testid="delete-game" onclick={delete} />
        </li>
    }
}
