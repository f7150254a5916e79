//! One board under every kind of table: bytes against nodes.

use sokoscope_core::tiles::BlankRule;
use sokoscope_worker::jobs::tiles::{Errand, SCHEMES, Scheme, Search};
use yew::prelude::*;

use super::state::{Action, Run};
use super::{Handle, search, send, tables_name};
use crate::components::{Button, choose};
use crate::text;

pub const DEFAULT_CAP: u32 = 20_000_000;
const CAPS: [u32; 4] = [100_000, 2_000_000, DEFAULT_CAP, 200_000_000];

pub fn view(state: &Handle, cap: &UseStateHandle<u32>) -> Html {
    let (errand, set_cap) = (Errand::Compare(**cap), cap.setter());
    let button = if state.job(errand).is_some() {
        html! { <Button label="Stop comparing" icon="stop" onclick={send(state, move |()| Action::Stop(errand))} /> }
    } else {
        let onclick = send(state, move |()| Action::Start(errand));
        html! { <Button label="Compare" class="primary" testid="compare" disabled={!state.is_solvable()} {onclick} /> }
    };
    let cap_name = |cap: u32| format!("{} boards", text::number(cap.into()));
    html! {
        <section class="panel compare">
            <h2>{"Memory against time"}</h2>
            <p>
                {"Solve the board on show once with each kind of table, for the groups of \
                  the estimate. They differ in the bytes they take and the boards that a proof must generate."}
            </p>
            <div class="row setup">
                {button}
                {choose("Cap on each row", &CAPS, cap_name, **cap, Callback::from(move |cap| set_cap.set(cap)))}
            </div>
            {table(state.comparing.as_ref())}
        </section>
    }
}

fn table(run: Option<&Run>) -> Html {
    let searches = run.map_or(&[][..], |run| &run.searches);
    let is_running = run.is_some_and(|run| run.is_running);
    let row = |index: usize, name: String, meaning: &'static str| {
        let search = searches.get(index);
        let outcome = match search {
            Some(search) => outcome(search, is_running),
            None if is_running && index == searches.len() => "Building…".into(),
            None => String::new(),
        };
        html! {
            <tr data-testid="comparison">
                <th scope="row">{name}<span class="muted small">{meaning}</span></th>
                {measures(searches, index)}
                <td>{outcome}</td>
            </tr>
        }
    };
    let group = |title: &'static str, meaning: &'static str, rule: Option<BlankRule>| {
        let schemes = (1..)
            .zip(SCHEMES)
            .filter(|(_, scheme)| Some(scheme.0) == rule);
        html! {
            <tbody>
                <tr><th colspan="4" scope="rowgroup"><b>{title}</b><span class="muted small">{meaning}</span></th></tr>
                {rule.is_none().then(|| row(0, "Manhattan".into(), "rows and columns from home"))}
                {for schemes.map(|(index, scheme)| row(index, name(scheme), meaning_of(scheme)))}
            </tbody>
        }
    };
    html! {
        <table>
            {run.map(|run| html! { <caption class="muted small">{format!("{} tables, for the board {}", tables_name(run.job.choice, &run.job.board), run.job.board)}</caption> })}
            <thead>
                <tr>{for ["Tables", "Bytes", "Boards generated", "Result"].map(|title| html! { <th scope="col">{title}</th> })}</tr>
            </thead>
            {group("No table", "Each tile is on its own.", None)}
            {group("Blank ignored", "A tile may step to any cell that its group leaves free.", Some(BlankRule::Ignored))}
            {group("Blank minimized", "The blank must get there first, so the tiles can wall it off.", Some(BlankRule::Minimized))}
        </table>
    }
}

/// The cells for the bytes and the nodes of one of `searches`, each shaded by its share of the most.
pub fn measures(searches: &[Search], index: usize) -> Html {
    let cell = |measure: fn(&Search) -> u64| {
        let most = searches.iter().map(measure).fold(1, u64::max);
        let value = searches.get(index).map(measure);
        let style = value.map(|value| format!("--share:{}%", (value * 100).div_ceil(most)));
        html! { <td class="measure" {style}>{value.map(text::number)}</td> }
    };
    html! { <>{cell(|search| search.bytes as u64)}{cell(|search| search.generated)}</> }
}

fn name((_, encoding, compress): Scheme) -> String {
    match compress {
        1 => encoding.into(),
        _ => format!("{encoding} of {compress}"),
    }
}

fn meaning_of((_, encoding, _): Scheme) -> &'static str {
    match encoding {
        "byte" => "the distance itself",
        "nibble" => "only what it adds to Manhattan",
        "sparse" => "the same, with the zeros left out",
        "mod3" => "enough to tell one more from one less",
        "bit" => "the same, with help from parity",
        _ => "the least of each run, which loses detail",
    }
}

pub fn outcome(search: &Search, is_running: bool) -> String {
    let length = text::count(search.solution.as_ref().map_or(0, Vec::len), "move");
    match search.is_over {
        true if search.is_proved() => format!("{length} in {}", search::duration(search)),
        true => format!("Reached the cap at {length}"),
        false if is_running => "Searching…".into(),
        false => "Stopped".into(),
    }
}
