//! The Solve button, and what the search is doing.

use sokoscope_worker::jobs::tiles::{Errand, Search};
use yew::prelude::*;

use super::state::{Action, State};
use super::{Handle, loading, send, setup};
use crate::components::{Bars, Button, choose, stat};
use crate::text;

pub fn view(state: &Handle) -> Html {
    let run = state.solving.as_ref();
    let search = run
        .and_then(|run| run.searches.first())
        .cloned()
        .unwrap_or_default();
    let (status, tone, sentence) = status(state, &search);
    let button = if status == "running" {
        let onclick = send(state, |()| Action::Stop(Errand::Solve));
        html! { <Button label="Stop" icon="stop" testid="stop" {onclick} /> }
    } else {
        let onclick = send(state, |()| Action::Start(Errand::Solve));
        html! { <Button label="Solve" class="primary" testid="solve" disabled={status == "unsolvable"} {onclick} /> }
    };
    let tables = |is_strong| {
        if is_strong {
            "Stronger: 6-6-3, 5.8 MB"
        } else {
            "Small: 5-5-5, 0.8 MB"
        }
    };
    html! {
        <section class="panel">
            <h2>{"Search"}</h2>
            <div class="row setup">
                {button}
                if state.size().width() == 4 {
                    {choose("Tables", &[false, true], tables, state.choice.is_strong, send(state, Action::Strengthen))}
                }
            </div>
            <p class={classes!("callout", tone)} role="status" data-testid="status" data-status={status}>{sentence}</p>
            {setup::offer(state)}
            {run.and_then(|run| run.loading).map(loading).unwrap_or_default()}
            <dl class="stats">
                {stat("Expanded", search.expanded, None)}
                {stat("Generated", search.generated, None)}
                {stat("Time", (search.seconds * 1e3) as u64, Some(text::duration(search.seconds)))}
            </dl>
        </section>
    }
}

/// How the work grows from one bound to the next.
pub fn rounds(state: &State) -> Option<Html> {
    let rounds = &state.solving.as_ref()?.searches.first()?.rounds;
    let row = |&(bound, nodes)| (format!("Up to {bound} moves").into(), nodes);
    Some(html! {
        <section class="panel">
            <h2>{"Boards generated in each round"}</h2>
            <Bars rows={rounds.iter().map(row).collect::<Vec<_>>()} testid="round" />
        </section>
    })
}

/// The status's name, its tone and a sentence.
fn status(state: &State, search: &Search) -> (&'static str, &'static str, String) {
    if !state.is_solvable() {
        let why = "No moves solve this board: half of all boards cannot reach the goal. \
            Swap any two tiles and it can.";
        return ("unsolvable", "tone-bad", why.into());
    }
    let Some(run) = &state.solving else {
        return match *state.board() == state.goal() {
            true => ("idle", "tone-good", "Every tile is home.".into()),
            false => (
                "idle",
                "",
                "Click a tile or use the arrow keys, or let the solver find the shortest way."
                    .into(),
            ),
        };
    };
    match (run.solution(), search.rounds.last()) {
        (Some(solution), _) => {
            let length = text::count(solution.len(), "move");
            (
                "solved",
                "tone-good",
                format!("Solved in {length}. No solution is shorter."),
            )
        }
        _ if run.is_running => ("running", "tone-accent", "Searching…".into()),
        (_, Some((bound, _))) => (
            "stopped",
            "tone-warning",
            format!("Stopped. It needs at least {bound} moves."),
        ),
        _ => ("stopped", "tone-warning", "Stopped.".into()),
    }
}
