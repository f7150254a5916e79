//! Tries to get a few boxes out of trouble, and calls them dead if every push has been tried.
//!
//! On a large level a box that gets free has the whole floor to wander. A leash stops that: a box
//! that is pushed beyond it is taken off the board, which a proof may always do.

use alloc::{collections::BinaryHeap, vec, vec::Vec};
use core::cmp::Reverse;

use super::graph::{Edge, Graph, Id, Known};
use crate::geometry::SquareMap;
use crate::work;

/// How far a box is followed from where the boxes began and from the floor that they shut off, in
/// steps; `None` for everywhere.
pub(super) type Leash = Option<u16>;

/// The most floor that is shut off and counts as close by. The rest of a level may be shut off too.
const MOST_FENCED: usize = 56;
/// The work of each search that tests a step for spare boxes.
const SHORT_SEARCH: u64 = 2 * work::MS;

/// How a search for a way out has ended.
pub(super) enum Flight {
    Dead,
    /// Pushes after which every box is on a goal or off the board.
    Escape(Vec<Edge>),
    /// The work, the time or the memory ran out.
    Undecided,
}

/// A node that a search has met, and how.
struct Visit {
    node: Id,
    /// The earlier visit, and its edge. That leads to `node` itself unless a box was taken off.
    from: Option<(usize, Edge)>,
}

/// Searches best-first from `root`, for at most about `work`.
pub(super) async fn attempt(graph: &mut Graph, root: Id, leash: Leash, work: u64) -> Flight {
    let end = graph.pace.work.saturating_add(work);
    let slack = leash.map(|length| slack(graph, root, length));
    graph.searches += 1;
    let search = graph.searches;
    graph[root].search = search;
    let mut visits = vec![Visit {
        node: root,
        from: None,
    }];
    let mut open = BinaryHeap::from([(Reverse(0), 0)]);
    // The nodes from which a box was taken off, each with what was left.
    let mut reduced = Vec::new();
    while let Some((_, visit)) = open.pop() {
        let id = visits[visit].node;
        if let Known::Alive(_) = graph[id].known {
            return Flight::Escape(escape(graph, &visits, visit));
        }
        if graph.is_known_dead(id) {
            continue;
        }
        if !graph.breathe().await || graph.pace.work > end {
            return Flight::Undecided;
        }
        for index in 0..graph.expand(id) {
            let edge = graph[id].edges()[index];
            let moved = graph.board.next(edge.push.square, edge.push.direction);
            let is_loose = slack.as_ref().is_some_and(|slack| slack[moved] == 0);
            let mut node = edge.to;
            if is_loose && !graph.is_known_dead(node) {
                node = graph.without(node, moved);
                reduced.push((edge.to, node));
            }
            graph.pace.work += work::QUEUE_EDGE;
            if core::mem::replace(&mut graph[node].search, search) != search {
                open.push((Reverse(estimate(graph, node, slack.as_ref())), visits.len()));
                visits.push(Visit {
                    node,
                    from: Some((visit, edge)),
                });
            }
        }
    }
    for Visit { node, .. } in visits {
        graph[node].known = Known::Dead(graph.cause(node).unwrap_or(node));
    }
    for (node, rest) in reduced {
        graph.blame(node, rest);
    }
    Flight::Dead
}

/// Whether the node is known to be dead, or a short search shows it.
pub(super) async fn is_dead(graph: &mut Graph, id: Id) -> bool {
    let mut leashes = [None, Some(0), Some(2)].into_iter();
    while !graph.is_known_dead(id) {
        match (graph[id].known, leashes.next()) {
            _ if !graph.breathe().await => return false,
            (Known::Nothing, Some(leash)) => _ = attempt(graph, id, leash, SHORT_SEARCH).await,
            (Known::Nothing, None) => graph[id].known = Known::TooHard,
            _ => return false,
        }
    }
    true
}

/// For each square, the steps from there to beyond the leash.
fn slack(graph: &mut Graph, root: Id, length: u16) -> SquareMap<u16> {
    let (board, node) = (&graph.board, &graph[root]);
    let mut slack = board.map(0);
    let mut near = node.boxes.to_vec();
    near.iter().for_each(|&square| slack[square] = length + 1);
    let mut head = 0;
    while let Some(&square) = near
        .get(head)
        .filter(|_| near.len() < node.boxes.len() + MOST_FENCED)
    {
        head += 1;
        for next in board.neighbours(square) {
            if node.shuts_off(next) && slack[next] == 0 {
                slack[next] = length + 1;
                near.push(next);
            }
        }
    }
    head = 0;
    while let Some(&square) = near.get(head).filter(|&&square| slack[square] > 1) {
        head += 1;
        for next in board.neighbours(square) {
            if !next.is_wall() && slack[next] == 0 {
                slack[next] = slack[square] - 1;
                near.push(next);
            }
        }
    }
    graph.pace.work += work::GROW_CORRAL.of(near.len()) + work::CLEAR_WALKS.of(slack.len());
    slack
}

/// Roughly how far the node is from an escape.
fn estimate(graph: &Graph, id: Id, slack: Option<&SquareMap<u16>>) -> u32 {
    let node = &graph[id];
    if let Known::Alive(_) | Known::Dead(_) = node.known {
        return 0;
    }
    let pushes = node.boxes.iter().map(|&square| {
        let to_goal = graph.distances[square];
        u32::from(slack.map_or(to_goal, |slack| to_goal.min(slack[square] + 1)))
    });
    // A box that is done counts for more than one that is nearly done.
    pushes.map(|pushes| pushes + u32::from(pushes > 0)).sum()
}

/// The pushes that lead to the live node of visit `last`, and on to the goals. The nodes on the way
/// are alive too, back to where a box was taken off.
fn escape(graph: &mut Graph, visits: &[Visit], last: usize) -> Vec<Edge> {
    let mut plan = Vec::new();
    let (mut visit, mut is_alive) = (&visits[last], true);
    while let Some((earlier, edge)) = visit.from {
        is_alive &= edge.to == visit.node;
        plan.push(Edge {
            to: visit.node,
            ..edge
        });
        visit = &visits[earlier];
        if is_alive {
            graph[visit.node].known = Known::Alive(Some(edge));
        }
    }
    plan.reverse();
    let mut node = visits[last].node;
    while let Known::Alive(Some(edge)) = graph[node].known {
        plan.push(edge);
        node = edge.to;
    }
    graph.pace.work += plan.len() as u64;
    plan
}
