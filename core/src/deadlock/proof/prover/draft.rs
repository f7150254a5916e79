//! Makes a proof greedily.
//!
//! Every push that no rule refutes leads to a dead node, which needs a step that covers it. An
//! earlier step is used if one does. Otherwise the node is cut down to boxes that cannot be spared.

use alloc::{collections::VecDeque, vec::Vec};

use super::covers::Covers;
use super::graph::{Graph, Id};
use super::search::is_dead;
use crate::geometry::Square;
use crate::kit::sort;

/// The steps with cases of a proof that begins with `first`, unless they are more than `most`.
/// When the search must end, this goes on without cutting nodes down.
pub(super) async fn draft(graph: &mut Graph, first: Id, most: usize) -> Option<Vec<Id>> {
    let (mut draft, mut step) = (Draft::default(), first);
    while draft.steps.len() < most {
        graph.open(step)?;
        let Some(need) = draft.add(graph, step) else {
            return Some(draft.steps);
        };
        step = cut_down(graph, need).await;
    }
    None
}

/// The same for a `first` that only the pruned graph shows dead, which therefore cuts the nodes
/// down. It gives up when that graph's search must end.
pub(super) async fn draft_with(
    graph: &mut Graph,
    pruned: &mut Graph,
    first: Id,
) -> Option<Vec<Id>> {
    let (mut draft, mut step) = (Draft::default(), first);
    while pruned.breathe().await && graph.breathe().await {
        graph.expand(step);
        let Some(need) = draft.add(graph, step) else {
            return Some(draft.steps);
        };
        let need = pruned.adopt(graph, need);
        pruned.condemn(need);
        let rest = cut_down(pruned, need).await;
        step = graph.adopt(pruned, rest);
    }
    None
}

#[derive(Default)]
struct Draft {
    steps: Vec<Id>,
    covers: Covers,
    /// The nodes to which the steps' edges lead, and which may lack a step.
    needs: VecDeque<Id>,
}

impl Draft {
    /// Adds a step that has been expanded, and gives a node that still needs one.
    fn add(&mut self, graph: &mut Graph, step: Id) -> Option<Id> {
        self.steps.push(step);
        self.covers.add(step, &graph[step]);
        self.needs
            .extend(graph[step].edges().iter().map(|edge| edge.to));
        let mut work = 0;
        let mut left = core::iter::from_fn(|| self.needs.pop_front());
        let need = left.find(|&need| self.covers.of(graph, need, &mut work).next().is_none());
        graph.pace.work += work;
        need
    }
}

/// Takes boxes from a dead node for as long as it stays dead, and keeps the rest as a lemma.
pub(super) async fn cut_down(graph: &mut Graph, mut id: Id) -> Id {
    let mut needed: Vec<Square> = Vec::new();
    'smaller: loop {
        id = graph.cause(id).unwrap_or(id);
        if !graph.breathe().await || graph[id].is_lemma {
            return id;
        }
        let mut parts = Vec::new();
        for square in graph[id].boxes.clone() {
            if !needed.contains(&square) && graph.breathe().await {
                parts.push((graph.without(id, square), Some(square)));
                for goal in graph.empty_goals(id) {
                    let part = graph.part(id, Some(goal), |other| other != square);
                    parts.extend(graph[part].goal.and(Some((part, Some(square)))));
                }
            }
        }
        if graph[id].goal.is_some() {
            parts.push((graph.part(id, None, |_| true), None));
        }
        // The fewer pushes a step leaves open, the fewer steps follow it.
        sort::by_key(&mut parts, |&(part, _)| {
            sort::pair(graph.expand(part), graph[part].goal.is_some().into())
        });
        for (part, square) in parts {
            if is_dead(graph, part).await {
                id = part;
                continue 'smaller;
            }
            needed.extend(square.filter(|_| !graph.is_whole(id)));
        }
        graph.learn(id);
    }
}
