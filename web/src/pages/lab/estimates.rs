//! Each heuristic's estimate beside the moves that are really left.

use std::rc::Rc;

use sokoscope_core::level::{Level, Moves, Position};
use sokoscope_core::solve::{BoxHeuristic, Status};
use sokoscope_teaching::{Guesses, Overestimate};
use sokoscope_worker::jobs::probe::{AuditReport, Auditing};
use wasm_bindgen::UnwrapThrowExt;
use yew::prelude::*;

use super::experiment::Subject;
use super::replay::{self, use_step};
use super::setup::heuristic_label;
use super::slot::Place;
use super::state::Event;
use super::{Bench, ending};
use crate::board::{Board, Mark};
use crate::components::{Button, Chart, Series};
use crate::text;

/// A level that is the lessons' example too: pairing in order costs A* four moves on it.
const MISLEADING: [&str; 6] = [
    "#######", "#@  . #", "# $   #", "# . $ #", "#     #", "#######",
];

const fn meaning(heuristic: BoxHeuristic) -> &'static str {
    match heuristic {
        BoxHeuristic::Zero => "no guess at all",
        BoxHeuristic::Manhattan => "rows and columns to the nearest goal",
        BoxHeuristic::Nearest => "pushes to the nearest goal",
        BoxHeuristic::InOrder => "rows and columns from the nth box to the nth goal",
        _ => "pushes, with a goal of its own for each box",
    }
}

#[component]
pub(super) fn Estimates(bench: &Bench) -> Html {
    let level = &bench.experiment.subject.level;
    let cursor = use_step(level.clone());
    let Some(report) = &bench.state.slot(Place::Audit).report::<Auditing>() else {
        return html! { <section class="panel">{bench.placeholder(Place::Audit, "Finding the fewest moves…")}</section> };
    };
    let line = match (&report.line, report.solving) {
        (Some((solution, guesses)), _) => along(level, solution, guesses, cursor),
        (None, Status::Unsolvable) => {
            html! { <p>{"This level has no solution, so no estimate can be too high."}</p> }
        }
        (None, status) => {
            let cause = ending(if status == Status::Solved {
                Status::OutOfMemory
            } else {
                status
            });
            html! { <p>{format!("The fewest moves could not be found ({cause}). Choose a smaller level.")}</p> }
        }
    };
    html! {
        <>
            <section class="panel estimates"><h2>{"Along a solution with the fewest moves"}</h2>{line}</section>
            if report.solving != Status::Unsolvable {
                <section class="panel estimates" data-testid="audit" data-status={report.visiting.name()}>
                    <h2>{"In every position"}</h2>
                    if report.visiting == Status::Running {
                        {bench.placeholder(Place::Audit, "Working out the truth for every position…")}
                    } else {
                        {everywhere(bench, report)}
                    }
                </section>
            }
        </>
    }
}

/// Numbers the boxes and the goals in reading order. A box on a goal has both numbers.
fn pairing(level: &Level, position: &Position) -> Vec<Mark> {
    let boxes = (1..).zip(position.boxes());
    let boxes = boxes.map(|(nth, cell)| Mark::Label(cell, nth.to_string().into()));
    let goals = (1..).zip(level.goals());
    let goals = goals.map(|(nth, cell)| Mark::Tag(cell, nth.to_string().into()));
    boxes.chain(goals).collect()
}

