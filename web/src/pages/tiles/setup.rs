//! Choosing a board and its goal: by scrambling, or by typing.

use sokoscope_core::tiles::{Board, Error, Size};
use sokoscope_worker::jobs::tiles::Choice;
use wasm_bindgen::{JsCast, UnwrapThrowExt};
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use super::board::miniature;
use super::state::{Action, State};
use super::{Handle, address, keeping};
use crate::components::{Button, Select, choose};
use crate::notice;
use crate::route::Route;
use crate::store::Store;

/// The squares, then the oblongs that are sold. Any other can be typed.
const SIZES: [(usize, usize); 13] = [
    (3, 3),
    (4, 4),
    (5, 5),
    (6, 6),
    (7, 7),
    (8, 8),
    (9, 9),
    (10, 10),
    (3, 2),
    (4, 3),
    (5, 3),
    (5, 4),
    (6, 5),
];
const LIGHT_SCRAMBLE: usize = 14;

/// Shows a puzzle, and puts it in the address so that it can be shared and gone back to.
fn open(state: &Handle, store: &Store, next: State) {
    notice::clear_error();
    if let Ok(Some(painting)) = address::painting(&Route::current(), state.size()) {
        keeping::keep_painting(store, state.size(), painting);
    }
    let painting = keeping::painting(store, next.size());
    address::address(next.start(), next.choice.is_blank_last, painting).visit();
    state.dispatch(Action::Open(next.into()));
}

fn load(state: &Handle, store: &Store, board: Board) {
    let mut next = keeping::resumed(store, State::new(board, state.choice));
    next.line.seek(0);
    open(state, store, next);
}

/// Turns to the other goal: to what was done towards it before, or else with the moves played.
fn aim(state: &Handle, store: &Store, is_blank_last: bool) {
    let choice = Choice {
        is_blank_last,
        ..state.choice
    };
    let earlier = keeping::resumed(store, State::new(*state.start(), choice));
    let next = match earlier.line.moves.is_empty() {
        true => state.aimed(choice),
        false => earlier,
    };
    open(state, store, next);
}

/// A board as typed. One line of as many numbers as the board on show has its shape.
fn parse(text: &str, size: Size) -> Result<Board, Error> {
    Board::parse(text, None).or_else(|error| Board::parse(text, Some(size)).or(Err(error)))
}

fn goal_name(is_blank_last: bool) -> &'static str {
    if is_blank_last {
        "Blank last"
    } else {
        "Blank first"
    }
}

fn picture(goal: &Board) -> Html {
    let blank = if goal.blank() == 0 {
        "the blank, then the tiles in order"
    } else {
        "the tiles in order, then the blank"
    };
    html! {
        <figure class="goal" data-testid="goal" data-tiles={goal.to_string()}>
            {miniature(goal, goal, &(1..goal.size().cells() as u8).collect::<Vec<_>>())}
            <figcaption class="unseen">{format!("To be reached: {blank}.")}</figcaption>
        </figure>
    }
}

/// The other goal, if the board as it was loaded looks meant for that.
pub fn offer(state: &Handle, store: &Store) -> Html {
    let (board, goal, is_blank_last) = (*state.start(), state.goal(), !state.choice.is_blank_last);
    let Some(other) = board.better_goal(&goal) else {
        return Html::default();
    };
    let reason = match board.reaches(&goal) {
        true => "This board is much nearer to the other common goal.",
        false => "This board can reach the other common goal.",
    };
    let label = format!("Aim for {}", goal_name(is_blank_last).to_ascii_lowercase());
    let onclick = acting(state, store, move |state, store, ()| {
        aim(state, store, is_blank_last)
    });
    html! {
        <div class="callout tone-accent row offer" data-testid="offer">
            {picture(&other)}
            <div class="stack"><p>{reason}</p><Button {label} {onclick} /></div>
        </div>
    }
}

fn seed() -> u64 {
    (js_sys::Math::random() * f64::from(u32::MAX)) as u64
}

fn acting<T>(
    state: &Handle,
    store: &Store,
    act: impl Fn(&Handle, &Store, T) + 'static,
) -> Callback<T> {
    let (state, store) = (state.clone(), store.clone());
    Callback::from(move |value| act(&state, &store, value))
}

pub fn scramble(state: &Handle, store: &Store) -> Html {
    let onclick = acting(state, store, |state, store, ()| {
        load(state, store, state.goal().shuffled(seed()))
    });
    html! { <Button label="Scramble" {onclick} /> }
}

fn size_field(state: &Handle, store: &Store) -> Html {
    let mut sizes: Vec<Size> = SIZES.iter().flat_map(|it| Size::new(it.0, it.1)).collect();
    let selected = sizes.iter().take_while(|&&it| it != state.size()).count();
    if selected == sizes.len() {
        sizes.push(state.size());
    }
    let name = |size: &Size| format!("{} × {}", size.width(), size.height()).into();
    let options: Vec<AttrValue> = sizes.iter().map(name).collect();
    let onchange = acting(state, store, move |state, store, index: usize| {
        load(
            state,
            store,
            state.choice.goal(sizes[index]).shuffled(seed()),
        );
    });
    html! { <Select label="Size" {options} {selected} {onchange} /> }
}

pub fn view(state: &Handle, store: &Store) -> Html {
    let easy = acting(state, store, |state, store, ()| {
        // A number of moves reaches only the boards with the blank on one colour of cell.
        let moves = LIGHT_SCRAMBLE + seed() as usize % 2;
        load(state, store, state.goal().scrambled(moves, seed()));
    });
    let typed = acting(state, store, |state, store, form: web_sys::Element| {
        let input = form
            .query_selector("textarea")
            .ok()
            .flatten()
            .unwrap_throw();
        match parse(
            &input.unchecked_into::<HtmlTextAreaElement>().value(),
            state.size(),
        ) {
            Ok(board) => load(state, store, board),
            Err(error) => notice::error(address::refusal(error)),
        }
    });
    let submit = move |event: &Event| {
        event.prevent_default();
        let inside: web_sys::Element = event.target_unchecked_into();
        typed.emit(inside.closest("form").ok().flatten().unwrap_throw());
    };
    // A text area keeps the lines of a pasted grid. Enter loads it, as it would from a text field.
    let onkeydown = {
        let submit = submit.clone();
        move |event: KeyboardEvent| {
            if event.key() == "Enter" && !event.shift_key() {
                submit(&event);
            }
        }
    };
    html! {
        <section class="panel">
            <h2>{"Your puzzle"}</h2>
            <div class="row setup">
                {size_field(state, store)}
                {choose("Goal", &[false, true], goal_name, state.choice.is_blank_last, acting(state, store, aim))}
                {picture(&state.goal())}
                <Button label="Easy board" title="Scramble with a few moves" onclick={easy} />
            </div>
            <form class="row setup" onsubmit={move |event: SubmitEvent| submit(&event)}>
                <label class="field">
                    <span>{"Type a board in row order, or paste a grid, with 0 for the blank"}</span>
                    <textarea rows="1" autocomplete="off" placeholder={state.start().to_string()} {onkeydown} />
                </label>
                <button>{"Load"}</button>
            </form>
        </section>
    }
}
