//! The columns' letters above the board, and the rows' numbers to its left.

use sokoscope_core::level::Cell;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct CoordinatesProps {
    /// The size of the board as it is drawn.
    pub width: usize,
    pub height: usize,
    pub is_turned: bool,
}

#[component]
pub fn Coordinates(props: &CoordinatesProps) -> Html {
    let letter = |column: usize| {
        let name = Cell::new(0, column as u8).to_string();
        html! { <i>{name.trim_end_matches(char::is_numeric)}</i> }
    };
    let number = |row: usize| html! { <i>{row + 1}</i> };
    let (across, down) = (0..props.width, 0..props.height);
    let (across, down): (Html, Html) = match props.is_turned {
        false => (across.map(letter).collect(), down.map(number).collect()),
        true => (
            across.rev().map(number).collect(),
            down.map(letter).collect(),
        ),
    };
    html! {
        <div class="coordinates" aria-hidden="true">
            <div class="across">{across}</div>
            <div class="down">{down}</div>
        </div>
    }
}
