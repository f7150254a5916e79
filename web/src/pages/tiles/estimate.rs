//! Each table's share of the estimate, beside Manhattan distance.

use sokoscope_worker::jobs::tiles::Reading;
use yew::prelude::*;

use super::board::miniature;
use super::state::State;
use super::{loading, table_style};
use crate::components::{Chart, Series, stat};

pub fn view(state: &State) -> Html {
    let reading = state
        .readings
        .get(state.line.made)
        .or(state.readings.last());
    html! {
        <section class="panel estimate">
            <h2>{"The estimate"}</h2>
            {state.loading.map(loading).unwrap_or_default()}
            {reading.map(|reading| shares(state, reading)).unwrap_or_default()}
        </section>
    }
}

fn estimate(reading: &Reading) -> usize {
    reading.direct.max(reading.mirrored.unwrap_or(0))
}

fn shares(state: &State, reading: &Reading) -> Html {
    // One scale for the whole line, so that the bars shrink as the tiles come home.
    let all = state.readings.iter().flat_map(|reading| &reading.shares);
    let longest = all.map(|&(_, value)| value).fold(10, usize::max);
    let rows = state.groups.iter().zip(&reading.shares).enumerate();
    let rows = rows.map(|(index, (group, &(manhattan, value)))| {
        let (name, class) = table_style(index);
        let explanation = match value.saturating_sub(manhattan) {
            0 => format!("Manhattan distance {manhattan}, and no detours"),
            extra => format!("Manhattan distance {manhattan}, plus {extra} in detours"),
        };
        let percent = |moves| moves * 100 / longest;
        let style = format!("--manhattan:{}%;--value:{}%", percent(manhattan), percent(value));
        html! {
            <li {class} data-testid="share" data-manhattan={manhattan.to_string()} data-value={value.to_string()}>
                {miniature(state.board(), &state.goal(), group)}
                <p><b>{format!("Table {name}")}</b><b>{crate::text::count(value, "move")}</b></p>
                <div class="share" {style} />
                <p class="muted small">{explanation}</p>
            </li>
        }
    });
    let conclusion = match (state.distance(), estimate(reading)) {
        (_, least) if least < 2 || !state.is_solvable() => String::new(),
        (Some(distance), least) => {
            format!("This board needs at least {least} moves; the true distance is {distance}.")
        }
        (None, least) => format!("This board needs at least {least} moves."),
    };
    let (sum, remark) = match reading.mirrored {
        _ if !state.size().takes_tables() => (
            "With conflicts",
            "Pattern tables are for boards of up to 32 cells. Here the estimate adds two moves \
             for each tile that must leave its own row or column to let another pass. ",
        ),
        Some(_) => (
            "Sum of tables",
            "The board’s mirror image is as far from the goal, so the larger sum counts. ",
        ),
        None => ("Sum of tables", ""),
    };
    html! {
        <>
            <ul>{for rows}</ul>
            <dl class="stats">
                {stat("Manhattan", reading.manhattan as u64, None)}
                {stat(sum, reading.direct as u64, None)}
                {reading.mirrored.map(|sum| stat("Mirrored sum", sum as u64, None))}
            </dl>
            <p class="muted small">{remark}{conclusion}</p>
        </>
    }
}

/// The estimates along the solution, against the moves that it has left.
pub fn chart(state: &State) -> Option<Html> {
    let readings = state.solution().and(state.readings.get(state.origin..))?;
    if readings.len() < 2 || state.readings.len() != state.line.boards.len() {
        return None;
    }
    let series = |name: &'static str, value: &dyn Fn(usize) -> usize| Series {
        name: name.into(),
        points: (0..readings.len())
            .map(|step| (step as f64, value(step) as f64))
            .collect(),
    };
    let series = vec![
        series("Moves left", &|step| readings.len() - 1 - step),
        series(
            if state.groups.is_empty() {
                "With conflicts"
            } else {
                "Tables"
            },
            &|step| estimate(&readings[step]),
        ),
        series("Manhattan", &|step| readings[step].manhattan),
    ];
    let label =
        "Along the solution, the estimate stays between Manhattan distance and the moves left";
    Some(html! {
        <section class="panel along">
            <h2>{"The estimate along the solution"}</h2>
            <Chart {label} {series} unit=" moves" />
        </section>
    })
}
