//! Choosing a board: from the address, by scrambling, or by typing.

use sokoscope_core::tiles::{Board, Error, Size};
use sokoscope_worker::jobs::tiles::Choice;
use wasm_bindgen::{JsCast, UnwrapThrowExt};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::Handle;
use super::state::Action;
use crate::components::{Button, choose};
use crate::notice;
use crate::route::{Page, Route};

const SIDES: [usize; 2] = [3, 4];
/// Enough moves to make every board about as likely as any other.
const FULL_SCRAMBLE: usize = 2000;
const LIGHT_SCRAMBLE: usize = 14;
/// On this scramble every table has something to add to Manhattan distance.
const FIRST_SEED: u64 = 96;

fn square(side: usize) -> Size {
    Size::new(side, side).unwrap_throw()
}

/// The board of a first visit, and whether its goal has the blank last.
pub fn first() -> (Board, bool) {
    (
        Board::ordered(square(4)).scrambled(FULL_SCRAMBLE, FIRST_SEED),
        false,
    )
}

/// The same for the address `#/tiles?board=1-0-2-…&goal=blank-last`.
pub fn linked(route: &Route) -> Result<(Board, bool), String> {
    let Some(board) = route.parameter("board") else {
        return Ok(first());
    };
    Ok((
        parse(&board.replace('-', " "))?,
        route.parameter("goal") == Some("blank-last"),
    ))
}

fn parse(text: &str) -> Result<Board, String> {
    let cause = match Board::parse(text, None) {
        Ok(board) if SIDES.contains(&board.size().width()) => return Ok(board),
        Ok(board) => format!("it needs 9 or 16 numbers, not {}", board.size().cells()),
        Err(Error::NotSquare { found }) => format!("it needs 9 or 16 numbers, not {found}"),
        Err(error) => error.to_string(),
    };
    Err(format!("That is not a board: {cause}."))
}

/// Shows a board, and puts it in the address so that it can be shared and gone back to.
fn open(state: &Handle, board: Board, is_blank_last: bool) {
    notice::clear_error();
    state.dispatch(Action::Load(board, is_blank_last));
    let route = Route::new(Page::Tiles, "").with("board", &board.to_string().replace(' ', "-"));
    if is_blank_last {
        route.with("goal", "blank-last")
    } else {
        route
    }
    .visit();
}

fn scramble(state: &Handle, side: usize, choice: Choice, moves: usize) {
    let seed = (js_sys::Math::random() * f64::from(u32::MAX)) as u64;
    // A number of moves reaches only the boards with the blank on one colour of cell.
    let board = choice
        .goal(square(side))
        .scrambled(moves + seed as usize % 2, seed);
    open(state, board, choice.is_blank_last);
}

fn with_state<T>(state: &Handle, act: impl Fn(&Handle, T) + 'static) -> Callback<T> {
    let state = state.clone();
    Callback::from(move |value| act(&state, value))
}

pub fn view(state: &Handle) -> Html {
    let (side, choice) = (state.size().width(), state.choice);
    let shuffle = |moves| with_state(state, move |state, ()| scramble(state, side, choice, moves));
    let resize = with_state(state, move |state, side| {
        scramble(state, side, choice, FULL_SCRAMBLE)
    });
    let aim = with_state(state, |state, is_blank_last| {
        open(state, *state.board(), is_blank_last)
    });
    let onsubmit = with_state(state, move |state, event: SubmitEvent| {
        event.prevent_default();
        let form: web_sys::Element = event.target_unchecked_into();
        let input = form.query_selector("input").ok().flatten().unwrap_throw();
        match parse(&input.unchecked_into::<HtmlInputElement>().value()) {
            Ok(board) => open(state, board, choice.is_blank_last),
            Err(message) => notice::error(message),
        }
    });
    let goal_name = |is_blank_last| {
        if is_blank_last {
            "Blank last"
        } else {
            "Blank first"
        }
    };
    html! {
        <>
            <div class="row setup">
                {choose("Size", &SIDES, |side| format!("{side} × {side}"), side, resize)}
                {choose("Goal", &[false, true], goal_name, choice.is_blank_last, aim)}
                <Button label="Scramble" onclick={shuffle(FULL_SCRAMBLE)} />
                <Button label="Easy" title="Scramble with a few moves" onclick={shuffle(LIGHT_SCRAMBLE)} />
            </div>
            <form class="row setup" {onsubmit}>
                <label class="field">
                    <span>{"Type a board, row by row, with 0 for the blank"}</span>
                    <input type="text" autocomplete="off" placeholder={state.line[0].to_string()} />
                </label>
                <button>{"Load"}</button>
            </form>
        </>
    }
}
