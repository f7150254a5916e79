//! Every position that a node's boxes can come to without one getting stuck.

use alloc::collections::{BTreeMap, VecDeque};
use alloc::vec::Vec;

use crate::deadlock::proof::prover::graph::{Graph, Id};
use crate::deadlock::proof::prover::suspects::MOST_SEARCHED;
use crate::geometry::{Push, Square};
use crate::work;

#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub(super) node: Id,
    /// The earlier visit, and the push from there.
    from: Option<(usize, Push)>,
}

pub(super) struct Survey {
    /// The root first, and then by the trips that lead there.
    pub(super) visits: Vec<Visit>,
    pub(super) places: BTreeMap<Id, usize>,
    /// Whether the work sufficed.
    pub(super) is_complete: bool,
}

impl Survey {
    /// With `first`, it has only what follows a push of that box. The root is then met again only if
    /// such a line leads back to it.
    pub(super) async fn of(graph: &mut Graph, root: Id, first: Option<Square>) -> Self {
        Self::walk(graph, root, first, false).await
    }

    /// Only the box on `square` moves.
    pub(super) async fn of_trips(graph: &mut Graph, root: Id, square: Square) -> Self {
        Self::walk(graph, root, Some(square), true).await
    }

    async fn walk(graph: &mut Graph, root: Id, first: Option<Square>, is_one_trip: bool) -> Self {
        let mut survey = Self {
            visits: Vec::new(),
            places: BTreeMap::new(),
            is_complete: false,
        };
        let mut this_trip = VecDeque::from([Visit {
            node: root,
            from: None,
        }]);
        let mut later = VecDeque::new();
        while let Some(visit) = this_trip.pop_front().or_else(|| later.pop_front()) {
            let place = survey.visits.len();
            if survey.places.contains_key(&visit.node) {
                continue;
            }
            if place > 0 || first.is_none() || is_one_trip {
                survey.places.insert(visit.node, place);
            }
            survey.visits.push(visit);
            if graph[root].boxes.len() > MOST_SEARCHED || place > 0 && !graph.breathe().await {
                return survey;
            }
            let moving = visit
                .from
                .map(|(_, push)| graph.board.next(push.square, push.direction));
            let moving = moving.or(first);
            let may_switch = !is_one_trip && (place > 0 || first.is_none());
            graph.pace.work += work::QUEUE_EDGE * graph.expand(visit.node) as u64;
            for edge in graph[visit.node].edges() {
                let next = Visit {
                    node: edge.to,
                    from: Some((place, edge.push)),
                };
                if moving == Some(edge.push.square) {
                    this_trip.push_back(next);
                } else if may_switch && !survey.places.contains_key(&edge.to) {
                    later.push_back(next);
                }
            }
        }
        survey.is_complete = true;
        survey
    }

    pub(super) fn root(&self) -> Id {
        self.visits[0].node
    }

    pub(super) fn nodes(&self) -> impl Iterator<Item = Id> + Clone + '_ {
        self.visits.iter().map(|visit| visit.node)
    }

    /// The pushes that lead to a visit.
    pub(super) fn way_to(&self, mut place: usize) -> Vec<Push> {
        let mut pushes = Vec::new();
        while let Some((earlier, push)) = self.visits[place].from {
            pushes.push(push);
            place = earlier;
        }
        pushes.reverse();
        pushes
    }

    /// Where the box that was pushed last stands in a visit.
    pub(super) fn moved(&self, graph: &Graph, place: usize) -> Option<Square> {
        let (_, push) = self.visits[place].from?;
        Some(graph.board.next(push.square, push.direction))
    }
}

/// How many of the node's boxes are on goals.
pub(super) fn packed(graph: &Graph, id: Id) -> usize {
    let boxes = graph[id].boxes.iter();
    boxes.filter(|&&square| graph.board.is_goal(square)).count()
}
