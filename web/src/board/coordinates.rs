//! The columns' letters and the rows' numbers. They lie on the top row and the left column, where
//! no level has floor, and so take no room.

use sokoscope_core::level::Cell;
use yew::prelude::*;

use super::scene::Terrain;

/// Type is drawn at this many units a cell and scaled down, since browsers refuse very small type.
const UNITS: usize = 50;
/// The least and the most size of the type, in those units. It grows by one for each cell of the
/// board's longer side, as the cells shrink on the screen.
const SIZES: (usize, usize) = (11, 27);

pub fn view(terrain: &Terrain) -> Html {
    let edge = terrain.cells();
    let labels = edge
        .filter(|cell| cell.row == 0 || cell.column == 0)
        .map(|cell| {
            let name = cell.to_string();
            let text = match cell {
                Cell { row: 0, column: 0 } => &name,
                Cell { row: 0, .. } => name.trim_end_matches(char::is_numeric),
                _ => name.trim_start_matches(char::is_alphabetic),
            };
            let [x, y] =
                [cell.column, cell.row].map(|at| (usize::from(at) * UNITS + UNITS / 2).to_string());
            html! { <text {x} {y} class={terrain.is_wall(cell).then_some("on-wall")}>{text}</text> }
        });
    let size = (terrain.width.max(terrain.height) + 3).clamp(SIZES.0, SIZES.1);
    html! {
        <g class="coordinates" style={format!("font-size:{size}px;scale:calc(1/{UNITS})")}>{for labels}</g>
    }
}
