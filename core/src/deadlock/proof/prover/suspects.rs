//! Looks for some boxes that are dead by themselves.
//!
//! A lead begins with the fence of a corral, one box, or one goal that is shut off. Its suspects
//! are searched alone. If they escape, the escape is replayed among all the boxes, and the first
//! box in its way is a suspect too. The leads take turns, and a search with all the boxes runs
//! beside them.

use alloc::collections::{BTreeMap, BTreeSet, VecDeque};
use alloc::{vec, vec::Vec};

use super::graph::{Edge, Graph, Id, Known};
use super::search::{Flight, Leash, attempt};
use crate::geometry::Square;
use crate::kit::sort;
use crate::work::VISIT_NODE;

/// The leashes that a lead tries in turn, while nothing stops its suspects' escape.
const LEASHES: [Leash; 5] = [Some(0), Some(1), Some(2), Some(4), None];
/// The most boxes in a search. With many more, even one node takes seconds to expand.
pub(super) const MOST_SEARCHED: usize = 150;
/// A lead's first search has the work for about this many nodes. That doubles while it is undecided.
const FIRST_NODES: u64 = 100;

/// How a round has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Round {
    /// This node covers the root.
    Dead(Id),
    Alive,
    /// Another round may tell.
    Open,
    /// There is no lead, time or memory left.
    Spent,
}

#[derive(Clone)]
struct Lead {
    suspects: Vec<Square>,
    goal: Option<Square>,
    /// A place in [`LEASHES`].
    leash: usize,
    nodes: u64,
    /// Its share of the work, in shares of an ordinary lead.
    weight: u64,
}

impl Lead {
    const fn new(suspects: Vec<Square>, goal: Option<Square>) -> Self {
        Self {
            suspects,
            goal,
            leash: 0,
            nodes: FIRST_NODES,
            weight: 1,
        }
    }
}

pub(super) struct Leads {
    root: Id,
    /// By the work spent on each, and then by age.
    open: BTreeMap<(u64, usize), Lead>,
    begun: usize,
    /// Leads that come to the same suspects go on as one.
    met: BTreeSet<(Id, Option<Square>, usize)>,
}

impl Leads {
    pub(super) fn new(graph: &Graph, root: Id) -> Self {
        let (board, node) = (&graph.board, &graph[root]);
        let loose = node.boxes.iter().filter(|&&square| !board.is_goal(square));
        let mut suspects = fences(graph, root);
        suspects.extend(loose.map(|&square| vec![square]));
        // The last push is the likeliest to have done the harm.
        sort::by_key(&mut suspects, |boxes| graph.gap(boxes, node.player));
        let mut leads = Self {
            root,
            open: BTreeMap::new(),
            begun: 0,
            met: BTreeSet::new(),
        };
        suspects
            .into_iter()
            .for_each(|boxes| leads.begin(Lead::new(boxes, None)));
        graph
            .empty_goals(root)
            .into_iter()
            .for_each(|goal| leads.begin(Lead::new(Vec::new(), Some(goal))));
        leads
    }

    fn begin(&mut self, lead: Lead) {
        self.begun += 1;
        self.open.insert((0, self.begun), lead);
    }

    /// Gives `work` to the leads, and as much to a search with all the boxes.
    pub(super) async fn round(&mut self, graph: &mut Graph, work: u64) -> Round {
        if let Some(dead) = self.next(graph, graph.pace.work + work).await {
            return Round::Dead(dead);
        }
        if graph[self.root].boxes.len() > MOST_SEARCHED {
            let is_open = !self.open.is_empty() && graph.breathe().await;
            return if is_open { Round::Open } else { Round::Spent };
        }
        match attempt(graph, self.root, None, work).await {
            Flight::Dead => Round::Dead(self.root),
            Flight::Escape(_) => Round::Alive,
            Flight::Undecided if graph.breathe().await => Round::Open,
            Flight::Undecided => Round::Spent,
        }
    }

    /// Boxes that are known to be dead get, on each leash, as much work as all other leads.
    pub(super) fn favour(&mut self, boxes: &[Square], goal: Option<Square>) {
        let weight = 1 + self.open.len() as u64;
        for leash in [0, 2] {
            self.begin(Lead {
                leash,
                weight,
                ..Lead::new(boxes.to_vec(), goal)
            });
        }
    }

