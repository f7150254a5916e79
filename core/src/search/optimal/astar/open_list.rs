//! The edges that a search has yet to take up.

use crate::kit::buckets::Buckets;
use crate::kit::budget::{Budget, OutOfMemory};
use crate::search::tree::{Cost, Edge};

/// What is known of an edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank {
    /// The boxes on goals, where each such number has its turn. Otherwise zero.
    pub(super) packed: u32,
    /// No solution by way of the edge costs less.
    pub(super) total: Cost,
    /// The bound on the pushes still to come.
    pub(super) remaining: u32,
    /// The cost at the end of the edge.
    pub(super) cost: Cost,
}

/// Edges of one rank share it, so each takes twelve bytes.
#[derive(Debug)]
pub(super) struct OpenList {
    edges: Buckets<Rank, Edge>,
    pub(super) len: usize,
    /// The `packed` of the last edge taken, once any edge has had one.
    turn: Option<u32>,
}

impl OpenList {
    pub(super) fn new(budget: &Budget) -> Self {
        Self {
            edges: Buckets::new(budget),
            len: 0,
            turn: None,
        }
    }

    #[inline]
    pub(super) fn push(&mut self, rank: Rank, edge: Edge) -> Result<(), OutOfMemory> {
        self.turn = self.turn.or((rank.packed > 0).then_some(0));
        self.len += 1;
        self.edges.push(rank, edge)
    }

    /// The edge of least rank, for each number of boxes packed in turn.
    #[inline]
    pub(super) fn pop(&mut self) -> Option<(Rank, Edge)> {
        let next = self.turn.map(|turn| Rank {
            packed: turn + 1,
            ..Rank::default()
        });
        let in_turn = next.and_then(|next| self.edges.pop_from(next));
        let (rank, edge) = in_turn.or_else(|| self.edges.pop())?;
        (self.turn, self.len) = (self.turn.and(Some(rank.packed)), self.len - 1);
        Some((rank, edge))
    }
}
