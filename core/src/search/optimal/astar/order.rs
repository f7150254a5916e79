//! The queue of edges, and the orders in which a search may take them up.

use crate::kit::buckets::Buckets;
use crate::kit::budget::{Budget, OutOfMemory};
use crate::search::tree::{Cost, Edge};

/// Under [`Order::Greedy`], how much more the pushes to come count than those made.
const GREED: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    /// The least total first, so the first solution is the shortest.
    Total,
    /// The least cost first, as in Dijkstra's algorithm.
    Cost,
    /// Whatever seems nearest to a solution.
    Greedy,
    /// The least total for each number of boxes on goals in turn.
    Turns,
}

/// What is known of an edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank {
    /// The boxes on goals, under [`Order::Turns`]. Otherwise zero.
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
    pub(super) order: Order,
    edges: Buckets<Rank, Edge>,
    len: usize,
    /// The `packed` of the last edge taken.
    turn: u32,
}

impl OpenList {
    pub(super) fn new(order: Order, budget: &Budget) -> Self {
        Self {
            order,
            edges: Buckets::new(budget),
            len: 0,
            turn: 0,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// Whether the total of a rank decides its place, and so comes back as it went in.
    pub(super) fn keeps_totals(&self) -> bool {
        matches!(self.order, Order::Total | Order::Turns)
    }

    #[inline]
    pub(super) fn push(&mut self, mut rank: Rank, edge: Edge) -> Result<(), OutOfMemory> {
        match self.order {
            Order::Total | Order::Turns => {}
            Order::Cost => (rank.total, rank.remaining) = (rank.cost, 0),
            Order::Greedy => rank.total = rank.cost + Cost::from_first(GREED * rank.remaining),
        }
        self.len += 1;
        self.edges.push(rank, edge)
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<(Rank, Edge)> {
        let next = Rank {
            packed: self.turn + 1,
            ..Rank::default()
        };
        let in_turn = (self.order == Order::Turns).then(|| self.edges.pop_from(next));
        let (rank, edge) = in_turn.flatten().or_else(|| self.edges.pop())?;
        (self.turn, self.len) = (rank.packed, self.len - 1);
        Some((rank, edge))
    }
}
