//! Solve all and Optimise all: the open collection's levels in turn, and a table of how each went.

mod runner;
mod sweep;
mod table;

use std::rc::Rc;

use sokoscope_core::format::Entry;
use sokoscope_core::optimize::Prefer;
use sokoscope_core::solve::{Progress, Status};
use yew::prelude::*;

use super::outcome::{goal_name, headline};
use crate::board::Tone;
use crate::browser::{random_id, use_kept_focus};
use crate::components::{Button, Select, choose};
use crate::library::use_library;
use crate::settings::use_settings;
use crate::store::use_store;
use crate::{notice, text};
use runner::use_runner;
use sweep::{BLUR_ROWS, Chore, Event, Sweep};
use table::{PAGE, Row, Table};

const SECONDS: [u32; 5] = [1, 3, 10, 30, 60];

#[component]
pub fn SolveAll() -> Html {
    html! { <Batch chore={Chore::Solve} /> }
}

#[component]
pub fn OptimizeAll() -> Html {
    let (prefer, seconds) = (use_state(|| Prefer::Trips), use_state(|| SECONDS[0]));
    let (set_prefer, set_seconds) = (prefer.setter(), seconds.setter());
    let chore = Chore::Optimize(*prefer, *seconds);
    html! {
        <>
            <p class="muted">{"Shortens the best solution of each level that has one. The originals stay among its games."}</p>
            <div class="options">
                {choose("Fewer", Prefer::ALL, Prefer::name, *prefer, (move |it| set_prefer.set(it)).into())}
                {choose("Time for a level", &SECONDS, |it| format!("{it} s"), *seconds, (move |it| set_seconds.set(it)).into())}
            </div>
            <Batch {chore} />
        </>
    }
}

#[derive(PartialEq, Properties)]
struct BatchProps {
    chore: Chore,
}

/// Another collection or another chore starts a sweep of its own.
#[component]
fn Batch(&BatchProps { chore }: &BatchProps) -> Html {
    let library = use_library();
    let subject = use_memo((library.collection.clone(), chore), |_| random_id());
    html! { <><Sweeping key={subject.as_str()} {chore} /></> }
}

#[component]
fn Sweeping(&BatchProps { chore }: &BatchProps) -> Html {
    let (library, settings, store) = (use_library(), *use_settings(), use_store());
    let sweep = use_reducer(|| {
        let name = match chore {
            Chore::Solve => settings.search.goal.name().into(),
            Chore::Optimize(prefer, _) => format!("fewer-{}", prefer.name()),
        };
        let table = Table::open(&store, &library, &name);
        Sweep::new(store, library.collection.clone(), (settings, chore), table)
    });
    let send = use_callback(sweep.dispatcher(), |event, sweep| sweep.dispatch(event));
    // The handle would read the latest state, and not the one that is being drawn.
    let sweep = Rc::new(Sweep::clone(&sweep));
    use_runner(&sweep, &send);
    html! { <Results {sweep} {send} /> }
}

#[derive(Properties)]
struct ResultsProps {
    sweep: Rc<Sweep>,
    send: Callback<Event>,
}

/// Only what is published is drawn.
impl PartialEq for ResultsProps {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.sweep.shown, &other.sweep.shown)
    }
}

