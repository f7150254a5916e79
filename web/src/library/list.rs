//! The open collection's levels. Only the rows in view exist, so its length costs nothing.

use std::rc::Rc;

use sokoscope_core::format::{Collection, Entry};
use sokoscope_core::level::{Cell, Level};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::saved::FileGames;
use super::{Progress, Source, clip, title, use_library};
use crate::board::cell_path;
use crate::browser::{came_from, focus_board, root, value_of};
use crate::components::icon;
use crate::store::{KeptGame, Origin, Standing, use_store};
use crate::text;

/// In pixels. The style takes it from here. A row with an error is as much taller as that needs.
const ROW_HEIGHT: usize = 52;
/// Rows drawn beyond each end of the view.
const SPARE_ROWS: usize = 6;
const PAGE_ROWS: isize = 10;

#[derive(PartialEq, Properties)]
pub struct ListProps {
    /// A click on the invalid level at this index.
    pub on_invalid: Callback<usize>,
    pub progress: Rc<Progress>,
}

/// The levels that the list can be narrowed to.
const FILTERS: [(Option<Standing>, &str); 3] = [
    (None, "All"),
    (Some(Standing::Unsolved), "Unsolved"),
    (Some(Standing::AbovePar), "Above par"),
];

/// How many of `levels` are solved and how many at par, and the filters.
fn tally(progress: &Progress, levels: usize, filter: &UseStateHandle<Option<Standing>>) -> Html {
    let [solved, at_par] = [Standing::Solved, Standing::AtPar].map(|it| progress.count(it));
    let buttons = FILTERS.map(|(standing, name)| {
        let set = filter.setter();
        html! { <button type="button" aria-pressed={(standing == **filter).to_string()} onclick={move |_| set.set(standing)}>{name}</button> }
    });
    let [solved_share, par_share] = [solved, at_par].map(|it| (100 * it).div_ceil(levels.max(1)));
    let [all, done, at_par] = [levels, solved, at_par].map(|it| text::number(it as u64));
    html! {
        if solved > 0 {
            <p class="tally small" data-testid="progress" style={format!("--solved:{solved_share}%;--par:{par_share}%")}>
                {format!("{done} of {all} solved, {at_par} at par")}
            </p>
            <div class="filters" role="group" aria-label="Show">{for buttons}</div>
        }
    }
}

#[component]
pub fn LevelList(props: &ListProps) -> Html {
    let library = use_library();
    let query = use_state(String::new);
    let top_row = use_state_eq(|| 0);
    let list = use_node_ref();
    let (progress, filter) = (&props.progress, use_state_eq(|| None));
    let wanted = filter.filter(|_| progress.count(Standing::Solved) > 0);
    let found = use_memo(
        (
            library.collection.clone(),
            (*query).clone(),
            wanted,
            progress.clone(),
            library.ranking.clone(),
        ),
        |(collection, query, ..)| {
            let mut found = search(collection, query, library.order());
            found.retain(|&index| wanted.is_none_or(|it| it == progress.standing(index)));
            found
        },
    );
    let chosen = library.chosen.index;
    let place = found.iter().position(|&index| index == chosen);

    let (set_query, set_filter) = (query.setter(), filter.setter());
    // When another collection is asked for, and not when it arrives: by then the text is for it.
    let coming = library.coming();
    let is_stale = coming != library.source;
    use_effect_with(coming, move |_: &Source| {
        set_query.set(String::new());
        set_filter.set(None);
    });
    use_effect_with((place, found.len(), is_stale), {
        let (list, set_top_row) = (list.clone(), top_row.setter());
        move |_| match list.cast::<Element>() {
            Some(list) => reveal(&list, place.unwrap_or(0)),
            None => set_top_row.set(0),
        }
    });

    // The board is made anew for each level, so it can take the focus only after the render.
    let clicked = use_state(|| None);
    use_effect_with(*clicked, |click: &Option<f64>| {
        if click.is_some() {
            focus_board();
        }
    });
    let onclick = move |event: MouseEvent| {
        if came_from(&event, ".level:not(.invalid)") {
            clicked.set(Some(event.time_stamp()));
        }
    };

    let (set_query, set_top_row) = (query.setter(), top_row.setter());
    let oninput = move |event: InputEvent| set_query.set(value_of(&event));
    let onscroll = move |event: Event| {
        let top = event.target_unchecked_into::<Element>().scroll_top();
        set_top_row.set(top.max(0) as usize / ROW_HEIGHT);
    };
    let onkeydown = {
        let (library, found) = (library.clone(), found.clone());
        move |event: KeyboardEvent| {
            let key = event.key();
            if key == "Enter" {
                focus_board();
            } else if let Some(target) = target(&key, place, &found, &library.collection) {
                event.prevent_default();
                target.into_iter().for_each(|index| library.choose(index));
            }
        }
    };

    // The window's height is the most that the list can have.
    let in_view = root().client_height() as usize / ROW_HEIGHT;
    let drawn =
        top_row.saturating_sub(SPARE_ROWS)..found.len().min(*top_row + in_view + SPARE_ROWS);
    let active = place
        .filter(|place| drawn.contains(place))
        .map(|_| row_id(chosen));
    let above = drawn.start * ROW_HEIGHT;
    let rows = drawn.map(|place| {
        let (collection, index) = (library.collection.clone(), found[place]);
        html! { <Row key={index} {collection} {index} {place} rows={found.len()} standing={progress.standing(index)} on_invalid={&props.on_invalid} /> }
    });
    html! {
        <>
            {tally(progress, library.collection.entries().len(), &filter)}
            <input type="search" placeholder="Search by title or number" aria-label="Search levels"
                value={(*query).clone()} {oninput} />
            if is_stale {
                <p class="muted levels awaited" role="status">{"Loading…"}</p>
            } else if found.is_empty() {
                <p class="muted levels" role="status">{"No level matches."}</p>
            } else {
                <div class="levels" ref={list} role="listbox" aria-label="Levels" tabindex="0"
                    aria-activedescendant={active} {onscroll} {onkeydown} {onclick}>
                    <div role="presentation" style={format!("--row:{ROW_HEIGHT}px;padding-top:{above}px;min-height:{}px", found.len() * ROW_HEIGHT)}>
                        {for rows}
                    </div>
                </div>
            }
        </>
    }
}

