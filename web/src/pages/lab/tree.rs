//! The tree of a recorded search, and its picture.

use std::fmt::Write;
use std::ops::Range;
use std::rc::Rc;

use sokoscope_core::lab::Child;
use sokoscope_core::level::{Direction, Level, Position};
use sokoscope_core::solve::Status;
use sokoscope_worker::jobs::probe::Trace;
use yew::prelude::*;

/// How many depths the picture shows, and its size.
const COLUMNS: usize = 7;
const WIDTH: usize = 4200;
const HEIGHT: usize = 2600;
/// The room that a node needs to show its number.
const ROOMY: usize = 250;

struct Node {
    parent: usize,
    direction: Direction,
    depth: usize,
}

/// Nodes are numbered in the order in which they were found, which is also that of expansion.
pub struct Tree {
    pub trace: Rc<Trace>,
    nodes: Vec<Node>,
}

impl Tree {
    pub fn new(trace: Rc<Trace>) -> Self {
        let mut nodes = vec![Node {
            parent: 0,
            direction: Direction::Left,
            depth: 0,
        }];
        for (index, child) in trace.children.iter().enumerate() {
            if let Child::New(_) = child {
                let parent = index / 4;
                nodes.push(Node {
                    parent,
                    direction: Direction::ALL[index % 4],
                    depth: nodes[parent].depth + 1,
                });
            }
        }
        Self { trace, nodes }
    }

    /// The last node that was expanded.
    pub fn last(&self) -> usize {
        let with_children = self.trace.children.len() / 4;
        with_children.saturating_sub(usize::from(self.trace.status != Status::Solved))
    }

    pub fn children(&self, node: usize) -> &[Child] {
        self.trace
            .children
            .get(4 * node..4 * node + 4)
            .unwrap_or_default()
    }

    /// The children of all the nodes up to and including `node`.
    pub fn generated(&self, node: usize) -> &[Child] {
        &self.trace.children[..self.trace.children.len().min(4 * node + 4)]
    }

    /// How many nodes are known once `node` is expanded.
    pub fn found(&self, node: usize) -> usize {
        self.nodes.partition_point(|other| other.parent <= node)
    }

    pub fn prunes(&self, node: usize) -> bool {
        self.children(node)
            .iter()
            .any(|child| matches!(child, Child::Pruned(..)))
    }

    /// The position of `node`, and the moves to it in LURD.
    pub fn position(&self, level: &Level, node: usize) -> (Position, String) {
        let mut directions: Vec<_> = self
            .ancestry(node)
            .map(|node| self.nodes[node].direction)
            .collect();
        directions.reverse();
        let mut position = level.start().clone();
        let moves = directions
            .into_iter()
            .filter_map(|direction| level.play(&mut position, direction));
        let lurd = moves.map(|step| step.letter()).collect();
        (position, lurd)
    }

    /// `node` and its ancestors, without the start.
    fn ancestry(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| Some(self.nodes[node].parent))
            .take_while(|&node| node != 0)
    }

    fn layer(&self, depth: usize) -> Range<usize> {
        let start = |depth| self.nodes.partition_point(|node| node.depth < depth);
        start(depth)..start(depth + 1)
    }

    /// The depths around `current`, one to a column, as they stand when it has been expanded.
    pub fn view(&self, current: usize, on_seek: &Callback<usize>) -> Html {
        let first = (self.nodes[current].depth + 2).saturating_sub(COLUMNS);
        let place = |node: usize| {
            let depth = self.nodes[node].depth;
            let layer = self.layer(depth);
            let span = HEIGHT.min(layer.len() * ROOMY * 3 / 2);
            let x = (2 * (depth as isize - first as isize) + 1) * (WIDTH / COLUMNS / 2) as isize;
            (
                x,
                (HEIGHT - span) / 2 + (2 * (node - layer.start) + 1) * span / (2 * layer.len()),
            )
        };
        let edge = |path: &mut String, node: usize| {
            let ((left, from), (right, to)) = (place(self.nodes[node].parent), place(node));
            let middle = (left + right) / 2;
            let _ = write!(
                path,
                "M{left} {from}C{middle} {from} {middle} {to} {right} {to}"
            );
        };
        let [mut edges, mut trail, mut crosses, mut expanded, mut queued] =
            <[String; 5]>::default();
        self.ancestry(current)
            .take(COLUMNS)
            .for_each(|node| edge(&mut trail, node));
        let mut discs = Vec::new();
        for node in self.layer(first).start..self.found(current) {
            let (x, y) = place(node);
            let is_roomy = self.layer(self.nodes[node].depth).len() * ROOMY <= HEIGHT;
            if node > 0 {
                edge(&mut edges, node);
            }
            if node <= current && self.prunes(node) {
                let (gap, size) = if is_roomy { (170, 70) } else { (50, 30) };
                let _ = write!(
                    crosses,
                    "M{} {y}m0 -{}l{size} {size}m0 -{size}l-{size} {size}",
                    x + gap,
                    size / 2
                );
            }
            if is_roomy || node == current {
                let class = ["expanded", "current", "queued"]
                    [usize::from(node >= current) + usize::from(node > current)];
                discs.push(html! {
                    <g {class} transform={format!("translate({x} {y})")} onclick={on_seek.reform(move |_| node)}>
                        <rect x="-140" y="-100" width="280" height="200" rx="100" />
                        <text y="36">{node + 1}</text>
                    </g>
                });
            } else {
                let _ = write!(
                    if node < current {
                        &mut expanded
                    } else {
                        &mut queued
                    },
                    "M{x} {y}h0"
                );
            }
        }
        let paths = [
            ("edges", edges),
            ("trail", trail),
            ("dots expanded", expanded),
            ("dots queued", queued),
            ("crosses", crosses),
        ];
        html! {
            <figure class="tree">
                <svg viewBox={format!("0 0 {WIDTH} {HEIGHT}")} role="img" aria-label={format!("The search tree around node {}", current + 1)}>
                    {for paths.map(|(class, d)| html! { <path {class} {d} /> })}
                    {for discs}
                </svg>
                <figcaption>
                    <span class="expanded">{"expanded"}</span>
                    <span class="queued">{"in the queue"}</span>
                    <span class="crosses">{"a pruned push"}</span>
                </figcaption>
            </figure>
        }
    }
}