    /// Follows the leads until one ends in a dead node, or the prover's work comes to `end`.
    pub(super) async fn next(&mut self, graph: &mut Graph, end: u64) -> Option<Id> {
        while graph.breathe().await && graph.pace.work < end {
            let ((spent, age), mut lead) = self.open.pop_first()?;
            let begun = graph.pace.work;
            let player = graph[self.root].player;
            let node = graph.node(lead.suspects.iter().copied(), player, lead.goal);
            let key = (node, lead.goal, lead.leash);
            if lead.suspects.len() > MOST_SEARCHED || !self.met.insert(key) {
                continue;
            }
            let work = lead.nodes * VISIT_NODE.of(2 * graph.board.len());
            match attempt(graph, node, LEASHES[lead.leash], work).await {
                Flight::Dead => return Some(node),
                Flight::Undecided => {
                    self.met.remove(&key);
                    lead.nodes *= 2;
                }
                Flight::Escape(plan) => {
                    if self.widen(graph, &mut lead, node, &plan).is_none() {
                        continue;
                    }
                }
            }
            self.open
                .insert((spent + (graph.pace.work - begun) / lead.weight, age), lead);
        }
        None
    }

    /// Changes a lead whose `node` escaped by `plan`, so that the same escape will not do again.
    fn widen(&self, graph: &mut Graph, lead: &mut Lead, node: Id, plan: &[Edge]) -> Option<()> {
        let is_other = |square| graph[self.root].has_box(square) && !graph[node].has_box(square);
        let mut work = 0;
        let mut between = |at: Id, from, to| obstacle(graph, at, from, to, is_other, &mut work);
        let (mut at, mut player, mut goal) = (node, graph[self.root].player, lead.goal);
        let mut plan = plan.iter();
        let found = loop {
            let opened = goal.take_if(|_| graph[at].goal.is_none());
            if let Some(found) = opened.and_then(|goal| between(at, player, goal)) {
                break Some(found);
            }
            let Some(&Edge { push, to }) = plan.next() else {
                break None;
            };
            let ahead = graph.board.next(push.square, push.direction);
            let behind = graph.board.next(push.square, push.direction.opposite());
            let in_the_way = Some(ahead).filter(|&square| is_other(square));
            if let Some(found) = in_the_way.or_else(|| between(at, player, behind)) {
                break Some(found);
            }
            (at, player) = (to, push.square);
        };
        let others = graph[self.root]
            .boxes
            .iter()
            .copied()
            .filter(|&square| is_other(square));
        let apart = |other| {
            lead.suspects
                .iter()
                .map(|&own| graph.board.apart(own, other))
                .min()
        };
        match found {
            Some(square) => lead.suspects.push(square),
            None if !matches!(graph[node].known, Known::Alive(_)) => lead.leash += 1,
            None if lead.goal.is_some() => return None,
            // The suspects can be put on goals, but perhaps only at another box's cost.
            None => {
                work += (others.clone().count() * lead.suspects.len()) as u64;
                let nearest =
                    others.min_by_key(|&other| (graph.board.is_goal(other), apart(other)))?;
                lead.suspects.push(nearest);
            }
        }
        graph.pace.work += work;
        Some(())
    }
}

/// For each piece of floor that the node shuts off, the boxes around it.
fn fences(graph: &Graph, id: Id) -> Vec<Vec<Square>> {
    let (board, node) = (&graph.board, &graph[id]);
    let mut seen = board.map(false);
    let fence = |seed| {
        let (mut pending, mut fence) = (vec![seed], BTreeSet::new());
        while let Some(square) = pending.pop() {
            if node.has_box(square) {
                fence.insert(square);
            } else if !square.is_wall() && !core::mem::replace(&mut seen[square], true) {
                pending.extend(board.neighbours(square));
            }
        }
        Vec::from_iter(fence)
    };
    let seeds = board.squares().filter(|&square| node.shuts_off(square));
    seeds.map(fence).filter(|fence| !fence.is_empty()).collect()
}

/// On the walk between `from` and `to` that avoids the boxes of `at` and crosses the fewest others,
/// the other box nearest `to`.
fn obstacle(
    graph: &Graph,
    at: Id,
    from: Square,
    to: Square,
    is_other: impl Fn(Square) -> bool,
    work: &mut u64,
) -> Option<Square> {
    let mut seen = graph.board.marks(&[to]);
    let mut queue = VecDeque::from([(to, is_other(to).then_some(to))]);
    let mut later = VecDeque::new();
    loop {
        let (square, crossed) = queue.pop_front().or_else(|| later.pop_front())?;
        if square == from {
            return crossed;
        }
        *work += 4;
        for next in graph.board.neighbours(square) {
            if !graph[at].reaches(next) || core::mem::replace(&mut seen[next], true) {
                continue;
            }
            if is_other(next) {
                later.push_back((next, crossed.or(Some(next))));
            } else {
                queue.push_back((next, crossed));
            }
        }
    }
}
