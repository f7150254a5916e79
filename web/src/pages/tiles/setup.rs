//! Choosing a board: from the address, by scrambling, or by typing.

use sokoscope_core::tiles::{Board, Error, Size};
use sokoscope_worker::jobs::tiles::{Choice, Painting};
use wasm_bindgen::{JsCast, UnwrapThrowExt};
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use super::Handle;
use super::board::miniature;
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

/// The same for the address `#/tiles?board=1-0-2-…&goal=blank-last&groups=1,2/3,4`.
pub fn linked(route: &Route) -> Result<(Board, bool), String> {
    let (board, is_blank_last) = match route.parameter("board") {
        Some(board) => (
            parse(&board.replace('-', " "))?,
            route.parameter("goal") == Some("blank-last"),
        ),
        None => first(),
    };
    painting(route, board.size())?;
    Ok((board, is_blank_last))
}

/// The user's groups, which live in the address alone.
pub fn painting(route: &Route, size: Size) -> Result<Option<Painting>, String> {
    let refusal =
        "Those are not groups: give up to five lists of this board’s tiles, such as 1,2,3/4,5.";
    let read = |text| Painting::parse(text, size).ok_or_else(|| refusal.to_owned());
    route.parameter("groups").map(read).transpose()
}

pub fn address(board: &Board, is_blank_last: bool, painting: Option<Painting>) -> Route {
    let mut route = Route::new(Page::Tiles, "").with("board", &board.to_string().replace(' ', "-"));
    if is_blank_last {
        route = route.with("goal", "blank-last");
    }
    match painting {
        Some(painting) => route.with("groups", &painting.to_string()),
        None => route,
    }
}

fn parse(text: &str) -> Result<Board, String> {
    let cause = match Board::parse(text, None) {
        Ok(board) if SIDES.map(square).contains(&board.size()) => return Ok(board),
        Ok(board) => {
            return Err(format!(
                "This page plays 3 × 3 and 4 × 4 boards, and that one is {}. The command sokoban tiles solve takes it.",
                board.size()
            ));
        }
        Err(Error::NotSquare { found }) => format!("it needs 9 or 16 numbers, not {found}"),
        Err(error) => error.to_string(),
    };
    Err(format!("That is not a board: {cause}."))
}

/// Shows a board, and puts it in the address so that it can be shared and gone back to.
fn open(state: &Handle, board: Board, is_blank_last: bool) {
    notice::clear_error();
    let painting = painting(&Route::current(), board.size()).unwrap_or_default();
    let painting = painting.filter(|_| board.size() == state.size());
    state.dispatch(Action::Load(board, is_blank_last));
    address(&board, is_blank_last, painting).visit();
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
pub fn offer(state: &Handle) -> Html {
    let (board, goal, is_blank_last) = (state.line[0], state.goal(), !state.choice.is_blank_last);
    let Some(other) = board.better_goal(&goal) else {
        return Html::default();
    };
    let reason = match board.reaches(&goal) {
        true => "This board is much nearer to the other common goal.",
        false => "This board can reach the other common goal.",
    };
    let label = format!("Aim for {}", goal_name(is_blank_last).to_ascii_lowercase());
    let onclick = with_state(state, move |state, ()| open(state, board, is_blank_last));
    html! {
        <div class="callout tone-accent row offer" data-testid="offer">
            {picture(&other)}
            <div class="stack"><p>{reason}</p><Button {label} {onclick} /></div>
        </div>
    }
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
    let load = with_state(state, move |state, form: web_sys::Element| {
        let input = form
            .query_selector("textarea")
            .ok()
            .flatten()
            .unwrap_throw();
        match parse(&input.unchecked_into::<HtmlTextAreaElement>().value()) {
            Ok(board) => open(state, board, choice.is_blank_last),
            Err(message) => notice::error(message),
        }
    });
    let submit = move |event: &Event| {
        event.prevent_default();
        let inside: web_sys::Element = event.target_unchecked_into();
        load.emit(inside.closest("form").ok().flatten().unwrap_throw());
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
        <>
            <div class="row setup">
                {choose("Size", &SIDES, |side| format!("{side} × {side}"), side, resize)}
                {choose("Goal", &[false, true], goal_name, choice.is_blank_last, aim)}
                {picture(&state.goal())}
                <Button label="Scramble" onclick={shuffle(FULL_SCRAMBLE)} />
                <Button label="Easy" title="Scramble with a few moves" onclick={shuffle(LIGHT_SCRAMBLE)} />
            </div>
            <form class="row setup" onsubmit={move |event: SubmitEvent| submit(&event)}>
                <label class="field">
                    <span>{"Type a board in row order, or paste a grid, with 0 for the blank"}</span>
                    <textarea rows="1" autocomplete="off" placeholder={state.line[0].to_string()} {onkeydown} />
                </label>
                <button>{"Load"}</button>
            </form>
        </>
    }
}
