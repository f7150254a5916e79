//! The keys that work wherever the focus is, beside those of the playback controls.

use yew::prelude::*;

use super::dialogs::Popup;
use super::state::Event;
use super::{Desk, caption};
use crate::board::{in_level, key_direction};
use crate::game::Action;

const KEYS: [(&str, &str); 15] = [
    ("Move", "Arrow keys, W A S D, or a swipe"),
    ("Walk somewhere", "Click the square"),
    (
        "Take a box somewhere",
        "Click it and then the square, or drag it. A finger rests on it first",
    ),
    ("Zoom", "Pinch, or Ctrl and the wheel"),
    ("Play or pause", "Space"),
    ("Next or previous trip", "N and P"),
    ("Back or forward a push", "[ and ]"),
    ("Undo, or back a move", "Z, comma or Backspace"),
    ("Redo, or forward a move", "Y or full stop"),
    ("To the start or the end", "Home and End"),
    ("Restart", "R"),
    ("Hint", "H"),
    ("Stop the search", "Escape"),
    ("Next or previous level", "Shift with N and P"),
    ("This list", "?"),
];

pub fn help() -> Html {
    let rows =
        KEYS.map(|(action, keys)| html! { <tr><th scope="row">{action}</th><td>{keys}</td></tr> });
    html! { <table><tbody>{for rows}</tbody></table> }
}

pub fn shortcuts(desk: &Desk) -> Callback<KeyboardEvent, bool> {
    let (send, on_help) = (desk.send.clone(), desk.opens(Popup::Help));
    let [previous_level, next_level] = [-1, 1].map(|way| desk.neighbour(way).unwrap_or_default());
    let (next_trip, is_embedded) = (caption::next_trip(desk), desk.is_embedded);
    Callback::from(move |event: KeyboardEvent| {
        match (key_direction(&event), event.key().to_lowercase().as_str()) {
            _ if event.ctrl_key() || event.meta_key() => return false,
            (Some(direction), _) => send.emit(Event::Play(Action::Move(in_level(direction)))),
            (None, "n") if event.shift_key() => next_level.emit(()),
            (None, "p") if event.shift_key() => previous_level.emit(()),
            (None, "n") => next_trip.emit(()),
            (None, "p") => send.emit(Event::PreviousTrip),
            (None, "r") => send.emit(Event::Restart),
            (None, "h") => send.emit(Event::Hint),
            (None, "escape") => send.emit(Event::Stop),
            (None, "?") if !is_embedded => on_help.emit(()),
            _ => return false,
        }
        true
    })
}
