//! Classic search, one node at a time. People count the nodes from 1.

use std::rc::Rc;

use sokoscope_core::deadlock::DetectorSet;
use sokoscope_core::lab::Child;
use sokoscope_core::level::{Direction, Level, Position};
use sokoscope_core::solve::{Goal, Method, Status};
use sokoscope_worker::jobs::probe::Tracing;
use sokoscope_worker::jobs::solve::Config;
use yew::prelude::*;

use super::ending;
use super::tree::Tree;
use crate::board::{Board, Mark, Tone};
use crate::components::{Button, Playback, stat};
use crate::text;
use crate::work::use_job;

/// How many nodes are recorded at first, and at most.
const FIRST_NODES: usize = 2_000;
const MOST_NODES: usize = 50_000;
const SECONDS: u32 = 10;

#[derive(Clone, PartialEq, Properties)]
pub struct MicroscopeProps {
    pub level: Rc<Level>,
    pub detectors: DetectorSet,
}

#[component]
pub fn Microscope(props: &MicroscopeProps) -> Html {
    let MicroscopeProps { level, detectors } = props;
    // The node on show and the nodes to record hold only for the search they were chosen for.
    let place = use_state(|| (props.clone(), 0, FIRST_NODES));
    let (node, nodes) = if place.0 == *props {
        (place.1, place.2)
    } else {
        (0, FIRST_NODES)
    };
    let go = {
        let (place, props) = (place.setter(), props.clone());
        Callback::from(move |(node, nodes)| place.set((props.clone(), node, nodes)))
    };
    let config = Config {
        goal: Goal::Moves,
        method: Method::Classic,
        detectors: *detectors,
        seconds: SECONDS,
        ..Config::default()
    };
    let trace = use_job(Some(Tracing {
        level: level.clone(),
        config,
        nodes,
    }));
    let tree = use_memo(trace.as_ref().map(Rc::as_ptr), |_| trace.map(Tree::new));
    let Some(tree) = &*tree else {
        return html! { <p class="muted awaited" role="status">{"Recording the search…"}</p> };
    };

    let (last, status) = (tree.last(), tree.trace.status);
    let node = node.min(last);
    let on_seek = go.reform(move |node| (node, nodes));
    let (position, lurd) = tree.position(level, node);
    let generated = tree.generated(node);
    let count =
        |wanted: fn(&Child) -> bool| generated.iter().filter(|child| wanted(child)).count() as u64;
    let next_pruned = (node + 1..=last).find(|&other| tree.prunes(other));
    let children = tree.children(node).iter().zip(Direction::ALL);
    let remark = match status {
        _ if node < last => String::new(),
        Status::Solved => "It is solved, so the search stops.".into(),
        Status::Unsolvable => "The queue is empty, so the level has no solution.".into(),
        Status::Running => "The recording ends here.".into(),
        _ => format!("The recording ends here: {}.", ending(status)),
    };
    let origin = match lurd.len() {
        0 => "The start.".into(),
        moves => format!("{} from the start: ", text::count(moves, "move")),
    };
    html! {
        <div class="stack microscope" data-testid="microscope">
            <Playback length={last} step={node} on_seek={&on_seek} />
            <div class="halves">
                {tree.view(node, &on_seek)}
                <div class="stack">
                    <Board xsb={level.xsb(&position)} label="The node being expanded" />
                    <dl class="stats">
                        {stat("Expanded", node as u64 + 1, None)}
                        {stat("Generated", generated.len() as u64, None)}
                        {stat("Duplicated", count(|child| matches!(child, Child::Duplicate(_))), None)}
                        {stat("Pruned", count(|child| matches!(child, Child::Pruned(..))), None)}
                        {stat("In the queue", (tree.found(node) - node - 1) as u64, None)}
                    </dl>
                </div>
            </div>
            <div class="stack" role="status">
                <p><b>{format!("Node {}. ", node + 1)}</b>{origin}<code>{lurd}</code>{" "}<b>{remark}</b></p>
                <div class="children">{for children.map(|(child, direction)| card(level, &position, child, direction))}</div>
            </div>
            <div class="row">
                <Button label="Next pruned push" disabled={next_pruned.is_none()} onclick={on_seek.reform(move |()| next_pruned.unwrap_or(node))} />
                if status == Status::Running && nodes < MOST_NODES {
                    <Button label={format!("Record {} nodes", text::number(5 * nodes as u64))} class="quiet" onclick={go.reform(move |()| (node, 5 * nodes))} />
                }
            </div>
        </div>
    }
}

/// One of the four moves from `parent`, and what became of it.
fn card(level: &Level, parent: &Position, child: &Child, direction: Direction) -> Html {
    let mut position = parent.clone();
    level.play(&mut position, direction);
    let obstacle = parent.player().step(direction);
    let (fate, tone, detail, marks) = match child {
        Child::New(node) => (
            "new",
            Tone::Good,
            format!("It joins the queue as node {}.", node + 1),
            Vec::new(),
        ),
        Child::Duplicate(node) => (
            "duplicate",
            Tone::Warning,
            format!("The same as node {}.", node + 1),
            Vec::new(),
        ),
        Child::Blocked => {
            let cause = if level.is_wall(obstacle) {
                "A wall is in the way."
            } else {
                "The box cannot move."
            };
            (
                "blocked",
                Tone::Neutral,
                cause.into(),
                vec![Mark::Ring(vec![obstacle], Tone::Accent)],
            )
        }
        Child::Pruned(kind, verdict) => {
            let why = verdict.as_ref().map_or("", |verdict| &verdict.why);
            (
                "pruned",
                Tone::Bad,
                format!("By {}. {why}", kind.name()),
                verdict.as_ref().map(Mark::of_verdict).unwrap_or_default(),
            )
        }
    };
    html! {
        <div class={classes!("callout", "stack", "small", tone.class())} data-testid="child" data-fate={fate}>
            <p>{["Left", "Right", "Up", "Down"][direction as usize]}{": "}<strong>{fate}</strong></p>
            <div aria-hidden="true"><Board xsb={level.xsb(&position)} {marks} testid="thumbnail" /></div>
            <p>{detail}</p>
        </div>
    }
}