/// Those of the indices in `order` whose level's number, title or own author has every word of `query`.
fn search(collection: &Collection, query: &str, mut order: Vec<usize>) -> Vec<usize> {
    let query = query.to_lowercase();
    let matches = |entry: &Entry| {
        let author = entry
            .author()
            .map(clip)
            .filter(|&name| Some(name) != collection.author().map(clip));
        let text = format!(
            "{} {} {}",
            entry.number(),
            title(entry),
            author.unwrap_or("")
        )
        .to_lowercase();
        query.split_whitespace().all(|word| text.contains(word))
    };
    order.retain(|&index| query.is_empty() || matches(&collection.entries()[index]));
    order
}

/// If `key` moves through the list: the index of the valid level that it leads to, if any.
fn target(
    key: &str,
    place: Option<usize>,
    found: &[usize],
    collection: &Collection,
) -> Option<Option<usize>> {
    let last = found.len().checked_sub(1)?;
    let by = |rows| place.map_or(0, |place| place.saturating_add_signed(rows).min(last));
    let (start, goes_down) = match key {
        "ArrowDown" => (by(1), true),
        "ArrowUp" => (by(-1), false),
        "PageDown" => (by(PAGE_ROWS), true),
        "PageUp" => (by(-PAGE_ROWS), false),
        "Home" => (0, true),
        "End" => (last, false),
        _ => return None,
    };
    let is_valid = |index: &&usize| collection.entries()[**index].level().is_ok();
    Some(match goes_down {
        true => found[start..].iter().find(is_valid).copied(),
        false => found[..=start].iter().rfind(is_valid).copied(),
    })
}

/// Scrolls as little as brings the row at `place` into view.
fn reveal(list: &Element, place: usize) {
    let (top, height) = match list.query_selector("[aria-selected=true]") {
        Ok(Some(row)) => {
            let row: HtmlElement = row.unchecked_into();
            (row.offset_top(), row.offset_height())
        }
        _ => ((place * ROW_HEIGHT) as i32, ROW_HEIGHT as i32),
    };
    let least = top + height - list.client_height();
    list.set_scroll_top(list.scroll_top().max(least).min(top));
}

fn row_id(index: usize) -> String {
    format!("level-{}", index + 1)
}

#[derive(PartialEq, Properties)]
struct RowProps {
    collection: Rc<Collection>,
    index: usize,
    /// Where it is among the `rows` that the search found.
    place: usize,
    rows: usize,
    standing: Standing,
    on_invalid: Callback<usize>,
}

