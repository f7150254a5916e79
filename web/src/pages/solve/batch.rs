//! Works through the open collection, a level at a time.

use std::rc::Rc;

use sokoscope_core::format;
use sokoscope_core::solve::{Progress, Status};
use yew::prelude::*;

use super::outcome::{goal_name, headline, lengths};
use super::teams;
use crate::board::Tone;
use crate::components::{Button, Select};
use crate::library::use_library;
use crate::settings::use_settings;
use crate::store::use_store;
use crate::text;

/// The rows on show at a time.
const PAGE: usize = 200;

/// How one level ended.
struct Row {
    status: &'static str,
    verdict: AttrValue,
    tone: Tone,
    /// Moves and pushes.
    lengths: Option<(usize, usize)>,
    seconds: f64,
}

impl Row {
    fn new(progress: &Progress) -> Self {
        let (verdict, tone) = headline(progress);
        let lengths = progress.solution.as_ref().map(lengths);
        Self {
            status: progress.status.name(),
            verdict: verdict.into(),
            tone,
            lengths,
            seconds: progress.seconds,
        }
    }

    fn invalid(cause: String) -> Self {
        Self {
            status: "invalid",
            verdict: cause.into(),
            tone: Tone::Bad,
            lengths: None,
            seconds: 0.0,
        }
    }

    fn view(&self, entry: &format::Entry) -> Html {
        let (moves, pushes) = self.lengths.unzip();
        let number = |count: Option<usize>| count.map(|count| text::number(count as u64));
        html! {
            <tr data-testid="result" data-status={self.status}>
                <td><span class="muted">{entry.number()}</span>{" "}{entry.title()}</td>
                <td class={self.tone.class()}>{&self.verdict}</td>
                <td>{number(moves)}</td>
                <td>{number(pushes)}</td>
                <td>{text::duration(self.seconds)}</td>
            </tr>
        }
    }
}

#[component]
pub fn SolveAll() -> Html {
    let collection = use_library().collection.clone();
    let (settings, store) = (*use_settings(), use_store());
    let rows = use_mut_ref(Vec::<Row>::new);
    let live = use_state(Progress::default);
    let is_running = use_state(|| true);
    let chosen_page = use_state(|| None);
    let (done, total) = (rows.borrow().len(), collection.entries().len());

    let finish = {
        let (rows, live) = (rows.clone(), live.setter());
        Callback::from(move |row| {
            rows.borrow_mut().push(row);
            live.set(Progress::default());
        })
    };
    use_effect_with((done, *is_running), {
        let (collection, finish, live) = (collection.clone(), finish.clone(), live.setter());
        move |&(done, is_running)| {
            let entry = collection.entries().get(done).filter(|_| is_running);
            let level = entry.map(|entry| entry.level().map_err(|error| error.cause.to_string()));
            let level = level
                .and_then(|level| level.map_err(|cause| finish.emit(Row::invalid(cause))).ok());
            let tasks = level.map(Rc::new).map(|level| {
                let solved = level.clone();
                let on_progress = move |progress: Progress| {
                    if progress.status == Status::Running {
                        return live.set(progress);
                    }
                    if let Some(solution) = &progress.solution {
                        store.record(&solved, solution);
                    }
                    finish.emit(Row::new(&progress));
                };
                teams::start(&level, &settings, None, on_progress.into())
            });
            move || drop(tasks)
        }
    });

    let rows = rows.borrow();
    let solved = rows
        .iter()
        .filter(|row| row.status == Status::Solved.name())
        .count();
    let seconds = rows.iter().map(|row| row.seconds).sum::<f64>();
    let is_working = *is_running && done < total;
    let skipped = Progress {
        status: Status::Stopped,
        ..Progress::clone(&live)
    };
    let pages = done.div_ceil(PAGE).max(1);
    let page = chosen_page.unwrap_or(pages - 1);
    let shown = rows
        .iter()
        .zip(collection.entries())
        .skip(page * PAGE)
        .take(PAGE);
    let ranges = (0..pages)
        .map(|page| format!("{}–{}", page * PAGE + 1, total.min((page + 1) * PAGE)).into());
    html! {
        <>
            <div class="heading" data-testid="batch" data-done={done.to_string()} data-solved={solved.to_string()}>
                <p>
                    <strong>{format!("{solved} solved")}</strong>
                    {format!(" of {done} tried, in {}", text::duration(seconds))}
                </p>
                <Button label="Skip" disabled={!is_working} onclick={finish.reform(move |()| Row::new(&skipped))} />
                <Button
                    label={if *is_running { "Stop" } else { "Go on" }}
                    testid="batch-stop"
                    disabled={done == total}
                    onclick={move |()| is_running.set(!*is_running)}
                />
            </div>
            <progress aria-label="Levels tried" max={total.to_string()} value={done.to_string()} />
            <p class="muted small">
                if is_working {
                    {format!("Level {} of {total}: {}, {}. ", done + 1, headline(&live).0.to_ascii_lowercase(), text::duration(live.seconds))}
                }
                {format!("{}, at most {} s a level.", goal_name(settings.search.goal), settings.search.seconds)}
            </p>
            <div class="results" role="group" aria-label="Results" tabindex="0">
                <table>
                    <thead><tr>{for ["Level", "Result", "Moves", "Pushes", "Time"].map(|name| html! { <th>{name}</th> })}</tr></thead>
                    <tbody>{for shown.map(|(row, entry)| row.view(entry))}</tbody>
                </table>
            </div>
            if pages > 1 {
                <Select label="Levels shown" options={ranges.collect::<Vec<_>>()} selected={page} onchange={move |page| chosen_page.set(Some(page))} />
            }
        </>
    }
}
