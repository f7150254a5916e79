//! Finds, among many nodes, those that cover a given one.

use alloc::vec::Vec;

use super::graph::{Graph, Id, Node};
use crate::work;

/// Nodes with a box at least, filed under their lowest.
#[derive(Debug, Default)]
pub(super) struct Covers {
    shelves: Vec<Vec<(u64, Id)>>,
}

/// A bit for each box. Squares share bits, so it can only tell that boxes are no subset.
fn outline(node: &Node) -> u64 {
    let bits = node.boxes.iter().map(|square| 1 << (square.index() % 64));
    bits.fold(0, |all, bit| all | bit)
}

impl Covers {
    pub(super) fn add(&mut self, id: Id, node: &Node) {
        let shelf = node.boxes[0].index();
        self.shelves
            .resize_with(self.shelves.len().max(shelf + 1), Vec::new);
        self.shelves[shelf].push((outline(node), id));
    }

    /// The members that cover `id`. Adds its effort to `work`.
    pub(super) fn of<'a>(
        &'a self,
        graph: &'a Graph,
        id: Id,
        work: &mut u64,
    ) -> impl Iterator<Item = Id> + use<'a> {
        let (node, own) = (&graph[id], outline(&graph[id]));
        let shelves = node
            .boxes
            .iter()
            .filter_map(|square| self.shelves.get(square.index()));
        *work += work::SCAN_DEAD_SETS.of(shelves.clone().map(|shelf| 8 + shelf.len()).sum());
        let is_empty =
            move |goal| node.goal == Some(goal) || graph.is_whole(id) && !node.has_box(goal);
        let likely = shelves
            .flatten()
            .filter(move |(outline, _)| outline & !own == 0);
        likely.map(|&(_, other)| other).filter(move |&other| {
            let other = &graph[other];
            other.reaches(node.player)
                && other.boxes.iter().all(|&square| node.has_box(square))
                && other.goal.is_none_or(is_empty)
        })
    }
}