#[component]
fn Row(props: &RowProps) -> Html {
    let (library, store) = (use_library(), use_store());
    let RowProps {
        index, place, rows, ..
    } = *props;
    let entry = &props.collection.entries()[index];
    let built = use_memo(entry.clone(), |entry| {
        entry.level().map(|level| {
            let from_file = FileGames::glance(entry, &level).games;
            (thumbnail(&level), store.games(Rc::new(level), from_file))
        })
    });
    let (picture, detail, standing) = match &*built {
        Ok((picture, games)) => {
            let level = &games.level;
            let boxes = text::count(level.start().boxes().len(), "box");
            let detail = match library
                .ranking
                .as_ref()
                .and_then(|it| *it.estimates.get(index)?)
            {
                Some(estimate) => text::difficulty(estimate),
                None => format!("{} × {} · {boxes}", level.width(), level.height()),
            };
            (picture.clone(), detail, mark(&games.list(), props.standing))
        }
        Err(error) => (
            icon("alert"),
            super::sentence(&error.cause),
            Html::default(),
        ),
    };
    let (is_chosen, is_valid) = (library.chosen.index == index, built.is_ok());
    let on_invalid = props.on_invalid.clone();
    let onclick = move |_| match is_valid {
        true => library.choose(index),
        false => on_invalid.emit(index),
    };
    let title = title(entry);
    let number = (!title.ends_with(&format!(" {}", index + 1))).then(|| format!("{}. ", index + 1));
    html! {
        <div id={row_id(index)} class={classes!("level", (!is_valid).then_some("invalid"))} role="option"
            aria-selected={is_chosen.to_string()} aria-posinset={(place + 1).to_string()} aria-setsize={rows.to_string()}
            {onclick}>
            <span class="thumbnail">{picture}</span>
            <span class="name"><span class="muted">{number}</span><bdi>{title}</bdi></span>
            <span class="detail muted small">{detail}</span>
            {standing}
        </div>
    }
}

/// How far the user has got with a level, and with whose help.
fn mark(games: &[KeptGame], standing: Standing) -> Html {
    let solvers = games.iter().filter(|game| game.is_solution);
    let is_begun = games.iter().any(|game| game.origin <= Origin::Helped);
    let (name, picture, label) = match solvers.map(|game| game.origin).min() {
        _ if standing == Standing::AtPar => ("player", "star", "Solved by you, at par"),
        best if standing > Standing::Unsolved && best.is_none_or(|it| it > Origin::Earlier) => {
            ("player", "check", "Solved by you, as a copy")
        }
        Some(origin) => {
            let (picture, label) = credit(origin);
            (origin.name(), picture, label)
        }
        None if is_begun => ("begun", "begun", "Begun"),
        None => return Html::default(),
    };
    html! { <span class="standing" role="img" aria-label={label} title={label} data-by={name}>{icon(picture)}</span> }
}

/// The icon of a solution from `origin`, and its meaning.
pub const fn credit(origin: Origin) -> (&'static str, &'static str) {
    match origin {
        Origin::Player => ("check", "Solved by you"),
        Origin::Helped => ("check-half", "Solved with help"),
        Origin::Earlier => ("check", "Solved in an earlier release"),
        Origin::Solver => ("chip", "Solved by the solver"),
        Origin::File => ("open", "Solved in its file"),
        Origin::Pasted => ("paste", "A solution was pasted"),
        Origin::Link => ("link", "A solution came in a link"),
    }
}

fn thumbnail(level: &Level) -> Html {
    let start = level.start();
    let layer = |colour: &str, is_covered: &dyn Fn(Cell) -> bool| {
        let d = cell_path(level.cells().filter(|&cell| is_covered(cell)));
        html! { <path {d} fill={format!("var(--{colour})")} /> }
    };
    html! {
        <svg viewBox={format!("0 0 {} {}", level.width(), level.height())} aria-hidden="true">
            {layer("floor-dark", &|cell| level.is_inside(cell))}
            {layer("wall", &|cell| level.is_wall(cell))}
            {layer("packed", &|cell| level.is_goal(cell))}
            {layer("box", &|cell| start.has_box(cell) && !level.is_goal(cell))}
            {layer("player", &|cell| cell == start.player())}
        </svg>
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LEVELS: &str = "Écu\n5#|#@$.#|5#\n\nBroken\n5#|#$.#|5#\n\n5#|#@$.#|5#\nAuthor: Ann";

    #[test]
    fn search_takes_numbers_titles_and_authors_in_any_case() {
        let collection = Collection::parse(LEVELS).unwrap();
        for (query, found) in [
            ("", &[0, 1, 2][..]),
            ("éCU", &[0]),
            ("2 bro", &[1]),
            ("ann", &[2]),
            ("x", &[]),
        ] {
            assert_eq!(search(&collection, query, vec![0, 1, 2]), found);
        }
    }

    #[test]
    fn keys_step_over_invalid_levels() {
        let collection = Collection::parse(LEVELS).unwrap();
        let target = |key, place| target(key, Some(place), &[0, 1, 2], &collection);
        assert_eq!(target("ArrowDown", 0), Some(Some(2)));
        assert_eq!(target("ArrowUp", 2), Some(Some(0)));
        assert_eq!(target("PageDown", 2), Some(Some(2)));
        assert_eq!(target("x", 0), None);
    }
}
