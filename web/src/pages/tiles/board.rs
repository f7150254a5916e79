//! The board and its miniatures.

use sokoscope_core::tiles::{Board, Size};
use yew::prelude::*;

use super::state::{Action, Step};
use super::{Handle, send, table_style};
use crate::components::icon;

/// The board, with an arrow on the tile to push for the `next` step.
pub fn view(state: &Handle, next: Option<&Step>) -> Html {
    let (board, width) = (*state.board(), state.size().width());
    // Tiles keep their place in the document, so that they glide.
    let tiles = (1..board.tiles().len() as u8).map(|tile| {
        let cell = board.tiles().iter().take_while(|&&other| other != tile).count();
        let step = next.filter(|step| step.tiles.contains(&tile));
        let way = step.filter(|step| step.tile() == tile).map(|step| step.direction.name());
        let (_, colour) = state.group_of(tile).map(table_style).unwrap_or_default();
        let class = classes!("tile", colour, step.map(|_| "moving"));
        let style = format!("--row:{};--column:{}", cell / width, cell % width);
        let onclick = send(state, move |_| Action::Push(tile));
        html! {
            <div {class} {style} {onclick}>
                {usize::from(tile)}
                {way.map(|way| html! { <i class={way} data-testid="arrow" data-direction={way}>{icon("right")}</i> })}
            </div>
        }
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
        let row = (board.blank() / width).wrapping_add_signed(rows);
        let column = (board.blank() % width).wrapping_add_signed(columns);
        if row < board.size().height() && column < width {
            push.emit(board.tiles()[row * width + column]);
        }
    };
    let is_solved = board == state.goal();
    html! {
        <div class="tray"><div
            class={classes!("tile-board", is_solved.then_some("solved"))}
            style={shape(board.size())}
            translate="no"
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
        </div></div>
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
    let style = shape(board.size());
    html! { <div class="miniature" translate="no" {style} aria-hidden="true">{for cells}</div> }
}

/// The variables that give a board its shape.
pub fn shape(size: Size) -> String {
    format!("--columns:{};--rows:{}", size.width(), size.height())
}
