//! Finds, among many nodes, those that cover a given one.

use alloc::{vec, vec::Vec};

use super::graph::{Graph, Id, Node};
use crate::geometry::Square;
use crate::work;

/// Nodes with a box at least, filed under their lowest box and then under their middle one.
#[derive(Debug, Default)]
pub(super) struct Covers {
    shelves: Vec<Vec<Folder>>,
}

#[derive(Debug)]
struct Folder {
    middle: Square,
    /// With their outlines.
    members: Vec<(u64, Id)>,
}

const fn bit(square: Square) -> u64 {
    1 << (square.index() % 64)
}

/// A bit for each box. Squares share bits, so it can only tell that boxes are no subset.
fn outline(node: &Node) -> u64 {
    node.boxes.iter().fold(0, |all, &square| all | bit(square))
}

impl Covers {
    pub(super) fn add(&mut self, id: Id, node: &Node) {
        let (lowest, middle) = (node.boxes[0].index(), node.boxes[node.boxes.len() / 2]);
        self.shelves
            .resize_with(self.shelves.len().max(lowest + 1), Vec::new);
        let (shelf, member) = (&mut self.shelves[lowest], (outline(node), id));
        match shelf.iter_mut().find(|folder| folder.middle == middle) {
            Some(folder) => folder.members.push(member),
            None => shelf.push(Folder {
                middle,
                members: vec![member],
            }),
        }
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
        let folders = shelves
            .flatten()
            .filter(move |folder| bit(folder.middle) & own != 0);
        let members = folders.map(|folder| &folder.members);
        let sizes = members.clone().map(|members| 4 + members.len());
        *work += work::SCAN_DEAD_SETS.of(8 * node.boxes.len() + sizes.sum::<usize>());
        let is_empty =
            move |goal| node.goal == Some(goal) || graph.is_whole(id) && !node.has_box(goal);
        let likely = members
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