#[component]
fn Results(ResultsProps { sweep, send }: &ResultsProps) -> Html {
    let chosen_page = use_state(|| None);
    let frame = use_kept_focus(&[".results"]);
    let on = |event: fn() -> Event| {
        send.reform(move |()| {
            notice::clear_error();
            event()
        })
    };
    let (collection, chore, search) = (&sweep.collection, sweep.chore, sweep.settings.search);
    let (rows, live, is_running) = (
        &sweep.shown.table.rows,
        &sweep.shown.live,
        sweep.is_running(),
    );
    let total = collection.entries().len();
    let done = rows.len().min(total);
    let solved = rows.iter().filter(|row| row.lengths.is_some()).count();
    let seconds = rows.iter().map(|row| row.seconds).sum::<f64>();
    let (lead, rest, terms) = match chore {
        Chore::Solve => {
            let limit = is_running.then(|| format!(", at most {} s a level", search.seconds));
            let terms = format!("{}{}.", goal_name(search.goal), limit.unwrap_or_default());
            (
                format!("{solved} solved"),
                format!(" of {done} tried"),
                terms,
            )
        }
        Chore::Optimize(prefer, _) => {
            let gains = || rows.iter().filter_map(|row| row.gain);
            let shortened = gains().filter(|(old, new)| new < old).count();
            let [old, new] = [gains().map(|it| it.0).sum(), gains().map(|it| it.1).sum()]
                .map(|sum: usize| text::number(sum as u64));
            let terms =
                (solved > 0).then(|| format!("In all, from {old} to {new} {}.", prefer.name()));
            let rest = format!(" of {}", text::count(solved, "solution"));
            (
                format!("{shortened} shortened"),
                rest,
                terms.unwrap_or_default(),
            )
        }
    };
    let pages = done.div_ceil(PAGE).max(1);
    let page = chosen_page.unwrap_or(pages).min(pages - 1);
    let first = match *chosen_page {
        None if sweep.shown.is_blur => done.saturating_sub(BLUR_ROWS),
        _ => page * PAGE,
    };
    let entries = &collection.entries()[first..done];
    let shown = rows[first..].iter().zip(entries).take(PAGE);
    let ranges = (0..pages)
        .map(|page| format!("{}–{}", page * PAGE + 1, total.min((page + 1) * PAGE)).into());
    let best = (live.solution.as_ref()).map(|moves| {
        format!(
            "Best so far: {}. ",
            text::length(moves.len(), moves.pushes())
        )
    });
    let summary = html! {
        <>
            <strong>{sweep.is_earlier.then_some("Earlier run: ")}{lead}</strong>
            {format!("{rest}, in {}", text::duration(seconds))}
        </>
    };
    let results = html! {
        <>
            <progress aria-label="Levels tried" max={total.to_string()} value={done.to_string()} />
            <p class="muted small" data-testid="batch-live">
                if is_running {
                    {format!("Level {} of {total}: {}, {}. ", done + 1, headline(live).0.to_ascii_lowercase(), text::duration(live.seconds))}
                    {best.unwrap_or_default()}
                }
                {terms}
            </p>
            <div class="results" role="group" aria-label="Results" tabindex="0">
                <table>
                    <thead><tr>{for ["Level", "Result", "Moves", "Pushes", "Time"].map(|name| html! { <th>{name}</th> })}</tr></thead>
                    <tbody>{for shown.map(|(row, entry)| view_row(row, entry, chore))}</tbody>
                </table>
            </div>
            if pages > 1 {
                <Select label="Levels shown" options={ranges.collect::<Vec<_>>()} selected={page} onchange={move |page| chosen_page.set(Some(page))} />
            }
        </>
    };
    // An earlier optimisation was about the solutions of its day, and had a time limit of its own.
    if sweep.is_earlier && chore != Chore::Solve {
        return html! {
            <div class="stack" ref={frame}>
                <div class="row batch" data-testid="batch" data-done="0" data-solved="0">
                    <p>{"Not started."}</p>
                    if done < total {
                        <Button label="Go on with the earlier run" onclick={on(|| Event::GoOn)} />
                    }
                    <Button label="Start" class="primary" testid="batch-stop" onclick={on(|| Event::StartAgain)} />
                </div>
                <details data-testid="batch-earlier"><summary>{summary}</summary><div class="stack">{results}</div></details>
            </div>
        };
    }
    html! {
        <div class="stack" ref={frame}>
            <div class="row batch" data-testid="batch" data-done={done.to_string()} data-solved={solved.to_string()}>
                <p>{summary}</p>
                if is_running {
                    <Button label="Skip" onclick={on(|| Event::Skip)} />
                } else if done > 0 {
                    <Button label="Start again" testid="batch-again" onclick={on(|| Event::StartAgain)} />
                }
                <Button
                    label={if is_running { "Stop" } else if done > 0 { "Go on" } else { "Start" }}
                    class={if is_running || done > 0 { "" } else { "primary" }}
                    testid="batch-stop"
                    disabled={done == total}
                    onclick={on(if is_running { || Event::Stop } else { || Event::GoOn })}
                />
            </div>
            if sweep.has_failed {
                <p class="callout tone-bad" role="alert" data-testid="batch-failed">
                    {format!("Level {} was not tried, because no background worker could start on it. Check the connection, and try again.", done + 1)}
                </p>
            }
            {results}
        </div>
    }
}

fn view_row(row: &Row, entry: &Entry, chore: Chore) -> Html {
    let (verdict, tone) = match (row.status, chore, row.gain) {
        (None, ..) => {
            let cause = entry.level().err().map(|error| error.cause.to_string());
            (cause.unwrap_or_default(), Tone::Bad)
        }
        (_, Chore::Optimize(prefer, _), Some((old, new))) if new < old => {
            (format!("{old} → {new} {}", prefer.name()), Tone::Good)
        }
        (_, Chore::Optimize(prefer, _), Some(_)) => {
            (format!("No fewer {}", prefer.name()), Tone::Neutral)
        }
        (Some(Status::Exhausted), Chore::Optimize(..), _) => {
            ("No solution to shorten".into(), Tone::Neutral)
        }
        (Some(status), ..) if status != Status::Solved && row.lengths.is_some() => {
            ("Solved, not proved shortest".into(), Tone::Good)
        }
        (Some(status), ..) => {
            let (verdict, tone) = headline(&Progress {
                status,
                ..Progress::default()
            });
            (verdict.into(), tone)
        }
    };
    let (moves, pushes) = row.lengths.unzip();
    let number = |count: Option<usize>| count.map(|count| text::number(count as u64));
    html! {
        <tr data-testid="result" data-status={row.status_name()}>
            <td><span class="muted">{entry.number()}</span>{" "}{entry.title()}</td>
            <td class={tone.class()}>{verdict}</td>
            <td>{number(moves)}</td>
            <td>{number(pushes)}</td>
            <td>{text::duration(row.seconds)}</td>
        </tr>
    }
}
