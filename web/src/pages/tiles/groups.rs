//! The user's own groups: painted on the goal, built, and run against the presets.

use sokoscope_worker::jobs::tiles::{Errand, Painting};
use yew::prelude::*;

use super::compare::{measures, outcome};
use super::state::{Action, Run};
use super::{Handle, progress, send, setup, table_style};
use crate::components::Button;
use crate::text;

#[derive(PartialEq, Properties)]
pub struct GroupsProps {
    pub state: Handle,
    pub painting: Painting,
    /// The most boards that a search may generate.
    pub cap: u32,
}

/// The ways to place `tiles` tiles on `cells` cells.
fn entries(cells: usize, tiles: usize) -> u64 {
    (cells - tiles + 1..=cells).map(|it| it as u64).product()
}

#[component]
pub fn Groups(
    &GroupsProps {
        ref state,
        painting,
        cap,
    }: &GroupsProps,
) -> Html {
    let brush = use_state(|| 0);
    let (goal, start, is_blank_last) = (state.goal(), state.line[0], state.choice.is_blank_last);
    let paint = Callback::from(move |painting| {
        setup::address(&start, is_blank_last, Some(painting)).replace()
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
    let entries = |tiles| entries(goal.size().cells(), tiles);
    let brushes = (0..).zip(&sizes).map(|(group, &tiles)| {
        let ((name, class), choose) = (table_style(usize::from(group)), brush.setter());
        html! {
            <button type="button" {class} aria-pressed={(group == *brush).to_string()} onclick={move |_| choose.set(group)}>
                <b>{format!("Group {name}")}</b>
                <span class="small">{match tiles {
                    0 => "empty".into(),
                    _ => format!("{}, {} entries", text::count(tiles, "tile"), text::number(entries(tiles))),
                }}</span>
            </button>
        }
    });
    let filled = || sizes.iter().copied().filter(|&tiles| tiles > 0);
    let bytes = text::number(filled().map(|tiles| entries(tiles).div_ceil(2)).sum());
    let (is_buildable, size) = match filled().max() {
        None => (
            false,
            "Pick a group, and click the tiles that belong to it.".into(),
        ),
        Some(Painting::MOST_TILES) if goal.size().width() == 4 => (
            true,
            format!("The tables will take {bytes} bytes, and 150 MB and several seconds to build."),
        ),
        Some(..=Painting::MOST_TILES) => (true, format!("The tables will take {bytes} bytes.")),
        Some(_) => (
            false,
            format!(
                "The tables would take {bytes} bytes. A group may have {} tiles here.",
                Painting::MOST_TILES
            ),
        ),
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
                {(goal.size().width() == 4).then_some(" The first run fetches the 5.8 MB of 6-6-3.")}
            </p>
            <div class="row easel">
                <div class="canvas" role="group" aria-label="Tiles to paint" style={format!("--side:{}", goal.size().width())}>{for cells}</div>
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
        0 if run.is_running => Some(progress("Building your tables", run.loading.unwrap_or(0))),
        _ => run.loading.map(super::loading),
    }
}

fn table(run: &Run) -> Html {
    let Errand::Contest(painting, _) = run.job.errand else {
        return Html::default();
    };
    let names: &[&str] = match run.job.board.size().width() {
        4 => &["Yours", "Manhattan", "5-5-5", "6-6-3"],
        _ => &["Yours", "Manhattan", "4-4"],
    };
    let rows = names.iter().enumerate().map(|(index, &name)| {
        let search = run.searches.get(index);
        let tenths = search.map(|search| (10.0 * search.typical).round() as u32);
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
