//! A textbook search, one expansion at a time. People count the nodes from 1.

use std::rc::Rc;

use sokoscope_core::deadlock::DetectorSet;
use sokoscope_core::level::{Direction, Level, Position};
use sokoscope_core::solve::{Method, Status};
use sokoscope_teaching::{Child, Expansion, Found, Recording};
use sokoscope_worker::jobs::probe::{Run, Tracing};
use sokoscope_worker::jobs::solve::Config;
use yew::prelude::*;

use super::experiment::WATCHED;
use super::notebook::{Focus, RECORDINGS};
use super::setup::Controls;
use super::slot::{Place, placeholder};
use super::state::Event;
use super::tree::Tree;
use super::{Bench, ending};
use crate::board::{Board, Mark, Tone};
use crate::components::{Button, Playback, stat};
use crate::text;
use crate::work::use_job;

/// How much is shown of the open list, and of the moves to a node.
const OPEN_SHOWN: usize = 8;
const MOVES_SHOWN: usize = 60;
const RECORDING: &str = "Recording the search…";

#[derive(PartialEq, Properties)]
pub struct MicroscopeProps {
    pub level: Rc<Level>,
    pub detectors: DetectorSet,
}

/// Classic search on a lesson's board.
#[component]
pub fn Microscope(MicroscopeProps { level, detectors }: &MicroscopeProps) -> Html {
    let step = use_state(|| 0);
    let config = Config {
        method: Method::Classic,
        detectors: *detectors,
        ..Config::default()
    };
    let Some(report) = use_job(Some(Tracing(
        Run::new(level.clone(), config),
        RECORDINGS[0],
    ))) else {
        return placeholder(RECORDING, None);
    };
    html! { <Eyepiece {level} report={Shared(report)} step={*step} on_seek={move |to| step.set(to)} /> }
}

#[component]
pub(super) fn MicroscopeTool(bench: &Bench) -> Html {
    let (Focus { step, recorded }, level) = (bench.focus(), &bench.experiment.subject.level);
    let more = RECORDINGS.into_iter().find(|&more| more > recorded);
    html! {
        <section class="panel">
            {Controls::textbook(bench, WATCHED).folded(true)}
            if let Some(report) = bench.state.slot(Place::Trace).report::<Tracing>() {
                <Eyepiece {level} report={Shared(report.clone())} {step} on_seek={bench.on(move |step| Event::Focus(step, recorded))}>
                    if let (Status::Stopped, Some(more)) = (report.0, more) {
                        <Button label={format!("Record {} nodes", text::number(more as u64))} class="quiet"
                            onclick={bench.on(move |()| Event::Focus(step, more))} />
                    }
                </Eyepiece>
            } else {
                {bench.placeholder(Place::Trace, RECORDING)}
            }
        </section>
    }
}

/// A recording, which is too long to compare by its contents.
#[derive(Clone)]
struct Shared(Rc<(Status, Recording)>);

