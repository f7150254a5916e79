//! The user's own groups: painted on the goal, built, and run against the presets.

use sokoscope_worker::jobs::tiles::{Choice, Errand, Painting};
use yew::prelude::*;

use super::compare::{measures, outcome};
use super::state::{Action, Run};
use super::{Handle, address, board, keeping, loading, send, table_style, tables_name};
use crate::components::Button;
use crate::store::use_store;
use crate::text;

/// A larger table is worth a word of warning.
const SLOW_ENTRIES: u64 = 15_000_000;

#[derive(PartialEq, Properties)]
pub struct GroupsProps {
    pub state: Handle,
    pub painting: Painting,
    /// The most boards that a search may generate.
    pub cap: u32,
}

#[component]
pub fn Groups(
    &GroupsProps {
        ref state,
        painting,
        cap,
    }: &GroupsProps,
) -> Html {
    let (brush, store) = (use_state(|| 0), use_store());
    let (goal, start, is_blank_last) = (state.goal(), *state.start(), state.choice.is_blank_last);
    let paint = Callback::from(move |painting| {
        keeping::keep_painting(&store, goal.size(), painting);
        address::address(&start, is_blank_last, Some(painting)).replace();
    });
    let cells = goal.tiles().iter().map(|&tile| {
        let (tile, group) = (usize::from(tile), painting.0[usize::from(tile)]);
        let (name, class) = group.map(|it| table_style(it.into())).unwrap_or_default();
        // A second click with the same colour takes the tile out.
        let mut painted = painting;
        painted.0[tile] = Some(*brush).filter(|&it| Some(it) != group);
        let label = format!("Tile {tile}, in {}", if group.is_some() { name } else { "no group" });
        html! {
            if tile == 0 {
                <i />
            } else {
                <button type="button" {class} aria-label={label} data-table={name} onclick={paint.reform(move |_| painted)}>{tile}</button>
            }
        }
    });

    let sizes: Vec<usize> = painting.groups().map(|tiles| tiles.len()).collect();
    let entries = |tiles| Painting::entries(goal.size(), tiles);
    let most = Painting::most_tiles(goal.size());
    let brushes = (0..).zip(&sizes).map(|(group, &tiles)| {
        let ((name, class), choose) = (table_style(usize::from(group)), brush.setter());
        html! {
            <button type="button" {class} aria-pressed={(group == *brush).to_string()} onclick={move |_| choose.set(group)}>
                <b>{format!("Group {name}")}</b>
                <span class="small">{match tiles {
                    0 => "empty".into(),
                    _ if tiles > most + 1 => text::count(tiles, "tile"),
                    _ => format!("{}, {} entries", text::count(tiles, "tile"), text::number(entries(tiles))),
                }}</span>
            </button>
        }
    });
    let filled = || sizes.iter().copied().filter(|&tiles| tiles > 0);
    let bytes = || text::number(filled().map(|tiles| entries(tiles).div_ceil(2)).sum());
    let (is_buildable, size) = match filled().max() {
        None => (
            false,
            "Pick a group, and click the tiles that belong to it.".into(),
        ),
        Some(tiles) if tiles > most => (
            false,
            format!("The tables would be too large. A group may have {most} tiles here."),
        ),
        Some(tiles) if entries(tiles) > SLOW_ENTRIES => (
            true,
            format!(
                "The tables will take {} bytes, and up to 150 MB and several seconds to build.",
                bytes()
            ),
        ),
        Some(_) => (true, format!("The tables will take {} bytes.", bytes())),
    };
    let errand = Errand::Contest(painting, cap);
    let button = match state.job(errand) {
        Some(_) => {
            html! { <Button label="Stop building" icon="stop" onclick={send(state, move |()| Action::Stop(errand))} /> }
        }
        None => html! {
            <Button label="Build and compare" class="primary" testid="build" disabled={!is_buildable || !state.is_solvable()}
                onclick={send(state, move |()| Action::Start(errand))} />
        },
    };
    html! {
        <section class="panel compare groups">
            <h2>{"Your own groups"}</h2>
            <p>
                {"Which tiles should share a table? Paint groups on the goal, build their tables, and solve the \
                  board on show with them and with the presets. A tile in no group counts its Manhattan distance."}
            </p>
            <div class="row easel">
                <div class="canvas" translate="no" role="group" aria-label="Tiles to paint" style={board::shape(goal.size())}>{for cells}</div>
                <div class="colours" role="group" aria-label="Groups">{for brushes}</div>
                <div class="stack">
                    <p role="status" data-testid="table-size">{size}</p>
                    <p class="muted" hidden={state.is_solvable()}>{"The board above cannot reach this goal, so there is nothing to compare on."}</p>
                    <div class="row">{button}<Button label="Clear" class="quiet" onclick={paint.reform(|()| Painting::default())} /></div>
                    {state.contest.as_ref().and_then(bar).unwrap_or_default()}
                </div>
            </div>
            {state.contest.as_ref().map(table).unwrap_or_default()}
        </section>
    }
}

fn bar(run: &Run) -> Option<Html> {
    match run.searches.len() {
        0 if run.is_running => Some(loading(run.loading.unwrap_or(0))),
        _ => run.loading.map(loading),
    }
}

fn table(run: &Run) -> Html {
    let Errand::Contest(painting, _) = run.job.errand else {
        return Html::default();
    };
    let (choice, board) = (run.job.choice, &run.job.board);
    let [small, strong] = [false, true].map(|is_strong| {
        tables_name(
            Choice {
                is_strong,
                ..choice
            },
            board,
        )
    });
    let names = &["Yours", "Manhattan", small, strong][..3 + usize::from(small != strong)];
    let rows = names.iter().enumerate().map(|(index, &name)| {
        let search = run.searches.get(index);
        let tenths = search.map(|search| search.typical);
        html! {
            <tr data-testid="contestant">
                <th scope="row">{name}</th>
                <td>{tenths.map(|tenths| format!("{}.{}", tenths / 10, tenths % 10))}</td>
                {measures(&run.searches, index)}
                <td>{search.map(|search| outcome(search, run.is_running))}</td>
            </tr>
        }
    });
    let titles = [
        "Tables",
        "Mean estimate",
        "Bytes",
        "Boards generated",
        "Result",
    ];
    html! {
        <table>
            <caption class="muted small">
                {format!("For the groups {painting} and the board {}. The mean is over 1,000 random boards.", run.job.board)}
            </caption>
            <thead><tr>{for titles.map(|title| html! { <th scope="col">{title}</th> })}</tr></thead>
            <tbody>{for rows}</tbody>
        </table>
    }
}
