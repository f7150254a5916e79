//! The page's address: `#/tiles?board=1-2-0-3-4-5&size=3x2&goal=blank-last&groups=1,2/3,4`.

use std::cell::RefCell;

use sokoscope_core::tiles::{Board, Error, Size};
use sokoscope_worker::jobs::tiles::{Choice, Painting};
use wasm_bindgen::UnwrapThrowExt;
use yew::prelude::*;

use crate::route::{Page, Route};
use crate::store::Store;

/// The setting that holds the last address, in any tab.
const PLACE: &str = "tiles-place";
/// Links without a board rely on this scramble.
const FIRST_SEED: u64 = 96;
const FIRST_MOVES: usize = 2000;

thread_local! {
    /// The address at which this tab left the page.
    static LEFT_AT: RefCell<Option<Route>> = const { RefCell::new(None) };
}

/// The page's address. A return by the menu, whose link is bare, takes up the last one.
#[hook]
pub fn use_address(store: &Store) -> Route {
    let route = use_context::<Route>().unwrap_or_default();
    let resumed = use_mut_ref(|| {
        let stored = || Some(Route::parse(&store.setting(PLACE)?));
        let is_sound = |last: &Route| last.page == Page::Tiles && linked(last).is_ok();
        let is_bare = route == Route::new(Page::Tiles, "");
        (LEFT_AT.take().or_else(stored)).filter(|last| is_bare && *last != route && is_sound(last))
    });
    let (route, store) = (resumed.borrow().clone().unwrap_or(route), store.clone());
    use_effect_with(route.clone(), move |route| {
        if resumed.take().is_some() {
            route.replace();
        }
        if route.page == Page::Tiles && linked(route).is_ok() {
            LEFT_AT.set(Some(route.clone()));
            store.set_setting(PLACE, &route.href());
        }
    });
    route
}

/// The board of an address that names none.
pub fn first(size: Option<Size>, is_blank_last: bool) -> (Board, bool) {
    let size = size.unwrap_or(Size::new(4, 4).unwrap_throw());
    let goal = Choice {
        is_blank_last,
        is_strong: false,
    }
    .goal(size);
    (goal.scrambled(FIRST_MOVES, FIRST_SEED), is_blank_last)
}

/// The board of `route`, and whether its goal has the blank last.
pub fn linked(route: &Route) -> Result<(Board, bool), String> {
    let board = route.parameter("board");
    // A link with tiles in it and no goal has always meant the blank first.
    let is_blank_last = match route.parameter("goal") {
        Some(goal) => goal == "blank-last",
        None => board.or(route.parameter("groups")).is_none(),
    };
    let size = route.parameter("size").map(str::parse).transpose();
    let size = size.map_err(refusal)?;
    let board = match board {
        Some(board) => Board::parse(&board.replace('-', " "), size).map_err(refusal)?,
        None => first(size, is_blank_last).0,
    };
    painting(route, board.size())?;
    Ok((board, is_blank_last))
}

pub fn refusal(error: Error) -> String {
    let advice = match error {
        Error::NotSquare { .. } => " For another shape, put a / or a new line after each row.",
        _ => "",
    };
    format!("That is not a board: {error}.{advice}")
}

/// The groups that `route` names.
pub fn painting(route: &Route, size: Size) -> Result<Option<Painting>, String> {
    let refusal =
        "Those are not groups: give up to five lists of this board’s tiles, such as 1,2,3/4,5.";
    let read = |text| Painting::parse(text, size).ok_or_else(|| refusal.to_owned());
    route.parameter("groups").map(read).transpose()
}

pub fn address(board: &Board, is_blank_last: bool, painting: Option<Painting>) -> Route {
    let size = board.size();
    let mut route = Route::new(Page::Tiles, "").with("board", &board.to_string().replace(' ', "-"));
    if size.width() != size.height() {
        route = route.with("size", &size.to_string());
    }
    if is_blank_last {
        route = route.with("goal", "blank-last");
    }
    match painting {
        Some(painting) => route.with("groups", &painting.to_string()),
        None => route,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_blank_is_last_unless_a_link_says_or_has_always_meant_otherwise() {
        for (query, is_blank_last) in [
            ("", true),
            ("?goal=blank-last", true),
            ("?size=7x3", true),
            ("?goal=blank-first", false),
            ("?groups=1,2", false),
            ("?board=1-0-2-3", false),
        ] {
            let (board, found) = linked(&Route::parse(&format!("#/tiles{query}"))).unwrap();
            let goal = Choice {
                is_blank_last,
                is_strong: false,
            }
            .goal(board.size());
            assert!(found == is_blank_last && board.reaches(&goal), "{query}");
            assert_eq!(linked(&address(&board, found, None)), Ok((board, found)));
        }
    }
}
