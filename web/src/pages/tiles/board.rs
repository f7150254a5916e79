//! The board, its miniatures and the list of moves.

use sokoscope_core::tiles::Board;
use yew::prelude::*;

use super::state::{Action, State};
use super::{Handle, send, table_style};

pub fn view(state: &Handle) -> Html {
    let (board, side) = (*state.board(), state.size().width());
    // Tiles keep their place in the document, so that they glide.
    let tiles = (1..board.tiles().len() as u8).map(|tile| {
        let cell = board
            .tiles()
            .iter()
            .take_while(|&&other| other != tile)
            .count();
        let (name, class) = state.group_of(tile).map(table_style).unwrap_or_default();
        let style = format!("--row:{};--column:{}", cell / side, cell % side);
        let onclick = send(state, move |_| Action::Push(tile));
        html! { <div {class} {style} {onclick} data-table={name}>{usize::from(tile)}</div> }
    });
    let push = send(state, Action::Push);
    let onkeydown = move |event: KeyboardEvent| {
        let (rows, columns) = match event.key().as_str() {
            _ if event.alt_key() || event.ctrl_key() || event.meta_key() => return,
            "ArrowLeft" => (0, 1),
            "ArrowRight" => (0, -1),
            "ArrowUp" => (1, 0),
            "ArrowDown" => (-1, 0),
            _ => return,
        };
        event.prevent_default();
        let row = (board.blank() / side).wrapping_add_signed(rows);
        let column = (board.blank() % side).wrapping_add_signed(columns);
        if row < side && column < side {
            push.emit(board.tiles()[row * side + column]);
        }
    };
    let is_solved = board == state.goal();
    html! {
        <div
            class={classes!("tile-board", is_solved.then_some("solved"))}
            style={format!("--side:{side}")}
            role="application"
            aria-label="Sliding tiles. An arrow key slides a tile that way, onto the blank."
            tabindex="0"
            data-testid="board"
            data-tiles={board.to_string()}
            {onkeydown}
        >
            <div aria-hidden="true">{for tiles}</div>
            <p class="unseen" aria-live="polite">
                {if is_solved { "Solved".into() } else { format!("In row order, with 0 for the blank: {board}") }}
            </p>
        </div>
    }
}

/// What one table sees of the board: its own tiles, and their homes.
pub fn miniature(board: &Board, goal: &Board, group: &[u8]) -> Html {
    let cells = board.tiles().iter().zip(goal.tiles()).map(|(tile, owner)| {
        let shown = group.contains(tile).then_some(usize::from(*tile));
        let class = if shown.is_some() {
            "tile"
        } else if group.contains(owner) {
            "home"
        } else {
            ""
        };
        html! { <i {class}>{shown}</i> }
    });
    let style = format!("--side:{}", board.size().width());
    html! { <div class="miniature" {style} aria-hidden="true">{for cells}</div> }
}

pub fn moves(state: &Handle) -> Html {
    let chips = state.moves().zip(1..).map(|(tile, step)| {
        let (_, class) = state.group_of(tile).map(table_style).unwrap_or_default();
        let onclick = send(state, move |_| Action::Seek(step));
        let current = (step == state.step).then_some("step");
        html! { <li {class} {onclick} aria-current={current}>{usize::from(tile)}</li> }
    });
    html! {
        <ol class="tile-moves" aria-label="The tiles slid" data-testid="solution" data-moves={listed(state)}>
            {for chips}
        </ol>
    }
}

fn listed(state: &State) -> String {
    state
        .moves()
        .map(|tile| tile.to_string())
        .collect::<Vec<_>>()
        .join(" ")
}