fn along(
    level: &Level,
    solution: &Moves,
    guesses: &[Guesses],
    cursor: (usize, Callback<usize>),
) -> Html {
    let (step, on_seek) = cursor.clone();
    let left = |step: usize| (solution.len() - step) as u32;
    let series = |name: &'static str, value: &dyn Fn(usize) -> u32| Series {
        name: name.into(),
        points: (0..guesses.len())
            .map(|at| (at as f64, value(at).into()))
            .collect(),
    };
    let plotted = BoxHeuristic::ALL
        .iter()
        .map(|&it| series(heuristic_label(it), &|at| guesses[at][it as usize]));
    let series: Vec<_> = [series("Moves left", &left)]
        .into_iter()
        .chain(plotted)
        .collect();
    let rows = BoxHeuristic::ALL.iter().map(|&heuristic| {
        let is_too_high = |&at: &usize| guesses[at][heuristic as usize] > left(at);
        let faults: Vec<usize> = (0..guesses.len()).filter(is_too_high).collect();
        let next = faults.iter().find(|&&at| at > step).or(faults.first()).copied();
        let guess = guesses[step][heuristic as usize];
        html! {
            <tr>
                <th scope="row">{heuristic_label(heuristic)}<span class="muted small">{meaning(heuristic)}</span></th>
                <td class={is_too_high(&step).then_some("too-high")} data-value={guess.to_string()}>{guess}</td>
                <td>
                    if let Some(next) = next {
                        <Button label={text::count(faults.len(), "time")} title="Go to the next" onclick={on_seek.reform(move |()| next)} />
                    } else {
                        {"never"}
                    }
                </td>
            </tr>
        }
    });
    html! {
        <>
            <Chart label="The moves left, and each heuristic’s estimate, after each move" {series} unit=" moves" />
            <div class="halves">
                {replay::view(level, solution, cursor.clone(), Vec::new())}
                <table data-testid="guesses">
                    <thead><tr>{for ["Heuristic", "Here", "Too high"].map(|name| html! { <th scope="col">{name}</th> })}</tr></thead>
                    <tbody>
                        <tr><th scope="row"><b>{"Moves left"}</b></th><td data-value={left(step).to_string()}><b>{left(step)}</b></td><td /></tr>
                        {for rows}
                    </tbody>
                </table>
            </div>
        </>
    }
}

fn everywhere(
    bench: &Bench,
    AuditReport {
        visiting, audited, ..
    }: &AuditReport,
) -> Html {
    let positions = text::count(audited.positions as usize, "solvable position");
    let extent = match (visiting, audited.positions) {
        (Status::Solved, _) => format!("Play can reach {positions}, and each was checked."),
        (_, 0) => {
            return html! { <p>{format!("This level is too large to know the truth about every position ({}).", ending(*visiting))}</p> };
        }
        _ => format!(
            "The first {positions} were checked ({}).",
            ending(*visiting)
        ),
    };
    let found = BoxHeuristic::ALL.iter().zip(&audited.overestimates);
    let found: Vec<_> = found
        .filter_map(|(&it, found)| Some(witness(bench, it, found.as_ref()?)))
        .collect();
    let others = match found.is_empty() {
        true => html! {
            <>
                <p>{"No heuristic is too high in any of them. That shows nothing about other levels."}</p>
                <div class="row"><Button label="Show a level where one is" onclick={bench.on(|()| Event::Choose(misleading()))} /></div>
            </>
        },
        false => html! { <p>{"No other heuristic is too high in any of them."}</p> },
    };
    html! { <><p>{extent}</p><>{for found}</>{others}</> }
}

fn misleading() -> Subject {
    Subject {
        title: "A misleading pair".into(),
        level: Rc::new(Level::from_rows(MISLEADING).unwrap_throw()),
    }
}

/// The position where `heuristic` is too high by the most.
fn witness(bench: &Bench, heuristic: BoxHeuristic, found: &Overestimate) -> Html {
    let Overestimate {
        level,
        solution,
        estimate,
        ..
    } = found;
    let subject = Subject {
        title: "The overestimate".into(),
        level: Rc::new(level.clone()),
    };
    let onclick = bench.on(move |()| Event::Choose(subject.clone()));
    let (name, moves) = (
        heuristic_label(heuristic),
        text::count(solution.len(), "move"),
    );
    html! {
        <div class="halves" data-testid="overestimate" data-estimate={estimate.to_string()} data-lurd={solution.to_string()}>
            <Board xsb={level.xsb(level.start())} marks={pairing(level, level.start())} testid="witness" />
            <div class="stack">
                <p class="callout tone-bad">
                    <strong>{format!("{name} is too high in {} of them. ", text::number(found.count))}</strong>
                    {format!("Here it says {estimate}, but the level can be solved in {moves}: ")}<code translate="no">{solution.to_string()}</code>
                </p>
                <p>{"Boxes and goals are numbered in reading order, and it sends each box to the goal with its number. \
                     A* may put such a position off until it has found a longer solution."}</p>
                <div class="row"><Button label="Start from this position" {onclick} /></div>
            </div>
        </div>
    }
}
