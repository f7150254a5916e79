//! The Solve button, and what the search is doing.

use sokoscope_worker::jobs::tiles::{Choice, Errand, Search};
use yew::prelude::*;

use super::state::{Action, State};
use super::{Handle, send, tables_name};
use crate::components::{Bars, Button, choose, stat};
use crate::text;

pub fn button(state: &Handle) -> Html {
    if state.is_solving() {
        let onclick = send(state, |()| Action::Stop(Errand::Play));
        return html! { <Button label="Stop" icon="stop" testid="stop" {onclick} /> };
    }
    let onclick = send(state, |()| Action::Start(Errand::Play));
    let label = if state.would_search_longer() {
        "Try longer"
    } else {
        "Solve"
    };
    html! { <Button {label} class="primary" testid="solve" disabled={!state.is_solvable()} {onclick} /> }
}

pub fn status(state: &Handle) -> Html {
    let (status, tone, sentence) = verdict(state);
    let shorter = state.shorter().map(|length| {
        let label = format!("Go back and take the {}", text::count(length, "move"));
        html! { <Button {label} testid="shorter" onclick={send(state, |()| Action::TakeShorter)} /> }
    });
    html! {
        <>
            <p class={classes!("callout", tone)} role="status" data-testid="status" data-status={status}>{sentence}</p>
            {shorter.unwrap_or_default()}
        </>
    }
}

pub fn view(state: &Handle) -> Html {
    let none = Search::default();
    let search = state.search().unwrap_or(&none);
    let (choice, board) = (state.choice, *state.board());
    let tables = |is_strong| {
        tables_name(
            Choice {
                is_strong,
                ..choice
            },
            &board,
        )
    };
    let length = search.solution.as_ref().map_or(0, Vec::len);
    html! {
        <section class="panel">
            <h2>{"Search"}</h2>
            <dl class="stats">
                {stat("Best", length as u64, None)}
                {stat("Lower bound", search.bound as u64, None)}
                {stat("Beam width", search.width as u64, None)}
                {stat("Expanded", search.expanded, None)}
                {stat("Generated", search.generated, None)}
                {stat("Time", search.microseconds / 1000, Some(duration(search)))}
            </dl>
            <div class="row">
                if Choice::is_offered(state.size()) {
                    {choose("Tables", &[false, true], tables, choice.is_strong, send(state, Action::Strengthen))}
                }
            </div>
        </section>
    }
}

pub fn duration(search: &Search) -> String {
    text::duration(search.microseconds as f64 / 1e6)
}

/// How the proof's work grows from one bound to the next.
pub fn rounds(state: &State) -> Option<Html> {
    let rounds = Some(&state.search()?.rounds).filter(|it| !it.is_empty())?;
    let row = |&(bound, nodes)| (format!("Up to {bound} moves").into(), nodes);
    Some(html! {
        <section class="panel">
            <h2>{"Boards generated in each round of the proof"}</h2>
            <Bars rows={rounds.iter().map(row).collect::<Vec<_>>()} testid="round" />
        </section>
    })
}

/// The status's name, its tone and a sentence.
fn verdict(state: &State) -> (&'static str, &'static str, String) {
    if !state.is_solvable() {
        let why = "No moves solve this board: half of all boards cannot reach the goal. \
            Swap any two tiles and it can.";
        return ("unsolvable", "tone-bad", why.into());
    }
    let (Some(search), Some(solution)) = (state.search(), state.solution()) else {
        let (status, tone, sentence) = match &state.solving {
            Some(run) if run.is_running => ("running", "tone-accent", "Searching…"),
            Some(_) => ("stopped", "tone-warning", "Stopped."),
            None if *state.board() == state.goal() => ("idle", "tone-good", "Every tile is home."),
            None => (
                "idle",
                "",
                "Slide the tiles, type your own board, or press Solve.",
            ),
        };
        return (status, tone, sentence.into());
    };
    let length = text::count(solution.len(), "move");
    let least = format!("It needs at least {} moves", search.bound);
    match () {
        () if state.is_solving() => (
            "running",
            "tone-accent",
            format!("{length} so far, and searching. {least}."),
        ),
        () if search.is_proved() => (
            "solved",
            "tone-good",
            format!("Solved in {length}. No solution is shorter."),
        ),
        () if search.is_over => (
            "time",
            "tone-good",
            format!("Solved in {length}, perhaps not the fewest. {least}."),
        ),
        () => (
            "stopped",
            "tone-warning",
            format!(
                "Stopped. {least}, and the best found takes {}.",
                solution.len()
            ),
        ),
    }
}