impl PartialEq for Shared {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

#[derive(PartialEq, Properties)]
struct EyepieceProps {
    level: Rc<Level>,
    report: Shared,
    step: usize,
    on_seek: Callback<usize>,
    /// More buttons.
    #[prop_or_default]
    children: Html,
}

#[component]
fn Eyepiece(props: &EyepieceProps) -> Html {
    let EyepieceProps { level, on_seek, .. } = props;
    let tree = use_memo(props.report.clone(), |report| Tree::new(report.0.clone()));
    let recording = tree.recording();
    let Some(last) = recording.expansions.len().checked_sub(1) else {
        let sentence = format!(
            "The search ended before its first node: {}.",
            ending(tree.status())
        );
        return html! { <p role="status">{sentence}</p> };
    };
    let step = props.step.min(last);
    let expansion = &recording.expansions[step];
    let node = recording.nodes[expansion.node as usize];
    let (position, lurd) = tree.position(level, expansion.node as usize);
    let generated = recording.expansions[..=step]
        .iter()
        .flat_map(|it| &it.children);
    let count =
        |wanted: fn(&Child) -> bool| generated.clone().filter(|it| wanted(it)).count() as u64;
    let next_pruned = (step + 1..=last).find(|&other| tree.prunes(other));
    let (waiting, open) = recording.open_list(step, OPEN_SHOWN);

    let remark = match tree.status() {
        _ if step < last => String::new(),
        Status::Solved => "It is solved, so the search stops.".into(),
        Status::Unsolvable => "The open list is empty, so the level has no solution.".into(),
        Status::Exhausted => {
            "The open list is empty. That proves nothing, as not every rule is proved sound.".into()
        }
        Status::Stopped => "The recording ends here.".into(),
        status => format!("The recording ends here: {}.", ending(status)),
    };
    let origin = match (lurd.len(), expansion.limit) {
        (0, Some(limit)) if node.h.is_some() => {
            format!("The start, in a round with the limit {limit}.")
        }
        (0, _) => "The start.".into(),
        (moves, _) => format!("{} from the start: ", text::count(moves, "move")),
    };
    let lurd = match lurd.len().checked_sub(MOVES_SHOWN + 1) {
        Some(cut) => format!("…{}", &lurd[cut + 1..]),
        None => lurd,
    };
    let children = (expansion.children.iter().zip(Direction::ALL)).map(|(child, direction)| {
        card(
            level,
            &position,
            direction,
            telling(recording, expansion, child),
            child,
        )
    });
    html! {
        <div class="stack microscope" data-testid="microscope">
            <Playback length={last} {step} {on_seek} />
            <div class="halves">
                {tree.view(step, on_seek)}
                <div class="stack">
                    <Board xsb={level.xsb(&position)} label="The node being expanded" coordinates=true />
                    <dl class="stats">
                        {stat("Expanded", step as u64 + 1, None)}
                        {stat("Generated", count(|_| true), None)}
                        {stat("Duplicated", count(|child| matches!(child, Child::Duplicate(_))), None)}
                        {stat("Pruned", count(Child::is_pruned), None)}
                        {stat("Open", waiting as u64, None)}
                    </dl>
                </div>
            </div>
            <div class="stack" role="status">
                <p data-testid="node">
                    <b>{format!("Node {}{}. ", expansion.node + 1, costs(recording, node))}</b>
                    {origin}<code translate="no">{lurd}</code>{" "}<b>{remark}</b>
                </p>
                <div class="children">{for children}</div>
            </div>
            {open_list(recording, &open)}
            <div class="row">
                <Button label="Next pruned push" disabled={next_pruned.is_none()} onclick={on_seek.reform(move |()| next_pruned.unwrap_or(step))} />
                {props.children.clone()}
            </div>
        </div>
    }
}

/// " (g 3, h 4)", for a search that has an `h`.
fn costs(recording: &Recording, Found { g, h, .. }: Found) -> String {
    match (recording.method.is_informed(), h) {
        (true, Some(h)) => format!(" (g {g}, h {h})"),
        (true, None) => format!(" (g {g}, h ∞)"),
        (false, _) => String::new(),
    }
}

/// The first of the `open` nodes, a column each.
fn open_list(recording: &Recording, open: &[u32]) -> Html {
    let rule = match recording.method {
        Method::DepthFirst | Method::IdaStar => "the newest first",
        Method::Greedy => "the least h first, then the oldest",
        Method::AStar => "the least g + h first, then the least h, then the oldest",
        _ => "the oldest first",
    };
    type Value = fn(u32, Found) -> u32;
    let rows: [(&str, Value); 4] = [
        ("Node", |number, _| number + 1),
        ("g, moves made", |_, node| node.g),
        ("h, estimate", |_, node| node.h.unwrap_or(0)),
        ("g + h", |_, node| node.g + node.h.unwrap_or(0)),
    ];
    let rows = rows[..if recording.method.is_informed() { 4 } else { 2 }].iter();
    let rows = rows.map(|&(name, value)| {
        let cell = |place| {
            open.get(place)
                .map(|&it| value(it, recording.nodes[it as usize]))
        };
        let cells = (0..OPEN_SHOWN).map(|place| html! { <td>{cell(place)}</td> });
        html! { <tr><th scope="row">{name}</th>{for cells}</tr> }
    });
    html! {
        <div class="figures open-list" tabindex="0" role="group" aria-label="The open list">
            <table data-testid="open-list">
                <caption><b>{"The open list"}</b>{format!(": {rule}")}</caption>
                <tbody>{for rows}</tbody>
            </table>
        </div>
    }
}

/// The name of a child's fate, its tone, and a sentence.
type Telling = (&'static str, Tone, String);

fn telling(recording: &Recording, parent: &Expansion, child: &Child) -> Telling {
    let named = |node: u32| {
        format!(
            "node {}{}",
            node + 1,
            costs(recording, recording.nodes[node as usize])
        )
    };
    let g = recording.nodes[parent.node as usize].g + 1;
    match child {
        &Child::New(node) => (
            "new",
            Tone::Good,
            format!("It joins the open list as {}.", named(node)),
        ),
        &Child::Shorter(node, old) => {
            let sentence = format!(
                "A shorter way to the position of {}. It joins as {}.",
                named(old),
                named(node)
            );
            ("new", Tone::Good, sentence)
        }
        &Child::Duplicate(node) => (
            "duplicate",
            Tone::Warning,
            format!("The same as {}.", named(node)),
        ),
        Child::Cut(Some(h)) => {
            let limit = parent.limit.unwrap_or(0);
            (
                "cut",
                Tone::Accent,
                format!("g {g} + h {h} is over this round’s limit of {limit}."),
            )
        }
        Child::Cut(None) => (
            "cut",
            Tone::Bad,
            "h is infinite: some box is left without a goal that it can reach.".into(),
        ),
        Child::Blocked => ("blocked", Tone::Neutral, String::new()),
        Child::Pruned(kind, verdict) => {
            let why = verdict.as_ref().map_or("", |verdict| &verdict.why);
            ("pruned", Tone::Bad, format!("By {}. {why}", kind.name()))
        }
        Child::Ruled(fit) => {
            let rule = fit.as_ref().map_or(0, |fit| fit.rule);
            ("pruned", Tone::Bad, format!("By drawn rule {}.", rule + 1))
        }
    }
}

/// One of the four moves from `parent`, and what became of it.
fn card(
    level: &Level,
    parent: &Position,
    direction: Direction,
    telling: Telling,
    child: &Child,
) -> Html {
    let ((fate, tone, mut detail), mut position) = (telling, parent.clone());
    level.play(&mut position, direction);
    let marks = match child {
        Child::Blocked => {
            let obstacle = parent.player().step(direction);
            detail += if level.is_wall(obstacle) {
                "A wall is in the way."
            } else {
                "The box cannot move."
            };
            vec![Mark::Ring(vec![obstacle], Tone::Accent)]
        }
        Child::Pruned(_, Some(verdict)) => Mark::of_verdict(verdict),
        Child::Ruled(Some(fit)) => vec![Mark::Ring(fit.cells.clone(), Tone::Bad)],
        _ => Vec::new(),
    };
    html! {
        <div class={classes!("callout", "stack", "small", tone.class())} data-testid="child" data-fate={fate}>
            <p>{["Left", "Right", "Up", "Down"][direction as usize]}{": "}<strong>{fate}</strong></p>
            <div aria-hidden="true"><Board xsb={level.xsb(&position)} {marks} testid="thumbnail" /></div>
            <p>{detail}</p>
        </div>
    }
}
